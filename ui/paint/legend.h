#pragma once

#include "ui/paint/fields.h"
#include "ui/paint/overlay_content.h"

namespace defilade::ui {

/// A card in the top right corner of `screen` that explains each layer with something on show. `contours` is
/// the height between contours in metres, or zero if that is not to be said.
void paintLegend(QPainter& painter, const QRectF& screen, const OverlayContent& content, const Fields& fields,
                 double contours);

/// How wide that card is, with its margins.
inline constexpr int legendRoom = 256;

} // namespace defilade::ui
