#pragma once

#include "core/route/leg_planner.h"

namespace defilade {

/// A way through one or more targets.
struct Route {
    Polyline points;
    std::vector<std::size_t> stops; ///< The place of each target among the points.
    Factors factors;
};

enum class RouteStyle {
    Smooth,      ///< From the exact start, through each exact target, at any angle.
    Stepped,     ///< From the exact start, along the edges of the graph, to each exact target.
    CellCentres, ///< Along the edges of the graph, as the search found it.
};

/// Plans through a list of targets, with a search for each leg that is kept for as long as its target is.
class RoutePlanner {
public:
    /// The total over all legs. Throws Cancelled.
    SearchResult search(Planner planner, const TerrainGraph& graph, Point from,
                        std::span<const Point> targets, const std::stop_token& stop = {});

    /// The last search must have found it. Throws Cancelled.
    Route route(RouteStyle style, const std::stop_token& stop = {}) const;

    /// Which target the last search found no way to, if it failed.
    std::size_t blockedTarget() const { return blockedTarget_; }

    /// The search for the first target; null before any search.
    const LegPlanner* firstLeg() const { return legs_.empty() ? nullptr : &legs_[passed_]; }

    void dropFirstLeg();
    /// See LegPlanner.
    void shelve();
    std::size_t bytes() const;

private:
    Polyline places_;    ///< The start, then each target.
    Polyline footholds_; ///< Where each of those meets the graph.
    std::vector<LegPlanner> legs_;
    std::size_t passed_ = 0; ///< Legs that have been dropped since the last search.

    std::size_t blockedTarget_ = 0;
};

} // namespace defilade
