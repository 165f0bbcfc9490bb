#pragma once

#include "core/scenario/scenario.h"
#include "ui/paint/labels.h"

#include <QPainter>

// The marks that stand on the map. Each is drawn at its size in logical pixels, whatever the zoom, and
// returns the room that it took.
namespace defilade::ui {

/// An APP-6 symbol. Its frame is a rectangle for a friend, a diamond for a hostile, a square for a neutral
/// and a quatrefoil for an unknown.
QRectF drawUnitSymbol(QPainter& painter, QPointF centre, Affiliation side, Symbol symbol,
                      Echelon echelon = Echelon::None);

/// Its own, or else that of a unit of so many.
Echelon echelonOf(const Unit& unit, std::size_t strength);

/// A flag whose pole stands on `foot`.
QRectF drawGoalFlag(QPainter& painter, QPointF foot, Affiliation side);

/// A disc with a number or a sign in it.
QRectF drawBadge(QPainter& painter, QPointF centre, const QString& text, const QColor& fill,
                 const QColor& ink);

/// A warning triangle, which is hollow if the area is not `known`.
QRectF drawHazardSign(QPainter& painter, QPointF centre, bool known);

/// A line with a casing, which keeps it clear on any ground.
void strokeCased(QPainter& painter, const QPainterPath& path, const QPen& pen, const QColor& casing);

/// With round ends and joins.
QPen linePen(const QColor& colour, double width, const QList<qreal>& dashes = {});
QPen hazardPen(bool known);

} // namespace defilade::ui
