#include "ui/tools/plan_tools.h"

#include "core/plans/command_kind.h"
#include "ui/document/orders.h"
#include "ui/paint/symbols.h"
#include "ui/tools/picking.h"
#include "ui/tools/selection_marks.h"

namespace defilade::ui {
namespace {

/// Pixels.
constexpr double barrierReach = 8;
constexpr double unitReach = 13;

/// A gate or a door comes before the wall that it is in. The place is the nearest on it.
std::optional<std::pair<const Graphic*, Point>> barrierAt(const Scenario& scenario, const Pointer& pointer) {
    std::optional<std::pair<const Graphic*, Point>> found;
    std::pair best{true, barrierReach};
    for (const Graphic& graphic : scenario.graphics) {
        for (std::size_t i = 1; i < graphic.points.size() && isBarrier(graphic.kind); ++i) {
            const Point near = nearestOnSegment(pointer.place, graphic.points[i - 1], graphic.points[i]);
            const double gap =
                QLineF(pointer.projection->project(near).value_or(QPointF(-99, -99)), pointer.pixel).length();
            if (const std::pair rank{!graphic.isEntrance(), gap}; gap < barrierReach && rank < best) {
                best = rank;
                found = {&graphic, near};
            }
        }
    }
    return found;
}

const Unit* unitAt(const Workspace& workspace, const Pointer& pointer) {
    const OverlayContent content = workspace.overlayContent();
    std::pair<double, const Unit*> nearest{unitReach, nullptr};
    for (const Unit& unit : content.scenario->units) {
        const UnitFrame* state = content.current(unit);
        const std::optional<QPointF> pixel = pointer.projection->project(content.placeOf(unit));
        if (pixel && content.shows(unit) && content.reveals(unit) &&
            (state == nullptr || !outOfAction(state->status->outcome)) &&
            content.foldedInto(unit, *pointer.projection) == nullptr) {
            nearest = std::min(nearest, {QLineF(*pixel, pointer.pixel).length(), &unit});
        }
    }
    return nearest.second;
}

} // namespace

QString CommandPickTool::hint() const {
    const Command* command = scenario().find(document().selection().command());
    const CommandKind* kind = command != nullptr ? findCommandKind(command->kind) : nullptr;
    if (kind == nullptr || (kind->mostPlaces == 0 && !kind->reads("subject"))) {
        return "Select a command that has a place, in the plan graph.";
    }
    if (kind->reads("barrier")) {
        return "Click the wall, fence, gate or door, where it is to be opened.";
    }
    if (kind->subjectIsHazard) {
        return "Click the danger area, or press Escape to leave it to whichever is found.";
    }
    if (kind->reads("subject")) {
        return kind->holdsSubject ? "Click the vehicle." : "Click an opponent, or the place to clear.";
    }
    return "Click each place in turn. Double-click or press Enter to finish.";
}

bool CommandPickTool::pressed(const Pointer& pointer) {
    Scenario next = scenario();
    Command* command = next.find(document().selection().command());
    const CommandKind* kind = command != nullptr ? findCommandKind(command->kind) : nullptr;
    if (kind != nullptr && kind->subjectIsHazard) {
        command->subject = partAt(workspace(), pointer).hazard().text;
        done_ = !command->subject.empty();
        if (!done_) {
            tell(hint());
        }
        return done_ && edit("Pick for Command", std::move(next), document().selection().whole());
    }
    const Unit* unit = kind != nullptr && kind->reads("subject") ? unitAt(workspace(), pointer) : nullptr;
    const auto barrier = barrierAt(scenario(), pointer);
    if (kind == nullptr || (kind->mostPlaces == 0 && unit == nullptr) ||
        (kind->reads("barrier") && !barrier)) {
        tell(hint());
        return false;
    }
    const std::optional<QPointF> before = std::exchange(last_, pointer.pixel);
    done_ = kind->mostPlaces <= 1 || (before && QLineF(*before, pointer.pixel).length() < 6);
    if (done_ && before) {
        return true;
    }
    if (!before) {
        command->points.clear();
    }
    command->toAlarm = false;
    command->subject = unit != nullptr ? unit->id.text : "";
    if (barrier && kind->reads("barrier")) {
        command->barrier = barrier->first->id.text;
        command->points.clear();
        if (!barrier->first->isEntrance()) {
            command->points.push_back(onMap(barrier->second));
        }
    } else if (unit == nullptr) {
        command->points.push_back(onMapOrWay(pointer));
    }
    return edit("Pick for Command", std::move(next), document().selection().whole());
}

void CommandPickTool::released(const Pointer& /*pointer*/) {
    if (done_) {
        finish();
    }
}

void CommandPickTool::finish() {
    const bool picked = std::exchange(last_, std::nullopt).has_value();
    done_ = false;
    Tool::finish();
    if (picked) {
        Q_EMIT handOver("select");
    }
}

QString OrderTool::hint() const {
    return document().selection().unit().text.empty() ? "Click a unit, or drag a box round several."
                                                      : "Click the ground, an opponent or a barrier.";
}

bool OrderTool::pressed(const Pointer& pointer) {
    box_ = {pointer.pixel, QSizeF(0, 0)};
    return true;
}

void OrderTool::dragged(const Pointer& pointer) {
    box_.setBottomRight(pointer.pixel);
}

void OrderTool::select(const std::vector<Selection>& items, bool extending) const {
    std::vector<Selection> all = extending ? document().selection().items() : std::vector<Selection>();
    std::ranges::copy_if(items, std::back_inserter(all),
                         [&](const Selection& item) { return std::ranges::count(all, item) == 0; });
    document().select(Selection::of(all));
}

void OrderTool::released(const Pointer& pointer) {
    const QRectF box = std::exchange(box_, {}).normalized();
    finish();
    const Side side = playedSide(workspace());
    if (!box.isNull()) {
        std::vector<Selection> items = itemsIn(workspace(), *pointer.projection, box);
        std::erase_if(items, [&](const Selection& item) {
            const Unit* unit = scenario().find(item.unit());
            return unit == nullptr || unit->side != side;
        });
        select(items, pointer.extending);
        return;
    }
    const Unit* unit = unitAt(workspace(), pointer);
    const Unit* selected = scenario().find(document().selection().unit());
    const auto barrier = barrierAt(scenario(), pointer);
    Command order = *pattern_;
    order.points = {onMapOrWay(pointer)};
    if (unit != nullptr && selected != nullptr && opposed(unit->side, side)) {
        order.kind = "engage";
        order.subject = unit->id.text;
    } else if (unit != nullptr && order.kind == "mount") {
        order.subject = unit->id.text;
        order.points.clear();
    } else if (unit != nullptr) {
        select({Selection::of(unit->id)}, pointer.extending);
        return;
    } else if (barrier && (order.kind.empty() || order.kind.ends_with("breach"))) {
        if (order.kind.empty()) {
            order.kind = "mechanical-breach";
        }
        order.barrier = barrier->first->id.text;
    }
    if (order.kind.empty()) {
        order.kind = "move";
    }
    giveOrder(workspace(), std::move(order));
}

void OrderTool::paintFeedback(QPainter& painter, const Projection& /*projection*/) const {
    if (underWay() && !box_.isNull()) {
        paintSelectionBox(painter, box_);
    }
}

} // namespace defilade::ui
