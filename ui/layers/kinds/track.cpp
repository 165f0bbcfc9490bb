#include "ui/layers/layer_kind.h"
#include "ui/paint/routes.h"

namespace defilade::ui {

LayerKind trackLayer() {
    return {.name = "track",
            .title = "Track so far",
            .topic = Topic::Movement,
            .help = "Where units have been.",
            .inBattle = LayerSet::Setting{false, 1},
            .alias = "routes",
            .offered = hasTravellers,
            .paintLines =
                [](OverlayPass& pass) {
                    for (const UnitFrame& unit :
                         pass.content.everyTrack ? pass.content.frame->units : pass.travellers) {
                        strokeCased(pass.painter, traceTrack(pass.projection, unit),
                                    trackPen(pass.affiliationOf(unit.unit->side)),
                                    QColor(255, 255, 255, 200));
                    }
                },
            .swatch = [](QPainter& painter, const QRectF& box,
                         SwatchSides sides) { painter.strokePath(lineAcross(box), trackPen(sides.own)); },
            .keys =
                [](const LegendContext& context) {
                    return context.keyIfAny("Track so far",
                                            [](const UnitFrame& unit) { return unit.pose.travelled > 0; });
                }};
}

} // namespace defilade::ui
