#include "ui/tools/handles.h"

#include "ui/document/items.h"

namespace defilade::ui {

using Part = Selection::Part;

std::optional<Point> shownPlaceOf(const Workspace& workspace, const Selection& part) {
    const Unit* unit = part.part == Part::Unit ? workspace.shownScenario().find(part.unit()) : nullptr;
    return unit != nullptr ? workspace.overlayContent().placeOf(*unit)
                           : placeOf(workspace.shownScenario(), part);
}

bool isHandle(Part part) {
    return part == Part::Rim || part == Part::Corner || part == Part::PatrolPoint || part == Part::Vertex ||
           part == Part::Place || part == Part::ObjectPoint;
}

QPointF symbolOffset(Part part) {
    return part == Part::Goal ? QPointF(5, -11) : QPointF();
}

double symbolRadius(Part part) {
    return part == Part::Unit || part == Part::Goal ? 16 : 9;
}

bool revealed(const OverlayContent& content, const Selection& part) {
    const Unit* unit = content.scenario->find(part.unit());
    const Hazard* hazard = content.scenario->find(part.hazard());
    const Graphic* graphic = content.scenario->find(part.graphic());
    return (unit == nullptr || !content.fog || unit->side == content.fog ||
            (part.part == Part::Unit && content.reveals(*unit))) &&
           (hazard == nullptr || content.reveals(*hazard)) &&
           (graphic == nullptr || content.reveals(*graphic));
}

bool canTake(Workspace& workspace, const Selection& part) {
    const bool layerShown =
        (part.kind() != Part::Graphic || workspace.layers()["graphics"].visible) &&
        (part.kind() != Part::Hazard || workspace.layers()["hazards"].visible) &&
        (part.kind() != Part::Object || workspace.layers()[objectKinds().at(part.list).layer].visible);
    const OverlayContent content = workspace.overlayContent();
    const Command* command = content.scenario->find(part.command());
    const bool known =
        revealed(content, part) && (command == nullptr || (workspace.layers()["plans"].visible &&
                                                           !command->byHand() && content.reveals(*command)));
    return layerShown && known && withinReach(*workspace.document().scenario(), part);
}

Selection reshapable(Workspace& workspace) {
    const Selection& selection = workspace.document().selection();
    return selection.others.empty() && canTake(workspace, selection) ? selection.whole() : Selection();
}

std::optional<QPointF> middleHandleOf(const Stretch& stretch, const Projection& projection) {
    const std::optional<QPointF> from = projection.project(stretch.from);
    const std::optional<QPointF> to = projection.project(stretch.to);
    return from && to && QLineF(*from, *to).length() > 40
               ? projection.project(between(stretch.from, stretch.to, 0.5))
               : std::nullopt;
}

} // namespace defilade::ui
