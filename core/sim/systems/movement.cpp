#include "core/plans/command_kind.h"
#include "core/sim/systems.h"
#include "core/sim/systems/crowd.h"
#include "core/sim/systems/danger_areas.h"
#include "core/sim/systems/navigation.h"
#include "core/unit/pushing_on.h"

namespace defilade {
namespace {

/// It has come to the next place of its own schedule.
void reachStop(const Surroundings& world, GroupTurn& turn, Agent& agent) {
    Schedule& schedule = agent.schedule;
    const Waypoint* stop = schedule.nextStop();
    const double due = stop != nullptr ? stop->deadline.value_or(world.seconds) : world.seconds;
    const double wait = stop != nullptr ? stop->wait : 0;
    schedule.reachedTarget();
    if (schedule.arrived()) {
        agent.body.aside = {};
    }
    if (!agent.unit.goal) {
        return;
    }
    Event& event = turn.raise(agent.arrived() ? EventKind::Arrived : EventKind::Waypoint, agent);
    event.late = std::max(0.0, world.seconds - due);
    event.metres = agent.body.travelled;
    if (!schedule.arrived()) {
        event.number = static_cast<int>(agent.unit.waypoints.size() + 1 - schedule.stopsAhead().size());
        event.duration = wait;
        schedule.waitUntil(wait > 0 ? world.now + Tick{1} + world.tickLength.ticksIn(wait) : Tick());
        if (agent.kind->readsRoute) {
            profileRoute(world, agent);
        }
    }
}

void reachTarget(const Surroundings& world, GroupTurn& turn, Agent& agent) {
    Navigation& navigation = agent.navigation;
    const bool bolts =
        agent.decision.action == Decision::Action::Flee || agent.decision.action == Decision::Action::Hide;
    if (bolts && !agent.commanded() && !agent.inFormation() && agent.body.position == agent.unit.goal &&
        agent.schedule.stopsAhead().size() == 1) {
        navigation.sideTrip = SideTrip::None;
        navigation.main.halt();
        agent.following.rally.reset();
        reachStop(world, turn, agent);
    } else if (navigation.sideTrip != SideTrip::None) {
        // A follower's station moves on.
        if (agent.decision.action != Decision::Action::KeepStation) {
            navigation.sideTrip = SideTrip::There;
        }
    } else if (agent.following.rally) {
        agent.following.rally->reachedAt = world.seconds;
    } else if (agent.commanded()) {
        agent.decision.way = navigation.main.targets();
        ++agent.orders.reached;
    } else {
        reachStop(world, turn, agent);
    }
}

void walk(const Surroundings& world, GroupTurn& turn, Agent& agent) {
    Body& body = agent.body;
    const bool onSideTrip = agent.navigation.sideTrip != SideTrip::None;
    Navigator& guide = onSideTrip ? agent.navigation.side : agent.navigation.main;
    // A patrol knows its next leg only when it gets there, and does not stop for it.
    const bool marching = !onSideTrip && !agent.travels();
    // Nobody treads the way that a leader took to cover, in flight or in a drill, or that a commanded one
    // took aside.
    const bool followed = agent.following.followers > 0 || agent.commanded();
    const bool leadsAside = agent.commanded() ? agent.decision.reason.kind == Cause::GoesToStandOff
                                              : agent.decision.action == Decision::Action::GoTo &&
                                                    !isDrill(agent.decision.stance);
    const bool laysTrail = followed && (!onSideTrip || leadsAside);
    if (!laysTrail && (agent.riding() || guide.underWay())) {
        agent.following.trail.clear();
    }
    double left = world.moveSeconds;
    while (left > 0 && !agent.exposure.blasted && !agent.riding() && agent.guide() != nullptr &&
           guide.underWay() && agent.free(world.now) && !agent.waiting(world.now)) {
        const Point from = body.position;
        const Point next = guide.nextPoint();
        const std::optional<Point> beyond = guide.pointAfterNext();
        // Whatever way it was given, it takes no step onto what it knows to be live.
        if (!body.underground() && agent.navigation.mobility.liveAreas.entersStandOff(from, next) &&
            world.scenario->terrain.ways().levelAt(between(from, next, 0.5)) != WayLevel::Tunnel) {
            guide.leaveRoute();
            break;
        }
        if (laysTrail && next != from) {
            agent.following.layTrail(from, next);
        }
        left = body.walk(*world.scenario, agent.unit, next, left, marching ? beyond.value_or(next) : beyond);
        crossDangerAreas(world, turn, agent, from);
        if (body.position != next) {
            continue;
        }

        turn.outbox.lively = turn.outbox.lively || agent.decision.stance != Stance::None;
        if (!agent.exposure.blasted && guide.passPoint()) {
            turn.outbox.replans = turn.outbox.replans || !onSideTrip;
            reachTarget(world, turn, agent);
        }
    }
    if (left == world.moveSeconds) {
        body.speed = 0;
    }
}

void walkToCaptor(const Surroundings& world, GroupTurn& turn, Agent& agent, Point place) {
    Body& body = agent.body;
    body.speedLimit.reset();
    body.effort = 1;
    for (double left = world.moveSeconds; left > 0 && body.position != place && !agent.exposure.blasted;) {
        const Point from = body.position;
        left = body.walk(*world.scenario, agent.unit, place, left);
        crossDangerAreas(world, turn, agent, from);
    }
}

bool isNearlyThere(const Agent& agent) {
    const Navigator& route = agent.navigation.main;
    return agent.travels() && route.underWay() &&
           length(route.rest(agent.body.position)) < pushesOnWithin(agent.body, agent.unit);
}

/// True if it has been given an order by hand since it stopped.
bool isOrderedOn(const Surroundings& world, const Agent& agent) {
    const Command* order = orderByHandTo(*world.scenario, agent.unit, world.seconds);
    return order != nullptr && world.seconds - order->after < agent.body.tiredness.stood;
}

void tire(const Surroundings& world, GroupTurn& turn, Agent& agent, const Tiredness::Effort& effort) {
    Tiredness& tiredness = agent.body.tiredness;

    const bool wasSpent = tiredness.spent();
    const bool wasDue = tiredness.haltDue;
    const double temperature = tiredness.strain.rectal;
    tiredness.exert(*world.scenario, agent.unit, agent.body.position, world.seconds, effort);
    // One of a party halts when its leader does.
    if (tiredness.haltDue && !wasDue && (agent.followsAnother() || isNearlyThere(agent))) {
        tiredness.skipHalt();
    }
    if (tiredness.haltDue && isOrderedOn(world, agent)) {
        tiredness.skipHalt();
    }
    if (tiredness.sleepDue && !wasDue) {
        turn.raise(EventKind::Decided, agent).cause = Cause::Sleeps;
    }
    if (tiredness.spent() && !wasSpent) {
        Event& event = turn.raise(EventKind::Tired, agent);
        event.metres = agent.body.travelled - agent.body.ridden;
        event.cause = tiredness.tooHot ? Cause::Hot : Cause::None;
    }
    if (temperature < Tiredness::injuryAt && tiredness.strain.rectal >= Tiredness::injuryAt) {
        turn.raise(EventKind::Overheated, agent).metres = agent.body.travelled - agent.body.ridden;
    }
}

} // namespace

void moveUnits(const Snapshot& snapshot, GroupTurn& turn) {
    const Surroundings& world = snapshot.world;
    for (Agent& agent : turn.members()) {
        // An area can also come to a unit that stands still: at the start, or through an edit.
        if (!agent.ending && (world.edited || world.now.count == 1)) {
            crossDangerAreas(world, turn, agent, agent.body.position);
        }
        const double work = agent.body.work;
        const double travelled = agent.body.travelled;
        agent.body.movedFrom = agent.body.position;
        if (agent.custody && agent.custody->calledTo && agent.custody->calledTo != agent.body.position &&
            !agent.ending) {
            walkToCaptor(world, turn, agent, agent.custody->calledTo.value());
        } else {
            walk(world, turn, agent);
        }
        if (agent.body.aside != Point()) {
            keepOnOpenGround(*world.scenario, agent);
        }
        if (agent.unit.tires() && agent.inPlay()) {
            tire(world, turn, agent,
                 {world.moveSeconds, agent.body.work - work, agent.body.travelled - travelled});
        }
    }
}

void checkSchedules(SimState& state) {
    for (Agent& agent : state.agents) {
        // One that has left its goal, to fight or to obey, has to come back to it.
        if (agent.schedule.arrived() && agent.body.position != agent.unit.goal) {
            agent.schedule.brief(agent.unit, agent.body.position);
        }
        if (agent.schedule.nextStop() != nullptr && !agent.ending && !agent.inFormation()) {
            for (const std::size_t number : agent.schedule.newlyLate(state.seconds)) {
                // One who has been sent elsewhere is not late.
                if (orderByHandTo(*state.scenario, agent.unit, state.seconds) == nullptr) {
                    state.raise(EventKind::Late, agent).number = static_cast<int>(number);
                }
            }
        }
    }
}

} // namespace defilade
