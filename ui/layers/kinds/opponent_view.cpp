#include "core/analysis/heat_maps.h"
#include "core/sight/detection.h"
#include "ui/layers/layer_kind.h"

namespace defilade::ui {
namespace {

struct OpponentViews {
    std::optional<FieldRequest> request;
    std::vector<std::shared_ptr<const Viewshed>> viewsheds; ///< One for each of its opponents.
    FieldPtr field;
};

FieldPtr fieldOfOpponents(FieldContext& context) {
    const FieldRequest& request = context.request;
    const Scenario& scenario = *request.scenario;
    auto& kept = recall<OpponentViews>(context.memory);
    const bool sameLand = kept.request && kept.request->height == request.height &&
                          kept.request->scenario->grounds == scenario.grounds &&
                          kept.request->scenario->terrain == scenario.terrain;
    if (sameLand && kept.request->opponents == request.opponents) {
        return kept.field;
    }
    Field field{{scenario.terrain.grid, noValue}};
    std::vector<std::shared_ptr<const Viewshed>> viewsheds;
    for (std::size_t i = 0; i < request.opponents.size(); ++i) {
        if (sameLand && i < kept.viewsheds.size() && kept.request->opponents[i] == request.opponents[i]) {
            viewsheds.push_back(kept.viewsheds[i]);
        } else {
            viewsheds.push_back(std::make_shared<Viewshed>(watchedGround(
                scenario.terrain, scenario.grounds, request.opponents[i], request.height, context.stop)));
        }
        addChancesOfBeingSeen(*viewsheds.back(), field);
    }
    kept = {request, std::move(viewsheds), std::make_shared<Field>(std::move(field))};
    return kept.field;
}

} // namespace

LayerKind opponentViewLayer() {
    return {.name = "opponent-view",
            .title = "What opponents see",
            .topic = Topic::Danger,
            .help = "Where the unit could truly be seen, whether it knows that or not. The stronger the "
                    "hatching, the likelier that is within five minutes.",
            .usual = {true, 0.6},
            .inBattle = LayerSet::Setting{false, 0.6},
            .heatMap = true,
            .perspective = Perspective::Truth,
            .offered = hasOpponents,
            .field = fieldOfOpponents,
            .paintLand = [](LandPass& pass) { pass.hatch(colours::opponentView, false); },
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    painter.fillRect(box, QColor(244, 222, 222));
                    painter.setClipRect(box);
                    painter.setPen(QPen(colours::opponentView, 1));
                    for (int x = 0; x < box.width() + box.height(); x += 5) {
                        painter.drawLine(box.topLeft() + QPointF(x, 0),
                                         box.bottomLeft() + QPointF(x - box.height(), 0));
                    }
                }};
}

} // namespace defilade::ui
