#include "ui/layers/layer_kind.h"

namespace defilade::ui {

LegendKeys LegendContext::keyIfAny(const QString& text,
                                   const std::function<bool(const UnitFrame&)>& test) const {
    const bool any = std::ranges::any_of(content.frame->units, [&](const UnitFrame& unit) {
        return content.frame->scenario->plansRoutes(*unit.unit) && test(unit);
    });
    return any ? LegendKeys{{text}} : LegendKeys();
}

void LayerKind::paintSwatch(QPainter& painter, const QRectF& box, SwatchSides sides) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (swatch) {
        swatch(painter, box, sides);
    } else if (scale) {
        fillWithRamp(painter, box, *scale->ramp);
    }
    painter.restore();
}

void fillWithRamp(QPainter& painter, const QRectF& box, const Ramp& ramp) {
    QLinearGradient gradient(box.topLeft(), box.topRight());
    for (int i = 0; i <= 16; ++i) {
        gradient.setColorAt(i / 16.0, QColor(ramp.at(i / 16.0)));
    }
    painter.fillRect(box, gradient);
}

QPainterPath lineAcross(const QRectF& box) {
    QPainterPath line(QPointF(box.left() + 2, box.center().y()));
    line.lineTo(box.right() - 2, box.center().y());
    return line;
}

bool looksLikeABattle(const Scenario& scenario) {
    constexpr double coarsest = 10; // Metres. On larger cells, the journeys are what there is to see.
    return scenario.hasFighters() && scenario.terrain.grid.cellSize <= coarsest;
}

bool hasFighters(const Scenario& scenario) {
    return scenario.hasFighters();
}

bool hasTravellers(const Scenario& scenario) {
    return std::ranges::any_of(scenario.units, [&](const Unit& unit) { return scenario.plansRoutes(unit); });
}

bool hasOpponents(const Scenario& scenario) {
    return std::ranges::count(scenario.units, Side::Blue, &Unit::side) > 0 &&
           std::ranges::count(scenario.units, Side::Red, &Unit::side) > 0;
}

bool always(const Unit& /*focus*/) {
    return true;
}

} // namespace defilade::ui
