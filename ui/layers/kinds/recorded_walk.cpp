#include "ui/layers/layer_kind.h"

namespace defilade::ui {
namespace {

constexpr QColor walkColour{0, 122, 110};

bool hasWalks(const Scenario& scenario) {
    return std::ranges::any_of(scenario.units,
                               [](const Unit& unit) { return !unit.inquiry.recordedWalk.empty(); });
}

/// The dot is where the walker was after as long on the move as the run has lasted.
void paintWalk(OverlayPass& pass, const Unit& unit) {
    const Polyline& walk = unit.inquiry.recordedWalk;
    strokeCased(pass.painter, pass.projection.trace(walk), linePen(walkColour, 1.6), colours::halo);
    const double steps = std::min(pass.content.frame->seconds / unit.inquiry.walkInterval,
                                  static_cast<double>(walk.size() - 1));
    const auto last = static_cast<std::size_t>(steps);
    const Point place =
        between(walk[last], walk[std::min(last + 1, walk.size() - 1)], steps - std::floor(steps));
    if (const std::optional<QPointF> pixel = pass.onScreen(place)) {
        pass.painter.setPen(linePen(Qt::white, 1.5));
        pass.painter.setBrush(walkColour);
        pass.painter.drawEllipse(*pixel, 5, 5);
        pass.labels.addMinor(QRectF(*pixel - QPointF(6, 6), QSizeF(12, 12)), "recorded", walkColour);
    }
}

} // namespace

LayerKind recordedWalkLayer() {
    return {.name = "recorded-walk",
            .title = "Recorded walk",
            .topic = Topic::Movement,
            .help = "A real walk that a unit's pace was fitted to, and where the walker was by now.",
            .offered = hasWalks,
            .paintLines =
                [](OverlayPass& pass) {
                    for (const Unit& unit : pass.units) {
                        if (!unit.inquiry.recordedWalk.empty() && !pass.beyondBelief(unit)) {
                            paintWalk(pass, unit);
                        }
                    }
                },
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    painter.strokePath(lineAcross(box), linePen(walkColour, 1.6));
                },
            .keys =
                [](const LegendContext& context) {
                    return hasWalks(*context.content.scenario) ? LegendKeys{{"Recorded walk"}} : LegendKeys();
                }};
}

} // namespace defilade::ui
