#include "ui/tools/select_tool.h"

#include "ui/document/items.h"
#include "ui/paint/symbols.h"
#include "ui/tools/handles.h"
#include "ui/tools/picking.h"
#include "ui/tools/selection_marks.h"

namespace defilade::ui {

QString SelectTool::hint() const {
    return "Click to select, and drag to move. Shift+click or Shift+drag selects more. Drag empty ground to "
           "pan.";
}

void SelectTool::hovered(const Pointer& pointer) {
    cursor_ = partAt(workspace(), pointer) != Selection() ? Qt::SizeAllCursor : Qt::ArrowCursor;
    if (stretchAt(workspace(), pointer)) {
        cursor_ = Qt::CrossCursor;
    }
}

void SelectTool::extend(const Selection& part) {
    std::vector<Selection> items = document().selection().items();
    if (std::erase(items, part.whole()) == 0) {
        items.push_back(part.whole());
    }
    document().select(Selection::of(items));
}

bool SelectTool::pressed(const Pointer& pointer) {
    const auto isUnderPointer = [&](const Unit& post) {
        constexpr double reach = 14; // Pixels.
        const std::optional<QPointF> pixel = pointer.projection->project(post.position);
        return pixel && QLineF(*pixel, pointer.pixel).length() < reach;
    };
    if (const AnswerPtr answer = workspace().asker().answer();
        answer && std::ranges::any_of(answer->posts, isUnderPointer)) {
        Q_EMIT workspace().wantsProposedPosts();
    }
    const Selection& selection = document().selection();
    taken_ = partAt(workspace(), pointer);
    before_ = document().scenario();
    pressedOn_ = pointer.place;
    moved_ = false;
    box_ = {pointer.pixel, QSizeF()};
    const std::optional<Stretch> stretch = stretchAt(workspace(), pointer);
    if (pointer.extending) {
        drag_ = Drag::Box;
        if (taken_ == Selection()) {
            taken_ = objectToSelect(workspace(), pointer);
        }
    } else if (stretch && (taken_ == Selection() || taken_.kind() != Selection::Part::Unit)) {
        drag_ = Drag::NewPoint;
        taken_ = stretch->added;
    } else if (taken_ == Selection()) {
        return false;
    } else if (!selection.others.empty() && selection.includes(taken_)) {
        drag_ = Drag::Group;
    } else {
        drag_ = Drag::OnePart;
        document().select(taken_);
        grip_ = shownPlaceOf(workspace(), taken_).value_or(pointer.place) - pointer.place;
    }
    return true;
}

void SelectTool::dragged(const Pointer& pointer) {
    moved_ = true;
    Scenario next = *before_;
    if (drag_ == Drag::Box) {
        box_.setBottomRight(pointer.pixel);
    } else if (drag_ == Drag::Group) {
        shiftItems(next, document().selection(), onMap(pointer.place) - onMap(pressedOn_));
        edit("Move", std::move(next));
    } else if (drag_ == Drag::NewPoint) {
        insertPart(next, taken_, onMap(pointer.place));
        edit("Add Point", std::move(next), taken_);
    } else if (placeOf(next, taken_)) {
        const std::optional<ObjectHit> other = taken_.part == Selection::Part::ObjectPoint
                                                   ? objectAt(workspace(), pointer, taken_.whole())
                                                   : std::nullopt;
        movePart(next, taken_,
                 other && other->object.list == taken_.list ? other->joint : onMap(pointer.place + grip_));
        edit(taken_.part == Selection::Part::Rim ? "Resize" : "Move", std::move(next));
    }
}

void SelectTool::released(const Pointer& pointer) {
    if (drag_ == Drag::Box && moved_) {
        for (const Selection& item : itemsIn(workspace(), *pointer.projection, box_.normalized())) {
            if (!document().selection().includes(item)) {
                extend(item);
            }
        }
    } else if (drag_ == Drag::Box && taken_ != Selection()) {
        extend(taken_);
    } else if (drag_ == Drag::Group && !moved_) {
        document().select(taken_);
    } else if (drag_ == Drag::NewPoint && !moved_) {
        dragged(pointer);
    }
    drag_ = Drag::Nothing;
    before_.reset();
    finish();
}

void SelectTool::paintFeedback(QPainter& painter, const Projection& /*projection*/) const {
    if (underWay() && drag_ == Drag::Box && moved_) {
        paintSelectionBox(painter, box_);
    }
}

} // namespace defilade::ui
