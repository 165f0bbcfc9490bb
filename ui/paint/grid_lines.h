#pragma once

#include "core/gis/locator.h"
#include "ui/paint/labels.h"
#include "ui/paint/projection.h"

namespace defilade::ui {

inline constexpr QColor gridColour{20, 50, 130};

/// The lines of the grid that references are on, within `land`, however it lies on the map. The zone is that
/// of `home`. `labels` then keeps clear of their figures.
void paintGrid(QPainter& painter, const Viewport& view, const Box& land, const Locator& locator, Point home,
               LabelLayout& labels);

} // namespace defilade::ui
