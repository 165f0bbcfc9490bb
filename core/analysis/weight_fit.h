#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

struct WeightFit {
    /// One of the routes that were given, beside the best between its ends under the weights.
    struct Journey {
        Polyline fitted;
        double meanGap = 0;  ///< Metres.
        double agreeing = 0; ///< The share of the given route that is within `tolerance` of the fitted one.
        double tolerance = 0;
        std::vector<Polyline> unexplained; ///< The rest of it.
    };

    Weights weights;
    std::vector<Journey> journeys;
    std::vector<std::string> untold; ///< The factors that this map does not have. They keep their weights.
};

/// The weights under which a unit, knowing what it does at the start, would keep nearest to those routes. Of
/// many that do as well, it gives the middle. `tell` is given the share that is done. Throws Failure if it
/// has no way between the ends of one, or Cancelled.
WeightFit fitWeights(const ScenarioPtr& scenario, const UnitId& unit, const std::vector<Polyline>& routes,
                     const std::function<void(double)>& tell, const std::stop_token& stop);

} // namespace defilade
