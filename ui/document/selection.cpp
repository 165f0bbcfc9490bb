#include "ui/document/selection.h"

#include "core/plans/command_kind.h"
#include "ui/document/group_edits.h"

#include <map>

namespace defilade::ui {
namespace {

using Part = Selection::Part;

/// The plain list of points that the selected one is in; null if it is in none.
template <class AnyScenario>
auto listHolding(AnyScenario& scenario, const Selection& selection) {
    auto* unit = scenario.find(selection.unit());
    auto* hazard = scenario.find(selection.hazard());
    auto* graphic = scenario.find(selection.graphic());
    if (unit != nullptr && selection.part == Part::PatrolPoint) {
        return &unit->patrol;
    }
    if (auto* command = scenario.find(selection.command());
        command != nullptr && selection.part == Part::Place) {
        return &command->points;
    }
    if (selection.part == Part::ObjectPoint) {
        decltype(&graphic->points) points = nullptr;
        withObject(scenario, selection, [&](auto& object) { points = &object.points; });
        return points;
    }
    if (graphic != nullptr && selection.part == Part::Vertex) {
        return &graphic->points;
    }
    return hazard != nullptr && selection.part == Part::Corner ? &hazard->polygon : nullptr;
}

bool isOutline(const Scenario& scenario, const Selection& item) {
    const Graphic* graphic = scenario.find(item.graphic());
    return item.kind() == Part::Hazard || (graphic != nullptr && graphic->isOutline());
}

/// Keeps the points to thousandths, for the sake of readable files.
void centreLineOn(Polyline& line, Point centre) {
    const Point shift = centre - boundsOf(line).centre();
    for (Point& point : line) {
        point = {std::round((point.x + shift.x) * 1000) / 1000,
                 std::round((point.y + shift.y) * 1000) / 1000};
    }
}

void moveUnitPart(Unit& unit, const Selection& selection, Point place) {
    if (selection.part == Part::Goal) {
        unit.goal = place;
    } else if (selection.part == Part::Waypoint) {
        unit.waypoints.at(selection.index).position = place;
    } else {
        // A patrol that starts under the unit goes on doing so.
        if (!unit.patrol.empty() && unit.patrol.front() == unit.position) {
            unit.patrol.front() = place;
        }
        unit.position = place;
    }
}

} // namespace

Selection Selection::of(const std::vector<Selection>& items) {
    return items.empty() ? Selection()
                         : Selection{items.front().part,
                                     items.front().name,
                                     0,
                                     {items.begin() + 1, items.end()},
                                     items.front().list};
}

Part Selection::kind() const {
    switch (part) {
    case Part::Goal:
    case Part::Waypoint:
    case Part::PatrolPoint:
        return Part::Unit;
    case Part::Rim:
    case Part::Corner:
        return Part::Hazard;
    case Part::Vertex:
        return Part::Graphic;
    case Part::Place:
        return Part::Command;
    case Part::ObjectPoint:
        return Part::Object;
    default:
        return part;
    }
}

std::vector<Selection> Selection::items() const {
    std::vector<Selection> all;
    if (part != Part::Nothing) {
        all.push_back(whole());
    }
    all.insert(all.end(), others.begin(), others.end());
    return all;
}

std::optional<Point> placeOf(const Scenario& scenario, const Selection& selection) {
    if (const Polyline* list = listHolding(scenario, selection)) {
        return selection.index < list->size() ? std::optional((*list)[selection.index]) : std::nullopt;
    }
    if (const Unit* unit = scenario.find(selection.unit())) {
        if (selection.part == Part::Waypoint) {
            return selection.index < unit->waypoints.size()
                       ? std::optional(unit->waypoints[selection.index].position)
                       : std::nullopt;
        }
        return selection.part == Part::Goal ? unit->goal : unit->position;
    }
    if (const Hazard* hazard = scenario.find(selection.hazard())) {
        return hazard->centre() + Point{selection.part == Part::Rim ? hazard->radius : 0, 0};
    }
    if (const Command* command = scenario.find(selection.command())) {
        const Polyline sites = sitesOf(*command, scenario);
        return sites.empty() ? scenario.terrain.grid.bounds().centre() : sites.back();
    }
    std::optional<Point> centre;
    if (const Graphic* graphic = scenario.find(selection.graphic())) {
        centre = boundsOf(graphic->points).centre();
    }
    withObject(scenario, selection, [&](const auto& object) { centre = boundsOf(object.points).centre(); });
    return centre;
}

std::vector<Selection> partsOf(const Scenario& scenario, const Selection& reshaped) {
    std::vector<Selection> parts;
    withObject(scenario, reshaped, [&](const auto& object) {
        for (std::size_t i = 0; i < object.points.size(); ++i) {
            parts.push_back({Part::ObjectPoint, reshaped.name, i, {}, reshaped.list});
        }
    });
    const auto add = [&](Part part, const std::string& name, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            parts.push_back({part, name, i});
        }
    };
    for (const Graphic& graphic : scenario.graphics) {
        add(Part::Vertex, graphic.id.text, graphic.isLettering() ? 0 : graphic.points.size());
        add(Part::Graphic, graphic.id.text, 1);
    }
    for (const Hazard& hazard : scenario.hazards) {
        add(Part::Rim, hazard.id.text, hazard.position ? 1 : 0);
        add(Part::Corner, hazard.id.text, hazard.polygon.size());
        add(Part::Hazard, hazard.id.text, 1);
    }
    for (const Command& command : scenario.commands) {
        add(Part::Place, command.id.text, command.points.size());
    }
    for (const Unit& unit : scenario.units) {
        add(Part::PatrolPoint, unit.id.text, unit.patrol.size());
        add(Part::Waypoint, unit.id.text, unit.waypoints.size());
        add(Part::Goal, unit.id.text, unit.goal && unit.goalArea.empty() ? 1 : 0);
    }
    for (const Unit& unit : scenario.units) {
        add(Part::Unit, unit.id.text, 1);
    }
    return parts;
}

void movePart(Scenario& scenario, const Selection& selection, Point place) {
    if (Polyline* list = listHolding(scenario, selection)) {
        list->at(selection.index) = place;
    } else if (Unit* unit = scenario.find(selection.unit())) {
        const Point from = unit->position;
        moveUnitPart(*unit, selection, place);
        if (unit->position != from) {
            bringFollowers(scenario, *unit, from);
        }
    } else if (Graphic* graphic = scenario.find(selection.graphic())) {
        centreLineOn(graphic->points, place);
    } else if (selection.part == Part::Object) {
        withObject(scenario, selection, [&](auto& object) { centreLineOn(object.points, place); });
    } else if (selection.part == Part::Command) {
        return;
    } else if (Hazard* hazard = scenario.find(selection.hazard()); selection.part == Part::Rim) {
        hazard->radius = std::max(0.1, std::round(distance(hazard->centre(), place) * 10) / 10);
    } else if (hazard->position) {
        hazard->position = place;
    } else {
        centreLineOn(hazard->polygon, place);
    }
}

void removePart(Scenario& scenario, const Selection& selection) {
    const auto index = static_cast<std::ptrdiff_t>(selection.index);
    const std::size_t fewest = isOutline(scenario, selection) ? 3 : 2;
    Polyline* list = listHolding(scenario, selection);
    Unit* unit = scenario.find(selection.unit());
    if (list != nullptr && (unit != nullptr || selection.part == Part::Place || list->size() > fewest)) {
        list->erase(list->begin() + index);
    } else if (selection.part == Part::Waypoint) {
        unit->waypoints.erase(unit->waypoints.begin() + index);
    } else if (selection.part == Part::Goal) {
        unit->goal.reset();
        unit->goalArea.clear();
        unit->deadline.reset();
        unit->waypoints.clear();
    } else {
        forEachList(
            [&](auto& items) {
                std::erase_if(items,
                              [&](const auto& item) { return Selection::of(item.id) == selection.whole(); });
            },
            scenario);
    }
}

std::vector<Stretch> stretchesOf(const Scenario& scenario, const Selection& item) {
    const std::map<Part, Part> pointsOf{{Part::Nothing, Part::Nothing}, {Part::Unit, Part::PatrolPoint},
                                        {Part::Hazard, Part::Corner},   {Part::Graphic, Part::Vertex},
                                        {Part::Command, Part::Place},   {Part::Object, Part::ObjectPoint}};
    const Part part = pointsOf.at(item.kind());
    const Polyline* list = listHolding(scenario, {part, item.name, 0, {}, item.list});
    if (list == nullptr) {
        return {};
    }
    const Unit* unit = scenario.find(item.unit());
    const bool closed = list->size() > 2 &&
                        (unit != nullptr ? unit->patrolMode == PatrolMode::Loop : isOutline(scenario, item));
    std::vector<Stretch> stretches;
    for (std::size_t i = 1; i < list->size() + (closed ? 1 : 0); ++i) {
        stretches.push_back({(*list)[i - 1], (*list)[i % list->size()], {part, item.name, i, {}, item.list}});
    }
    return stretches;
}

void insertPart(Scenario& scenario, const Selection& added, Point place) {
    Polyline& list = *listHolding(scenario, added);
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(added.index), place);
}

} // namespace defilade::ui
