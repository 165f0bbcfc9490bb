#pragma once

#include "core/base/problem.h"
#include "core/scenario/scenario.h"

namespace defilade {

/// The text of a scenario file, as values. The terrain is not in it: only the names of its rasters are.
struct ScenarioText {
    Scenario scenario;
    std::string elevation;
    std::string cover; ///< Empty if there is none.
};

/// A value comes back only if it passes checkValues(). No key is ever ignored.
Loaded<ScenarioText> parseScenario(std::string_view text);

/// Writes every parameter, so that a file keeps its meaning if a default changes.
std::string formatScenario(const ScenarioText& text);

} // namespace defilade
