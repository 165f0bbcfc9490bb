#include "ui/layers/layer_kind.h"
#include "ui/paint/battle.h"

namespace defilade::ui {
namespace {

void paintAllShots(OverlayPass& pass) {
    for (const Unit& unit : pass.units) {
        if (const UnitFrame* state = pass.content.frame->find(unit.id)) {
            paintShots(pass.painter, pass.projection, *pass.content.frame, *state);
        }
    }
}

LegendKeys shotKeys(const LegendContext& context) {
    const bool any = std::ranges::any_of(context.content.frame->units,
                                         [](const UnitFrame& unit) { return !unit.shots.empty(); });
    return any ? LegendKeys{{"Shot, and where it landed"}} : LegendKeys();
}

} // namespace

LayerKind shotsLayer() {
    return {.name = "shots",
            .title = "Shots",
            .topic = Topic::Fight,
            .help = "Each shot for a moment, and where it landed.",
            .offered = hasFighters,
            .paintMarks = paintAllShots,
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides sides) {
                    const QPainterPath line = lineAcross(box);
                    painter.strokePath(line, tracerPen(sides.own));
                    drawImpact(painter, line.currentPosition(), Shot::Result::Missed, sides.own, 0);
                },
            .keys = shotKeys};
}

} // namespace defilade::ui
