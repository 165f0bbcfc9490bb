#include "ui/why/body_page.h"

#include "core/base/text.h"
#include "ui/paint/condition.h"
#include "ui/panels/theme.h"
#include "ui/why/plot.h"

#include <QBoxLayout>
#include <QMouseEvent>

namespace defilade::ui {

BodyPage::BodyPage(Workspace& workspace)
    : Page(workspace),
      flag_(new QLabel()),
      heading_(plainLabel()),
      plot_(new Plot()),
      time_(plot_->addAxis(Qt::AlignBottom)),
      level_(plot_->addAxis(Qt::AlignLeft)),
      meaning_(plot_->addAxis(Qt::AlignRight)),
      rests_(plot_->addBand(time_, level_, QColor(140, 146, 158, 50))),
      tiredness_(plot_->addLine(time_, level_, linePen(colours::tiredness, 2))),
      now_(plot_->addLine(time_, meaning_, QPen(lineOf(Affiliation::Friend), 1.5))) {
    setAccessibleName("Tiredness over time");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    plot_->setObjectName("tiredness-chart");
    plot_->setAccessibleName("Tiredness over time");
    heading_->setFont(mapFont(13, QFont::Medium));
    auto* top = new QHBoxLayout();
    top->addWidget(flag_);
    top->addWidget(heading_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 8, 0);
    column->addLayout(top);
    column->addWidget(plot_, 1);
}

QString BodyPage::display(const Agent& agent) {
    const UnitFrame* unit = workspace().player().frame().find(workspace().focus());
    if (!agent.unit.tires() || unit == nullptr) {
        return "It does not tire. For a unit on foot, tick Gets tired in the inspector.";
    }
    showHeading(*unit);
    const Stamina& stamina = unit->unit->stamina;
    const std::map<double, QString> meanings{
        {0, "fresh"}, {stamina.resumeAt, "goes on"}, {stamina.restAt, "rests"}, {1, "spent"}};
    std::map<double, QString> levels;
    for (const auto& [level, meaning] : meanings) {
        levels[level] = QString("%1%").arg(qRound(100 * level));
    }
    Plot::label(*level_, 0, 1, levels);
    Plot::label(*meaning_, 0, 1, meanings);
    showHistory();
    return {};
}

void BodyPage::showHeading(const UnitFrame& unit) {
    const Frame& frame = workspace().player().frame();
    const Heat& heat = frame.scenario->heat;
    const double wbgt = frame.scenario->wbgtAt(frame.seconds, unit.unit->armoured);
    heading_->setText(QString("Feels %1 WBGT      Tiredness %2%")
                          .arg(formatTemperature(wbgt, heat.scale).c_str())
                          .arg(unit.status->tiredness));
    if (unit.status->temperature > 0) {
        heading_->setText(
            heading_->text() +
            QString("      Body %1      Water lost %2 l")
                .arg(formatTemperature(fahrenheitOf(unit.status->temperature / 10.0), heat.scale).c_str())
                .arg(unit.status->water / 10.0, 0, 'f', 1));
    }
    QPixmap flag(QSize(18, 20) * devicePixelRatioF());
    flag.setDevicePixelRatio(devicePixelRatioF());
    flag.fill(Qt::transparent);
    QPainter painter(&flag);
    painter.setRenderHint(QPainter::Antialiasing);
    drawHeatFlag(painter, {3, 19}, flagFor(wbgt));
    painter.end();
    flag_->setPixmap(flag);
}

void BodyPage::showHistory() {
    const Recording& recording = workspace().player().recording();
    const Frame& frame = workspace().player().frame();
    const Order& order = upTo(recording.orders, frame.tick).back();
    const UnitId& record =
        order.records.at(order.scenario->find(workspace().focus()) - order.scenario->units.data());
    const double end = std::max(1.0, recording.tickLength().secondsAt(recording.end()));
    QList<QPointF> levels;
    QList<QPointF> resting{{0, 0}};
    for (const Status& status : recording.find(record)->statuses) {
        const double seconds = recording.tickLength().secondsAt(status.tick);
        levels << QPointF(seconds, status.tiredness / 100.0);
        if (const double rests = status.diversion == Diversion::Resting ? 1 : 0;
            rests != resting.back().y()) {
            resting << QPointF(seconds, 1 - rests) << QPointF(seconds, rests);
        }
    }
    levels << QPointF(end, levels.back().y());
    resting << QPointF(end, resting.back().y());
    Plot::label(*time_, 0, end, clockMarks(frame.scenario->start, 0, end, end / 4));
    tiredness_->replace(levels);
    rests_.first->replace({{0, 0}, {end, 0}});
    rests_.second->replace(resting);
    now_->replace({{frame.seconds, 0}, {frame.seconds, 1}});
}

void BodyPage::mousePressEvent(QMouseEvent* event) {
    Player& player = workspace().player();
    const double share = std::clamp(plot_->shareAt(event->position() - plot_->pos()), 0.0, 1.0);
    player.pause();
    player.seek({std::llround(share * static_cast<double>(player.recording().end().count))});
}

} // namespace defilade::ui
