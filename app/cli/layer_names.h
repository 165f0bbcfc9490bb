#pragma once

#include "ui/paint/layers.h"

#include <string>
#include <vector>

namespace defilade::cli {

/// What --layer takes.
std::vector<std::string> layerNames();

/// The map and those layers; or, with no names, `layers` as they are. Throws BadUsage.
ui::LayerSet layersNamed(const std::vector<std::string>& names, ui::LayerSet layers = {});

} // namespace defilade::cli
