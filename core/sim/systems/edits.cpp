#include "core/events/wording.h"
#include "core/sim/setup.h"
#include "core/sim/systems.h"

namespace defilade {
namespace {

/// Without what only the editor and the reader see.
Unit withoutLooks(Unit unit) {
    unit.symbol = {};
    unit.echelon = {};
    unit.inquiry = {};
    unit.handling = {};
    return unit;
}

/// Also without what is read only when it comes to matter. To have a unit think again at once about a change
/// to those would itself change the run.
Unit whatItActsOnNow(Unit unit) {
    unit.sensor = {};
    unit.informing = {};
    unit.comms = {};
    unit.memory = unit.catchRange = unit.chaseTime = unit.searchTime = unit.arrestTime = 0;
    unit.reactionTime = unit.haltTime = unit.aidTime = 0;
    return withoutLooks(std::move(unit));
}

Scenario withoutLooks(Scenario scenario) {
    scenario.name = scenario.description = {};
    scenario.briefing = {};
    scenario.backdrop = {};
    scenario.forces = {};
    scenario.alternatives = {};
    for (Command& command : scenario.commands) {
        command.node = {};
        command.handling = {};
    }
    for (Unit& unit : scenario.units) {
        unit = withoutLooks(std::move(unit));
    }
    for (Hazard& hazard : scenario.hazards) {
        hazard.handling = {};
    }
    // What matters of them is in the terrain.
    scenario.ways.clear();
    std::erase_if(scenario.graphics, [&](const Graphic& graphic) {
        return !graphic.isZone() && !isBarrier(graphic.kind) &&
               std::ranges::count(scenario.units, graphic.id.text, &Unit::goalArea) == 0;
    });
    for (Graphic& graphic : scenario.graphics) {
        graphic.text = {};
        graphic.handling = {};
    }
    return scenario;
}

/// True if the edit may have changed the best way for anyone.
bool changesTheLand(const Scenario& before, const Scenario& after) {
    const auto land = [](const Scenario& one) {
        return std::tie(one.terrain, one.grounds, one.platforms, one.hazards, one.graphics, one.combat);
    };
    return land(before) != land(after);
}

/// False if it changes only commands, and what some units mean to do, which nobody else could tell.
bool bearsOnEverybody(const Scenario& before, Scenario after) {
    const auto shown = [](const Unit& one) {
        return std::tie(one.id, one.side, one.platform, one.position, one.facing, one.height, one.known,
                        one.knownAt, one.mind, one.follows, one.soldiering.team, one.soldiering.weapon);
    };
    // Others learn of a new sensor when they next sense its owner, unless they are briefed of it.
    const auto lookAlike = [&](const Unit& one, const Unit& other) {
        return shown(one) == shown(other) && (!one.known || one.sensor == other.sensor);
    };
    if (!std::ranges::equal(before.units, after.units, lookAlike)) {
        return true;
    }
    after.timeLimit = before.timeLimit;
    after.units = before.units;
    after.commands = before.commands;
    return withoutLooks(after) != withoutLooks(before);
}

/// What a unit knows of something holds under its new name.
void followRenamings(const Scenario& before, const Scenario& after, std::vector<Agent>& agents,
                     std::vector<Group>& groups) {
    for (const Unit& unit : after.units) {
        const Unit* former = formerly(unit, before, after);
        if (former == nullptr || former->id == unit.id) {
            continue;
        }
        for (Group& group : groups) {
            group.rename(former->id, unit.id);
        }
        for (Agent& agent : agents) {
            agent.beliefs.rename(former->id, unit.id);
            if (agent.guard == former->id) {
                agent.guard = unit.id;
            }
            if (agent.body.aboard == former->id) {
                agent.body.aboard = unit.id;
            }
            if (agent.custody && agent.custody->other == former->id.text) {
                agent.custody->other = unit.id.text;
            }
        }
    }
    for (const Hazard& hazard : after.hazards) {
        if (const Hazard* former = formerly(hazard, before, after);
            former != nullptr && former->id != hazard.id) {
            std::ranges::for_each(agents, [&](Agent& agent) { agent.rename(former->id, hazard.id); });
        }
    }
}

/// Those whose leader is taken away carry on from where it had got to among its waypoints.
void keepLostLeadersPlaces(const Scenario& before, const Scenario& after, std::vector<Agent>& agents) {
    std::vector<bool> kept(agents.size());
    for (const Unit& unit : after.units) {
        if (const Unit* former = formerly(unit, before, after)) {
            kept[static_cast<std::size_t>(former - before.units.data())] = true;
        }
    }
    for (Agent& agent : agents) {
        if (const std::optional<std::size_t> leader = agent.following.leader; leader && !kept[*leader]) {
            agent.schedule = agents[*leader].schedule;
        }
    }
}

/// The list only grows, as a recording's must: a gap is entered again under its barrier's new name.
void renameOpenings(SimState& state, const Scenario& before, const Scenario& after) {
    for (const Graphic& graphic : after.graphics) {
        const Graphic* former = formerly(graphic, before, after);
        if (former == nullptr || former->id == graphic.id) {
            continue;
        }
        for (const Opening& gap : std::vector(state.openings)) {
            if (gap.barrier == former->id) {
                state.openings.push_back({state.now, graphic.id, gap.place, gap.radius});
            }
        }
    }
}

/// The most telling reason that an edit gives a unit to look at its route again.
Cause::Kind causeOfEdit(const Unit& old, const Unit& unit, const Scenario& before, const Scenario& after) {
    if (unit.position != old.position) {
        return Cause::Moved;
    }
    if (unit.itinerary() != old.itinerary() || unit.patrol != old.patrol ||
        unit.patrolLegs != old.patrolLegs) {
        return Cause::NewDestination;
    }
    if (unit.weights != old.weights || unit.wariness != old.wariness) {
        return Cause::NewWeights;
    }
    const auto planning = [](const Unit& one) {
        return std::tie(one.planner, one.smooth, one.heat, one.graph, one.standOff, one.height, one.side,
                        one.soldiering, one.acceptsRisk);
    };
    if (planning(unit) != planning(old) || unit.tactical() != old.tactical() ||
        after.platforms[unit.platform] != before.platforms[old.platform]) {
        return Cause::NewSettings;
    }
    if (after.terrain != before.terrain || after.grounds != before.grounds) {
        return Cause::NewTerrain;
    }
    if (after.heat != before.heat) {
        return Cause::NewHeat;
    }
    const auto sameButForName = [](Hazard one, const Hazard& other) {
        one.id = other.id;
        return one == other;
    };
    if (!std::ranges::equal(after.hazards, before.hazards, sameButForName)) {
        return Cause::NewHazards;
    }
    return after.graphics != before.graphics ? Cause::NewZones : Cause::None;
}

/// It keeps the point of its goal area that it has chosen, while that area stays as it is; and
/// likewise the place where it has parked behind its leader.
Unit asRevised(const Agent& agent, const Unit& authored, const Scenario& before, const Scenario& after) {
    Unit unit = after.asRun(authored);
    const Graphic* area = after.goalAreaOf(unit);
    const Graphic* former = before.goalAreaOf(agent.unit);
    if (area != nullptr && former != nullptr && area->edge() == former->edge() &&
        unit.position == agent.unit.position && unit.waypoints == agent.unit.waypoints) {
        unit.goal = agent.unit.goal;
    }
    if (area == nullptr && agent.arrived() &&
        unit.goal == before.leaderOf(*before.find(agent.unit.id)).goal) {
        unit.goal = agent.unit.goal;
    }
    return unit;
}

void revise(Agent& agent, const Unit& unit, const Scenario& before, const Surroundings& world,
            bool landChanged) {
    const Scenario& after = *world.scenario;
    const Unit old = std::exchange(agent.unit, unit);
    Navigation& navigation = agent.navigation;
    if (landChanged || whatItActsOnNow(unit) != whatItActsOnNow(old)) {
        navigation.revisedAt = world.now;
    }
    agent.schedule.reviseWait(old, unit, world.now, world.tickLength);
    if (unit.stamina.start != old.stamina.start || unit.tires() != old.tires()) {
        agent.body.tiredness = {unit.tires() ? unit.stamina.start : 0};
    }
    if (unit.soldiering.engagement != old.soldiering.engagement) {
        agent.orders.engagement.reset();
    }
    if (unit.patrolLegs != old.patrolLegs) {
        navigation.main.leaveRoute();
    }
    if (unit.facing != old.facing) {
        agent.body.facing = directionOf(unit.facing);
    }
    if (unit.position != old.position) {
        agent.body.putAt(after.terrain, unit.position);
        agent.positions.post = unit.position;
        agent.body.aboard = {};
        agent.body.aside = {};
        agent.custody.reset();
        agent.exposure.drill.reset();
        agent.following.trail.clear();
        agent.following.waysBack.clear();
        agent.following.partedAt.reset();
        agent.body.speed = 0;
        agent.schedule.waitUntil({});
        navigation.main.leaveRoute();
        navigation.side.leaveRoute();
    }
    agent.body.findLevel(after.terrain);
    if (const Cause::Kind cause = causeOfEdit(old, unit, before, after); cause != Cause::None) {
        navigation.cause = cause;
    }
    // An edit is not dithering, and must show its full effect.
    if (navigation.cause) {
        navigation.reversals = 0;
    }
    if (unit.mind != old.mind || !agent.mind->suits(after, unit)) {
        agent.kind = &unit.mindKind();
        agent.mind = OwnedMind(agent.kind->make(after, unit, world.seed));
        // A new mind is a new start for a unit that the old one failed.
        if (agent.ending == Outcome::RuleError || agent.ending == Outcome::GaveUp) {
            agent.ending.reset();
        }
    }
    agent.weapon.carried = unit.armed();
    agent.schedule.brief(unit, agent.body.position);
}

/// One who is added to a group that has set out appears with its leader, unless it was put somewhere else.
void bringNewcomers(SimState& state, const Scenario& before) {
    constexpr double withTheGroup = 100;
    const Scenario& after = *state.authored;
    for (std::size_t i = 0; i < after.units.size(); ++i) {
        const Unit& unit = after.units[i];
        if (unit.follows.empty() || formerly(unit, before, after) != nullptr) {
            continue;
        }
        const Unit& head = after.leaderOf(unit);
        const Agent& leader = state.agents[static_cast<std::size_t>(&head - after.units.data())];
        if (!leader.ending && distance(unit.position, head.position) < withTheGroup &&
            distance(leader.body.position, head.position) > withTheGroup) {
            state.agents[i].body.putAt(state.scenario->terrain, leader.body.position);
            state.agents[i].following.partedAt = leader.following.partedAt;
        }
    }
}

} // namespace

void applyEdit(SimState& state, const ScenarioPtr& revised, const std::stop_token& stop) {
    state.edited = state.shaken = false;
    if (!revised) {
        return;
    }
    state.edited = withoutLooks(*state.authored) != withoutLooks(*revised);
    state.shaken = state.edited && bearsOnEverybody(*state.authored, *revised);
    const bool landChanged = changesTheLand(*state.authored, *revised);
    const ScenarioPtr before = state.scenario;
    renameOpenings(state, *before, *revised);
    state.authored = revised;
    state.scenario = breached(revised, state.openings);
    state.events.emplace_back(editEvent(*before, *revised)).tick = state.now;
    if (!state.edited) {
        for (Agent& agent : state.agents) {
            agent.unit = asRevised(agent, revised->units[agent.index], *before, *revised);
        }
        return;
    }

    std::set<HazardId> safe;
    for (const Hazard& hazard : revised->hazards) {
        if (const Hazard* former = formerly(hazard, *before, *revised);
            former != nullptr && state.safeHazards.contains(former->id)) {
            safe.insert(hazard.id);
        }
    }
    state.safeHazards = std::move(safe);
    std::vector<Agent> earlier = std::exchange(state.agents, {});
    followRenamings(*before, *revised, earlier, state.groups);
    keepLostLeadersPlaces(*before, *revised, earlier);
    state.agents.reserve(revised->units.size());
    for (const Unit& unit : revised->units) {
        if (const Unit* former = formerly(unit, *before, *revised)) {
            Agent& agent = state.agents.emplace_back(std::move(earlier[former - before->units.data()]));
            revise(agent, asRevised(agent, unit, *before, *revised), *before, state, landChanged);
        } else {
            state.agents.emplace_back(*state.scenario, unit, state.seed);
        }
    }
    bringNewcomers(state, *before);
    prepare(state, before.get(), stop);
    // Places among the units have changed.
    for (Agent& agent : state.agents) {
        if (std::optional<std::size_t>& leader = agent.following.leader) {
            const Agent* same = state.find(before->units[*leader].id);
            leader = same != nullptr && same->group == agent.group ? same->index : agent.index;
        }
    }
}

} // namespace defilade
