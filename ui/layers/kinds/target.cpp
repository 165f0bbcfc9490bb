#include "ui/layers/layer_kind.h"
#include "ui/paint/battle.h"

namespace defilade::ui {
namespace {

void paintGroupTarget(OverlayPass& pass) {
    if (pass.focus == nullptr || !pass.focus->status->fight.target) {
        return;
    }
    if (const std::optional<QPointF> pixel = pass.onScreen(*pass.focus->status->fight.target)) {
        pass.labels.avoid(drawTarget(pass.painter, *pixel, pass.affiliationOf(pass.focus->unit->side)));
    }
}

} // namespace

LayerKind targetLayer() {
    return {.name = "target",
            .title = "Team's target",
            .topic = Topic::Fight,
            .help = "The middle of the latest sightings, at which the leader aims the team.",
            .offered = hasFighters,
            .paintMarks = paintGroupTarget,
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides sides) {
                    painter.translate(box.center());
                    painter.scale(0.7, 0.7);
                    drawTarget(painter, {}, sides.own);
                },
            .keys =
                [](const LegendContext& context) {
                    return context.keyIfAny("Team's target", [&](const UnitFrame& unit) {
                        return unit.unit->id == context.content.focus && unit.status->fight.target;
                    });
                }};
}

} // namespace defilade::ui
