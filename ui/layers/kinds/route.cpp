#include "core/analysis/explanation.h"
#include "ui/layers/layer_kind.h"
#include "ui/paint/routes.h"

namespace defilade::ui {
namespace {

void paintRoutes(OverlayPass& pass) {
    const Explanation* explanation = pass.content.explanation;
    for (const UnitFrame& unit : pass.travellers) {
        const bool focused = pass.focus != nullptr && unit.unit == pass.focus->unit;
        const bool explained = focused && explanation != nullptr && explanation->planned.route;
        paintRoute(pass.painter, pass.projection, unit, pass.affiliationOf(unit.unit->side),
                   pass.focus == nullptr || focused,
                   explained ? &explanation->planned.route->points : nullptr);
    }
}

} // namespace

LayerKind routeLayer() {
    return {.name = "route",
            .title = "Current route",
            .topic = Topic::Movement,
            .help = "Where units mean to go.",
            .alias = "routes",
            .offered = hasTravellers,
            .paintLines = paintRoutes,
            .swatch = [](QPainter& painter, const QRectF& box,
                         SwatchSides sides) { painter.strokePath(lineAcross(box), routePen(sides.own)); },
            .keys =
                [](const LegendContext& context) {
                    return context.keyIfAny("Current route",
                                            [](const UnitFrame& unit) { return !unit.routeAhead().empty(); });
                }};
}

} // namespace defilade::ui
