#include "core/sim/setup.h"

#include "core/sim/quiet.h"
#include "core/sim/systems.h"

#include <numeric>

namespace defilade {
namespace {

constexpr std::size_t smallestCrowd = 16;

/// A set of landmarks costs about as much as thirty long searches, and saves most of each.
constexpr int fewestForLandmarks = 40;

void callRoll(SimState& state) {
    Roll roll{.ranks = std::vector<std::size_t>(state.agents.size())};
    for (std::size_t i = 0; i < state.agents.size(); ++i) {
        state.agents[i].index = i;
        roll.places.emplace(state.agents[i].unit.id.text, i);
    }
    roll.byName.resize(state.agents.size());
    std::iota(roll.byName.begin(), roll.byName.end(), 0);
    std::ranges::sort(roll.byName, {},
                      [&](std::size_t i) -> const UnitId& { return state.agents[i].unit.id; });
    for (std::size_t rank = 0; rank < roll.byName.size(); ++rank) {
        roll.ranks[roll.byName[rank]] = rank;
    }
    state.roll = std::make_shared<Roll>(std::move(roll));
}

/// As the author had it.
const Agent& leaderOf(const SimState& state, const Agent& agent) {
    return agent.unit.follows.empty() ? agent : *state.find({agent.unit.follows});
}

void formParties(SimState& state) {
    std::map<std::size_t, std::vector<std::size_t>> parties;
    for (Agent& agent : state.agents) {
        if (state.shaken) {
            agent.body.neighbours.clear();
        }
        if (const std::size_t leader = leaderOf(state, agent).index; leader != agent.index) {
            parties.try_emplace(leader, 1, leader).first->second.push_back(agent.index);
        }
    }
    for (Group& group : state.groups) {
        group.parties.clear();
    }
    for (Agent& agent : state.agents) {
        if (const auto party = parties.find(agent.index); party != parties.end()) {
            state.groups[agent.group].parties.push_back(std::move(party->second));
        } else if (agent.unit.follows.empty()) {
            if (agent.following.leader) {
                agent.navigation.cause = Cause::NewDestination;
            }
            agent.following = {};
        }
    }
}

/// After an edit, only what the edit has changed is told again.
void briefSides(SimState& state, const Scenario* before) {
    const auto briefing = [](const Unit& unit) {
        return std::tie(unit.known, unit.knownAt, unit.position, unit.facing, unit.sensor, unit.side);
    };
    const Scenario& scenario = *state.scenario;
    for (const std::size_t subject : state.roll->byName) {
        const Unit& unit = state.agents[subject].unit;
        const Unit* former = before != nullptr ? before->find(unit.id) : nullptr;
        if (!unit.known && (former == nullptr || !former->known)) {
            continue;
        }
        const bool changed = former == nullptr || briefing(*former) != briefing(*scenario.find(unit.id)) ||
                             before->certainSight != scenario.certainSight;
        const Silhouette shape = Silhouette::of(scenario, unit, Gait::Walk);
        const Sighting sighting{
            .id = unit.id,
            .viewpoint = {unit.knownAt.value_or(unit.position), directionOf(unit.facing), unit.sensor},
            .height = shape.height,
            .signature = shape.signature,
            .neutral = unit.side == Side::Neutral,
            .missing = unit.isMissing(),
            .armoured = unit.platform == Platform::Tracked,
            .briefed = true};
        for (Agent& agent : state.agents) {
            if (agent.heeds(unit.side, unit.isMissing()) && (changed || agent.senses.lookedAt < 0)) {
                agent.beliefs.brief(unit.id, unit.known ? std::optional(sighting) : std::nullopt,
                                    state.seconds);
                if (!agent.navigation.cause) {
                    agent.navigation.cause = Cause::NewSettings;
                }
            }
        }
    }
}

/// A group that an edit leaves with its leader keeps it, so that its loss is still noticed, and keeps what it
/// knew.
void formGroups(SimState& state) {
    std::map<UnitId, Group> led;
    for (Group& group : std::exchange(state.groups, {})) {
        led.emplace(group.leader, std::move(group));
    }
    std::map<decltype(Unit().groupKey()), std::size_t> places;
    for (Agent& agent : state.agents) {
        const auto [entry, fresh] =
            places.try_emplace(leaderOf(state, agent).unit.groupKey(), state.groups.size());
        if (fresh) {
            state.groups.emplace_back();
        }
        agent.group = entry->second;
        Group& group = state.groups[agent.group];
        if (const auto former = led.find(agent.unit.id); former != led.end()) {
            former->second.agents = std::move(group.agents);
            group = former->second;
        }
        group.agents.push_back(agent.index);
    }
}

void chooseThreading(SimState& state) {
    state.threaded = state.agents.size() >= smallestCrowd && state.groups.size() > 1;
}

/// In a crowd, only the smaller searches are kept from one plan to the next.
void chooseShelving(SimState& state) {
    constexpr std::size_t inAll = 600 << 20;
    const auto searchers = std::ranges::count_if(
        state.agents, [](const Agent& agent) { return agent.unit.goal && agent.unit.follows.empty(); });
    state.mostSearchBytes = searchers < fewestForLandmarks ? std::numeric_limits<std::size_t>::max()
                                                           : inAll / static_cast<std::size_t>(searchers);
}

void chooseLandmarks(SimState& state, const Scenario* before) {
    const Scenario& scenario = *state.scenario;
    if (state.landmarks && before != nullptr && before->terrain == scenario.terrain &&
        before->grounds == scenario.grounds && before->graphics == scenario.graphics) {
        return;
    }
    // A fighter asks for very many estimates. In a small part of the map they cost more than they save.
    const Box map = scenario.terrain.grid.bounds();
    const auto searchers = std::ranges::count_if(scenario.units, [&](const Unit& unit) {
        return unit.goal && unit.follows.empty() && unit.planner == Planner::DStarLite &&
               (!unit.tactical() || 4 * distance(unit.position, *unit.goal) > distance(map.low, map.high));
    });
    state.landmarks = searchers >= fewestForLandmarks ? std::make_shared<LandmarkStore>() : nullptr;
}

} // namespace

SimState initialState(ScenarioPtr scenario, const std::stop_token& stop, std::shared_ptr<Commons> commons) {
    SimState state;
    state.commons = commons ? std::move(commons) : std::make_shared<Commons>();
    state.authored = scenario;
    state.seed = scenario->seed;
    state.tickLength = {scenario->tick};
    state.agents.reserve(scenario->units.size());
    for (const Unit& unit : scenario->units) {
        state.agents.emplace_back(*scenario, unit, state.seed);
    }
    state.visibility = scenario->visibilityAt(0);
    state.scenario = std::move(scenario);
    prepare(state, nullptr, stop);
    return state;
}

void prepare(SimState& state, const Scenario* before, const std::stop_token& stop) {
    const Scenario& scenario = *state.scenario;
    state.hazardShapes.clear();
    state.triggerShapes.clear();
    for (const Hazard& hazard : scenario.hazards) {
        state.hazardShapes.push_back(hazard.shape());
        state.triggerShapes.push_back(hazard.triggerShape());
    }
    if (before != nullptr && (before->terrain != scenario.terrain || before->graphics != scenario.graphics)) {
        state.meshes = {};
    }
    state.views = std::make_shared<ViewCache>();
    callRoll(state);
    formGroups(state);
    formParties(state);
    briefSides(state, before);
    assignMobility(state, stop);
    state.plans.brief(scenario, before);
    openBattle(state);
    chooseThreading(state);
    chooseShelving(state);
    state.extremes = extremesOf(state);
    chooseLandmarks(state, before);
}

std::vector<Opening> openingsKnownTo(const Surroundings& world, const Agent& agent) {
    std::vector<Opening> known = world.openings;
    std::erase_if(known, [&](const Opening& gap) { return !agent.beliefs.knowsOfBreach(gap.place); });
    return known;
}

std::shared_ptr<const Terrain> landKnownTo(const Surroundings& world, const Agent& agent) {
    const Side side = agent.unit.side;
    std::vector<Opening> known = openingsKnownTo(world, agent);
    if (known.size() == world.openings.size() &&
        std::ranges::none_of(world.authored->graphics,
                             [&](const Graphic& graphic) { return graphic.belongsTo(side); })) {
        return nullptr;
    }
    const std::shared_ptr<const Terrain> land = world.authored->landFor(side, std::move(known));
    return land ? land : std::shared_ptr<const Terrain>(world.authored, &world.authored->terrain);
}

void assignMobility(SimState& state, const std::stop_token& stop) {
    const Scenario& scenario = *state.scenario;
    const std::array zones{scenario.zonesOf(Side::Blue), scenario.zonesOf(Side::Red),
                           scenario.zonesOf(Side::Neutral)};
    std::array<const Agent*, 3> previous{}; // Of each side. The next most likely knows the same land.
    for (Agent& agent : state.agents) {
        const Unit& unit = agent.unit;
        const auto side = static_cast<std::size_t>(unit.side);
        const Agent* other = std::exchange(previous.at(side), &agent);
        const std::vector<Opening> known = openingsKnownTo(state, agent);
        agent.navigation.land = other != nullptr && openingsKnownTo(state, *other) == known
                                    ? other->navigation.land
                                    : landKnownTo(state, agent);

        const ZoneField& own = zones.at(side);
        std::shared_ptr<const Mesh>& mesh = state.meshes.at(side);
        // A side's mesh has every gap, so one who has not heard of them all plans on the grid.
        const bool meshed =
            unit.goal && unit.graph != GraphKind::Grid && known.size() == state.openings.size();
        if (meshed && !mesh) {
            mesh = std::make_shared<Mesh>(
                agent.land(scenario),
                [&](Cell cell) { return own.empty() ? 0 : static_cast<int>(own.marks().at(cell)); }, stop);
        }
        const double expectedLight = agent.navigation.mobility.light;
        agent.navigation.mobility = {scenario.platforms[unit.platform], own, meshed ? mesh : nullptr,
                                     unit.graph == GraphKind::MeshCorners ? 1 : 2};
        if (state.edited && !state.editTouches(agent)) {
            agent.navigation.mobility.light = expectedLight;
        } else {
            agent.body.light = state.visibility.light;
            agent.expectLight(scenario, state.seconds);
        }
        agent.closeLiveAreas(scenario);
    }
}

} // namespace defilade
