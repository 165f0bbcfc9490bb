#include "ui/document/selection.h"

namespace defilade::ui {
namespace {

using Part = Selection::Part;

/// The list that the selected point is in; null if it is in none.
template <class AnyScenario>
auto listHolding(AnyScenario& scenario, const Selection& selection) {
    auto* unit = scenario.find(selection.unit());
    auto* hazard = scenario.find(selection.hazard());
    if (unit != nullptr && (selection.part == Part::Waypoint || selection.part == Part::PatrolPoint)) {
        return selection.part == Part::Waypoint ? &unit->waypoints : &unit->patrol;
    }
    return hazard != nullptr && selection.part == Part::Corner ? &hazard->polygon : nullptr;
}

void moveHazard(Hazard& hazard, Point centre) {
    const Point shift = centre - hazard.centre();
    for (Point& corner : hazard.polygon) {
        corner = corner + shift;
    }
    hazard.position = hazard.position ? std::optional(centre) : std::nullopt;
}

} // namespace

std::optional<Point> placeOf(const Scenario& scenario, const Selection& selection) {
    if (const Polyline* list = listHolding(scenario, selection)) {
        return selection.index < list->size() ? std::optional((*list)[selection.index]) : std::nullopt;
    }
    if (const Unit* unit = scenario.find(selection.unit())) {
        return selection.part == Part::Goal ? unit->goal : unit->position;
    }
    if (const Hazard* hazard = scenario.find(selection.hazard())) {
        return hazard->centre() + Point{selection.part == Part::Rim ? hazard->radius : 0, 0};
    }
    return std::nullopt;
}

std::vector<Selection> partsOf(const Scenario& scenario) {
    std::vector<Selection> parts;
    const auto add = [&](Part part, const std::string& name, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            parts.push_back({part, name, i});
        }
    };
    for (const Hazard& hazard : scenario.hazards) {
        add(Part::Rim, hazard.id.text, hazard.position ? 1 : 0);
        add(Part::Corner, hazard.id.text, hazard.polygon.size());
        add(Part::Hazard, hazard.id.text, 1);
    }
    for (const Unit& unit : scenario.units) {
        add(Part::PatrolPoint, unit.id.text, unit.patrol.size());
        add(Part::Waypoint, unit.id.text, unit.waypoints.size());
        add(Part::Goal, unit.id.text, unit.goal ? 1 : 0);
    }
    for (const Unit& unit : scenario.units) {
        add(Part::Unit, unit.id.text, 1);
    }
    return parts;
}

void movePart(Scenario& scenario, const Selection& selection, Point place) {
    if (Polyline* list = listHolding(scenario, selection)) {
        list->at(selection.index) = place;
    } else if (Hazard* hazard = scenario.find(selection.hazard()); selection.part == Part::Rim) {
        hazard->radius = std::max(0.1, std::round(distance(hazard->centre(), place) * 10) / 10);
    } else if (hazard != nullptr) {
        moveHazard(*hazard, place);
    } else if (Unit* unit = scenario.find(selection.unit()); selection.part == Part::Goal) {
        unit->goal = place;
    } else {
        // A patrol that starts under the unit goes on doing so.
        if (!unit->patrol.empty() && unit->patrol.front() == unit->position) {
            unit->patrol.front() = place;
        }
        unit->position = place;
    }
}

void removePart(Scenario& scenario, const Selection& selection) {
    Polyline* list = listHolding(scenario, selection);
    if (list != nullptr && (selection.part != Part::Corner || list->size() > 3)) {
        list->erase(list->begin() + static_cast<std::ptrdiff_t>(selection.index));
    } else if (selection.part == Part::Goal) {
        Unit& unit = *scenario.find(selection.unit());
        unit.goal.reset();
        unit.waypoints.clear();
    } else {
        std::erase_if(scenario.units, [&](const Unit& unit) { return unit.id == selection.unit(); });
        std::erase_if(scenario.hazards,
                      [&](const Hazard& hazard) { return hazard.id == selection.hazard(); });
    }
}

} // namespace defilade::ui
