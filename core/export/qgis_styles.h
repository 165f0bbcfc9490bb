#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

/// For a table of that name, as QGIS stores a layer's style.
std::string qgisStyleOf(const std::string& table, const Scenario& scenario);

} // namespace defilade
