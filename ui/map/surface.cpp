#include "ui/map/surface.h"

#include "ui/paint/furniture.h"
#include "ui/paint/reasoning.h"
#include "ui/picture/legend.h"
#include "ui/picture/overlay.h"
#include "ui/picture/scoreboard.h"
#include "ui/tools/picking.h"
#include "ui/tools/selection_marks.h"

#include <QMouseEvent>
#include <QPainter>

namespace defilade::ui {
namespace {

/// A hand wobbles a little as it clicks.
bool isClick(QPointF pressed, QPointF now) {
    return (now - pressed).manhattanLength() < 4;
}

} // namespace

Surface::Surface(Workspace& workspace, Toolbox& toolbox, QWidget* parent)
    : QWidget(parent), workspace_(&workspace), toolbox_(&toolbox) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    connect(&workspace, &Workspace::pictureChanged, this, &Surface::updateWhenWhole);
    waiting_.setTimerType(Qt::PreciseTimer);
    connect(&waiting_, &QTimer::timeout, this, [this] {
        requestLand();
        if (patience_.hasExpired() || !(workspace_->fieldsPending() || landPending())) {
            waiting_.stop();
            update();
        }
    });
    connect(this, &Surface::pointed, &workspace, &Workspace::pointAt);
    connect(&toolbox, &Toolbox::changed, this, [this] {
        setCursor(toolbox_->tool().cursor());
        updateWhenWhole();
    });
}

void Surface::updateWhenWhole() {
    if (workspace_->player().playing()) {
        update();
    } else if (!waiting_.isActive()) {
        patience_.setRemainingTime(50);
        waiting_.start(1);
    }
}

void Surface::showLegend(Legend legend) {
    legend_ = legend;
    update();
}

void Surface::setPerspective(Perspective perspective) {
    perspective_ = perspective;
    update();
}

void Surface::paintOverLand(QPainter& painter, double contours, const OverlayContent& content) {
    painter.setRenderHint(QPainter::Antialiasing);
    bare_ = content.bare;
    const QRectF formerCard = legendCard_;
    std::vector<QRectF> covered = roomOfArrowAndScale(rect());
    covered.push_back(formerCard);
    paintOverlay(painter, projection(), content, covered);
    if (!content.bare) {
        paintSelection(painter, projection(), *workspace_);
    }
    toolbox_->tool().paintFeedback(painter, projection());
    const std::shared_ptr<const ShownSearch>& search = workspace_->fields().search;
    if (search && search->latest) {
        paintPointer(painter, projection(), *search->latest, colours::frontier);
    }
    if (const std::optional<Point> marked = workspace_->marked()) {
        paintPointer(painter, projection(), *marked, colours::selection);
    }
    const LegendDetail detail = legend_ == Legend::Whole ? LegendDetail::Whole : LegendDetail::Scales;
    painter.setOpacity(underLegend_ ? 0.12 : 1);
    const bool keyed = legend_ != Legend::Elsewhere && !content.bare;
    legendCard_ =
        keyed ? paintLegend(painter, rect(), content, workspace_->fields(), contours, detail) : QRectF();
    painter.setOpacity(1);
    if (legendCard_ != formerCard) {
        update();
    }
    const bool switchable = keyed && toolbox_->current().id == "select" && painter.device() == this;
    legendSwitch_ = switchable ? paintLegendSwitch(painter, rect(), legendCard_, detail) : QRectF();
    workspace_->setMetresPerPixel(across() / width());
    paintScoreboard(painter, rect().adjusted(66, 0, legendCard_.isEmpty() ? -80 : -legendRoom, 0), content);
    paintPerspective(painter, rect(), content);
    if (const std::optional<Point> place = workspace_->pointed();
        accounting_ && search && place && !content.bare && perspective_ == Perspective::Both) {
        paintAccount(painter, projection(), *search, *place);
    }
}

bool Surface::event(QEvent* event) {
    const bool resting =
        event->type() == QEvent::ToolTip && toolbox_->current().id == "select" && drag_ == Drag::None;
    const bool busyAgain = event->type() == QEvent::Leave || event->type() == QEvent::MouseButtonPress ||
                           event->type() == QEvent::Wheel || event->type() == QEvent::Enter;
    if (resting || busyAgain) {
        accounting_ = resting;
        update();
    }
    return QWidget::event(event);
}

std::optional<Pointer> Surface::pointerAt(QPointF pixel) const {
    const std::optional<Point> place = placeAt(pixel);
    return place ? std::optional(Pointer{*place, pixel, &projection(), extending_}) : std::nullopt;
}

UnitId Surface::unitAt(QPointF pixel) const {
    const std::optional<Pointer> pointer = pointerAt(pixel);
    return pointer ? partAt(*workspace_, *pointer).unit() : UnitId();
}

// Or one who drags to look round would move an area or a goal that is not drawn.
bool Surface::isForTheTool(const Pointer& pointer) const {
    return !bare_ || toolbox_->current().id != "select" ||
           partAt(*workspace_, pointer).part == Selection::Part::Unit;
}

void Surface::mousePressEvent(QMouseEvent* event) {
    if (drag_ != Drag::None) {
        return;
    }
    // A value that is still being typed belongs to what is selected now.
    setFocus();
    if (legendSwitch_.contains(event->position())) {
        Q_EMIT legendSwitched();
        return;
    }
    extending_ = event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    pressedAt_ = lastAt_ = event->position();
    dragged_ = false;
    lastOnLand_ = pointerAt(lastAt_);
    drag_ = event->button() == Qt::RightButton ? Drag::Swing : Drag::Pan;
    if (event->button() == Qt::LeftButton && lastOnLand_ && isForTheTool(*lastOnLand_) &&
        toolbox_->tool().press(*lastOnLand_)) {
        drag_ = Drag::Tool;
    }
    update();
}

void Surface::mouseMoveEvent(QMouseEvent* event) {
    const QPointF from = std::exchange(lastAt_, event->position());
    if (drag_ == Drag::Pan || drag_ == Drag::Swing) {
        if (!dragged_ && isClick(pressedAt_, lastAt_)) {
            lastAt_ = from;
            return;
        }
        dragged_ = true;
        setCursor(Qt::ClosedHandCursor);
        if (drag_ == Drag::Pan) {
            Q_EMIT panned();
            pan(from, lastAt_);
        } else {
            swing(from, lastAt_);
        }
        return;
    }
    if (underLegend_ != legendCard_.contains(lastAt_)) {
        underLegend_ = !underLegend_;
        update();
    }
    const std::optional<Pointer> pointer = pointerAt(lastAt_);
    if (pointer) {
        lastOnLand_ = pointer;
        toolbox_->tool().move(*pointer);
    }
    setCursor(legendSwitch_.contains(lastAt_) ? QCursor(Qt::PointingHandCursor) : toolbox_->tool().cursor());
    Q_EMIT pointed(pointer && terrain().grid.contains(pointer->place) ? std::optional(pointer->place)
                                                                      : std::nullopt);
    // The card follows a mouse that is feeling its way, but not one that is going somewhere.
    const bool accounted = accounting_;
    accounting_ =
        accounting_ && (lastAt_ - from).manhattanLength() < 40 && toolbox_->current().id == "select";
    if (accounted || toolbox_->current().id != "select" || drag_ == Drag::Tool) {
        update();
    }
}

void Surface::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton) {
        return;
    }
    const Drag drag = std::exchange(drag_, Drag::None);
    const bool clicked = !dragged_ && isClick(pressedAt_, event->position());
    if (drag == Drag::Tool && lastOnLand_) {
        toolbox_->tool().release(pointerAt(event->position()).value_or(*lastOnLand_));
    } else if (clicked && drag == Drag::Swing && toolbox_->tool().underWay()) {
        toolbox_->tool().finish();
    } else if (clicked && drag == Drag::Swing && lastOnLand_ && terrain().grid.contains(lastOnLand_->place)) {
        offerMenu(*lastOnLand_);
    } else if (clicked && drag == Drag::Pan && event->button() == Qt::LeftButton &&
               toolbox_->current().id == "select") {
        workspace_->document().select(lastOnLand_ ? objectToSelect(*workspace_, *lastOnLand_) : Selection());
        if (lastOnLand_ && terrain().grid.contains(lastOnLand_->place)) {
            Q_EMIT workspace_->landClicked(lastOnLand_->place);
        }
    }
    setCursor(toolbox_->tool().cursor());
    update();
}

// On bare land the selection stays, as the menu may be for sending it there.
void Surface::offerMenu(const Pointer& pointer) {
    Document& document = workspace_->document();
    if (const Selection part = partAt(*workspace_, pointer);
        part != Selection() &&
        (document.selection().others.empty() || !document.selection().includes(part))) {
        document.select(part);
    }
    Q_EMIT menuWanted(pointer, mapToGlobal(pointer.pixel.toPoint()));
}

void Surface::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && toolbox_->tool().underWay()) {
        toolbox_->tool().finish();
    } else {
        mousePressEvent(event);
    }
}

void Surface::wheelEvent(QWheelEvent* event) {
    zoom(event->position(), std::pow(1.3, event->angleDelta().y() / 120.0));
}

void Surface::keyPressEvent(QKeyEvent* event) {
    const QPointF middle = rect().center();
    const int key = event->key();
    static const QHash<int, QPointF> shifts{
        {Qt::Key_Left, {80, 0}}, {Qt::Key_Up, {0, 80}}, {Qt::Key_Right, {-80, 0}}, {Qt::Key_Down, {0, -80}}};
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        toolbox_->tool().finish();
    } else if (shifts.contains(key)) {
        Q_EMIT panned();
        pan(middle, middle + shifts[key]);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void Surface::leaveEvent(QEvent* /*event*/) {
    underLegend_ = false;
    toolbox_->tool().leave();
    Q_EMIT pointed(std::nullopt);
    update();
}

} // namespace defilade::ui
