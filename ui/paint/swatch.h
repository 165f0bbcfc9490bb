#pragma once

#include "ui/paint/colours.h"
#include "ui/paint/layers.h"

#include <QPainter>

namespace defilade::ui {

/// A sample of a layer, as the legend and the list of layers show it.
void paintSwatch(QPainter& painter, const QRectF& box, Layer layer, Side side = Side::Blue);

void fillWithRamp(QPainter& painter, const QRectF& box, const Ramp& ramp);

} // namespace defilade::ui
