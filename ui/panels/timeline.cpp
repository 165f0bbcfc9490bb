#include "ui/panels/timeline.h"

#include "ui/panels/events_panel.h"

#include <QMouseEvent>
#include <QPainter>

namespace defilade::ui {
namespace {

constexpr double timelineMargin = 18;

/// The first round length of time that is at least `seconds`.
double roundTimeAbove(double seconds) {
    for (const double round :
         {1, 5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10'800, 21'600, 43'200}) {
        if (round >= seconds) {
            return round;
        }
    }
    return std::ceil(seconds / 86'400) * 86'400;
}

/// A guess at how much longer the slowest traveller will take.
double secondsToGo(const Recording& recording) {
    double longest = 60;
    const Frame end = frameAt(recording, recording.end());
    for (const UnitFrame& unit : end.units) {
        longest = std::max(longest, unit.unit->goal
                                        ? 1.5 * length(unit.routeAhead()) / end.scenario->speedOf(*unit.unit)
                                        : 0);
    }
    return longest;
}

} // namespace

Timeline::Timeline(Workspace& workspace) : workspace_(&workspace), player_(&workspace.player()) {
    const Player& player = *player_;
    connect(&workspace, &Workspace::layersChanged, this, qOverload<>(&QWidget::update));
    setObjectName("timeline");
    setAccessibleName("Timeline");
    setMinimumSize(160, 50);
    setCursor(Qt::PointingHandCursor);
    connect(&player, &Player::frameChanged, this, qOverload<>(&QWidget::update));
}

double Timeline::span() const {
    const Recording& recording = player_->recording();
    if (heldSpan_ || recording.empty()) {
        return heldSpan_.value_or(60);
    }
    const double recorded = recording.tickLength().secondsAt(recording.end());
    return player_->run().canGoOn() ? roundTimeAbove(recorded + secondsToGo(recording))
                                    : std::max(recorded, 10.0);
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    heldSpan_ = span();
    player_->pause();
    mouseMoveEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    if (heldSpan_ && !player_->recording().empty()) {
        const double share =
            std::clamp((event->position().x() - timelineMargin) / (width() - 2 * timelineMargin), 0.0, 1.0);
        const Recording& recording = player_->recording();
        const Tick tick = recording.tickLength().ticksIn(share * *heldSpan_);
        player_->seek(player_->run().canGoOn() ? tick : std::min(tick, recording.end()));
    }
}

void Timeline::mouseReleaseEvent(QMouseEvent* /*event*/) {
    heldSpan_.reset();
    update();
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF groove(timelineMargin, 19, width() - 2 * timelineMargin, 6);
    const double perSecond = groove.width() / span();
    const auto fillTo = [&](double pixels, const QColor& colour) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawRoundedRect(
            QRectF(groove.topLeft(), QSizeF(std::min(pixels, groove.width()), groove.height())), 3, 3);
    };
    fillTo(groove.width(), palette().color(QPalette::Mid));
    const Recording& recording = player_->recording();
    if (recording.empty()) {
        return;
    }
    paintClockTimes(painter, groove);
    QColor recorded = palette().color(QPalette::Highlight);
    recorded.setAlpha(90);
    fillTo(recording.tickLength().secondsAt(recording.end()) * perSecond, recorded);
    fillTo(player_->frame().seconds * perSecond, palette().color(QPalette::Highlight));
    for (const Event& happened : recording.events) {
        if (const std::optional<Side>& fog = workspace_->fog();
            fog && !knownTo(*fog, happened, *recording.orders.back().scenario)) {
            continue;
        }
        painter.setBrush(colourOf(happened.kind));
        painter.drawEllipse(
            QPointF(groove.left() + recording.tickLength().secondsAt(happened.tick) * perSecond, 9), 3.5,
            3.5);
    }
    painter.setPen(QPen(palette().color(QPalette::Highlight), 2.5));
    painter.setBrush(palette().color(QPalette::Base));
    painter.drawEllipse(QPointF(groove.left() + player_->frame().seconds * perSecond, groove.center().y()), 6,
                        6);
}

void Timeline::paintClockTimes(QPainter& painter, const QRectF& groove) const {
    const double perSecond = groove.width() / span();
    const auto every = static_cast<std::int64_t>(roundTimeAbove(70 / perSecond));
    const ClockTime start = player_->frame().scenario->start;
    painter.setFont(mapFont(11));
    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (std::int64_t after = (every - start.seconds % every) % every;; after += every) {
        const double x = groove.left() + static_cast<double>(after) * perSecond;
        if (x > groove.right()) {
            break;
        }
        const ClockTime clock = start.after(static_cast<double>(after));
        const std::string text =
            every >= 86'400 ? clock.date().substr(5) : clock.timeOfDay().substr(0, every < 60 ? 8 : 5);
        painter.drawLine(QLineF(x, groove.bottom() + 2, x, groove.bottom() + 6));
        const double half = painter.fontMetrics().horizontalAdvance(QString::fromStdString(text)) / 2.0;
        if (x > half && x + half + 4 < width()) {
            painter.drawText(QPointF(x - half, groove.bottom() + 19), QString::fromStdString(text));
        }
    }
}

} // namespace defilade::ui
