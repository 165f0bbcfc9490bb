#pragma once

#include "core/record/frame.h"
#include "ui/paint/projection.h"

namespace defilade::ui {

/// Draws a person in a fight, as they stand, run or lie, with a small frame: on them in 2D, and over their
/// head in 3D. `state` may be null. Returns the room that the frame took.
QRectF drawFigure(QPainter& painter, const Projection& projection, const Unit& unit, Affiliation side,
                  Point place, const UnitFrame* state);

} // namespace defilade::ui
