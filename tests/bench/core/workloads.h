#pragma once

#include "core/scenario/scenario.h"

namespace defilade::bench {

/// The ridge sample with that many patrols in place of its own. Each goes round three random places, up to 3
/// km apart, and sees 900 m. They are placed within the box between the scout and its goal if `nearTheWay`,
/// and otherwise anywhere.
Scenario patrolledRidge(int patrols, bool nearTheWay);

/// The same with no scout, but ten evaders for each patrol. Each goes between two random places, 16 km apart
/// on average.
Scenario crowdedRidge(int evaders);

} // namespace defilade::bench
