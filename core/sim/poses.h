#pragma once

#include "core/base/neighbour_index.h"
#include "core/sim/state.h"

namespace defilade {

/// Metres within which a shot is heard.
inline constexpr double gunfireNoise = 1500;
/// The same for one who is missing, and calls out.
inline constexpr double shoutNoise = 200;
/// A runner is heard this many times as far as a walker.
inline constexpr double loudestGait = 2;

/// What there is to be sensed of a unit or an outsider, or to be shot at.
struct Presence {
    Sighting look; ///< As it would be seen.
    Side side = Side::Neutral;
    double noise = 0;      ///< Metres within which it is heard.
    double stature = 0;    ///< Its height when upright.
    bool sensible = false; ///< Not the dead, those taken away, passengers, or what is off the map.
    bool target = false;   ///< It can be shot at.
    bool fallen = false;
    bool prone = false;
    bool pinned = false;
    bool wheeled = false;
    bool firing = false;
    bool flashed = false; ///< It fired a moment ago, and its flash shows where it is in any light or posture.
    bool shot = false;    ///< It has fired in the latest tick.

    bool underground = false;
    bool travels = false;
    bool tactical = false;
    std::optional<std::size_t> agent; ///< Nothing for an outsider.

    Point place() const { return look.viewpoint.position; }
};

/// Where everyone is at one moment. It is all that a system knows of other groups.
class Poses {
public:
    /// Of nobody, for a system that does not look.
    Poses() = default;
    explicit Poses(const SimState& state);

    /// Null if there is none.
    const Presence* find(const UnitId& id) const;

    /// The opponents of `side` within `radius` of a place, in the order of Roll::ranks, and then outsiders.
    std::vector<const Presence*> opponentsNear(Side side, Point place, double radius) const;

    /// The same for all who are not of that side, and for all who are.
    std::vector<const Presence*> othersNear(Side side, Point place, double radius) const;
    std::vector<const Presence*> friendsNear(Side side, Point place, double radius) const;

    /// Metres a second.
    double greatestSpeed() const { return greatestSpeed_; }

    /// Metres beyond which that sensor can neither see nor hear anyone.
    double reachOf(const Sensor& sensor) const;

    /// Where shots landed in the last tick, and whose they were.
    const std::vector<std::pair<Side, Point>>& impacts() const { return impacts_; }

private:
    template <class Test>
    std::vector<const Presence*> near(Point place, double radius, Test ofSide) const;

    const Roll* roll_ = nullptr;
    std::vector<Presence> all_; ///< By rank, and then the outsiders.
    struct OfSide {
        std::vector<std::size_t> members; ///< Their places in all_.
        NeighbourIndex index;
    };
    std::array<OfSide, 3> sides_;
    double greatestSignature_ = 1;
    double greatestNoise_ = 0;
    double greatestSpeed_ = 0;
    std::vector<std::pair<Side, Point>> impacts_;
};

} // namespace defilade
