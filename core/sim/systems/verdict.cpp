// When a run is over, and who has won it.
#include "core/sim/systems.h"

namespace defilade {
namespace {

double quietSeconds(const SimState& state, Side side) {
    return state.seconds - state.battle.progressAt.at(static_cast<std::size_t>(side));
}

/// True if its opponents have come to their goal, and have waited there while it went round its patrol.
bool hasBeenRoundThem(const SimState& state, const Agent& agent) {
    const auto hasCome = [&](const Agent& other) {
        return opposed(agent.unit.side, other.unit.side) && other.fights() && other.atGoal() &&
               distance(other.unit.position, other.body.position) >= state.scenario->combat.range;
    };
    // It may have to come back, at a third of its speed on a road.
    const double round = 2 * length(agent.unit.patrol) / (state.scenario->speedOf(agent.unit) / 3);
    return quietSeconds(state, agent.unit.side == Side::Blue ? Side::Red : Side::Blue) > round &&
           std::ranges::any_of(state.agents, hasCome);
}

/// True if it is on its way, or has good reason to pause.
bool getsOn(const SimState& state, const Agent& agent) {
    if (!agent.inPlay()) {
        return false;
    }
    if (agent.exposure.drill) {
        return true;
    }
    if (agent.inFormation()) {
        return false;
    }
    const auto outOfRange = [&](const Contact& contact) {
        return distance(contact.place(), agent.body.position) > state.scenario->combat.range;
    };
    const std::vector<Contact>& contacts = agent.beliefs.contacts();
    const bool closing = agent.decision.action == Decision::Action::Bound && agent.moving(state.now) &&
                         !contacts.empty() && std::ranges::all_of(contacts, outOfRange);
    const bool marching = closing || agent.decision.action == Decision::Action::Rest ||
                          (agent.decision.action == Decision::Action::FollowRoute && agent.moving(state.now));
    if (agent.commanded()) {
        return agent.fights() && marching;
    }
    if (!agent.unit.goal) {
        return agent.fights() && !agent.unit.patrol.empty() && marching && !hasBeenRoundThem(state, agent);
    }
    // Only a tactical mind can be held in a stand-off. Any other is hiding, or will give up.
    return !agent.schedule.arrived() && (marching || !agent.free(state.now) || agent.waiting(state.now) ||
                                         (!agent.kind->tactical && agent.outcome() == Outcome::Active));
}

/// True if a bound has brought it well nearer to its target than it has been, which to and fro never does.
bool gainsGround(Battle& battle, const Agent& agent) {
    constexpr double gain = 5; // Metres.
    if (agent.decision.action != Decision::Action::Bound || !agent.inPlay()) {
        return false;
    }
    const double left = distance(agent.body.position, agent.decision.place);
    double& nearest = battle.closedTo.try_emplace(agent.unit.id, left).first->second;
    if (left > nearest - gain) {
        return false;
    }
    nearest = left;
    return true;
}

/// True if the run should wait for it.
bool keepsItGoing(const SimState& state, const Agent& agent) {
    const Battle& battle = state.battle;
    if (!agent.inPlay()) {
        return false;
    }
    if (battle.opposed && !battle.verdict && agent.fights() && !state.plans.battleActivity().anyOver &&
        (state.groups[agent.group].contact || getsOn(state, agent))) {
        return true;
    }
    if (agent.exposure.drill) {
        return true;
    }
    if (agent.commanded()) {
        return false;
    }
    if (const std::optional<std::size_t>& leader = agent.following.leader) {
        return state.agents[*leader].arrived() || state.agents[*leader].ending;
    }
    if (agent.holdsGoal) {
        return !agent.schedule.arrived();
    }
    const bool battleOver =
        battle.verdict && agent.fights() && (battle.verdict == EventKind::Drawn || agent.kind->holdsGround);
    const bool stalled =
        agent.kind->tactical && quietSeconds(state, agent.unit.side) >= state.scenario->combat.stalemate;
    return agent.unit.goal && agent.outcome() == Outcome::Active && !battleOver && !stalled;
}

bool isWipedOut(const SimState& state, Side side) {
    bool anyKilled = false;
    for (const Agent& agent : state.agents) {
        if (agent.unit.side == side && !agent.ending) {
            return false;
        }
        anyKilled = anyKilled || (agent.unit.side == side && agent.ending == Outcome::Killed);
    }
    return anyKilled;
}

enum class Counting : std::uint8_t { Everyone, Battle };

bool nothingLeftToDo(const SimState& state, Counting counting) {
    const PlanActivity& plans =
        counting == Counting::Battle ? state.plans.battleActivity() : state.plans.activity();
    // A draw leaves those who fought with nothing more to do.
    const bool stoodDown = state.battle.verdict == EventKind::Drawn && state.plans.battleActivity().busy;
    if (plans.busy && !stoodDown) {
        return false;
    }
    if (state.plans.halted() && !state.plans.activity().busy) {
        return true;
    }
    bool hasEnd = plans.anyOver || state.battle.verdict;
    for (const Agent& agent : state.agents) {
        if (counting == Counting::Battle && agent.unit.side == Side::Neutral) {
            continue;
        }
        if (keepsItGoing(state, agent)) {
            return false;
        }
        hasEnd = hasEnd || agent.unit.goal;
    }
    return hasEnd || isWipedOut(state, Side::Blue) || isWipedOut(state, Side::Red);
}

/// A search lasts until nobody is missing. A bystander's errand does not end a run whose battle is still
/// open.
bool isOver(const SimState& state) {
    if (state.extremes.anyMissing) {
        const auto sought = [](const Agent& agent) { return agent.unit.isMissing() && agent.inPlay(); };
        return std::ranges::none_of(state.agents, sought) &&
               (!state.battle.opposed || nothingLeftToDo(state, Counting::Battle));
    }
    const bool undecided = state.battle.opposed && !state.battle.verdict;
    return nothingLeftToDo(state, Counting::Everyone) &&
           (!undecided || nothingLeftToDo(state, Counting::Battle));
}

bool atTimeLimit(const SimState& state) {
    return state.now >= state.tickLength.ticksIn(state.scenario->timeLimit);
}

std::optional<Event> findVerdict(const SimState& state) {
    const Strength blue = strengthOf(state, Side::Blue);
    const Strength red = strengthOf(state, Side::Red);
    Event verdict{.tick = state.now, .kind = EventKind::Drawn, .left = {blue.left, red.left}};
    const auto draw = [&](Cause::Kind cause) {
        verdict.cause = cause;
        return verdict;
    };
    const auto win = [&](bool blueWins, Cause::Kind cause) {
        verdict.kind = blueWins ? EventKind::BlueWon : EventKind::RedWon;
        verdict.number = blueWins ? blue.all : red.all;
        verdict.cause = cause;
        return verdict;
    };
    if (blue.left == 0 || red.left == 0) {
        return blue.left == red.left ? draw(Cause::NobodyLeft) : win(red.left == 0, Cause::None);
    }
    const bool blueThrough = blue.arrived == blue.left;
    const bool redThrough = red.arrived == red.left;
    if (blueThrough || redThrough) {
        return blueThrough == redThrough ? draw(Cause::GotThrough) : win(blueThrough, Cause::GotThrough);
    }
    const bool lost = std::ranges::any_of(state.agents, [](const Agent& agent) {
        return agent.unit.side != Side::Neutral && agent.outcome() == Outcome::NoRoute;
    });
    if (const double stalemate = state.scenario->combat.stalemate;
        std::min(quietSeconds(state, Side::Blue), quietSeconds(state, Side::Red)) >= stalemate) {
        verdict.duration = stalemate;
        return draw(lost ? Cause::BlockedStalemate : Cause::Stalemate);
    }
    if (!nothingLeftToDo(state, Counting::Battle)) {
        return atTimeLimit(state) ? std::optional(draw(Cause::TimeUp)) : std::nullopt;
    }
    // Where a plan ends the run, it says how things went.
    if (state.plans.battleActivity().anyOver || state.plans.halted()) {
        return std::nullopt;
    }
    return draw(lost ? Cause::NoWayThrough : Cause::NowhereToGo);
}

void judgeBattle(SimState& state) {
    Battle& battle = state.battle;
    if (battle.verdict && !state.edited) {
        return;
    }
    // An edit may open a battle that was over.
    const std::optional<EventKind> before = std::exchange(battle.verdict, std::nullopt);
    const std::optional<Event> verdict = battle.opposed ? findVerdict(state) : std::nullopt;
    if (!verdict) {
        if (before) {
            state.events.push_back({.tick = state.now, .kind = EventKind::Reopened});
        }
        return;
    }
    battle.verdict = verdict->kind;
    for (Agent& agent : state.agents) {
        agent.holdsGoal = false;
    }
    if (battle.verdict != before) {
        state.events.push_back(*verdict);
    }
}

/// True if its goal is ground to hold, and not a place to get through to: it starts within range of it, or an
/// armed opponent is making for the same ground.
bool defendsGoal(const SimState& state, const Agent& agent) {
    if (!agent.unit.goal || !agent.fights()) {
        return false;
    }
    const auto inRange = [&](Point place) {
        return distance(place, *agent.unit.goal) < state.scenario->combat.range;
    };
    return agent.kind->holdsGround || inRange(agent.unit.position) ||
           std::ranges::any_of(state.agents, [&](const Agent& other) {
               return other.fights() && other.unit.side != agent.unit.side && other.unit.goal &&
                      inRange(*other.unit.goal);
           });
}

} // namespace

Strength strengthOf(const SimState& state, Side side) {
    const bool armed = std::ranges::any_of(
        state.agents, [&](const Agent& agent) { return agent.unit.side == side && agent.weapon.carried; });
    Strength strength;
    for (const Agent& agent : state.agents) {
        if (agent.unit.side != side || (armed && !agent.weapon.carried)) {
            continue;
        }
        ++strength.all;
        if (!agent.ending) {
            ++strength.left;
        }
        if (!agent.ending && agent.arrived()) {
            ++strength.arrived;
        }
    }
    return strength;
}

void openBattle(SimState& state) {
    const auto armed = [&](Side side) {
        return std::ranges::any_of(
            state.agents, [&](const Agent& agent) { return agent.fights() && agent.unit.side == side; });
    };
    state.battle.opposed = armed(Side::Blue) && armed(Side::Red);
    state.battle.progressAt.fill(state.seconds);
    const bool searching = std::ranges::any_of(state.scenario->units, &Unit::isMissing);
    for (Agent& agent : state.agents) {
        const bool onCall = searching && agent.unit.reaction == Reaction::Respond;
        agent.holdsGoal = onCall || (state.battle.opposed && defendsGoal(state, agent));
    }
}

bool isFinished(const SimState& state) {
    return state.timeUp || isOver(state);
}

void judgeRun(SimState& state) {
    for (const Agent& agent : state.agents) {
        if (gainsGround(state.battle, agent) ||
            (quietSeconds(state, agent.unit.side) != 0 && getsOn(state, agent))) {
            state.battle.noteProgress(agent.unit.side, state.seconds);
        }
    }
    if ((state.battle.opposed ? state.plans.battleActivity() : state.plans.activity()).gettingOn) {
        state.battle.progressAt.fill(state.seconds);
    }
    const bool timeUp = atTimeLimit(state);
    const bool cutShort = timeUp && !state.timeUp && !isOver(state);
    state.timeUp = timeUp;
    judgeBattle(state);
    if (cutShort) {
        state.events.push_back(
            {.tick = state.now, .kind = EventKind::TimeUp, .duration = state.scenario->timeLimit});
    }
}

} // namespace defilade
