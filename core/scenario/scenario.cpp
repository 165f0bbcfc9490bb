#include "core/scenario/scenario.h"

#include "core/base/text.h"

#include <charconv>

namespace defilade {
namespace {

template <class Items, class Key>
auto findById(Items& items, const Key& id) -> decltype(items.data()) {
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.id == id; });
    return found == items.end() ? nullptr : &*found;
}

template <class Item, class Place>
const Item* findFormer(const Item& item, const std::vector<Item>& before, const std::vector<Item>& after,
                       Place place) {
    if (const auto same = static_cast<std::size_t>(&item - after.data());
        same < before.size() && before[same].id == item.id) {
        return &before[same];
    }
    if (const Item* namesake = findById(before, item.id)) {
        return namesake;
    }
    // Where several in one place are renamed at once, they pair off in order.
    const auto unmatched = [&](const Item& other, const std::vector<Item>& others) {
        return place(other) == place(item) && findById(others, other.id) == nullptr;
    };
    auto rank =
        std::count_if(after.data(), &item, [&](const Item& other) { return unmatched(other, before); });
    const auto found =
        std::ranges::find_if(before, [&](const Item& old) { return unmatched(old, after) && rank-- == 0; });
    return found == before.end() ? nullptr : &*found;
}

} // namespace

const std::vector<Pin>& presets() {
    static const std::vector<Pin> all{
        {{"fastest"}, {1, 1, 1, 0, 0.2}}, {{"balanced"}, {}}, {{"covert"}, {1, 0.5, 0.5, 5, 8}}};
    return all;
}

const Names& graphicKindNames() {
    static const Names names{"no-go", "corridor", "wall", "line", "text", "fence", "gate", "door", "place"};
    return names;
}

const Names& sideNames() {
    static const Names names{"blue", "red", "neutral"};
    return names;
}

std::string_view nameOf(Side side) {
    return sideNames().at(static_cast<std::size_t>(side));
}

std::string Scenario::titleOf(Side side) const {
    const auto place = static_cast<std::size_t>(side);
    const std::string own = asName(forces.at(place).name);
    return own.empty() ? std::array{"Blue", "Red", "Neutral"}.at(place) : own;
}

bool Unit::armed() const {
    return soldiering.weapon == Armament::AsMind ? mindKind().armed
                                                 : soldiering.weapon == Armament::SmallArms;
}

std::tuple<Side, std::string, std::string, UnitId> Unit::groupKey() const {
    if (!soldiering.team.empty()) {
        return {side, soldiering.team, {}, {}};
    }
    return {side, {}, mind, mindKind().teamsUp ? UnitId() : id};
}

bool Unit::answersTo(const Names& names) const {
    return std::ranges::any_of(names, [&](const std::string& name) {
        return name == id.text || name == soldiering.team || name == soldiering.element;
    });
}

std::vector<Waypoint> Unit::stops() const {
    if (!goal) {
        return {};
    }
    std::vector<Waypoint> all = waypoints;
    all.push_back({*goal, 0, deadline});
    return all;
}

Polyline Unit::itinerary() const {
    return placesOf(stops());
}

Polyline placesOf(const std::vector<Waypoint>& waypoints) {
    Polyline places(waypoints.size());
    std::ranges::transform(waypoints, places.begin(), &Waypoint::position);
    return places;
}

double Hazard::size() const {
    double twiceArea = 0;
    double perimeter = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point next = polygon[(i + 1) % polygon.size()];
        twiceArea += cross(polygon[i] - polygon[0], next - polygon[0]);
        perimeter += distance(polygon[i], next);
    }
    return polygon.empty() ? radius : std::abs(twiceArea) / perimeter;
}

Shape Hazard::closedShape() const {
    constexpr double sidestep = 2; // Metres by which a unit may be off its route.
    const Shape set = triggerShape();
    return set.widened(isDevice() ? std::max(sidestep, harmRange() - set.margin()) : sidestep);
}

Shape Hazard::shape() const {
    return polygon.size() >= 3 ? Shape::polygon(polygon) : Shape::circle(position.value_or(Point{}), radius);
}

const Unit* Scenario::find(const UnitId& id) const {
    return findById(units, id);
}
Unit* Scenario::find(const UnitId& id) {
    return findById(units, id);
}
const Hazard* Scenario::find(const HazardId& id) const {
    return findById(hazards, id);
}
Hazard* Scenario::find(const HazardId& id) {
    return findById(hazards, id);
}

const Graphic* Scenario::find(const GraphicId& id) const {
    return findById(graphics, id);
}
Graphic* Scenario::find(const GraphicId& id) {
    return findById(graphics, id);
}

const Command* Scenario::find(const CommandId& id) const {
    return findById(commands, id);
}
Command* Scenario::find(const CommandId& id) {
    return findById(commands, id);
}

const Way* Scenario::find(const WayId& id) const {
    return findById(ways, id);
}
Way* Scenario::find(const WayId& id) {
    return findById(ways, id);
}

std::vector<std::string> listKeys() {
    std::vector<std::string> keys;
    const Scenario blank;
    forEachList([&]<class Item>(const std::vector<Item>& /*items*/) { keys.emplace_back(Item::listKey); },
                blank);
    return keys;
}

TerrainGraph Scenario::bareGraph(Platform platform) const {
    return {terrain,
            grounds,
            {1, 0, 0, 0, 0, 0},
            DangerField(terrain.grid),
            Heuristic::Octile,
            {platforms[platform]}};
}

std::vector<PlanId> Scenario::plans() const {
    std::vector<PlanId> all;
    for (const Command& command : commands) {
        if (std::ranges::count(all, command.plan) == 0) {
            all.push_back(command.plan);
        }
    }
    return all;
}

std::optional<Side> Scenario::sideOf(const PlanId& plan) const {
    for (const Command& command : commands) {
        if (command.plan == plan) {
            for (const Unit& unit : units) {
                if (unit.answersTo(command.team) || unit.answersTo(command.watchers)) {
                    return unit.side;
                }
            }
        }
    }
    return std::nullopt;
}

std::optional<Side> Scenario::sideOf(const Command& command) const {
    const auto first =
        std::ranges::find_if(units, [&](const Unit& unit) { return unit.answersTo(command.team); });
    return command.byHand() && first != units.end() ? first->side : sideOf(command.plan);
}

bool Scenario::plansRoutes(const Unit& unit) const {
    return unit.goal || unit.tactical() || std::ranges::any_of(commands, [&](const Command& command) {
               return unit.answersTo(command.team);
           });
}

bool Scenario::hasZonesFor(Side side) const {
    return std::ranges::any_of(graphics, [&](const Graphic& graphic) { return graphic.binds(side); });
}

ZoneField Scenario::zonesOf(Side side) const {
    if (!hasZonesFor(side)) {
        return {};
    }
    ZoneField zones(terrain.grid);
    for (const Graphic& graphic : graphics) {
        if (graphic.binds(side) && graphic.kind == GraphicKind::NoGo) {
            zones.addNoGo(graphic.points);
        } else if (graphic.binds(side)) {
            zones.addCorridor(graphic.points, graphic.width);
        }
    }
    return zones;
}

const Unit* formerly(const Unit& unit, const Scenario& before, const Scenario& after) {
    return findFormer(unit, before.units, after.units, [](const Unit& one) { return one.position; });
}

const Hazard* formerly(const Hazard& hazard, const Scenario& before, const Scenario& after) {
    return findFormer(hazard, before.hazards, after.hazards, [](const Hazard& one) { return one.shape(); });
}

const Graphic* formerly(const Graphic& graphic, const Scenario& before, const Scenario& after) {
    return findFormer(graphic, before.graphics, after.graphics,
                      [](const Graphic& one) { return one.points; });
}

const Command* formerly(const Command& command, const Scenario& before, const Scenario& after) {
    return findFormer(command, before.commands, after.commands, [](const Command& one) {
        return std::tie(one.kind, one.plan, one.points, one.team, one.after);
    });
}

std::string freshName(const std::string& stem, const std::vector<std::string>& taken) {
    std::vector<bool> used(taken.size() + 2);
    for (const std::string& name : taken) {
        if (name == stem) {
            used[1] = true;
        } else if (name.size() > stem.size() + 1 && name.starts_with(stem) && name[stem.size()] == ' ' &&
                   name[stem.size() + 1] != '0') {
            std::size_t number = 0;
            const char* last = name.data() + name.size();
            if (std::from_chars(name.data() + stem.size() + 1, last, number).ptr == last && number > 1 &&
                number < used.size()) {
                used[number] = true;
            }
        }
    }
    const auto number = std::find(used.begin() + 1, used.end(), false) - used.begin();
    if (number == 1) {
        return stem;
    }
    constexpr std::size_t roomForNumber = 6;
    if (countCharacters(stem) > longestName - roomForNumber) {
        return freshName(std::string(firstCharacters(stem, longestName - roomForNumber)), taken);
    }
    return stem + ' ' + std::to_string(number);
}

void Scenario::adopt(const Alternative& alternative) {
    units = alternative.units;
    hazards = alternative.hazards;
    graphics = alternative.graphics;
    commands = alternative.commands;
    derive();
}

void Scenario::keepAs(const std::string& called) {
    const auto same = std::ranges::find(alternatives, called, &Alternative::name);
    (same != alternatives.end() ? *same : alternatives.emplace_back()) = asAlternative(called);
}

bool Scenario::isKept() const {
    return std::ranges::any_of(alternatives,
                               [&](const Alternative& kept) { return kept == asAlternative(kept.name); });
}

std::string Scenario::freshAlternativeName() const {
    Names taken{"plan"};
    std::ranges::transform(alternatives, std::back_inserter(taken), &Alternative::name);
    return alternatives.empty() ? "plan 1" : freshName("plan", taken);
}

} // namespace defilade
