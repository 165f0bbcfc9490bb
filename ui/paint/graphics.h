#pragma once

#include "ui/paint/projection.h"
#include "ui/paint/symbols.h"

// No-go areas, corridors, walls, labelled lines and text.
namespace defilade::ui {

void paintGraphic(QPainter& painter, const Projection& projection, const Graphic& graphic, const QColor& ink,
                  LabelLayout& labels);

/// That of its side.
QColor inkOf(const Graphic& graphic, const Scenario& scenario);

/// The room that a text takes when its place is at `pixel`.
QRectF roomOfText(const Graphic& text, QPointF pixel);

/// A sample for a legend or a list.
void paintGraphicSwatch(QPainter& painter, const QRectF& box, GraphicKind kind, const QColor& ink);

/// As in "No-go area".
QString titleOf(GraphicKind kind);

} // namespace defilade::ui
