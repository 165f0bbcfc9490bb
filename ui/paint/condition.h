#pragma once

#include "core/record/frame.h"
#include "ui/paint/projection.h"
#include "ui/paint/symbols.h"

// The marks that show how a unit's body is faring, and what that does to its judgement.
namespace defilade::ui {

/// True if heat plays any part in it at that moment, so that flags are worth flying.
bool fliesFlags(const Scenario& scenario, double seconds);

/// On a pole that stands on `foot`. Returns the room that it took.
QRectF drawHeatFlag(QPainter& painter, QPointF foot, HeatFlag flag, double pole = 16);

/// `share` is from 0 to 1.
void drawGauge(QPainter& painter, const QRectF& box, double share, const QColor& colour);

/// Round a danger area that the unit knows of, the stand-off that is recommended and the one that it has
/// chosen.
void paintStandOffs(QPainter& painter, const Projection& projection, const Hazard& hazard,
                    const UnitFrame& unit, Affiliation side, LabelLayout& labels);

} // namespace defilade::ui
