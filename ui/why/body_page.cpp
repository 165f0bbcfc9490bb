#include "ui/why/body_page.h"

#include "core/base/text.h"
#include "ui/paint/condition.h"

#include <QMouseEvent>

namespace defilade::ui {

BodyPage::BodyPage(Workspace& workspace) : Page(workspace) {
    setAccessibleName("Tiredness over time");
}

QString BodyPage::display(const Agent& agent) {
    update();
    return agent.unit.tires() ? "" : "It does not tire. For a unit on foot, tick Tires in the inspector.";
}

double BodyPage::xOf(Tick tick) const {
    return plot().left() +
           plot().width() * static_cast<double>(tick.count) /
               std::max(1.0, static_cast<double>(workspace().player().recording().end().count));
}

void BodyPage::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    const Frame& frame = workspace().player().frame();
    const UnitFrame* unit = frame.find(workspace().focus());
    if (unit == nullptr) {
        return;
    }
    const Heat& heat = frame.scenario->heat;
    const double wbgt = heat.wbgtAt(frame.seconds, unit->unit->armoured);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(mapFont(13, QFont::Medium));
    painter.drawText(QRectF(34, 6, width() - 46, 20), Qt::AlignVCenter,
                     QString("Feels %1 WBGT      Tiredness %2%")
                         .arg(formatTemperature(wbgt, heat.scale).c_str())
                         .arg(unit->status->tiredness));
    drawHeatFlag(painter, {13, 26}, flagFor(wbgt));
    painter.setFont(mapFont(11));
    paintHistory(painter);
    paintScales(painter, unit->unit->stamina);
    painter.setPen(QPen(lineOf(Side::Blue), 1.5));
    painter.drawLine(QLineF(xOf(frame.tick), plot().top(), xOf(frame.tick), plot().bottom()));
}

void BodyPage::paintScales(QPainter& painter, const Stamina& stamina) const {
    const QRectF area = plot();
    const QColor muted = palette().color(QPalette::PlaceholderText);
    for (const auto& [level, name] : {std::pair{0.0, "fresh"},
                                      {stamina.resumeAt, "goes on"},
                                      {stamina.restAt, "rests"},
                                      {1.0, "spent"}}) {
        const double y = area.bottom() - level * area.height();
        painter.setPen(linePen(muted, 0.6, {4, 6}));
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.setPen(muted);
        painter.drawText(QRectF(0, y - 8, area.left() - 8, 16), Qt::AlignRight | Qt::AlignVCenter,
                         QString("%1%").arg(qRound(level * 100)));
        painter.drawText(QPointF(area.right() + 8, y + 4), name);
    }
    const Recording& recording = workspace().player().recording();
    for (int i = 0; i <= 4; ++i) {
        const Tick tick{recording.end().count * i / 4};
        const ClockTime clock =
            workspace().shownScenario().start.after(recording.tickLength().secondsAt(tick));
        painter.drawText(QRectF(xOf(tick) - 40, area.bottom() + 5, 80, 16), Qt::AlignCenter,
                         QString::fromStdString(clock.timeOfDay().substr(0, 5)));
    }
}

void BodyPage::paintHistory(QPainter& painter) const {
    const Recording& recording = workspace().player().recording();
    const Order& order = upTo(recording.orders, workspace().player().frame().tick).back();
    const std::vector<Status>& statuses =
        recording
            .find(order.records.at(order.scenario->find(workspace().focus()) - order.scenario->units.data()))
            ->statuses;
    const QRectF area = plot();
    QPolygonF line;
    QPainterPath rests;
    for (std::size_t i = 0; i < statuses.size(); ++i) {
        const double x = xOf(statuses[i].tick);
        line << QPointF(x, area.bottom() - statuses[i].tiredness / 100.0 * area.height());
        if (statuses[i].diversion == Diversion::Resting) {
            rests.addRect(QRectF(
                QPointF(x, area.top()),
                QPointF(i + 1 < statuses.size() ? xOf(statuses[i + 1].tick) : area.right(), area.bottom())));
        }
    }
    line << QPointF(area.right(), line.back().y());
    painter.fillPath(rests, palette().alternateBase());
    painter.setPen(linePen(colours::tiredness, 2));
    painter.drawPolyline(line);
}

void BodyPage::mousePressEvent(QMouseEvent* event) {
    Player& player = workspace().player();
    const double share = std::clamp((event->position().x() - plot().left()) / plot().width(), 0.0, 1.0);
    player.pause();
    player.seek({std::llround(share * static_cast<double>(player.recording().end().count))});
}

} // namespace defilade::ui
