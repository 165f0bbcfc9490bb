#pragma once

#include "core/unit/percepts.h"

namespace defilade {

/// Whether the scenario's limits of range and terrain let a radio be heard there.
bool radioReaches(const Scenario& scenario, Point from, Point to);

/// Puts a sighting out by what its observer (`toldBy`) misjudges, which stays the same for each opponent.
void blurForRadio(const Scenario& scenario, std::uint64_t seed, Sighting& sighting);

} // namespace defilade
