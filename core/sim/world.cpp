#include "core/sim/world.h"

#include "core/events/wording.h"
#include "core/sim/quiet.h"
#include "core/sim/setup.h"
#include "core/sim/systems.h"
#include "core/sim/systems/danger.h"

namespace defilade {
namespace {

const Poses nobody;

/// Returns how much there will be to think about.
Effort senseAll(SimState& state, bool anyLooks, const std::stop_token& stop) {
    const Effort effort = anyLooks ? Effort::Heavy : Effort::Light;
    if (effort == Effort::Heavy) {
        const Poses poses(state);
        for (const GroupSystem system : {perceive, communicate, organiseParties, believe, lead}) {
            runByGroup(state, poses, system, effort, stop);
        }
    } else {
        runByGroup(state, nobody, believe, effort, stop);
    }
    state.noises.clear();
    return effort;
}

void senseAndDecide(SimState& state, bool anyLooks, const std::stop_token& stop) {
    const Effort effort = senseAll(state, anyLooks, stop);
    runPlans(state, stop);
    runByGroup(state, nobody, decide, effort, stop);
    keepStations(state, stop);
    if (state.shaken || state.now.count <= 1 || state.tickLength.due(state.now, 1)) {
        runByGroup(state, nobody, keepPartiesTogether, Effort::Light, stop);
    }
}

/// No move takes over a second, so that it is near enough straight for a catch to be found along it.
void moveAll(SimState& state, bool onTheSecond, bool quiet, const std::stop_token& stop) {
    const int moves =
        state.tickLength.seconds <= 1 ? 1 : static_cast<int>(std::ceil(state.tickLength.seconds));
    state.moveSeconds = state.tickLength.seconds / moves;
    for (int i = 0; i < moves; ++i) {
        makeRoom(state, state.shaken || state.now.count == 1 || onTheSecond);
        runByGroup(state, nobody, moveUnits, Effort::Light, stop);
        if (!state.blasts.empty()) {
            resolveBlasts(state);
        }
        if (!quiet) {
            capture(state);
        }
    }
}

void act(SimState& state, bool onTheSecond, const std::stop_token& stop) {
    keepPace(state);
    moveAll(state, onTheSecond, false, stop);
    const bool firing = std::ranges::any_of(
        state.agents, [](const Agent& agent) { return !agent.decision.fireAt.text.empty(); });
    applyHits(state, runByGroup(state, firing ? Poses(state) : Poses(), shoot, Effort::Light, stop));
    applyInteractions(state, stop);
    checkSchedules(state);
}

/// Of the state as it is, and as it was at each event before.
Hash hashOf(const SimState& state) {
    Hash hash = state.history;
    for (const Agent& agent : state.agents) {
        hash.add(agent.body.position)
            .addBits(agent.senses.random.state() ^ agent.exposure.triggerRandom.state())
            .addBits(static_cast<std::uint64_t>(agent.outcome()) + (agent.beliefs.contacts().size() << 8U));

        hash.addBits(agent.weapon.random.state() ^ agent.exposure.suppressionRandom.state())
            .addBits(static_cast<std::uint64_t>(agent.decision.stance));
    }
    for (const Outsider& outsider : state.outsiders) {
        hash.add(outsider.position);
    }
    // Not their text, so that rewording a message does not fail old replays.
    for (const Event& event : state.events) {
        hash.addBits(static_cast<std::uint64_t>(event.kind)).add(event.unit.text);
    }
    hash.addBits(static_cast<std::uint64_t>(state.now.count));
    return hash;
}

void closeTick(SimState& state) {
    judgeRun(state);
    for (Event& event : state.events) {
        event.text = sentenceFor(event, *state.scenario, state.seconds);
    }
    if (!state.events.empty()) {
        state.history = hashOf(state);
        state.quiet.lastEvent = state.now;
    }
}

void passQuietTick(SimState& state, bool onTheSecond, const std::stop_token& stop) {
    moveAll(state, onTheSecond, true, stop);
    if (state.quiet.carrying) {
        applyInteractions(state, stop);
    }
    if (!state.events.empty()) {
        checkSchedules(state);
        closeTick(state);
        state.quiet.until = {};
    }
}

} // namespace

World::World(ScenarioPtr scenario, const std::stop_token& stop, std::shared_ptr<Commons> commons)
    : state_(initialState(std::move(scenario), stop, std::move(commons))) {
    senseAndDecide(state_, updateEnvironment(state_), stop);
    closeTick(state_);
}

Agent World::agentAtStart(ScenarioPtr scenario, const UnitId& unit) {
    const UnitId leader = scenario->leaderOf(*scenario->find(unit)).id;
    SimState state = initialState(std::move(scenario), {});
    senseAll(state, updateEnvironment(state), {});
    Agent& agent = state.agents[state.find(leader)->index];
    if (agent.kind->tactical) {
        updateCombatDanger(state, state.groups[agent.group], agent);
    }
    agent.chooseGoal(*state.scenario, *state.commons, {});
    return agent;
}

void World::step(const ScenarioPtr& revised, const std::stop_token& stop) {
    ++state_.now.count;
    state_.seconds = state_.tickLength.secondsAt(state_.now);
    state_.events.clear();
    state_.lively = false;
    const bool onTheSecond = state_.tickLength.due(state_.now, 1);
    const bool quiet = !revised && state_.reports.empty() && state_.now < state_.quiet.until;
    if (quiet && !onTheSecond) {
        passQuietTick(state_, false, stop);
        return;
    }
    applyEdit(state_, revised, stop);
    updateOutsiders(state_);
    const bool anyLooks = updateEnvironment(state_);
    if (quiet && allAsleep(state_)) {
        passQuietTick(state_, true, stop);
        return;
    }
    senseAndDecide(state_, anyLooks, stop);
    act(state_, onTheSecond, stop);
    closeTick(state_);
    findQuiet(state_);
}

void World::skipNothing() {
    state_.skips = false;
    state_.quiet.until = {};
    state_.quiet.lastEvent = state_.now;
}

std::uint64_t World::hash() const {
    return hashOf(state_).value();
}

bool World::finished() const {
    return state_.now < state_.quiet.until ? state_.quiet.finished : isFinished(state_);
}

} // namespace defilade
