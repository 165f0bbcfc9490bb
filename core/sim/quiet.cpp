#include "core/sim/quiet.h"

#include "core/sim/poses.h"
#include "core/sim/systems.h"
#include "core/sim/systems/navigation.h"

namespace defilade {
namespace {

/// Seconds that a group sleeps for at a time, and waits for if it cannot.
constexpr double longestSleep = 60;
constexpr double shortestSleep = 10;
/// Metres that are added to every bound on how near two units could come.
constexpr double safetyMargin = 10;

/// True while a surprise puts off its plans, and its danger map is up to date.
bool isGrasping(const SimState& state, const Agent& agent) {
    return !agent.ending && state.seconds < agent.senses.reactsAt &&
           std::ranges::count(state.events, agent.unit.id, &Event::unit) == 0;
}

/// The first tick that is not before that time.
Tick tickFrom(const SimState& state, double seconds) {
    const Tick nearest = state.tickLength.ticksIn(seconds);
    return state.tickLength.secondsAt(nearest) < seconds ? nearest + Tick{1} : nearest;
}

/// True if no system between looks has anything to do for it, but to move it.
bool isSettled(const SimState& state, const Agent& agent) {
    const Weapon& weapon = agent.weapon;
    const bool couldLeaveGoal =
        agent.schedule.arrived() && (agent.navigation.sideTrip != SideTrip::None || agent.riding());
    return (agent.ending || !agent.looksEveryTick()) && !agent.custody && weapon.shots.empty() &&
           !weapon.firesAt && !weapon.provoked && !agent.body.suppression.pinned && !couldLeaveGoal &&
           (!needsReview(agent) || isGrasping(state, agent));
}

/// True if a look that found nothing would change nothing in it.
bool isIdle(const SimState& state, const Agent& agent) {
    const Beliefs& beliefs = agent.beliefs;
    return agent.senses.looked && agent.mind->idle() && beliefs.contacts().empty() &&
           beliefs.impacts().empty() && agent.navigation.sideTrip == SideTrip::None &&
           agent.decision.action == Decision::Action::FollowRoute && agent.senses.approached.empty() &&
           agent.senses.reactsAt <= state.seconds && isSettled(state, agent);
}

/// An order may come at any tick.
bool couldBeCommanded(const SimState& state, const Agent& agent) {
    return std::ranges::any_of(state.scenario->commands, [&](const Command& command) {
        return state.scenario->obeys(agent.unit, command.team) || command.subject == agent.unit.id.text ||
               agent.unit.answersTo(command.watchers);
    });
}

bool couldFindDangerArea(const SimState& state, const Agent& agent, double seconds) {
    for (std::size_t i = 0; i < state.hazardShapes.size(); ++i) {
        const Hazard& hazard = state.scenario->hazards[i];
        const bool news = state.safeHazards.contains(hazard.id)
                              ? agent.beliefs.fears(hazard, agent.unit.side)
                              : !agent.beliefs.knows(hazard, agent.unit.side);
        // A cordon calls out to those who come.
        const double reach = std::max(2.5 * hazard.detectionRange, state.scenario->links.voice);
        if (news && state.hazardShapes[i].signedDistance(agent.body.position) <
                        reach + state.extremes.speed * seconds + safetyMargin) {
            return true;
        }
    }
    return false;
}

bool couldSenseAnything(const SimState& state, const Poses& poses, const Agent& agent, double seconds) {
    const Extremes& most = state.extremes;
    const Sensor& sensor = agent.unit.sensor;
    const double reach = std::max({state.visibility.reach(sensor, most.signature),
                                   state.visibility.earshot(sensor, most.noise), most.shotReach});
    const double closing = 2 * most.speed * (seconds + agent.unit.lookInterval + state.tickLength.seconds);
    return !poses.othersNear(agent.unit.side, agent.body.position, reach + closing + safetyMargin).empty() ||
           couldFindDangerArea(state, agent, seconds);
}

void putToSleep(SimState& state) {
    std::optional<Poses> poses;
    const std::int64_t pause = std::max<std::int64_t>(1, state.tickLength.ticksIn(shortestSleep).count);
    for (Group& group : state.groups) {
        const auto all = [&](const auto& test) {
            return std::ranges::all_of(group.agents, [&](std::size_t i) {
                return state.agents[i].ending ? isSettled(state, state.agents[i]) : test(state.agents[i]);
            });
        };
        if (isAsleep(state, group) || state.now.count / pause == group.sleptAt.count / pause ||
            !group.parties.empty() || !group.inTransit.empty() || !all([&](const Agent& agent) {
                return isIdle(state, agent) && !couldBeCommanded(state, agent);
            })) {
            continue;
        }
        if (!poses) {
            poses.emplace(state);
        }
        group.sleptAt = state.now;
        for (const double seconds : {longestSleep, shortestSleep}) {
            if (all([&](const Agent& agent) { return !couldSenseAnything(state, *poses, agent, seconds); })) {
                group.sleepsUntil = state.now + state.tickLength.ticksIn(seconds);
                break;
            }
        }
    }
}

/// Before the next whole second. One who is asleep is farther from everyone than it can see.
bool couldAnyoneBeCaught(const SimState& state) {
    const double closing = 2 * state.extremes.speed * (1 + 2 * state.tickLength.seconds) + safetyMargin;
    std::optional<NeighbourIndex> index;
    for (const Agent& agent : state.agents) {
        if ((agent.unit.reaction == Reaction::Ignore && !state.extremes.anyMissing) || !agent.inPlay() ||
            isAsleep(state, state.groups[agent.group])) {
            continue;
        }
        if (!index) {
            index.emplace(state.places(), state.agents.size());
        }
        for (const std::size_t i :
             index->within(agent.body.position, agent.reach(state.extremes.anyMissing) + closing)) {
            const Agent& other = state.agents[i];
            if ((opposed(agent.unit.side, other.unit.side) ||
                 (other.unit.isMissing() && agent.seeks(other))) &&
                other.inPlay()) {
                return true;
            }
        }
    }
    return false;
}

/// The first tick at which something may be due for it, apart from on the second.
Tick nextDue(const SimState& state, const Agent& agent, Tick due) {
    const auto dueAt = [&](double seconds) { due = std::min(due, tickFrom(state, seconds)); };
    if (!agent.guard.text.empty()) {
        const Agent* guard = state.find(agent.guard);
        dueAt(guard != nullptr && !guard->ending ? guard->guardsUntil : state.seconds);
    }
    if (agent.ending) {
        return due;
    }
    if (agent.unit.lookInterval != 1) {
        const std::int64_t every =
            std::max<std::int64_t>(1, state.tickLength.ticksIn(agent.unit.lookInterval).count);
        due = std::min(due, Tick{(state.now.count / every + 1) * every});
    }
    if (agent.senses.reactsAt > std::max(agent.senses.lookedAt, 0.0)) {
        dueAt(agent.senses.reactsAt);
    }
    if (const std::optional<double> deadline = agent.schedule.nextDeadline();
        deadline && agent.schedule.nextStop() != nullptr && !agent.inFormation()) {
        dueAt(*deadline);
    }
    return due;
}

} // namespace

Extremes extremesOf(const SimState& state) {
    constexpr double ofDescent = 1.25; // No slope is quicker than this many times the level.
    const Scenario& scenario = *state.scenario;
    Extremes most;
    for (const Agent& agent : state.agents) {
        const PlatformTraits& platform = scenario.platforms[agent.unit.platform];
        most.signature = std::max(most.signature, platform.signature);
        most.noise =
            std::max({most.noise, loudestGait * platform.noise, agent.weapon.carried ? gunfireNoise : 0,
                      agent.unit.isMissing() ? shoutNoise : 0});
        most.speed =
            std::max(most.speed, scenario.speedOf(agent.unit) * scenario.runningOf(agent.unit) * ofDescent);
        if (agent.weapon.carried) {
            most.shotReach = scenario.combat.range + scenario.combat.horizon() + scenario.combat.spread;
        }
        most.anyMissing = most.anyMissing || agent.unit.isMissing();
        most.instantTips = most.instantTips ||
                           (agent.unit.informing.side != Informs::Nobody && agent.unit.informing.delay == 0);
    }
    return most;
}

void findQuiet(SimState& state) {
    Quiet& quiet = state.quiet;
    quiet.until = {};
    if (!state.skips || state.edited || !state.noises.empty() || !state.outsiders.empty()) {
        return;
    }
    if (state.events.empty() && state.openings.empty() && !state.extremes.instantTips) {
        putToSleep(state);
    }
    if (state.battle.opposed || !state.scenario->commands.empty()) {
        return;
    }
    const Tick limit = state.tickLength.ticksIn(state.scenario->timeLimit);
    Tick due = state.now < limit ? limit : Tick{std::numeric_limits<std::int64_t>::max()};
    quiet.carrying = false;
    for (const Agent& agent : state.agents) {
        if (!isSettled(state, agent)) {
            return;
        }
        due = nextDue(state, agent, due);
        quiet.carrying =
            quiet.carrying || agent.riding() || agent.decision.interaction != Decision::Interaction::None;
    }
    for (const Group& group : state.groups) {
        for (const Message& message : group.inTransit) {
            due = std::min(due, tickFrom(state, message.dueAt));
        }
    }
    if (couldAnyoneBeCaught(state)) {
        return;
    }
    quiet.until = due;
    quiet.finished = isFinished(state);
}

void wakeIfDisturbed(const SimState& state, Group& group, bool lightChanged) {
    const auto stirs = [&](std::size_t i) {
        const Agent& agent = state.agents[i];
        return agent.navigation.cause || agent.body.tiredness.wantsRest();
    };
    if (isAsleep(state, group) &&
        (lightChanged || state.edited || !state.events.empty() || state.quiet.lastEvent >= group.sleptAt ||
         !state.noises.empty() || !group.inTransit.empty() || std::ranges::any_of(group.agents, stirs))) {
        group.sleepsUntil = {};
    }
}

} // namespace defilade
