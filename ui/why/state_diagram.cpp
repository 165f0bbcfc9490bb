#include "ui/why/state_diagram.h"

#include "ui/paint/colours.h"
#include "ui/paint/symbols.h"

namespace defilade::ui {

StateDiagram::StateDiagram() {
    setObjectName("states");
    setAccessibleName("State machine");
    setMinimumSize(400, 130);
}

void StateDiagram::display(Machine machine, const QString& present) {
    machine_ = std::move(machine);
    setAccessibleDescription(present);
    update();
}

QRectF StateDiagram::boxOf(std::size_t state) const {
    constexpr QSizeF size(88, 26);
    const QPointF place = machine_.states.at(state).place;
    return {QPointF(10 + place.x() * (width() - size.width() - 20),
                    10 + place.y() * (height() - size.height() - 20)),
            size};
}

// Each keeps to its own side of the line between the two, so that there is room for one coming back.
void StateDiagram::paintArrow(QPainter& painter, const Arrow& arrow) const {
    const QRectF from = boxOf(arrow.from);
    const QPointF span = boxOf(arrow.to).center() - from.center();
    const QPointF way = span / QLineF({}, span).length();
    const QPointF aside(-way.y(), way.x());
    const double inside = 2 + std::min(from.width() / 2 / std::max(std::abs(way.x()), 1e-6),
                                       from.height() / 2 / std::max(std::abs(way.y()), 1e-6));
    const QLineF line(from.center() + way * inside + aside * 4,
                      from.center() + span - way * inside + aside * 4);
    const QColor muted = palette().color(QPalette::PlaceholderText);
    painter.setPen(linePen(muted, 1.1));
    painter.setBrush(muted);
    painter.drawLine(line);
    painter.drawPolygon(
        QPolygonF({line.p2(), line.p2() - 6 * way + 2.5 * aside, line.p2() - 6 * way - 2.5 * aside}));
    QRectF words(0, 0, painter.fontMetrics().horizontalAdvance(arrow.when) + 2, 12);
    words.moveCenter(line.center() + QPointF(aside.x() * (words.width() / 2 + 4), aside.y() * 9));
    painter.drawText(words, Qt::AlignCenter, arrow.when);
}

void StateDiagram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), palette().base());
    painter.setFont(mapFont(10));
    std::ranges::for_each(machine_.arrows, [&](const Arrow& arrow) { paintArrow(painter, arrow); });
    for (std::size_t i = 0; i < machine_.states.size(); ++i) {
        const bool present = machine_.states[i].name == accessibleDescription();
        painter.setPen(linePen(palette().color(QPalette::PlaceholderText), 1));
        painter.setBrush(present ? QBrush(colours::selection) : palette().alternateBase());
        painter.drawRoundedRect(boxOf(i), 8, 8);
        painter.setFont(mapFont(12, present ? QFont::DemiBold : QFont::Normal));
        painter.setPen(present ? colours::ink : palette().color(QPalette::Text));
        painter.drawText(boxOf(i), Qt::AlignCenter, machine_.states[i].name);
    }
}

} // namespace defilade::ui
