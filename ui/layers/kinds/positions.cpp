#include "ui/layers/layer_kind.h"
#include "ui/paint/battle.h"

namespace defilade::ui {
namespace {

FieldPtr noteSurvey(FieldContext& context) {
    if (context.agent != nullptr && context.agent->inPlay()) {
        context.fields.survey = context.agent->positions.survey;
    }
    return nullptr;
}

} // namespace

LayerKind positionsLayer() {
    return {.name = "positions",
            .title = "Firing positions",
            .topic = Topic::Fight,
            .help = "Those that the unit last weighed: the cost of each, or why it was dropped.",
            .offered = hasFighters,
            .needsAgent = [](const Unit& focus) { return focus.tactical(); },
            .field = noteSurvey,
            .paintMarks =
                [](OverlayPass& pass) {
                    if (pass.content.survey != nullptr) {
                        paintPositions(pass.painter, pass.projection, *pass.content.survey, pass.labels);
                    }
                },
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    drawPosition(painter, box.center() - QPointF(10, 0), Candidate::Fate::Chosen);
                    drawPosition(painter, box.center() + QPointF(2, 0), Candidate::Fate::Dearer);
                    drawPosition(painter, box.center() + QPointF(12, 0), Candidate::Fate::NoCover);
                },
            .keys =
                [](const LegendContext& context) {
                    return context.fields.survey ? LegendKeys{{"Position: chosen, dearer, dropped"}}
                                                 : LegendKeys();
                }};
}

} // namespace defilade::ui
