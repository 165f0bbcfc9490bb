#pragma once

#include "core/record/frame.h"
#include "ui/paint/projection.h"

namespace defilade::ui {

/// Draws a person in a fight on the map, with a small frame. `state` may be null. Returns the room that the
/// frame took.
QRectF drawFigure(QPainter& painter, const Projection& projection, const Unit& unit, Affiliation side,
                  Point place, const UnitFrame* state);

/// In the 3D view, a small frame over the head of a unit's model, which is that many metres above the ground.
/// Nothing is drawn or returned if the model is too far off to be made out, unless the frame is
/// `alwaysAbove`.
std::optional<QRectF> drawFrameAbove(QPainter& painter, const Projection& projection, const Unit& unit,
                                     Affiliation side, Point place, double metres, bool alwaysAbove);

} // namespace defilade::ui
