#include "ui/layers/layer_kind.h"
#include "ui/paint/routes.h"

namespace defilade::ui {

LayerKind routeLayer() {
    return {.name = "route",
            .title = "Current route",
            .topic = Topic::Movement,
            .help = "Where units mean to go.",
            .alias = "routes",
            .offered = hasTravellers,
            .paintLines =
                [](OverlayPass& pass) {
                    for (const UnitFrame& unit : pass.travellers) {
                        paintRoute(pass.painter, pass.projection, unit, pass.affiliationOf(unit.unit->side),
                                   pass.focus == nullptr || unit.unit == pass.focus->unit);
                    }
                },
            .swatch = [](QPainter& painter, const QRectF& box,
                         SwatchSides sides) { painter.strokePath(lineAcross(box), routePen(sides.own)); },
            .keys =
                [](const LegendContext& context) {
                    return context.keyIfAny("Current route",
                                            [](const UnitFrame& unit) { return !unit.routeAhead().empty(); });
                }};
}

} // namespace defilade::ui
