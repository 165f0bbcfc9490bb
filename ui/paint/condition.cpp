#include "ui/paint/condition.h"

#include "core/base/text.h"
#include "ui/paint/colours.h"

namespace defilade::ui {
namespace {

/// The whole outline, margin and all.
Polyline rimOf(const Shape& shape) {
    if (shape.isCircle() || shape.margin() == 0) {
        return outlineOf(shape);
    }
    QPolygonF corners;
    std::ranges::for_each(shape.core(), [&](Point corner) {
        corners << QPointF(corner.x - shape.core()[0].x, corner.y - shape.core()[0].y);
    });
    QPainterPath core;
    core.addPolygon(corners);
    core.closeSubpath();
    const QPainterPath whole =
        core.united(QPainterPathStroker(linePen(Qt::black, 2 * shape.margin())).createStroke(core));
    const QList<QPolygonF> rings = whole.simplified().toSubpathPolygons();
    Polyline rim;
    for (const QPointF point :
         rings.isEmpty() ? corners : std::ranges::max(rings, {}, [](const QPolygonF& ring) {
             return ring.boundingRect().width();
         })) {
        rim.push_back(shape.core()[0] + Point{point.x(), point.y()});
    }
    return rim;
}

} // namespace

bool fliesFlags(const Scenario& scenario, double seconds) {
    return std::ranges::any_of(scenario.units, [&](const Unit& unit) {
        return unit.heat != HeatModel::Off ||
               flagFor(scenario.wbgtAt(seconds, unit.armoured)) != HeatFlag::White;
    });
}

QRectF drawHeatFlag(QPainter& painter, QPointF foot, HeatFlag flag, double pole) {
    constexpr std::array<QRgb, 5> cloths{0xFFFFFF, 0x1E9E4A, 0xFFD60A, 0xDC1F26, 0x101010};
    const QRectF cloth(foot + QPointF(0, -pole), QSizeF(14, 10));
    QPainterPath outline(foot);
    outline.lineTo(cloth.topLeft());
    outline.addRect(cloth);
    strokeCased(painter, outline, linePen(colours::ink, 1.2), colours::halo);
    painter.fillRect(cloth.adjusted(0.6, 0.6, -0.6, -0.6), QColor(cloths.at(static_cast<std::size_t>(flag))));
    return {cloth.topLeft(), QSizeF(14, pole)};
}

void drawGauge(QPainter& painter, const QRectF& box, double share, const QColor& colour) {
    painter.setPen(QPen(colours::ink, box.height() < 4 ? 0.6 : 1));
    painter.setBrush(Qt::white);
    painter.drawRect(box);
    const QRectF inside = box.adjusted(0.5, 0.5, -0.5, -0.5);
    painter.fillRect(QRectF(inside.topLeft(), QSizeF(inside.width() * share, inside.height())), colour);
}

void paintStandOffs(QPainter& painter, const Projection& projection, const Hazard& hazard,
                    const UnitFrame& unit, Affiliation side, LabelLayout& labels) {
    const double extra = unit.unit->standOff;
    const auto judged = std::ranges::find(unit.status->judgements, hazard.id, &Judgement::hazard);
    const auto ring = [&](const Shape& shape, double metres, const char* word, const QPen& pen,
                          double corner) {
        const Polyline rim = rimOf(shape.widened(extra));
        const QPainterPath path = projection.trace(rim);
        strokeCased(painter, path, pen, QColor(255, 255, 255, 170));
        const std::optional<QPointF> at = projection.pixelInView(
            std::ranges::max(rim, {}, [&](Point point) { return corner * (point.x + point.y); }));
        if (at && path.boundingRect().width() > 70) {
            labels.add(QRectF(*at - QPointF(2, 2), QSizeF(4, 4)),
                       word + QString::fromStdString(formatDistance(metres + extra)),
                       pen.color().darker(130));
        }
    };
    if (judged != unit.status->judgements.end() || extra > 0) {
        ring(hazard.shape(), hazard.size(), "recommended ", hazardPen(true), 1);
    }
    if (judged != unit.status->judgements.end()) {
        ring(shapeWithStandOff(hazard, judged->standOff), judged->standOff, "chosen ",
             linePen(lineOf(side), 1.7, {5, 3}), -1);
    }
}

} // namespace defilade::ui
