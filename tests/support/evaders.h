#pragma once

#include "core/scenario/scenario.h"

namespace defilade::testing {

/// Three kilometres square, with an evader to cross it from west to east.
Scenario plainWithEvader();

Unit patrolAlong(const std::string& name, const Polyline& beat, double range = 400);
Unit postAt(Point place, double range = 400);

} // namespace defilade::testing
