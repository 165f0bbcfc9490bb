#include "ui/document/items.h"

#include "ui/document/plan_edits.h"

namespace defilade::ui {
namespace {

template <class Visit>
void forEachPoint(Unit& unit, Visit visit) {
    visit(unit.position);
    std::ranges::for_each(unit.waypoints, visit, &Waypoint::position);
    std::ranges::for_each(unit.patrol, visit);
    for (std::optional<Point>* place : {&unit.goal, &unit.knownAt, &unit.groupOrder.rally}) {
        if (*place) {
            visit(**place);
        }
    }
}

template <class Visit>
void forEachPoint(Hazard& hazard, Visit visit) {
    std::ranges::for_each(hazard.polygon, visit);
    if (hazard.position) {
        visit(*hazard.position);
    }
}

template <class Item, class Visit>
void forEachPoint(Item& item, Visit visit) {
    std::ranges::for_each(item.points, visit);
}

template <class Visit>
void forEachItem(Scenario& scenario, Visit visit) {
    forEachList([&](auto& items) { std::ranges::for_each(items, visit); }, scenario);
}

/// The selected items, and all the groups of any leaders among them.
std::vector<Selection> withFollowers(const Scenario& scenario, const Selection& selection) {
    std::vector<Selection> items = selection.items();
    for (const Unit& unit : scenario.units) {
        if (!unit.follows.empty() && !selection.includes(Selection::of(unit.id)) &&
            selection.includes(Selection::of(scenario.leaderOf(unit).id))) {
            items.push_back(Selection::of(unit.id));
        }
    }
    return items;
}

/// "post" for "post 2", so that a copy of a copy is "post 3". It leaves room for the number.
std::string stemOf(const std::string& name) {
    const std::size_t last = name.find_last_not_of("0123456789");
    const bool numbered =
        last != std::string::npos && last > 0 && last + 1 < name.size() && name[last] == ' ';
    const std::string stem = numbered ? name.substr(0, last) : name;
    return stem.size() > 90 ? "copy" : stem;
}

} // namespace

std::vector<Selection> itemsOf(const Scenario& scenario) {
    std::vector<Selection> all;
    forEachList(
        [&]<class Item>(const std::vector<Item>& items) {
            if constexpr (!MapObject<Item>) {
                std::ranges::transform(items, std::back_inserter(all),
                                       [](const Item& item) { return Selection::of(item.id); });
            }
        },
        scenario);
    return all;
}

Handling handlingOf(const Scenario& scenario, const Selection& item) {
    Handling handling;
    withItem(scenario, item, [&](const auto& found) { handling = found.handling; });
    return handling;
}

std::optional<std::string> brokenLock(const Scenario& before, const Scenario& after) {
    std::optional<std::string> name;
    const auto check = [&](auto item) {
        // Asking about a unit does not change it.
        if constexpr (requires { item.inquiry; }) {
            if (after.find(item.id) != nullptr) {
                item.inquiry = after.find(item.id)->inquiry;
            }
        }
        const auto* now = after.find(item.id);
        if (now != nullptr) {
            item.handling = now->handling;
        }
        if (now == nullptr || *now != item) {
            name = item.id.text;
        }
    };
    forEachList(
        [&](const auto& items) {
            for (const auto& item : items) {
                if (item.handling.locked) {
                    check(item);
                }
            }
        },
        before);
    return name;
}

void takeWords(Scenario& scenario, const Scenario& from) {
    scenario.name = from.name;
    scenario.description = from.description;
    scenario.briefing = from.briefing;
    scenario.forces = from.forces;
}

bool sameWords(const Scenario& a, const Scenario& b) {
    return std::tie(a.name, a.description, a.briefing, a.forces) ==
           std::tie(b.name, b.description, b.briefing, b.forces);
}

bool sameButForHandling(Scenario a, Scenario b) {
    takeWords(a, b);
    for (Scenario* scenario : {&a, &b}) {
        scenario->alternatives.clear();
        forEachItem(*scenario, [](auto& item) { item.handling = {}; });
        std::ranges::for_each(scenario->units, [](Unit& unit) { unit.inquiry = {}; });
        std::ranges::for_each(scenario->commands, [](Command& command) { command.node.reset(); });
    }
    return a == b;
}

void shiftItems(Scenario& scenario, const Selection& selection, Point shift) {
    const Grid& grid = scenario.terrain.grid;
    const Box map = grid.bounds().grown(-grid.cellSize / 2);
    const Box box = extentOf(clippingOf(scenario, selection)).value_or(map);
    // What is larger than the map may slide over it, but not off it.
    const auto held = [](double wanted, double one, double other) {
        return std::clamp(wanted, std::min(one, other), std::max(one, other));
    };
    shift = {held(shift.x, map.low.x - box.low.x, map.high.x - box.high.x),
             held(shift.y, map.low.y - box.low.y, map.high.y - box.high.y)};
    const auto move = [&](Point& point) {
        point = {std::round((point.x + shift.x) * 1000) / 1000,
                 std::round((point.y + shift.y) * 1000) / 1000};
    };
    if (shift != Point()) {
        for (const Selection& item : withFollowers(scenario, selection)) {
            withItem(scenario, item, [&](auto& found) { forEachPoint(found, move); });
        }
    }
}

Scenario clippingOf(const Scenario& scenario, const Selection& selection) {
    const std::vector<Selection> wanted = withFollowers(scenario, selection);
    Scenario clipping;
    forEachList(
        [&](const auto& from, auto& to) {
            std::ranges::copy_if(from, std::back_inserter(to), [&](const auto& item) {
                return std::ranges::count(wanted, Selection::of(item.id)) > 0;
            });
        },
        scenario, clipping);
    return clipping;
}

std::optional<Box> extentOf(Scenario items) {
    Polyline points;
    forEachItem(items,
                [&](auto& item) { forEachPoint(item, [&](Point point) { points.push_back(point); }); });
    return points.empty() ? std::nullopt : std::optional(boundsOf(points));
}

Selection addItems(Scenario& scenario, Scenario items, Point shift) {
    std::vector<Selection> added;
    const std::size_t first = scenario.commands.size();
    const std::size_t firstUnit = scenario.units.size();
    Renamings renamings;
    forEachList(
        [&](auto& from, auto& to) {
            for (auto& item : from) {
                const Selection former = Selection::of(item.id);
                if (scenario.find(item.id) != nullptr) {
                    item.id.text = freshName(stemOf(item.id.text), namesOf(to));
                }
                item.handling = {};
                renamings[{former.part, former.name}] = item.id.text;
                added.push_back(Selection::of(to.emplace_back(std::move(item)).id));
            }
        },
        items, scenario);
    const auto follow = [&](Selection::Part part, std::string& name, bool exists) {
        if (const auto copied = renamings.find({part, name}); copied != renamings.end()) {
            name = copied->second;
        } else if (!exists) {
            name.clear();
        }
    };
    for (Unit& copy : std::span(scenario.units).subspan(firstUnit)) {
        follow(Selection::Part::Unit, copy.follows, scenario.find(UnitId{copy.follows}) != nullptr);
        follow(Selection::Part::Graphic, copy.goalArea, scenario.goalAreaOf(copy) != nullptr);
    }
    for (Command& copy : std::span(scenario.commands).subspan(first)) {
        for (Names* arrows : {&copy.success, &copy.failure}) {
            std::erase_if(*arrows, [&](const std::string& name) {
                return !renamings.contains({Selection::Part::Command, name});
            });
        }
        rename(copy, renamings);
        copy.node = copy.node ? std::optional(*copy.node + Point{0, rowPitch}) : std::nullopt;
    }
    shiftItems(scenario, Selection::of(added), shift);
    return Selection::of(added);
}

} // namespace defilade::ui
