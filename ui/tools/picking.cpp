#include "ui/tools/picking.h"

#include "core/sim/plans/command_kind.h"
#include "ui/document/items.h"
#include "ui/paint/graphics.h"
#include "ui/paint/plans.h"

namespace defilade::ui {
namespace {

using Part = Selection::Part;

/// Points that are only there to be taken hold of.
bool isHandle(Part part) {
    return part == Part::Rim || part == Part::Corner || part == Part::PatrolPoint || part == Part::Vertex ||
           part == Part::Place;
}

/// The middle of a part's symbol, from its place.
QPointF symbolOffset(Part part) {
    return part == Part::Goal ? QPointF(5, -11) : QPointF();
}

double symbolRadius(Part part) {
    return part == Part::Unit || part == Part::Goal ? 16 : 9;
}

/// False for what the fog hides.
bool revealed(const OverlayContent& content, const Selection& part) {
    const Unit* unit = content.scenario->find(part.unit());
    const Hazard* hazard = content.scenario->find(part.hazard());
    return (unit == nullptr || !content.fog || unit->side == content.fog ||
            (part.part == Part::Unit && content.reveals(*unit))) &&
           (hazard == nullptr || content.reveals(*hazard));
}

bool canTake(Workspace& workspace, const Selection& part) {
    const bool layerShown = (part.kind() != Part::Graphic || workspace.layers()[Layer::Graphics].visible) &&
                            (part.kind() != Part::Hazard || workspace.layers()[Layer::Hazards].visible);
    const OverlayContent content = workspace.overlayContent();
    const Command* command = content.scenario->find(part.command());
    const bool known =
        revealed(content, part) &&
        (command == nullptr || (workspace.layers()[Layer::Plans].visible && !command->byHand() &&
                                (!content.fog || content.scenario->sideOf(*command) == content.fog)));
    return layerShown && known && withinReach(*workspace.document().scenario(), part);
}

/// The one item whose points show their handles.
Selection reshapable(Workspace& workspace) {
    const Selection& selection = workspace.document().selection();
    return selection.others.empty() && canTake(workspace, selection) ? selection.whole() : Selection();
}

/// Nothing if the stretch is too short on the screen for a handle between its ends.
std::optional<QPointF> middleHandleOf(const Stretch& stretch, const Projection& projection) {
    const std::optional<QPointF> from = projection.project(stretch.from);
    const std::optional<QPointF> to = projection.project(stretch.to);
    return from && to && QLineF(*from, *to).length() > 40
               ? projection.project(between(stretch.from, stretch.to, 0.5))
               : std::nullopt;
}

bool isOnLineOf(const Scenario& shown, const Selection& item, const Pointer& pointer) {
    if (const Graphic* text = shown.find(item.graphic());
        text != nullptr && text->kind == GraphicKind::Text) {
        const std::optional<QPointF> pixel = pointer.projection->project(text->points.front());
        return pixel && roomOfText(*text, *pixel).contains(pointer.pixel);
    }
    return std::ranges::any_of(stretchesOf(shown, item), [&](const Stretch& stretch) {
        const std::optional<QPointF> pixel =
            pointer.projection->project(nearestOnSegment(pointer.place, stretch.from, stretch.to));
        return pixel && QLineF(*pixel, pointer.pixel).length() <= 6;
    });
}

bool isInside(const Scenario& shown, const Selection& item, Point place) {
    if (const Hazard* hazard = shown.find(item.hazard())) {
        return hazard->shape().contains(place);
    }
    const Graphic* zone = shown.find(item.graphic());
    if (zone != nullptr && zone->kind == GraphicKind::Corridor) {
        return std::ranges::any_of(stretchesOf(shown, item), [&](const Stretch& stretch) {
            return distance(place, nearestOnSegment(place, stretch.from, stretch.to)) <= zone->width / 2;
        });
    }
    return zone != nullptr && zone->kind == GraphicKind::NoGo && Shape::polygon(zone->points).contains(place);
}

void highlightItem(QPainter& painter, const Projection& projection, const Scenario& shown,
                   const Selection& item) {
    QPainterPath path;
    if (const Graphic* graphic = shown.find(item.graphic());
        graphic != nullptr && graphic->kind == GraphicKind::Text) {
        path.addRoundedRect(
            roomOfText(*graphic, projection.project(graphic->points.front()).value_or(QPointF(-999, -999)))
                .adjusted(-2, -2, 2, 2),
            5, 5);
    } else if (graphic != nullptr) {
        for (const Stretch& stretch : stretchesOf(shown, item)) {
            path.addPath(projection.trace(std::array{stretch.from, stretch.to}));
        }
    }
    painter.strokePath(path, linePen(faded(colours::selection, 105), 9));
}

} // namespace

std::optional<Point> shownPlaceOf(const Workspace& workspace, const Selection& part) {
    const Unit* unit = part.part == Part::Unit ? workspace.shownScenario().find(part.unit()) : nullptr;
    return unit != nullptr ? workspace.overlayContent().placeOf(*unit)
                           : placeOf(workspace.shownScenario(), part);
}

Selection partAt(Workspace& workspace, const Pointer& pointer) {
    const Scenario& shown = workspace.shownScenario();
    const Selection reshaped = reshapable(workspace);
    std::pair nearest{1.0, Selection()};
    for (const Selection& part : partsOf(shown)) {
        if (part.part == Part::Graphic ||
            (isHandle(part.part) && part.part != Part::PatrolPoint && part.part != Part::Place &&
             part.whole() != reshaped) ||
            !canTake(workspace, part)) {
            continue;
        }
        const std::optional<Point> place = shownPlaceOf(workspace, part);
        if (const std::optional<QPointF> pixel = place ? pointer.projection->project(*place) : std::nullopt) {
            const double gap =
                QLineF(*pixel + symbolOffset(part.part), pointer.pixel).length() / symbolRadius(part.part);
            // A second click on a unit reaches the waypoint that it stands on.
            const bool beneath = part.part == Part::Unit && part == workspace.document().selection() &&
                                 nearest.second.part == Part::Waypoint && nearest.second.name == part.name;
            nearest = gap <= nearest.first && !beneath ? std::pair{gap, part} : nearest;
        }
    }
    if (nearest.second != Selection()) {
        return nearest.second;
    }
    std::vector<Selection> items = itemsOf(shown);
    std::erase_if(
        items, [&](const Selection& item) { return item.kind() == Part::Unit || !canTake(workspace, item); });
    auto found =
        std::ranges::find_if(items, [&](const Selection& item) { return isOnLineOf(shown, item, pointer); });
    found = found != items.end() ? found : std::ranges::find_if(items, [&](const Selection& item) {
        return isInside(shown, item, pointer.place);
    });
    return found != items.end() ? *found : Selection();
}

std::optional<Stretch> stretchAt(Workspace& workspace, const Pointer& pointer) {
    for (const Stretch& stretch : stretchesOf(*workspace.document().scenario(), reshapable(workspace))) {
        if (const std::optional<QPointF> pixel = middleHandleOf(stretch, *pointer.projection);
            pixel && QLineF(*pixel, pointer.pixel).length() <= 7) {
            return stretch;
        }
    }
    return std::nullopt;
}

std::vector<Selection> itemsIn(Workspace& workspace, const Projection& projection, const QRectF& box) {
    std::vector<Selection> items = itemsOf(workspace.shownScenario());
    std::erase_if(items, [&](const Selection& item) {
        const std::optional<Point> place = shownPlaceOf(workspace, item);
        const std::optional<QPointF> pixel = place ? projection.project(*place) : std::nullopt;
        return !pixel || item.kind() == Part::Command || !box.contains(*pixel) || !canTake(workspace, item);
    });
    return items;
}

void paintSelection(QPainter& painter, const Projection& projection, Workspace& workspace) {
    const Scenario& shown = workspace.shownScenario();
    const Selection& selection = workspace.document().selection();
    const Selection reshaped = reshapable(workspace);
    const auto pixelOf = [&](const Selection& part) {
        const std::optional<Point> place = shownPlaceOf(workspace, part);
        return place ? projection.project(*place) : std::nullopt;
    };
    for (const Selection& part : selection.others.empty() ? std::vector{selection} : selection.items()) {
        const std::optional<QPointF> pixel = handlingOf(*workspace.document().scenario(), part).hidden ||
                                                     !revealed(workspace.overlayContent(), part)
                                                 ? std::nullopt
                                                 : pixelOf(part);
        if (const Command* command = shown.find(part.command());
            command != nullptr && sitesOf(*command, shown).empty()) {
            continue;
        }
        if (pixel && part.kind() == Part::Graphic) {
            highlightItem(painter, projection, shown, part);
        } else if (pixel && !isHandle(part.part)) {
            QPainterPath ring;
            // People stand close together, and are drawn small.
            const double radius = part.part == Part::Unit && !selection.others.empty() && shown.hasFighters()
                                      ? 11
                                      : symbolRadius(part.part) + 4;
            ring.addEllipse(*pixel + symbolOffset(part.part), radius, radius);
            strokeCased(painter, ring, linePen(colours::selection, 2), QColor(0, 0, 0, 110));
        }
    }
    painter.setPen(QPen(colours::ink, 1));
    painter.setBrush(colours::halo);
    for (const Stretch& stretch : stretchesOf(shown, reshaped)) {
        if (const std::optional<QPointF> pixel = middleHandleOf(stretch, projection)) {
            painter.drawEllipse(*pixel, 4.5, 4.5);
            painter.drawLines(
                {QLineF(-2, 0, 2, 0).translated(*pixel), QLineF(0, -2, 0, 2).translated(*pixel)});
        }
    }
    for (const Selection& part : partsOf(shown)) {
        if (const std::optional<QPointF> pixel =
                isHandle(part.part) && part.whole() == reshaped ? pixelOf(part) : std::nullopt) {
            painter.setBrush(part == selection ? colours::selection : QColor(Qt::white));
            painter.drawRect(QRectF(*pixel - QPointF(3.5, 3.5), QSizeF(7, 7)));
        }
    }
}

void paintSelectionBox(QPainter& painter, const QRectF& box) {
    QPainterPath path;
    path.addRect(box.normalized());
    painter.fillPath(path, faded(colours::selection, 40));
    strokeCased(painter, path, linePen(colours::ink, 1, {4, 4}), colours::halo);
}

} // namespace defilade::ui
