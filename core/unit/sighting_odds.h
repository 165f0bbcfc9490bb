#pragma once

#include "core/unit/beliefs.h"
#include "core/unit/route_profile.h"

namespace defilade {

/// The chance that any of `count` such units, walking that route, is seen by those that it knows of, if they
/// stay where it last knew them to be.
double chanceOfBeingSeen(const Scenario& scenario, const Unit& unit, std::size_t count,
                         const RouteProfile& route, const Beliefs& beliefs);

/// The route, with the seconds that it spends where any of those could see it.
RouteProfile withTimeInView(RouteProfile route, const Scenario& scenario, const Unit& unit,
                            const Beliefs& beliefs);

} // namespace defilade
