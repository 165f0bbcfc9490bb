#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

/// How many times as long a leader takes over a route with its group as it would alone. Each of the others
/// meets its own ground, and the leader waits for whoever falls behind. With an `order`, they are its team.
double groupSlowness(const Scenario& scenario, const Unit& leader, const Command* order,
                     const Polyline& route, double light);

} // namespace defilade
