#include "ui/paint/condition.h"

#include "ui/layers/layer_kind.h"

namespace defilade::ui {
namespace {

/// The flag over the unit's `symbol`, and the gauges under it. `state` may be null. Returns the room taken.
QRectF paintCondition(QPainter& painter, const QRectF& symbol, const OverlayContent& content,
                      const Unit& unit, const UnitFrame* state) {
    QRectF room = symbol;
    if (unit.follows.empty() && fliesFlags(*content.scenario, content.frame->seconds)) {
        room |= drawHeatFlag(painter, {symbol.center().x(), symbol.top()},
                             flagFor(content.scenario->wbgtAt(content.frame->seconds, unit.armoured)), 23);
    }
    QRectF gauge(symbol.center().x() - 14, symbol.center().y() + 25, 28, 5);
    if (symbol.width() < 20) {
        gauge = {symbol.center().x() - 8, symbol.bottom() - 1, 16, 3.5};
    }
    if (state != nullptr && (unit.armed() || state->status->fight.suppression > 0)) {
        const FightNote& fight = state->status->fight;
        drawGauge(painter, gauge, fight.suppression / 100.0,
                  fight.stance == Stance::Pinned || fight.stance == Stance::Sheltering
                      ? colours::hazard
                      : colours::suppression);
        room |= gauge;
        gauge.translate(0, gauge.height() + 1);
    }
    if (constexpr int noticeable = 10;
        unit.tires() && state != nullptr && state->status->tiredness >= noticeable) {
        const double level = state->status->tiredness / 100.0;
        drawGauge(painter, gauge, level, level >= unit.stamina.restAt ? colours::hazard : colours::tiredness);
        room |= gauge;
    }
    return room;
}

LegendKeys conditionKeys(const LegendContext& context) {
    const Scenario& scenario = *context.content.scenario;
    const double seconds = context.content.frame->seconds;
    LegendKeys keys;
    if (fliesFlags(scenario, seconds)) {
        const double wbgt = scenario.wbgtAt(seconds, false);
        keys.push_back(
            {QString::fromStdString("Heat flag: WBGT " + formatTemperature(wbgt, scenario.heat.scale)),
             [wbgt](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                 drawHeatFlag(painter, box.bottomLeft() + QPointF(7, 3), flagFor(wbgt));
             }});
    }
    if (scenario.hasFighters()) {
        keys.push_back(
            {"Suppression gauge; ★ leader", [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                 drawGauge(painter, box.adjusted(3, 5, -3, -5), 0.6, colours::suppression);
             }});
    }
    return keys;
}

} // namespace

LayerKind conditionLayer() {
    return {.name = "condition",
            .title = "Flags and gauges",
            .topic = Topic::Placed,
            .help = "Over each unit, the flag for the heat that it feels; under it, gauges of its "
                    "suppression and its tiredness.",
            .ofTheMap = true,
            .paintOnUnit =
                [](OverlayPass& pass, const Unit& unit, const QRectF& symbol) {
                    pass.labels.avoid(
                        paintCondition(pass.painter, symbol, pass.content, unit, pass.content.current(unit)));
                },
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    drawHeatFlag(painter, {box.center().x() - 7, box.bottom() + 2}, HeatFlag::Yellow);
                },
            .keys = conditionKeys};
}

} // namespace defilade::ui
