#pragma once

#include "core/route/leg_planner.h"

namespace defilade {

/// How a search goes when it is begun from nothing, and what was saved by not doing so.
struct SearchStory {
    std::vector<float> f;                      ///< At each expansion in turn, in metres of easy going.
    std::int64_t freshAStar = 0;               ///< The expansions that A* needs from nothing.
    std::int64_t expanded = 0;                 ///< By the search as it really went.
    std::optional<std::int64_t> repairedCells; ///< Nothing unless that was a repair.

    /// Throws Cancelled.
    static SearchStory of(const LegPlanner& planner, const std::stop_token& stop = {});

    /// The number of expansions at the end of the next band of f after `done` of them, or of the band before.
    /// Bands begin at multiples of `width`, and empty ones are passed over.
    std::int64_t afterBand(std::int64_t done, double width) const;
    std::int64_t beforeBand(std::int64_t done, double width) const;
};

/// What a search holds for one place, and why.
struct PlaceAccount {
    NodeStatus status = NodeStatus::Unreached;
    double g = 0;
    double h = 0;
    Polyline way;                   ///< The one that g is the cost of.
    std::optional<Factors> factors; ///< Of that way; nothing while a repair has left g out of date.

    /// `map` is that of `search`.
    static PlaceAccount of(const LegPlanner& search, const SearchMap& map, Point place);
};

} // namespace defilade
