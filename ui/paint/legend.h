#pragma once

#include "ui/paint/fields.h"
#include "ui/paint/overlay.h"

namespace defilade::ui {

/// A card in the top right corner of `screen` that explains each layer with something on show. `contours` is
/// the height between contours in metres, or zero if that is not to be said.
void paintLegend(QPainter& painter, const QRectF& screen, const OverlayContent& content, const Fields& fields,
                 double contours);

/// How wide that card is, with its margins.
inline constexpr int legendRoom = 256;

/// A sample of a layer, as the legend and the list of layers show it.
void paintSwatch(QPainter& painter, const QRectF& box, Layer layer, Side side = Side::Blue);

/// In the bottom left corner. `scale` is in pixels for each metre.
void paintScaleBar(QPainter& painter, const QRectF& screen, double scale);

/// In the top left corner. `heading` is the bearing that points up the screen.
void paintNorthArrow(QPainter& painter, const QRectF& screen, double heading);

/// At the top, says which of belief and truth a view shows, if it shows only one.
void paintPerspective(QPainter& painter, const QRectF& screen, const OverlayContent& content);

/// A line of text on a card in the bottom left corner.
void paintCaption(QPainter& painter, const QRectF& screen, const QString& text);

} // namespace defilade::ui
