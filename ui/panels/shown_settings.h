#pragma once

#include "core/scenario/parameters.h"

// Where the inspector shows more than a setting's bare value.
namespace defilade::ui {

/// What stands in for that setting while it is left out, if it is a number.
std::optional<double> estimateOf(const std::string& key, const Scenario& owner, const Scenario& scenario);
std::optional<double> estimateOf(const std::string& key, const Unit& unit, const Scenario& scenario);
std::optional<double> estimateOf(const std::string& key, const Hazard& hazard, const Scenario& scenario);
std::optional<double> estimateOf(const std::string& key, const Graphic& graphic, const Scenario& scenario);
std::optional<double> estimateOf(const std::string& key, const Way& way, const Scenario& scenario);

/// The same setting in metres, if it is kept as a share of a range; or else as it is.
Parameter<Unit> withRangeInMetres(Parameter<Unit> setting, const Scenario& scenario);

} // namespace defilade::ui
