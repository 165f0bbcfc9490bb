#include "ui/paint/swatch.h"

#include "ui/paint/battle.h"
#include "ui/paint/condition.h"
#include "ui/paint/graphics.h"
#include "ui/paint/ground_painter.h"
#include "ui/paint/plans.h"
#include "ui/paint/reasoning.h"
#include "ui/paint/routes.h"
#include "ui/paint/symbols.h"

namespace defilade::ui {

void fillWithRamp(QPainter& painter, const QRectF& box, const Ramp& ramp) {
    QLinearGradient gradient(box.topLeft(), box.topRight());
    for (int i = 0; i <= 16; ++i) {
        gradient.setColorAt(i / 16.0, QColor(ramp.at(i / 16.0)));
    }
    painter.fillRect(box, gradient);
}

void paintSwatch(QPainter& painter, const QRectF& box, Layer layer, Side side) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath line(QPointF(box.left() + 2, box.center().y()));
    line.lineTo(box.right() - 2, box.center().y());
    switch (layer) {
    case Layer::Contours:
        painter.strokePath(line, linePen(colours::contour, 1));
        break;
    case Layer::Backdrop:
        painter.fillRect(box, QColor(96, 122, 84));
        painter.fillRect(QRectF(box.center(), box.bottomRight()), QColor(176, 160, 120));
        painter.fillRect(QRectF(box.topLeft(), box.size() * 0.4), QColor(60, 84, 62));
        break;
    case Layer::CursorView:
        painter.fillRect(box, colours::cursorView.lighter(115));
        break;
    case Layer::Repair:
        painter.fillRect(box, QColor(222, 220, 244));
        painter.fillRect(box, QBrush(colours::repair, Qt::FDiagPattern));
        break;
    case Layer::Mesh:
        painter.setPen(linePen(colours::ink, 0.8));
        painter.drawPolyline(QPolygonF({box.bottomLeft(), box.topLeft(), box.topRight(), box.bottomRight(),
                                        box.bottomLeft(), box.topRight(), box.center(), box.bottomRight()}));
        break;
    case Layer::Contacts:
        painter.setPen(linePen(lineOf(Side::Red), 1.3, {2, 2}));
        painter.setBrush(Qt::white);
        painter.drawPolygon(QPolygonF({{0, -7}, {7, 0}, {0, 7}, {-7, 0}}).translated(box.center()));
        break;
    case Layer::Comparisons:
        painter.strokePath(line.translated(0, -3), linePen(colourOfPin(0), 2.4));
        painter.strokePath(line.translated(0, 3), ownRoutePen());
        break;
    case Layer::Condition:
        drawHeatFlag(painter, {box.center().x() - 7, box.bottom() + 2}, HeatFlag::Yellow);
        break;
    case Layer::Positions:
        drawPosition(painter, box.center() - QPointF(10, 0), Candidate::Fate::Chosen);
        drawPosition(painter, box.center() + QPointF(2, 0), Candidate::Fate::Dearer);
        drawPosition(painter, box.center() + QPointF(12, 0), Candidate::Fate::NoCover);
        break;
    case Layer::Target:
        painter.translate(box.center());
        painter.scale(0.7, 0.7);
        drawTarget(painter, {}, side);
        break;
    case Layer::Shots:
        painter.strokePath(line, tracerPen(side));
        drawImpact(painter, line.currentPosition(), Shot::Result::Missed, side, 0);
        break;
    case Layer::Graphics:
        paintGraphicSwatch(painter, box, GraphicKind::NoGo, Audience::Blue);
        break;
    case Layer::Plans:
        line.lineTo(box.right() + 8, box.center().y());
        drawPlanArrow(painter, line, lineOf(side));
        break;
    case Layer::Frontier:
        painter.setPen(QPen(colours::frontier, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF(box.center() - QPointF(5, 5), QSizeF(10, 10)));
        break;
    case Layer::OpponentView:
        painter.fillRect(box, QColor(244, 222, 222));
        painter.setClipRect(box);
        painter.setPen(QPen(colours::opponentView, 1));
        for (int x = 0; x < box.width() + box.height(); x += 5) {
            painter.drawLine(box.topLeft() + QPointF(x, 0), box.bottomLeft() + QPointF(x - box.height(), 0));
        }
        break;
    case Layer::Hazards:
        drawHazardSign(painter, box.center() + QPointF(0, 1.5), true);
        break;
    case Layer::EarlierRoutes:
        painter.strokePath(line, earlierRoutePen());
        painter.setPen(linePen(colours::ink, 1));
        painter.setBrush(colours::replan);
        painter.drawEllipse(QPointF(box.left() + 6, box.center().y()), 4.5, 4.5);
        break;
    case Layer::Track:
    case Layer::Route:
        painter.strokePath(line, layer == Layer::Route ? routePen(side) : trackPen(side));
        break;
    default:
        fillWithRamp(painter, box, rampOf(layer));
    }
    painter.restore();
}

} // namespace defilade::ui
