#include "core/scenario/check.h"

#include "core/base/text.h"
#include "core/scenario/item_path.h"
#include "core/scenario/parameters.h"

#include <fmt/format.h>

#include <set>

namespace defilade {
namespace {

template <class Owner>
void checkParameters(const Owner& owner, const std::string& path, Problems& problems) {
    for (const Parameter<Owner>& described : parametersOf<Owner>()) {
        if (std::optional<std::string> fault = described.fault(described.get(owner))) {
            problems.push_back({path + described.key, std::move(*fault)});
        }
    }
}

void checkMeaning(const Unit& unit, Problems& problems) {
    const bool hasGoal = unit.goal || !unit.goalArea.empty();
    if (hasGoal && !unit.patrol.empty()) {
        problems.push_back(
            {pathOf(unit) + "patrol", "A unit cannot both patrol and go to a goal. Remove one."});
    }
    if (!hasGoal && !unit.waypoints.empty()) {
        problems.push_back({pathOf(unit) + "waypoints", "Waypoints lead to a goal. Give the unit a goal."});
    }
    for (std::size_t i = 0; i < unit.waypoints.size(); ++i) {
        checkParameters(unit.waypoints[i], fmt::format("{}waypoints[{}].", pathOf(unit), i), problems);
    }
    for (std::size_t i = 0; i < unit.inquiry.pins.size(); ++i) {
        checkParameters(unit.inquiry.pins[i], fmt::format("{}pinned[{}].", pathOf(unit), i), problems);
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

void checkMeaning(const Graphic& graphic, Problems& problems) {
    std::optional<std::string> fault;
    if (graphic.kind == GraphicKind::NoGo) {
        fault = polygonFault(graphic.points);
    } else if (graphic.isLettering() && graphic.points.size() != 1) {
        fault = "A text stands at one point. Give it just one.";
    } else if (!graphic.isLettering() && graphic.points.size() < 2) {
        fault = "A line needs at least two points. Add more.";
    }
    if (fault) {
        problems.push_back({pathOf(graphic) + "points", std::move(*fault)});
    }
}

void checkMeaning(const Way& way, Problems& problems) {
    if (way.points.size() < 2) {
        problems.push_back({pathOf(way) + "points", "A line needs at least two points. Add more."});
    }
}

/// A plan is drawn a piece at a time, so what it lacks is for checkPlans() to list.
void checkMeaning(const Command& /*command*/, Problems& /*problems*/) {}

template <class Item>
void checkItems(const std::vector<Item>& items, Problems& problems) {
    if (items.size() > mostIn(Item::listKey)) {
        problems.push_back({std::string(Item::listKey),
                            fmt::format("There can be at most {} {}s, and this makes {}. Remove some.",
                                        mostIn(Item::listKey), Item::noun, items.size())});
        return;
    }
    std::set<std::string> names;
    for (const Item& item : items) {
        checkParameters(item, pathOf(item), problems);
        checkMeaning(item, problems);
        if (!names.insert(item.id.text).second) {
            problems.push_back(
                {pathOf(item) + "id", fmt::format("Another {} is called {}. Give each its own name.",
                                                  Item::noun, inQuotes(item.id.text))});
        }
    }
}

} // namespace

Problems checkValues(const Scenario& scenario) {
    Problems problems;
    checkParameters(scenario, "", problems);
    for (const Ground ground : allGrounds) {
        checkParameters(scenario.grounds[ground], fmt::format("ground.{}.", nameOf(ground)), problems);
    }
    for (const Platform platform : allPlatforms) {
        checkParameters(scenario.platforms[platform],
                        fmt::format("platforms.{}.", platformNames().at(static_cast<std::size_t>(platform))),
                        problems);
    }

    forEachList([&](const auto& items) { checkItems(items, problems); }, scenario);
    for (const auto& [task, tunings] : scenario.overrides.tasks) {
        for (const auto& [behaviour, tuning] : tunings) {
            checkParameters(tuning, fmt::format("tasks.{}.{}.", task, behaviour), problems);
        }
    }
    return problems;
}

} // namespace defilade
