#pragma once

#include "ui/paint/projection.h"

#include <QColor>
#include <QFont>
#include <QPainter>

// The white cards that lie on a view.
namespace defilade::ui {

/// In pixels: from a card to the edge of the view, and to what is on it.
inline constexpr double cardMargin = 12;
inline constexpr double cardPadding = 10;

void drawCard(QPainter& painter, const QRectF& box);

/// One line, cut short if it does not fit.
void drawWords(QPainter& painter, const QRectF& box, const QString& text, const QFont& font,
               const QColor& colour, Qt::Alignment alignment = Qt::AlignLeft);

/// In the bottom left corner. `scale` is in pixels for each metre.
void paintScaleBar(QPainter& painter, const QRectF& screen, double scale);

/// In the top left corner. `heading` is the bearing that points up the screen.
void paintNorthArrow(QPainter& painter, const QRectF& screen, double heading);

/// The most that those two can cover.
std::vector<QRectF> roomOfArrowAndScale(const QRectF& screen);

/// A line of text on a card in the bottom left corner.
void paintCaption(QPainter& painter, const QRectF& screen, const QString& text);

} // namespace defilade::ui
