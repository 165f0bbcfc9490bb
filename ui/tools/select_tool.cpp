#include "ui/tools/select_tool.h"

#include "ui/paint/symbols.h"

namespace defilade::ui {
namespace {

using Part = Selection::Part;

/// Points that are only there to be taken hold of once their owner is selected.
bool isHandle(Part part) {
    return part == Part::Rim || part == Part::Corner || part == Part::PatrolPoint;
}

/// The middle of a part's symbol, from its place.
QPointF symbolOffset(Part part) {
    return part == Part::Goal ? QPointF(5, -11) : QPointF();
}

double symbolRadius(Part part) {
    return part == Part::Unit || part == Part::Goal ? 16 : 9;
}

} // namespace

QString SelectTool::hint() const {
    return "Click to select, and drag to move. Drag empty ground to pan; turn the wheel to zoom.";
}

Selection SelectTool::partAt(const Pointer& pointer) const {
    const Scenario& shown = workspace().shownScenario();
    std::pair nearest{1.0, Selection()};
    for (const Selection& part : partsOf(shown)) {
        if (isHandle(part.part) && part.part != Part::PatrolPoint &&
            part.whole() != document().selection().whole()) {
            continue;
        }
        const std::optional<Point> place = shownPlaceOf(workspace(), part);
        if (const std::optional<QPointF> pixel = place ? pointer.projection->project(*place) : std::nullopt) {
            const double gap =
                QLineF(*pixel + symbolOffset(part.part), pointer.pixel).length() / symbolRadius(part.part);
            nearest = gap <= nearest.first ? std::pair{gap, part} : nearest;
        }
    }
    for (const Hazard& hazard : shown.hazards) {
        if (nearest.second == Selection() && hazard.shape().contains(pointer.place)) {
            return Selection::of(hazard.id);
        }
    }
    return nearest.second;
}

bool SelectTool::pressed(const Pointer& pointer) {
    const Selection part = partAt(pointer);
    if (part == Selection()) {
        return false;
    }
    document().select(part);
    grip_ = shownPlaceOf(workspace(), part).value_or(pointer.place) - pointer.place;
    return true;
}

void SelectTool::dragged(const Pointer& pointer) {
    if (const Selection& part = document().selection(); placeOf(scenario(), part)) {
        Scenario next = scenario();
        movePart(next, part, onMap(pointer.place + grip_));
        edit(part.part == Part::Rim ? "Resize" : "Move", std::move(next));
    }
}

std::optional<Point> shownPlaceOf(const Workspace& workspace, const Selection& part) {
    const Unit* unit = part.part == Part::Unit ? workspace.shownScenario().find(part.unit()) : nullptr;
    return unit != nullptr ? workspace.overlayContent().placeOf(*unit)
                           : placeOf(workspace.shownScenario(), part);
}

void paintSelection(QPainter& painter, const Projection& projection, Workspace& workspace) {
    const Selection& selection = workspace.document().selection();
    for (const Selection& part : partsOf(workspace.shownScenario())) {
        const std::optional<Point> place =
            part.whole() == selection.whole() ? shownPlaceOf(workspace, part) : std::nullopt;
        const std::optional<QPointF> pixel = place ? projection.project(*place) : std::nullopt;
        if (pixel && isHandle(part.part)) {
            painter.setPen(QPen(colours::ink, 1));
            painter.setBrush(part == selection ? colours::selection : QColor(Qt::white));
            painter.drawRect(QRectF(*pixel - QPointF(3.5, 3.5), QSizeF(7, 7)));
        } else if (pixel && part == selection) {
            QPainterPath ring;
            ring.addEllipse(*pixel + symbolOffset(part.part), symbolRadius(part.part) + 4,
                            symbolRadius(part.part) + 4);
            strokeCased(painter, ring, linePen(colours::selection, 2), QColor(0, 0, 0, 110));
        }
    }
}

} // namespace defilade::ui
