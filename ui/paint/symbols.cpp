#include "ui/paint/symbols.h"

#include "ui/paint/colours.h"

#include <QPainterPath>

namespace defilade::ui {
namespace {

/// The icon inside a frame, whose lines run to the corners of `box`.
void drawBranch(QPainter& painter, const QRectF& box, double halfHeight, Symbol symbol) {
    if (symbol == Symbol::Infantry || symbol == Symbol::Motorised) {
        painter.drawLine(box.topLeft(), box.bottomRight());
    }
    if (symbol == Symbol::Infantry || symbol == Symbol::Motorised || symbol == Symbol::Reconnaissance) {
        painter.drawLine(box.bottomLeft(), box.topRight());
    }
    if (symbol == Symbol::Motorised) {
        painter.drawLine(QLineF(0, -halfHeight, 0, halfHeight));
    } else if (symbol == Symbol::Armour) {
        painter.drawRoundedRect(QRectF(-7, -3.5, 14, 7), 3.5, 3.5);
    } else if (symbol == Symbol::Post) {
        painter.drawPolygon(QPolygonF({{0, -6}, {5.5, 4}, {-5.5, 4}}));
    } else if (symbol == Symbol::Transport) {
        painter.drawEllipse(QPointF(), 6, 6);
        painter.drawLines(
            QList<QLineF>{{-6, 0, 6, 0}, {0, -6, 0, 6}, {-4.2, -4.2, 4.2, 4.2}, {-4.2, 4.2, 4.2, -4.2}});
    } else if (symbol == Symbol::Checkpoint) {
        painter.setFont(mapFont(9, QFont::Bold));
        painter.drawText(QRectF(-12, -12, 24, 15), Qt::AlignCenter, "CKP");
    }
}

QPainterPath frameOf(Affiliation side) {
    QPainterPath frame;
    if (side == Affiliation::Hostile) {
        frame.addPolygon(QPolygonF({{0, -14}, {14, 0}, {0, 14}, {-14, 0}}));
    } else if (side == Affiliation::Unknown) {
        frame.moveTo(7, -7);
        double from = 90;
        for (const QPointF middle : {QPointF(7, 0), QPointF(0, 7), QPointF(-7, 0), QPointF(0, -7)}) {
            frame.arcTo(QRectF(middle - QPointF(7, 7), QSizeF(14, 14)), from, -180);
            from -= 90;
        }
    } else {
        frame.addRect(side == Affiliation::Friend ? QRectF(-14, -9.5, 28, 19) : QRectF(-10.5, -10.5, 21, 21));
    }
    frame.closeSubpath();
    return frame;
}

/// A control measure, and so the same shape for every side.
QPainterPath checkpointFrame() {
    QPainterPath frame;
    frame.addPolygon(QPolygonF({{-11.5, -12}, {11.5, -12}, {11.5, 3}, {0, 14}, {-11.5, 3}}));
    frame.closeSubpath();
    return frame;
}

/// It stands on `foot`. Returns the room that it took.
QRectF drawEchelon(QPainter& painter, QPointF foot, Echelon echelon) {
    constexpr std::array counts{0, 0, 1, 1, 2, 3, 1, 2};
    const int count = counts.at(static_cast<std::size_t>(echelon));
    const bool bars = echelon == Echelon::Company || echelon == Echelon::Battalion;
    QPainterPath marks;
    for (int i = 0; i < count; ++i) {
        const QPointF middle = foot + QPointF(6.5 * (i - (count - 1) / 2.0), -6);
        if (bars) {
            marks.addPolygon(QPolygonF({middle - QPointF(0, 3.5), middle + QPointF(0, 3.5)}));
        } else if (echelon == Echelon::Team) {
            marks.addEllipse(middle, 3, 3);
            marks.addPolygon(QPolygonF({middle + QPointF(-4, 3.5), middle + QPointF(4, -3.5)}));
        } else {
            marks.addEllipse(middle, 1.1, 1.1);
        }
    }
    strokeCased(painter, marks, linePen(colours::ink, echelon == Echelon::Team ? 1.2 : 2.2), colours::halo);
    return marks.boundingRect();
}

} // namespace

Echelon echelonOf(const Unit& unit, std::size_t strength) {
    constexpr std::array<std::pair<std::size_t, Echelon>, 6> largest{{{1, Echelon::None},
                                                                      {5, Echelon::Team},
                                                                      {13, Echelon::Squad},
                                                                      {24, Echelon::Section},
                                                                      {60, Echelon::Platoon},
                                                                      {250, Echelon::Company}}};
    if (unit.echelon != Echelon::BySize) {
        return unit.echelon;
    }
    const auto* fitting =
        std::ranges::lower_bound(largest, strength, {}, &std::pair<std::size_t, Echelon>::first);
    return fitting != largest.end() ? fitting->second : Echelon::Battalion;
}

QRectF drawUnitSymbol(QPainter& painter, QPointF centre, Affiliation side, Symbol symbol, Echelon echelon) {
    const QPainterPath frame = symbol == Symbol::Checkpoint ? checkpointFrame() : frameOf(side);
    QRectF room = frame.boundingRect();
    const bool square = side == Affiliation::Friend || side == Affiliation::Neutral;
    painter.save();
    painter.translate(centre);
    painter.strokePath(frame, linePen(colours::halo, 4.5));
    painter.fillPath(frame, fillOf(side));
    painter.strokePath(frame, linePen(colours::ink, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.setPen(linePen(colours::ink, 1.2));
    drawBranch(painter, square ? room : QRectF(-7, -7, 14, 14), room.bottom(), symbol);
    room |= drawEchelon(painter, {0, room.top()}, echelon);
    painter.restore();
    return room.translated(centre);
}

QRectF drawGoalFlag(QPainter& painter, QPointF foot, Affiliation side) {
    QPainterPath flag(foot);
    flag.lineTo(foot + QPointF(0, -24));
    flag.lineTo(foot + QPointF(17, -18));
    flag.lineTo(foot + QPointF(0, -12));
    flag.addEllipse(foot, 2.5, 2.5);
    painter.strokePath(flag, linePen(colours::halo, 4.5));
    painter.fillPath(flag, lineOf(side));
    painter.strokePath(flag, linePen(colours::ink, 1.5));
    return flag.boundingRect();
}

QRectF drawBadge(QPainter& painter, QPointF centre, const QString& text, const QColor& fill,
                 const QColor& ink) {
    const QRectF disc(centre - QPointF(8, 8), QSizeF(16, 16));
    painter.setPen(linePen(ink, 1.2));
    painter.setBrush(fill);
    painter.drawEllipse(disc);
    painter.setFont(mapFont(text.size() > 1 ? 9 : 10, QFont::Bold));
    painter.drawText(disc, Qt::AlignCenter | Qt::TextDontClip, text);
    return disc;
}

QRectF drawHazardSign(QPainter& painter, QPointF centre, bool known) {
    const QPolygonF triangle = QPolygonF({{0, -8.5}, {8, 5.5}, {-8, 5.5}}).translated(centre);
    painter.setPen(linePen(known ? QColor(Qt::white) : colours::hazard, 1.4));
    painter.setBrush(known ? colours::hazard : QColor(Qt::white));
    painter.drawPolygon(triangle);
    painter.drawLine(centre + QPointF(0, -3.5), centre + QPointF(0, 0.5));
    painter.drawPoint(centre + QPointF(0, 3.2));
    return triangle.boundingRect();
}

void strokeCased(QPainter& painter, const QPainterPath& path, const QPen& pen, const QColor& casing) {
    painter.strokePath(path, linePen(casing, pen.widthF() + 2.6));
    painter.strokePath(path, pen);
}

QPen linePen(const QColor& colour, double width, const QList<qreal>& dashes) {
    QPen pen(colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    if (!dashes.isEmpty()) {
        pen.setDashPattern(dashes);
    }
    return pen;
}

QPen hazardPen(bool known) {
    return linePen(colours::hazard, 1.7, known ? QList<qreal>() : QList<qreal>{2.5, 2.5});
}

} // namespace defilade::ui
