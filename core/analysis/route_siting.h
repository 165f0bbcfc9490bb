#pragma once

#include "core/analysis/siting.h"

namespace defilade {

/// The routes that people who differ would plan, if they were briefed of new posts at those places.
using RoutesPast = std::function<std::vector<Polyline>(const Polyline& posts)>;

/// Chooses posts against the routes that a unit's own planner takes, which are far fewer than those that
/// sitePosts() must close. They are fitted to all the routes so far, which are then planned again, and so on
/// by turns. A route counts once if it is seen, and again if it is seen where a reaction force could soon be.
/// Empty if there are no routes. Throws Cancelled.
Polyline sitePostsOnRoutes(const Scenario& scenario, const Unit& unit, const Infiltration& ways,
                           const Unit& post, const Polyline& places, std::size_t count,
                           const SitingRules& rules, const RoutesPast& routesPast,
                           const std::stop_token& stop);

} // namespace defilade
