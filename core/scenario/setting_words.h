#pragma once

#include "core/scenario/parameters.h"

// Settings as the analyst reads them, and not as paths.
namespace defilade {

/// Its owner, the groups that it is in, and then its label.
std::vector<std::string> trailOf(const Setting& setting);

/// As in "scout ▸ Weights ▸ Danger".
std::string titleOf(const Setting& setting);

/// As in "150 m".
std::string valueWithUnit(const Setting& setting, const Value& value);

/// If there is none with that path, one whose label is the path.
Setting settingAt(const std::vector<Setting>& settings, const std::string& path);

/// A phrase for each setting that both have and that differs, as in "scout ▸ Speed from 1 m/s to 2 m/s".
std::vector<std::string> settingsChanged(const Scenario& before, const Scenario& after);

} // namespace defilade
