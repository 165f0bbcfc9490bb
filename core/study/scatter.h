#pragma once

#include "core/study/study.h"

namespace defilade {

/// Moves that place by chance, as the scenario's seed decides. Throws Failure if it can be put nowhere.
void scatterIn(Scenario& scenario, const Scatter& scatter);

/// The paths that a Scatter can have.
std::vector<std::string> scatterablePaths(const Scenario& scenario);

} // namespace defilade
