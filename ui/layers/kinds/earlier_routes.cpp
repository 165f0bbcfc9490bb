#include "ui/layers/layer_kind.h"
#include "ui/paint/routes.h"

#include <ranges>

namespace defilade::ui {
namespace {

/// Soldiers change their routes all the time, and a squad's would bury its fight.
bool isWorthTracing(const OverlayPass& pass, const UnitFrame& unit) {
    return !unit.unit->tactical() || unit.unit->id == pass.content.focus;
}

void paintReplanPoints(OverlayPass& pass, const UnitFrame& unit) {
    // Of those that would pile up, only the latest is drawn.
    auto number = std::ranges::count(unit.routes, true, &RouteNote::replanned) + 1;
    std::optional<QPointF> last;
    for (const RouteNote& route : std::views::reverse(unit.routes)) {
        if (route.replanned) {
            --number;
        }
        const std::optional<QPointF> pixel =
            route.replanned && !route.points.empty() ? pass.onScreen(route.points.front()) : std::nullopt;
        if (pixel && (!last || QLineF(*last, *pixel).length() > 48)) {
            pass.labels.avoid(
                drawBadge(pass.painter, *pixel, QString::number(number), colours::replan, colours::ink));
            last = pixel;
        }
    }
}

} // namespace

LayerKind earlierRoutesLayer() {
    return {.name = "earlier-routes",
            .title = "Earlier routes",
            .topic = Topic::Movement,
            .help = "Routes that were given up, and the places where that happened.",
            .inBattle = LayerSet::Setting{false, 1},
            .alias = "routes",
            .offered = hasTravellers,
            .paintLines =
                [](OverlayPass& pass) {
                    for (const UnitFrame& unit : pass.travellers) {
                        if (isWorthTracing(pass, unit)) {
                            paintEarlierRoutes(pass.painter, pass.projection, unit);
                        }
                    }
                },
            .paintMarks =
                [](OverlayPass& pass) {
                    for (const UnitFrame& unit : pass.travellers) {
                        if (isWorthTracing(pass, unit)) {
                            paintReplanPoints(pass, unit);
                        }
                    }
                },
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    const QPainterPath line = lineAcross(box);
                    painter.strokePath(line, earlierRoutePen());
                    painter.setPen(linePen(colours::ink, 1));
                    painter.setBrush(colours::replan);
                    painter.drawEllipse(QPointF(box.left() + 6, box.center().y()), 4.5, 4.5);
                },
            .keys =
                [](const LegendContext& context) {
                    return context.keyIfAny("Earlier route, and replan point",
                                            [](const UnitFrame& unit) { return unit.status->replans > 0; });
                }};
}

} // namespace defilade::ui
