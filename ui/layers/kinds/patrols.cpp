#include "ui/layers/layer_kind.h"

namespace defilade::ui {
namespace {

FieldPtr planPatrols(FieldContext& context) {
    const FieldRequest& request = context.request;
    auto& kept = recall<std::shared_ptr<const PatrolRoutes>>(context.memory);
    if (!kept || !kept->isOf(request.scenario, request.light)) {
        const PatrolRoutes none;
        kept = std::make_shared<PatrolRoutes>(request.scenario, request.light, kept ? *kept : none,
                                              context.stop);
    }
    context.fields.patrols = kept;
    return nullptr;
}

QPen patrolPen(Affiliation side) {
    return linePen(lineOf(side), 1.6, {4, 3});
}

/// A leg is a faint straight line until it has been planned, and stays so if there is no way.
void paintPatrol(OverlayPass& pass, const Unit& unit) {
    for (const auto& [from, to] : PatrolRoutes::legsOf(unit)) {
        const Polyline* route =
            pass.content.patrols != nullptr ? pass.content.patrols->find(unit, from, to) : nullptr;
        if (route != nullptr && !route->empty()) {
            strokeCased(pass.painter, pass.projection.trace(*route), patrolPen(pass.affiliationOf(unit.side)),
                        QColor(255, 255, 255, 150));
            continue;
        }
        pass.painter.strokePath(pass.projection.trace(std::array{from, to}),
                                linePen(faded(pass.lineFor(unit.side), 170), 1.2, {1, 3}));
        if (const std::optional<QPointF> middle =
                route != nullptr ? pass.onScreen(between(from, to, 0.5)) : std::nullopt) {
            pass.labels.add({*middle, QSizeF(1, 1)}, QString::fromStdString("no route for " + unit.id.text),
                            colours::hazard, true);
        }
    }
    pass.painter.setPen(linePen(Qt::white, 1));
    pass.painter.setBrush(pass.lineFor(unit.side));
    for (const Point place : unit.patrol) {
        if (const std::optional<QPointF> pixel = pass.onScreen(place)) {
            pass.painter.drawEllipse(*pixel, 2.6, 2.6);
        }
    }
}

} // namespace

LayerKind patrolsLayer() {
    return {
        .name = "patrols",
        .title = "Patrols",
        .topic = Topic::Placed,
        .help = "The way that each patrol takes between its points.",
        .ofTheMap = true,
        .offered =
            [](const Scenario& scenario) {
                return std::ranges::any_of(scenario.units,
                                           [](const Unit& unit) { return !unit.patrol.empty(); });
            },
        .field = planPatrols,
        .paintLines =
            [](OverlayPass& pass) {
                for (const Unit& unit : pass.units) {
                    if (!pass.beyondBelief(unit)) {
                        paintPatrol(pass, unit);
                    }
                }
            },
        .swatch = [](QPainter& painter, const QRectF& box,
                     SwatchSides sides) { painter.strokePath(lineAcross(box), patrolPen(sides.opposing)); }};
}

} // namespace defilade::ui
