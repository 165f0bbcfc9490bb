#pragma once

#include "core/route/route_planner.h"

namespace defilade {

/// Holds a traveller's route and its progress along it, and decides when a new one is called for.
class Navigator {
public:
    enum class Change {
        None,     ///< The route, or the lack of one, stands.
        Found,    ///< There is a route where there was none.
        Replaced, ///< There is a different route.
        Lost,     ///< There is no way to these targets.
    };

    /// Takes the cheapest way from `from` through `targets`. The present route is kept unless a change in the
    /// graph has hurt it more than it hurt the best way: smoothing afresh from each new position would
    /// otherwise turn every distant change into a slightly different route. Throws Cancelled.
    Change steer(Planner planner, const TerrainGraph& graph, Point from, std::span<const Point> targets,
                 const std::stop_token& stop = {});

    /// From now on, a route that is still open is given up only for one that is cheaper by this share of its
    /// cost.
    void setReluctance(double share) { reluctance_ = share; }

    /// For steer(), from now on.
    void setStyle(RouteStyle style) {
        if (style_ != style) {
            style_ = style;
            onRoute_ = false;
        }
    }

    /// Goes straight to `target`, or the shortest way round if that is closed. Throws Cancelled.
    Change headFor(const TerrainGraph& graph, Point from, Point target, const std::stop_token& stop = {});

    /// Takes the cheapest way to `target`, and keeps it while it is open. Unlike steer(), it keeps no search.
    /// Throws Cancelled.
    Change travelTo(const TerrainGraph& graph, Point from, Point target, const std::stop_token& stop = {});

    /// The same, with the route that `find` gives if it needs one.
    Change travelBy(const TerrainGraph& graph, Point from, Point target,
                    const std::function<std::optional<Route>()>& find);

    /// Takes this way, which is known to be open, to its last point.
    void tread(Polyline way);

    /// Call when the traveller has been put somewhere else, so that the next route is planned afresh.
    void leaveRoute() { onRoute_ = false; }

    /// Frees its searches, which are then made again whenever they are needed. No route changes.
    void shelve() {
        planner_.shelve();
        publishSearch();
    }
    std::size_t bytes() const { return planner_.bytes(); }
    /// True if one is a copy of the other, and both have since been told the same.
    bool sameAs(const Navigator& other) const {
        return std::tie(route_, search_, targets_, next_, onRoute_, reluctance_, style_) ==
               std::tie(other.route_, other.search_, other.targets_, other.next_, other.onRoute_,
                        other.reluctance_, other.style_);
    }

    /// Forgets the route and the targets.
    void halt();

    /// Those that are still to be reached.
    const Polyline& targets() const { return targets_; }

    /// Null if there is none. A new route is always a new object.
    const std::shared_ptr<const Route>& route() const { return route_; }

    /// True while there is a nextPoint().
    bool underWay() const { return route_ && !targets_.empty(); }
    Point nextPoint() const { return nextPoint_; }

    /// The point after that; nothing at the end.
    std::optional<Point> pointAfterNext() const { return pointAfterNext_; }

    /// From `from` to the end of the route, which must exist; or only as far as its first point beyond that
    /// many metres.
    Polyline rest(Point from, std::optional<double> metres = {}) const;

    /// Call on reaching nextPoint(). True if it was a target.
    bool passPoint();

    /// The place among targets() of the one that there is no way to.
    std::size_t blockedTarget() const { return planner_.blockedTarget(); }

    /// The search behind the present leg, which changes object whenever it changes; null if there is none.
    const std::shared_ptr<const LegPlanner>& search() const { return search_; }

private:
    bool isFollowing(std::span<const Point> targets) const {
        return underWay() && onRoute_ && std::ranges::equal(targets, targets_);
    }

    Change adopt(std::optional<Route> route, std::span<const Point> targets);
    void publishSearch();
    void makeFor(std::size_t next);

    RoutePlanner planner_;
    std::shared_ptr<const TerrainGraph> graph_; ///< As it was at the last steer().
    Polyline targets_;
    std::shared_ptr<const Route> route_;
    std::shared_ptr<const LegPlanner> search_;
    std::size_t next_ = 0;
    // Copies, as they are read at every tick.
    Point nextPoint_;
    std::optional<Point> pointAfterNext_;
    bool onRoute_ = true;
    double reluctance_ = 0;
    RouteStyle style_ = RouteStyle::Smooth;
};

/// The way to the next point of a patrol, which is passed on any way that it is beside, or as near as can be.
/// Throws Cancelled.
std::optional<Route> patrolLeg(const TerrainGraph& graph, Point from, Point target,
                               const std::stop_token& stop = {});

} // namespace defilade
