#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

/// How many times as long a leader takes over a route at the pace of its group's slowest as it would alone.
/// With an `order`, the group is that order's team.
double groupSlowness(const Scenario& scenario, const Unit& leader, const Command* order,
                     const Polyline& route, double light);

} // namespace defilade
