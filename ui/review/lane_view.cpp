#include "ui/review/lane_view.h"

#include "core/record/moments.h"
#include "ui/paint/colours.h"
#include "ui/paint/words.h"
#include "ui/panels/event_looks.h"
#include "ui/panels/theme.h"
#include "ui/picture/review_marks.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace defilade::ui {
namespace {

constexpr int laneNameWidth = 124;
constexpr int rulerHeight = 26;
constexpr double dotReach = 6;

/// The horizontal scroll bar counts in these parts of the whole run.
constexpr int scrollSteps = 1'000'000;

/// Nothing once it is out of the run.
std::optional<QColor> bandColourOf(const Status& status, Affiliation side) {
    if (status.outcome != Outcome::Active) {
        return std::nullopt;
    }
    if (status.fight.stance == Stance::Sheltering || status.fight.stance == Stance::Pinned) {
        return colours::suppression;
    }
    const bool stopped = status.held || status.waiting || status.diversion == Diversion::Staying ||
                         status.diversion == Diversion::InCover || status.diversion == Diversion::Resting;
    QColor colour = stopped ? QColor(128, 134, 146) : lineOf(side).lighter(130);
    colour.setAlpha(stopped ? 60 : 110);
    return colour;
}

} // namespace

LaneView::LaneView(Workspace& workspace) : workspace_(&workspace) {
    setObjectName("lanes");
    setAccessibleName("Events of each unit");
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setMinimumSize(200, 110);
    const auto relist = [this] {
        listedTo_.reset();
        refresh();
    };
    connect(&workspace.player(), &Player::frameChanged, this, &LaneView::refresh);
    connect(&workspace.player(), &Player::filterChanged, this, relist);
    connect(&workspace, &Workspace::comparisonChanged, this, relist);
    connect(&workspace.player().run(), &LiveRun::changed, this, relist);
    connect(&workspace.document(), &Document::annotated, this, &LaneView::refresh);
    connect(&workspace.document(), &Document::selectionChanged, this, &LaneView::refresh);
    connect(&workspace.document(), &Document::opened, this, [this] { zoom_ = 1; });
}

const Recording* LaneView::runOf(std::size_t which) const {
    if (which == 0) {
        return workspace_->player().recording().empty() ? nullptr : &workspace_->player().recording();
    }
    return workspace_->comparison() != nullptr ? &workspace_->comparison()->other() : nullptr;
}

void LaneView::refresh() {
    const Recording* run = runOf(0);
    if (!isVisible() || run == nullptr) {
        lanes_.clear();
        listedTo_.reset();
        viewport()->update();
        return;
    }
    if (listedTo_ != run->marks.back()) {
        listedTo_ = run->marks.back();
        lanes_ = lanesOf(*run, runOf(1), workspace_->player().filter());
    }
    const double from = scale().from;
    if (!pressedAt_) {
        whole_ = spanOfRun(*workspace_);
    }
    fitScrollBars();
    const double now = workspace_->player().frame().seconds;
    const double span = whole_ / zoom_;
    const bool inView = pressedAt_ || (now >= from && now <= from + span);
    horizontalScrollBar()->setValue(qRound((inView ? from : now - span / 2) / whole_ * scrollSteps));
    viewport()->update();
}

void LaneView::fitScrollBars() {
    const int room = viewport()->height() - rulerHeight;
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(lanes_.size()) * laneHeight() - room));
    verticalScrollBar()->setPageStep(room);
    verticalScrollBar()->setSingleStep(laneHeight());
    const int page = qRound(scrollSteps / zoom_);
    horizontalScrollBar()->setRange(0, scrollSteps - page);
    horizontalScrollBar()->setPageStep(page);
    horizontalScrollBar()->setSingleStep(page / 10);
}

TimeScale LaneView::scale() const {
    return {laneNameWidth + 8, std::max(viewport()->width() - laneNameWidth - 22.0, 10.0),
            whole_ * horizontalScrollBar()->value() / scrollSteps, whole_ / zoom_};
}

void LaneView::zoom(double factor) {
    zoomAbout(scale().xOf(workspace_->player().frame().seconds), factor);
}

void LaneView::zoomAbout(double x, double factor) {
    const TimeScale before = scale();
    const double anchor = before.secondsAt(x);
    zoom_ = std::clamp(zoom_ * factor, 1.0, std::clamp(whole_ / 5, 1.0, 5000.0));
    fitScrollBars();
    horizontalScrollBar()->setValue(
        qRound((anchor - (anchor - before.from) / before.span * whole_ / zoom_) / whole_ * scrollSteps));
    viewport()->update();
}

QPointF LaneView::pixelOf(std::size_t lane, std::size_t which, Tick tick) const {
    const double top = rulerHeight + static_cast<double>(lane) * laneHeight() - verticalScrollBar()->value();
    return {scale().xOf(runOf(0)->tickLength().secondsAt(tick)), top + 10 + 12 * static_cast<double>(which)};
}

LaneView::Hit LaneView::hitAt(QPointF pixel) const {
    const double down = pixel.y() - rulerHeight + verticalScrollBar()->value();
    const auto index = static_cast<std::size_t>(std::max(down, 0.0) / laneHeight());
    if (pixel.y() < rulerHeight || index >= lanes_.size()) {
        return {};
    }
    Hit hit{&lanes_[index], runOf(1) != nullptr && std::fmod(down, laneHeight()) > 16 ? 1U : 0U};
    const auto gap = [&](const Event* event) {
        return std::abs(pixelOf(index, hit.which, event->tick).x() - pixel.x());
    };
    for (const std::size_t place : hit.lane->strands.at(hit.which).events) {
        if (const Event* event = &runOf(hit.which)->events[place];
            pixel.x() > laneNameWidth && gap(event) <= dotReach) {
            hit.events.insert(std::ranges::upper_bound(hit.events, gap(event), {}, gap), event);
        }
    }
    return hit;
}

QString LaneView::tipAt(QPointF pixel) const {
    constexpr std::size_t mostTold = 6;
    Hit hit = hitAt(pixel);
    if (hit.lane == nullptr || pixel.x() < laneNameWidth) {
        return hit.lane != nullptr ? QString::fromStdString(hit.lane->unit.text) : QString();
    }
    const Recording& run = *runOf(hit.which);
    const auto clockAt = [&](Tick tick) { return momentOf(run, tick); };
    QStringList lines;
    if (hit.which == 1) {
        lines << "In the other run";
    }
    const std::size_t more = hit.events.size() - std::min(hit.events.size(), mostTold);
    hit.events.resize(hit.events.size() - more);
    std::ranges::sort(hit.events);
    for (const Event* event : hit.events) {
        lines << QString::fromStdString(clockAt(event->tick) + "  " + event->text);
    }
    if (more > 0) {
        lines << QString("and %1 more. Ctrl and the wheel zoom in.").arg(more);
    }
    const Tick tick = run.tickLength().ticksIn(scale().secondsAt(pixel.x()));
    const UnitRecord* record = run.find(hit.lane->strands.at(hit.which).record);
    const Unit* unit = record != nullptr ? run.scenarioAt(tick).find(record->id) : nullptr;
    if (hit.events.empty() && unit != nullptr && tick <= run.end() && !upTo(record->statuses, tick).empty() &&
        !workspace_->fog()) {
        lines << QString::fromStdString(clockAt(tick) + "  ") +
                     activityOf(upTo(record->statuses, tick).back(), *unit);
    }
    return lines.join('\n');
}

bool LaneView::viewportEvent(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event);
        help != nullptr && event->type() == QEvent::ToolTip) {
        const QString tip = tipAt(help->pos());
        QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainTip(tip), viewport(),
                           QRect(help->pos(), QSize(1, 1)));
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void LaneView::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void LaneView::resizeEvent(QResizeEvent* /*event*/) {
    fitScrollBars();
}

void LaneView::mousePressEvent(QMouseEvent* event) {
    const Hit hit = hitAt(event->position());
    const UnitId unit = hit.lane != nullptr ? hit.lane->unit : UnitId();
    const std::optional<Tick> tick =
        hit.events.empty() ? std::nullopt : std::optional(hit.events.front()->tick);
    Player& player = workspace_->player();
    if (workspace_->shownScenario().find(unit) != nullptr &&
        (tick || event->position().x() < laneNameWidth)) {
        workspace_->document().select(Selection::of(unit));
    }
    if (event->position().x() >= laneNameWidth && runOf(0) != nullptr) {
        pressedAt_ = event->position().x();
        player.pause();
        seekSeconds(player, tick ? runOf(0)->tickLength().secondsAt(*tick) : scale().secondsAt(*pressedAt_));
    }
}

void LaneView::mouseMoveEvent(QMouseEvent* event) {
    if (pressedAt_ && std::abs(event->position().x() - *pressedAt_) > 3) {
        pressedAt_ = -1e6;
        seekSeconds(workspace_->player(), scale().secondsAt(event->position().x()));
    }
}

void LaneView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    pressedAt_.reset();
    refresh();
}

void LaneView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoomAbout(event->position().x(), std::pow(1.4, event->angleDelta().y() / 120.0));
    } else {
        QAbstractScrollArea::wheelEvent(event);
    }
}

void LaneView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    if (runOf(0) == nullptr) {
        return;
    }
    const TimeScale axis = scale();
    const std::size_t first = verticalScrollBar()->value() / laneHeight();
    for (std::size_t i = first; i < lanes_.size() && pixelOf(i, 0, {}).y() < height() + 10; ++i) {
        paintLane(painter, i, axis);
    }
    if (lanes_.empty()) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(viewport()->rect(), Qt::AlignCenter,
                         workspace_->player().filter().words.isEmpty()
                             ? "There are no units."
                             : "No unit or event matches the filter.");
    }
    paintRuler(painter, axis);
}

void LaneView::paintLane(QPainter& painter, std::size_t index, const TimeScale& axis) const {
    const Lane& lane = lanes_[index];
    const QRectF row(0, pixelOf(index, 0, {}).y() - 10, viewport()->width(), laneHeight());
    const bool selected = !lane.unit.text.empty() && workspace_->document().selection().unit() == lane.unit;
    if (selected || index % 2 == 1) {
        painter.fillRect(row, palette().color(selected ? QPalette::Midlight : QPalette::AlternateBase));
    }
    painter.fillRect(QRectF(6, row.top() + 5, 3, row.height() - 10),
                     lane.side ? lineOf(workspace_->shownScenario().affiliationOf(*lane.side))
                               : palette().color(QPalette::Mid));
    painter.setFont(mapFont(12));
    painter.setPen(palette().color(lane.unit.text.empty() ? QPalette::PlaceholderText : QPalette::Text));
    const QString name = lane.unit.text.empty() ? "The whole run" : QString::fromStdString(lane.unit.text);
    painter.drawText(QRectF(15, row.top(), laneNameWidth - 15, row.height()), Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(name, Qt::ElideRight, laneNameWidth - 17));
    painter.setClipRect(row.adjusted(laneNameWidth, 0, 0, 0));
    for (std::size_t which = 0; which < 2 && runOf(which) != nullptr; ++which) {
        const Recording& run = *runOf(which);
        const double y = pixelOf(index, which, {}).y();
        paintBand(painter, lane, which, y, axis);
        for (const std::size_t place : lane.strands.at(which).events) {
            const QPointF centre(axis.xOf(run.tickLength().secondsAt(run.events[place].tick)), y);
            if (centre.x() > 0 && centre.x() < row.right()) {
                const std::array inks{colourOf(run.events[place].kind), palette().color(QPalette::Base)};
                painter.setBrush(inks.at(which));
                painter.setPen(QPen(inks.at(1 - which), which == 0 ? 1 : 1.8));
                painter.drawEllipse(centre, which == 0 ? 4.5 : 3.4, which == 0 ? 4.5 : 3.4);
            }
        }
    }
    painter.setClipping(false);
}

void LaneView::paintBand(QPainter& painter, const Lane& lane, std::size_t which, double y,
                         const TimeScale& axis) const {
    const Recording& run = *runOf(which);
    const UnitRecord* record = run.find(lane.strands.at(which).record);
    const Side side = lane.side.value_or(Side::Neutral);
    if (record == nullptr || opposed(side, workspace_->fog().value_or(side))) {
        return;
    }
    const double thickness = which == 0 ? 6 : 3;
    const int end =
        static_cast<int>(std::min(axis.xOf(run.tickLength().secondsAt(run.end())), axis.left + axis.width));
    std::pair<int, std::optional<QColor>> stretch;
    for (int x = static_cast<int>(axis.left); x <= end; ++x) {
        const std::span<const Status> known =
            upTo(record->statuses, run.tickLength().ticksIn(axis.secondsAt(x)));
        const std::optional<QColor> colour =
            known.empty() || x == end
                ? std::nullopt
                : bandColourOf(known.back(), workspace_->shownScenario().affiliationOf(side));
        if (colour != stretch.second) {
            painter.fillRect(QRectF(stretch.first, y - thickness / 2, x - stretch.first, thickness),
                             stretch.second.value_or(Qt::transparent));
            stretch = {x, colour};
        }
    }
}

void LaneView::paintRuler(QPainter& painter, const TimeScale& axis) const {
    const Frame& frame = workspace_->player().frame();
    const auto xAt = [&](Tick tick) { return axis.xOf(runOf(0)->tickLength().secondsAt(tick)); };
    painter.fillRect(QRect(0, 0, width(), rulerHeight), palette().color(QPalette::Base));
    painter.fillRect(QRect(0, rulerHeight - 1, width(), 1), palette().color(QPalette::Mid));
    painter.setPen(palette().color(QPalette::PlaceholderText));
    axis.paintClock(painter, frame.scenario->start, 0, viewport()->width());
    painter.setClipRect(viewport()->rect().adjusted(laneNameWidth, 0, 0, 0));
    if (const Comparison* comparison = workspace_->comparison();
        comparison != nullptr && comparison->parting() != nullptr) {
        const double x = xAt(comparison->parting()->tick);
        painter.setPen(linePen(otherRunColour, 2, {2, 2}));
        painter.drawLine(QLineF(x, rulerHeight, x, height()));
    }
    painter.setPen(Qt::NoPen);
    for (const Note& note : workspace_->document().notes()) {
        painter.setBrush(colourOfRating(note.rating));
        painter.drawPolygon(QPolygonF({{-5, -7}, {5, -7}, {0, 2}}).translated(xAt(note.tick), rulerHeight));
    }
    painter.fillRect(QRectF(xAt(frame.tick) - 1, 20, 2, height()), palette().color(QPalette::Highlight));
}

} // namespace defilade::ui
