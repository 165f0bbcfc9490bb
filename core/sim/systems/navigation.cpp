#include "core/sim/systems/navigation.h"

#include "core/events/wording.h"
#include "core/sim/systems/danger.h"
#include "core/sim/systems/drills.h"

namespace defilade {
namespace {

bool turnsBack(const Polyline& before, const Polyline& after) {
    const double ahead = std::min(length(before), length(after)) / 8;
    return dot(placeAlong(before, ahead) - before.front(), placeAlong(after, ahead) - after.front()) < 0;
}

/// The share of its cost that a new route must save. A unit that has been turned back twice needs 5%, and
/// twice as much after each further reversal, so that whatever its mind it cannot dither for ever. If the
/// only change is that a lost opponent's zone has grown, or that the light has changed, it needs 3%.
double reluctanceOf(const Navigation& navigation) {
    const double wary = navigation.reversals < 2 ? 0 : 0.05 * (1 << std::min(navigation.reversals - 2, 5));
    const bool gradual =
        navigation.cause.kind == Cause::ContactFaded || navigation.cause.kind == Cause::LightChanged;
    return std::max(wary, gradual ? 0.03 : 0);
}

/// A patrol's next leg is not planned until it is back from a side trip.
Destination destinationToPlanFor(const Agent& agent) {
    const Destination destination = agent.ending ? Destination() : agent.destination();
    const bool away = agent.navigation.sideTrip != SideTrip::None;
    return away && destination.kind == Destination::Kind::March ? Destination() : destination;
}

/// Not for the small changes that come again and again while an opponent is about.
bool mayMoveGoal(const Cause& cause) {
    constexpr std::array slight{Cause::None, Cause::ContactFaded, Cause::SawMove, Cause::HeardMove};
    return std::ranges::count(slight, cause.kind) == 0;
}

Navigator::Change planRoute(const Snapshot& snapshot, Agent& agent, const Destination& destination) {
    Navigator& navigator = agent.navigation.main;
    navigator.setStyle(agent.unit.routeStyle());
    navigator.setReluctance(reluctanceOf(agent.navigation));
    if (destination.kind == Destination::Kind::March) {
        return planPatrolLeg(navigator,
                             patrolGraph(snapshot.scenario(), agent.land(snapshot.scenario()), agent.unit,
                                         agent.mobility(false)),
                             agent.unit, agent.body.position, destination.targets.front(),
                             *snapshot.world.commons, snapshot.stop);
    }
    TerrainGraph graph = agent.graph(snapshot.scenario());
    // D* Lite finds the same way with any estimate. Among ways of equal cost, A* may not.
    if (snapshot.world.landmarks && agent.unit.planner == Planner::DStarLite) {
        graph.guideBy(snapshot.world.landmarks->landmarksFor(graph, snapshot.stop));
    }
    const Point here = agent.body.position;
    const Navigator::Change change =
        snapshot.world.now == Tick()
            ? snapshot.world.commons->steerFirst(navigator, agent.unit.planner, graph, here,
                                                 destination.targets, snapshot.stop)
            : navigator.steer(agent.unit.planner, graph, here, destination.targets, snapshot.stop);
    if (navigator.bytes() > snapshot.world.mostSearchBytes) {
        navigator.shelve();
    }
    return change;
}

void reportNoRoute(const Snapshot& snapshot, GroupTurn& turn, Agent& agent) {
    const Navigator& navigator = agent.navigation.main;
    Event& event = turn.raise(EventKind::NoRoute, agent);
    if (const std::optional<Enclosure> enclosure = agent.enclosure(snapshot.scenario(), snapshot.stop)) {
        event.cause = causeOf(*enclosure, snapshot.scenario());
        event.atGoal = enclosure->ofGoal;
        if (event.cause.kind == Cause::ShutInByHazard) {
            approachStandOff(agent, *snapshot.scenario().find(HazardId{event.cause.subject}),
                             enclosure->barredWay);
        }
    }
    if (agent.commanded()) {
        event.subject = agent.orders.command.text;
    } else if (const std::size_t after = navigator.targets().size() - 1 - navigator.blockedTarget();
               agent.unit.goal && after > 0) {
        event.number = static_cast<int>(agent.unit.waypoints.size() + 1 - after);
    }
}

} // namespace

bool needsReview(const Agent& agent) {
    const Navigation& navigation = agent.navigation;
    const std::span<const Point> wanted = destinationToPlanFor(agent).targets;
    return navigation.cause || !std::ranges::equal(wanted, navigation.main.targets()) ||
           (wanted.empty() && (navigation.main.route() || navigation.profile));
}

void reviewRoute(const Snapshot& snapshot, GroupTurn& turn, Agent& agent, RouteReview& review) {
    const Destination destination = destinationToPlanFor(agent);
    Navigation& navigation = agent.navigation;
    Navigator& navigator = navigation.main;
    const bool away = navigation.sideTrip != SideTrip::None;
    if (destination.kind == Destination::Kind::None) {
        navigator.halt();
        navigation.cause = {};
        navigation.profile.reset();
        return;
    }
    const bool fighting = agent.kind->tactical && agent.decision.action != Decision::Action::FollowRoute;
    if (fighting || (!navigation.cause && std::ranges::equal(destination.targets, navigator.targets()))) {
        return;
    }
    if (review.change == Navigator::Change::None) {
        review = {Navigator::Change::None, navigation.cause, agent.outcome(),
                  navigator.underWay() ? navigator.rest(agent.body.position) : Polyline()};
    }
    if (away) {
        navigator.leaveRoute();
    }
    if (agent.kind->tactical) {
        updateDanger(snapshot, turn, agent);
        updateCombatDanger(snapshot.world, turn.group, agent);
    }
    agent.closeLiveAreas(snapshot.scenario());
    if (!agent.following.rally && mayMoveGoal(navigation.cause)) {
        agent.chooseGoal(snapshot.scenario(), *snapshot.world.commons, snapshot.stop);
    }
    const Navigator::Change change = planRoute(snapshot, agent, agent.destination());
    if (review.change == Navigator::Change::None || change == Navigator::Change::Lost) {
        review.change = change;
    }
    navigation.cause = {};
    profileRoute(snapshot.world, agent);
}

void profileRoute(const Surroundings& world, Agent& agent) {
    const Scenario& scenario = *world.scenario;
    Navigation& navigation = agent.navigation;
    navigation.profiledAt = agent.body.travelled;
    navigation.profile.reset();
    if (agent.travels() && navigation.main.underWay()) {
        navigation.profiledTargets = navigation.main.targets();
        navigation.profile = std::make_shared<RouteProfile>(
            RouteProfile::of(navigation.main.rest(agent.body.position), agent.graph(scenario), scenario,
                             agent.unit, world.seconds));
    }
}

void reportReview(const Snapshot& snapshot, GroupTurn& turn, Agent& agent, const RouteReview& review) {
    Navigation& navigation = agent.navigation;
    const std::shared_ptr<const Route>& route = navigation.main.route();
    if (review.change == Navigator::Change::None || agent.ending ||
        (!route && navigation.main.targets().empty())) {
        return;
    }
    if (!route) {
        // One who cannot get to a rally point makes for its goal.
        if (!agent.following.rally) {
            reportNoRoute(snapshot, turn, agent);
        }
        return;
    }
    if (review.before == Outcome::NoRoute) {
        turn.raise(EventKind::RouteFound, agent).metres = route->factors.distance;
        return;
    }
    const bool routine = review.cause.kind == Cause::LeftRoute || (agent.commanded() && !review.cause);
    if (review.change != Navigator::Change::Replaced || !agent.travels() || routine ||
        navigation.sideTrip != SideTrip::None) {
        return;
    }
    const bool turnedBack = !snapshot.world.edited && turnsBack(review.formerWay, route->points);
    ++navigation.replans;
    if (turnedBack) {
        ++navigation.reversals;
    }
    // Under one command, one event does for all who replan on the same news.
    const auto saidAlready = [&](const std::pair<std::size_t, Event>& raised) {
        return raised.second.kind == EventKind::Replanned &&
               raised.second.cause.subject == review.cause.subject &&
               std::ranges::binary_search(turn.group.agents, raised.first);
    };
    if (agent.commanded() && std::ranges::any_of(turn.outbox.events, saidAlready)) {
        return;
    }
    Event& event = turn.raise(EventKind::Replanned, agent);
    event.cause = review.cause;
    event.metres = route->factors.distance;
    event.turnedBack = turnedBack;
}

} // namespace defilade
