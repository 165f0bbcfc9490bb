#include "ui/tools/picking.h"

#include "ui/document/items.h"
#include "ui/paint/graphics.h"
#include "ui/tools/handles.h"

namespace defilade::ui {
namespace {

using Part = Selection::Part;

bool isOnLineOf(const Scenario& shown, const Selection& item, const Pointer& pointer) {
    if (const Graphic* text = shown.find(item.graphic()); text != nullptr && text->isLettering()) {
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

} // namespace

Selection partAt(Workspace& workspace, const Pointer& pointer) {
    const Scenario& shown = workspace.shownScenario();
    const Selection reshaped = reshapable(workspace);
    std::pair nearest{1.0, Selection()};
    for (const Selection& part : partsOf(shown, reshaped)) {
        if (part.part == Part::Graphic ||
            (isHandle(part.part) && part.part != Part::PatrolPoint && part.part != Part::Place &&
             part.whole() != reshaped) ||
            !canTake(workspace, part)) {
            continue;
        }
        if (part.part == Part::Unit && !shown.find(part.unit())->follows.empty() &&
            workspace.overlayContent().foldedInto(*shown.find(part.unit()), *pointer.projection) != nullptr) {
            continue;
        }
        const std::optional<Point> place = shownPlaceOf(workspace, part);
        if (const std::optional<QPointF> pixel = place ? pointer.projection->project(*place) : std::nullopt) {
            QPointF nearestPixel = *pixel + symbolOffset(part.part);
            if (part.part == Part::Unit && pointer.projection->showsHeights()) {
                // Anywhere from its feet to the frame over its head.
                const double top = pointer.projection->projectAbove(*place, shown.find(part.unit())->height)
                                       .value_or(*pixel)
                                       .y() -
                                   10;
                nearestPixel.setY(std::clamp(pointer.pixel.y(), std::min(top, pixel->y()), pixel->y()));
            }
            const double gap = QLineF(nearestPixel, pointer.pixel).length() / symbolRadius(part.part);
            // A second click on a unit reaches the waypoint that it stands on.
            const bool beneath = part.part == Part::Unit && part == workspace.document().selection() &&
                                 nearest.second.part == Part::Waypoint && nearest.second.name == part.name;
            if (gap <= nearest.first && !beneath) {
                nearest = std::pair{gap, part};
            }
        }
    }
    if (nearest.second != Selection()) {
        return nearest.second;
    }
    std::vector<Selection> items = itemsOf(shown);
    for (const Selection& item : workspace.document().selection().items()) {
        if (item.kind() == Part::Object) {
            items.insert(items.begin(), item);
        }
    }
    std::erase_if(
        items, [&](const Selection& item) { return item.kind() == Part::Unit || !canTake(workspace, item); });
    // A gate lies over its wall.
    std::ranges::stable_partition(items, [&](const Selection& item) {
        const Graphic* graphic = shown.find(item.graphic());
        return graphic != nullptr && graphic->isEntrance();
    });
    auto found =
        std::ranges::find_if(items, [&](const Selection& item) { return isOnLineOf(shown, item, pointer); });
    found = found != items.end() ? found : std::ranges::find_if(items, [&](const Selection& item) {
        return isInside(shown, item, pointer.place);
    });
    return found != items.end() ? *found : Selection();
}

const Graphic* lineAt(const Scenario& scenario, const Pointer& pointer) {
    const auto found = std::ranges::find_if(scenario.graphics, [&](const Graphic& graphic) {
        return graphic.kind == GraphicKind::Line && !graphic.handling.hidden &&
               isOnLineOf(scenario, Selection::of(graphic.id), pointer);
    });
    return found != scenario.graphics.end() ? &*found : nullptr;
}

std::optional<ObjectHit> objectAt(Workspace& workspace, const Pointer& pointer, const Selection& except) {
    constexpr double reach = 7;
    const auto pixelsTo = [&](Point place) {
        const std::optional<QPointF> pixel = pointer.projection->project(place);
        return pixel ? QLineF(*pixel, pointer.pixel).length() : std::numeric_limits<double>::infinity();
    };
    std::optional<ObjectHit> hit;
    forEachObjectList(workspace.shownScenario(), [&]<class Item>(const std::vector<Item>& objects) {
        if (!workspace.layers()[objectKinds().at(Item::listKey).layer].visible) {
            return;
        }
        for (const Item& object : objects) {
            for (std::size_t i = 1; i < object.points.size() && !object.handling.hidden; ++i) {
                const Point near = nearestOnSegment(pointer.place, object.points[i - 1], object.points[i]);
                if ((!hit || distance(pointer.place, near) < distance(pointer.place, hit->place)) &&
                    Selection::of(object.id) != except) {
                    hit = {Selection::of(object.id), near,
                           std::ranges::min({object.points[i - 1], object.points[i]}, {},
                                            [&](Point end) { return distance(end, near); })};
                }
            }
        }
    });
    if (!hit || pixelsTo(hit->place) > reach) {
        return std::nullopt;
    }
    hit->place = toCentimetres(hit->place);
    if (pixelsTo(hit->joint) > reach) {
        hit->joint = hit->place;
    }
    return hit;
}

Selection objectToSelect(Workspace& workspace, const Pointer& pointer) {
    const std::optional<ObjectHit> hit = objectAt(workspace, pointer);
    return hit && canTake(workspace, hit->object) ? hit->object : Selection();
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

} // namespace defilade::ui
