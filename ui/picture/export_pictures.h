#pragma once

#include "core/export/format.h"
#include "ui/layers/fields.h"

namespace defilade::ui {

/// The symbols, and the heat maps among `layers` at that moment. `world` is as for PicturePainter.
ExportPictures picturesFor(const Frame& frame, const World* world, const UnitId& focus,
                           const LayerSet& layers);

} // namespace defilade::ui
