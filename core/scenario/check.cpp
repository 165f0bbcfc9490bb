#include "core/scenario/check.h"

#include "core/base/text.h"
#include "core/scenario/parameters.h"

#include <fmt/format.h>

#include <set>

namespace defilade {
namespace {

std::string pathOf(const Unit& unit) {
    return "units." + unit.id.text + '.';
}
std::string pathOf(const Hazard& hazard) {
    return "hazards." + hazard.id.text + '.';
}

template <class Owner>
void checkParameters(const Owner& owner, const std::string& path, Problems& problems) {
    for (const Parameter<Owner>& described : parametersOf<Owner>()) {
        if (std::optional<std::string> fault = described.fault(described.get(owner))) {
            problems.push_back({path + described.key, std::move(*fault)});
        }
    }
}

void checkMeaning(const Unit& unit, Problems& problems) {
    if (unit.goal && !unit.patrol.empty()) {
        problems.push_back(
            {pathOf(unit) + "patrol", "A unit cannot both patrol and go to a goal. Remove one."});
    }
    if (!unit.goal && !unit.waypoints.empty()) {
        problems.push_back({pathOf(unit) + "waypoints", "Waypoints lead to a goal. Give the unit a goal."});
    }
}

void checkMeaning(const Hazard& hazard, Problems& problems) {
    if (hazard.position.has_value() != hazard.polygon.empty()) {
        problems.push_back(
            {pathOf(hazard) + "position",
             "A danger area is a circle or a polygon. Give it either a position or a polygon."});
    } else if (!hazard.position) {
        if (std::optional<std::string> fault = polygonFault(hazard.polygon)) {
            problems.push_back({pathOf(hazard) + "polygon", std::move(*fault)});
        }
    }
}

template <class Item>
void checkItems(const std::vector<Item>& items, std::string_view noun, Problems& problems) {
    std::set<std::string> names;
    for (const Item& item : items) {
        checkParameters(item, pathOf(item), problems);
        checkMeaning(item, problems);
        if (!names.insert(item.id.text).second) {
            problems.push_back(
                {pathOf(item) + "id", fmt::format("Another {} is called {}. Give each its own name.", noun,
                                                  inQuotes(item.id.text))});
        }
    }
}

void checkPlace(const Scenario& scenario, Point point, std::string where, Problems& problems) {
    const Ground ground = scenario.terrain.groundAt(point);
    if (!scenario.terrain.grid.contains(point)) {
        problems.push_back({std::move(where), offTheMap(scenario.terrain.grid, point)});
    } else if (!scenario.grounds[ground].passable) {
        problems.push_back(
            {std::move(where),
             fmt::format("{} is on ground that cannot be entered ({}). Move it, or paint other "
                         "ground there.",
                         formatPoint(point), nameOf(ground))});
    }
}

} // namespace

std::string offTheMap(const Grid& grid, Point point) {
    const Box box = grid.bounds().grown(-grid.cellSize / 2);
    const bool likeDegrees = std::abs(point.x) <= 180 && std::abs(point.y) <= 180 &&
                             std::max(std::abs(box.low.x), std::abs(box.low.y)) > 1000;
    const char* hint = "";
    if (grid.contains(Point{point.y, point.x})) {
        hint = " Its x and y look swapped.";
    } else if (likeDegrees) {
        hint = " Positions are in the terrain's metres, not in degrees.";
    }
    return fmt::format("{} is off the map.{} Move it to between {} and {}.", formatPoint(point), hint,
                       formatPoint(box.low), formatPoint(box.high));
}

Problems checkValues(const Scenario& scenario) {
    Problems problems;
    checkParameters(scenario, "", problems);
    for (const Ground ground : allGrounds) {
        checkParameters(scenario.grounds[ground], fmt::format("ground.{}.", nameOf(ground)), problems);
    }
    checkItems(scenario.units, "unit", problems);
    checkItems(scenario.hazards, "danger area", problems);
    return problems;
}

Problems checkPlacement(const Scenario& scenario) {
    Problems problems;
    for (const Unit& unit : scenario.units) {
        checkPlace(scenario, unit.position, pathOf(unit) + "position", problems);
        if (unit.goal) {
            checkPlace(scenario, *unit.goal, pathOf(unit) + "goal", problems);
        }
        for (const auto& [key, places] :
             {std::pair{"waypoints", &unit.waypoints}, {"patrol", &unit.patrol}}) {
            for (std::size_t i = 0; i < places->size(); ++i) {
                checkPlace(scenario, (*places)[i], fmt::format("{}{}[{}]", pathOf(unit), key, i), problems);
            }
        }
    }
    for (const Hazard& hazard : scenario.hazards) {
        if (!hazard.shape().bounds().overlaps(scenario.terrain.grid.bounds())) {
            problems.push_back({pathOf(hazard) + (hazard.position ? "position" : "polygon"),
                                offTheMap(scenario.terrain.grid, hazard.centre()), Severity::Warning});
        }
    }
    return problems;
}

Problems check(const Scenario& scenario) {
    const Problems problems = checkValues(scenario);
    return hasErrors(problems) ? problems : checkPlacement(scenario);
}

} // namespace defilade
