#include "core/analysis/heat_maps.h"

#include "core/analysis/going.h"
#include "core/base/text.h"
#include "core/terrain/drawing.h"

namespace defilade {
namespace {

const std::map<std::string, SearchValue> searchValues{
    {"f-cost", SearchValue::F}, {"g-cost", SearchValue::G}, {"h-cost", SearchValue::H}};

const std::map<std::string, std::optional<DangerLayer>> combatLayers{
    {"danger", std::nullopt},
    {"danger-terrain", DangerLayer::Terrain},
    {"danger-fire", DangerLayer::Fire},
    {"danger-sight", DangerLayer::Sight},
    {"danger-friends", DangerLayer::Friends}};

std::optional<Field> fieldOfUnit(const std::string& name, const World& world, const Agent& agent,
                                 const std::stop_token& stop) {
    if (combatLayers.contains(name) && agent.kind->tactical && agent.inPlay()) {
        ViewCache views;
        return combatField(*world.scenario(), agent, world.groupOf(agent), world.seconds(),
                           combatLayers.at(name), views);
    }
    if (!agent.travels()) {
        return std::nullopt;
    }
    if (name == "danger" && !agent.kind->tactical) {
        return dangerField(agent.navigation.danger.field());
    }
    const std::shared_ptr<const LegPlanner>& search = agent.navigation.main.search();
    if (search && searchValues.contains(name)) {
        return searchField(searchValues.at(name), {search, search->map()}, agent);
    }
    if (search && name == "cost-to-goal" && !agent.navigation.main.targets().empty()) {
        return costToGoalField(*search, agent.navigation.main.targets(), stop);
    }
    return std::nullopt;
}

} // namespace

Silhouette silhouetteOf(const Frame& frame, const UnitId& unit) {
    const UnitFrame* state = frame.find(unit);
    return state != nullptr ? Silhouette::of(*frame.scenario, *state->unit, state->status->gait)
                            : Silhouette::of(*frame.scenario, Unit(), Gait::Walk);
}

std::vector<Viewpoint> opponentsOf(const Frame& frame, const UnitId& unit) {
    const Unit* watched = frame.scenario->find(unit);
    const Side side = watched != nullptr ? watched->side : Side::Blue;
    const double signature = silhouetteOf(frame, unit).signature;
    const Visibility visibility = frame.scenario->visibilityAt(frame.seconds);
    std::vector<Viewpoint> opponents;
    for (const UnitFrame& other : frame.units) {
        if ((watched != nullptr ? other.unit->looksFor(*watched) : opposed(other.unit->side, side)) &&
            !outOfAction(other.status->outcome) && other.pose.level != WayLevel::Tunnel &&
            other.status->aboard.text.empty()) {
            opponents.push_back(visibility.limited(other.viewpoint(), signature));
        }
    }
    for (const Outsider& other : frame.outsiders) {
        if (opposed(other.report.side, side) && other.active()) {
            opponents.push_back(visibility.limited(other.viewpoint(), signature));
        }
    }
    if (frame.scenario->certainSight) {
        for (Viewpoint& view : opponents) {
            view.sensor.model = SensorModel::Certain;
        }
    }
    return opponents;
}

void addChancesOfBeingSeen(const Viewshed& watched, Field& field) {
    watched.window.forEach([&](Cell cell) {
        if (const float chance = static_cast<float>(watched.seen[watched.window.indexOf(cell)]) / 255;
            chance >= 0.05F) {
            const float before = field.values.at(cell);
            field.values.set(cell, std::isnan(before) ? chance : 1 - (1 - before) * (1 - chance));
        }
    });
}

const Names& heatMapNames() {
    static const Names names{"going-foot",     "going-wheeled", "going-tracked", "f-cost",
                             "g-cost",         "h-cost",        "cost-to-goal",  "danger",
                             "danger-terrain", "danger-fire",   "danger-sight",  "danger-friends",
                             "opponent-view",  "elevation",     "ground"};
    return names;
}

Raster<float> heatMapOf(const std::string& name, const World& world, const Frame& frame, const UnitId& unit,
                        const std::stop_token& stop) {
    if (std::ranges::count(heatMapNames(), name) == 0) {
        throw Failure("There is no layer called " + inQuotes(name) + ". " + suggestion(name, heatMapNames()));
    }
    const Scenario& scenario = *world.scenario();
    const Terrain& terrain = scenario.terrain;
    for (const Platform platform : allPlatforms) {
        if (name == "going-" + platformNames().at(static_cast<std::size_t>(platform))) {
            return goingField(scenario, platform, stop).values;
        }
    }
    Field field{{terrain.grid, noValue}};
    if (name == "elevation") {
        field.values = terrain.elevation;
    } else if (name == "ground") {
        const Raster<Ground> drawn = groundWithWays(terrain);
        terrain.grid.cells().forEach(
            [&](Cell cell) { field.values.set(cell, static_cast<std::uint8_t>(drawn.at(cell))); });
    } else if (name == "opponent-view") {
        for (const Viewpoint& view : opponentsOf(frame, unit)) {
            addChancesOfBeingSeen(
                watchedGround(terrain, scenario.grounds, view, silhouetteOf(frame, unit).height, stop),
                field);
        }
    } else if (const Agent* agent = world.find(unit)) {
        field = fieldOfUnit(name, world, *agent, stop).value_or(field);
    }
    return field.values;
}

} // namespace defilade
