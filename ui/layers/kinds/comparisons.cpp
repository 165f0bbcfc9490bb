#include "core/analysis/explanation.h"
#include "ui/layers/layer_kind.h"
#include "ui/paint/reasoning.h"

namespace defilade::ui {
namespace {

void paintComparisons(QPainter& painter, const Projection& projection, const OverlayContent& content,
                      LabelLayout& labels) {
    const auto draw = [&](const Explanation::Entry& entry, const QPen& pen, double labelAt) {
        if (!entry.route) {
            return;
        }
        strokeCased(painter, projection.trace(entry.route->points), pen, QColor(255, 255, 255, 200));
        const Point place =
            entry.route->steps[entry.route->stepAt(entry.route->total().factors.distance * labelAt)].place;
        if (const auto pixel = projection.pixelInView(place)) {
            labels.add(QRectF(*pixel - QPointF(3, 3), QSizeF(6, 6)), QString::fromStdString(entry.name),
                       pen.color().darker(170));
        }
    };
    if (content.explanation == nullptr) {
        return;
    }
    const std::vector<Explanation::Entry>& pinned = content.explanation->pinned;
    for (std::size_t i = 0; i < pinned.size(); ++i) {
        draw(pinned[i], linePen(colourOfPin(i), 2.6), 0.35 + 0.11 * static_cast<double>(i % 4));
    }
    if (const std::optional<Explanation::Contest>& contest = content.explanation->contest) {
        draw(contest->own, ownRoutePen(), 0.5);
    }
}

} // namespace

LayerKind comparisonsLayer() {
    return {.name = "comparisons",
            .title = "Compared routes",
            .topic = Topic::Movement,
            .help = "Your own route, and those of the pinned weightings.",
            .offered =
                [](const Scenario& scenario) {
                    return std::ranges::any_of(scenario.units, [](const Unit& unit) {
                        return !unit.inquiry.pins.empty() || !unit.inquiry.ownRoute.empty();
                    });
                },
            .needsAgent = [](const Unit& focus) { return focus.inquiry != Inquiry(); },
            .paintLines =
                [](OverlayPass& pass) {
                    paintComparisons(pass.painter, pass.projection, pass.content, pass.labels);
                },
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    const QPainterPath line = lineAcross(box);
                    painter.strokePath(line.translated(0, -3), linePen(colourOfPin(0), 2.4));
                    painter.strokePath(line.translated(0, 3), ownRoutePen());
                }};
}

} // namespace defilade::ui
