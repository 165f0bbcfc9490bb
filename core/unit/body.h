#pragma once

#include "core/scenario/scenario.h"
#include "core/sight/detection.h"
#include "core/unit/suppression.h"
#include "core/unit/tiredness.h"

namespace defilade {

/// What crawling does. A vehicle creeps as slowly, but is no harder to see.
namespace crawling {
inline constexpr double speed = 0.2;
inline constexpr double signature = 0.3;
inline constexpr double height = 0.4; ///< Metres.
} // namespace crawling

/// How a unit looks to others.
struct Silhouette {
    double height = 0;
    double signature = 1;

    static Silhouette of(const Scenario& scenario, const Unit& unit, Gait gait);
};

/// Metres above the ground. One who lies down sees as little as it shows, but a post is still on its tower.
double eyeHeightOf(const Unit& unit, Gait gait);

/// Of a walk, for one who runs that many times as fast.
double multipleOf(Gait gait, double running);

/// Metres a second on a level road by day, with its load.
double ladenSpeedOf(const Scenario& scenario, const Unit& unit);

/// The seconds that a short, straight stretch takes at a walk in that light, once it is up to speed.
double secondsAlong(const Scenario& scenario, const Unit& unit, double light, Point from, Point to);

/// Where a unit is, and how far it has come.
struct Body {
    Point position;
    Point facing{0, 1};   ///< A unit vector.
    double travelled = 0; ///< Metres, measured horizontally.
    double ridden = 0;    ///< Those of them for which it was carried.
    double speed = 0;
    Gait gait = Gait::Walk;
    Tiredness tiredness;
    double work = 0; ///< Joules that walking has taken, beyond those of standing.
    Suppression suppression;
    bool hot = false;
    UnitId aboard;                    ///< The vehicle that it is in; empty for none.
    std::optional<double> speedLimit; ///< To keep its place in a team.
    double effort = 1; ///< Times its own pace: more to regain its station, and less to stay with the slowest.

    Point movedFrom; ///< Where it was before its latest move.

    double light = 1; ///< As in Visibility.
    WayLevel level = WayLevel::Ground;
    double aloft = 0; ///< Metres above the ground, on a bridge.

    /// Its step to one side of its route, to get round others. It is drawn there, but sees and is seen from
    /// `position`.
    Point aside;
    double crowdShare = 1;               ///< Of its pace, among people.
    std::optional<double> crowdLimit;    ///< Metres a second, behind someone who is in its way.
    std::vector<std::size_t> neighbours; ///< The places among the units of those that it may soon meet.
    std::optional<double> givesWayAt; ///< The value of `travelled` at which it stops for oncoming vehicles.
    double gaveWaySince = 0;          ///< Seconds into the run at which one of those last moved.

    Point place() const { return position + aside; }

    bool underground() const { return level == WayLevel::Tunnel; }

    /// One that is put on a bridge's line stands on it, and not under it.
    void putAt(const Terrain& terrain, Point place);

    /// Call after it has moved.
    void findLevel(const Terrain& terrain);

    /// Metres a second that it can keep up where it is, along the unit vector `way`.
    double pace(const Scenario& scenario, const Unit& unit, Point way) const;

    /// Half the pace of a walker.
    double searchingPace(const Scenario& scenario, const Unit& unit) const {
        return std::min(pace(scenario, unit, facing), scenario.platforms[Platform::Foot].speed) / 2;
    }

    /// Takes one stride towards `target`, of at most `seconds` and half a cell, so that however long a tick
    /// is, no slope, marsh or danger area is jumped. It keeps to the straight line, and slows in time for the
    /// corner to `beyond`, or to stop if there is none. Returns the seconds left over.
    double walk(const Scenario& scenario, const Unit& unit, Point target, double seconds,
                std::optional<Point> beyond = {});

    /// Turns towards the unit vector `way` by at most that many degrees.
    void turnTowards(Point way, double degrees);
};

/// As faintnessOf(), for one with that body and a target that may be `underground`. Those in a tunnel see
/// only each other, and only from near by.
std::optional<double> faintnessFrom(const Scenario& scenario, const Body& body, const Viewpoint& view,
                                    Point target, double height, bool underground);

} // namespace defilade
