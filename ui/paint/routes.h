#pragma once

#include "core/record/frame.h"
#include "ui/paint/projection.h"
#include "ui/paint/symbols.h"

// Where units have been, and mean to go.
namespace defilade::ui {

/// On a side trip, the way to the goal that it means to take up again is drawn too. A recording has only the
/// one that it left, so `intended`, if not null, is drawn in its place.
void paintRoute(QPainter& painter, const Projection& projection, const UnitFrame& unit, Affiliation side,
                bool bold, const Polyline* intended);

/// Those that it gave up, fading with age.
void paintEarlierRoutes(QPainter& painter, const Projection& projection, const UnitFrame& unit);

/// Where a unit has walked.
QPainterPath traceTrack(const Projection& projection, const UnitFrame& unit);

QPen routePen(Affiliation side);
QPen trackPen(Affiliation side);
QPen earlierRoutePen();

} // namespace defilade::ui
