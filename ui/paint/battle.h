#pragma once

#include "core/record/frame.h"
#include "core/tactics/firing_positions.h"
#include "ui/paint/projection.h"
#include "ui/paint/symbols.h"

// The marks of a fight.
namespace defilade::ui {

/// Why it was dropped, as in "no cover"; or that it was chosen, or dearer.
QString wordsFor(Candidate::Fate fate);

QRectF drawPosition(QPainter& painter, QPointF centre, Candidate::Fate fate);
QRectF drawTarget(QPainter& painter, QPointF centre, Affiliation side);

/// `age` is from 0, just fired, to 1, gone.
void drawImpact(QPainter& painter, QPointF centre, Shot::Result result, Affiliation side, double age);
QPen tracerPen(Affiliation side);

void paintPositions(QPainter& painter, const Projection& projection, const Survey& survey,
                    LabelLayout& labels);
void paintShots(QPainter& painter, const Projection& projection, const Frame& frame,
                const UnitFrame& shooter);

} // namespace defilade::ui
