#pragma once

#include <string>

namespace defilade {

/// For a table of that name, as QGIS stores a layer's style.
std::string qgisStyleOf(const std::string& table);

} // namespace defilade
