#include "core/sim/systems/danger.h"
#include "core/sim/systems/navigation.h"
#include "core/tactics/cover.h"
#include "core/tactics/evasion.h"

namespace defilade {
namespace {

/// Metres that a target may move and still be the same one.
constexpr double sameTarget = 10;

/// `priced` is left with the graph under fire, if that was needed on the way.
std::optional<Point> placeInFight(const Surroundings& world, const Group& group, Agent& agent,
                                  std::optional<TerrainGraph>& priced) {
    const Scenario& scenario = *world.scenario;
    const Decision& decision = agent.decision;
    FiringPositions& positions = agent.positions;
    const Point here = agent.body.position;
    const Tactics tactics{
        &scenario,
        &group,
        agent.unit.id,
        here,
        spotsOf(agent.beliefs, group.members, scenario.combat, world.seconds, agent.weapon.sparesUnarmed),
        agent.plainGraph(scenario),
        [&] {
            if (!priced) {
                priced = graphUnderFire(world, group, agent);
            }
            return *priced;
        }};
    if (decision.action == Decision::Action::StepOut) {
        // It may have been stopped well short of its position, or have left it far behind.
        if (distance(here, positions.post) > scenario.combat.step + scenario.combat.coverReach) {
            positions.post = here;
        }
        return tactics.stepOut(positions.post);
    }
    if (decision.action == Decision::Action::Shelter) {
        return tactics.shelter(decision.reach);
    }
    if (decision.action == Decision::Action::Deploy) {
        return tactics.lineOfFire(decision.reach);
    }
    if (decision.action == Decision::Action::Close) {
        return scenario.terrain.grid.clamp(decision.place);
    }
    if (!positions.survey || distance(positions.survey->target, decision.place) > sameTarget) {
        positions.left.clear();
    }
    positions.survey =
        std::make_shared<Survey>(decision.action == Decision::Action::Bound
                                     ? tactics.nextPosition(decision.place, positions.left, decision.intoOpen)
                                     : tactics.nearestPosition(decision.place));
    return positions.survey->chosen;
}

void moveInFight(const Snapshot& snapshot, const Group& group, Agent& agent) {
    const Decision& decision = agent.decision;
    Navigation& navigation = agent.navigation;
    const Point here = agent.body.position;
    std::optional<TerrainGraph> graph;
    const std::optional<Point> place = placeInFight(snapshot.world, group, agent, graph);
    if (!place || *place == here) {
        navigation.sideTrip = place ? SideTrip::There : SideTrip::Impossible;
        return;
    }
    if (decision.action == Decision::Action::Bound || decision.action == Decision::Action::Deploy ||
        decision.action == Decision::Action::Close) {
        navigation.side.steer(Planner::AStar, graph ? *graph : graphUnderFire(snapshot.world, group, agent),
                              here, std::array{*place}, snapshot.stop);
    } else {
        navigation.side.headFor(agent.plainGraph(snapshot.scenario()), here, *place, snapshot.stop);
    }
    navigation.noteSideTrip();
    if (!navigation.side.underWay()) {
        return;
    }
    const Factors& factors = navigation.side.route()->factors;
    if (decision.nerve && factors.danger / DangerField::seenCharge > *decision.nerve * factors.distance) {
        navigation.side = {};
        navigation.sideTrip = SideTrip::TooRisky;
    } else if (decision.action == Decision::Action::Bound ||
               decision.action == Decision::Action::TakePosition) {
        agent.positions.left.push_back(agent.positions.post);
        agent.positions.post = *place;
    }
}

/// A place of its own, a few steps from where its leader is going.
Point placeBeside(const TerrainGraph& graph, const Agent& agent, Point centre) {
    const auto number = static_cast<double>(
        agent.following.leader ? agent.following.number
                               : 1 + Random(0, agent.unit.id.text, "standing beside").below(8));
    const Point place =
        graph.grid().clamp(centre + directionOf(goldenAngle * number) * (1.5 * std::sqrt(number)));
    return graph.factorsAlong(centre, place) && !graph.parts(centre, place) ? place : centre;
}

/// The nearest point of its goal, if that is a short run away and it would be there before its pursuers.
std::optional<Point> goalInReach(const Surroundings& world, const TerrainGraph& graph, const Agent& agent) {
    constexpr double shortRun = 300;
    const Point here = agent.body.position;
    if (agent.commanded() || !agent.unit.goal || agent.schedule.stopsAhead().size() != 1) {
        return std::nullopt;
    }
    Point goal = *agent.unit.goal;
    if (const Graphic* area = world.scenario->goalAreaOf(agent.unit)) {
        const Polyline edge = area->edge();
        for (std::size_t i = 1; i < edge.size(); ++i) {
            const Point place = nearestOnSegment(here, edge[i - 1], edge[i]);
            if (distance(here, place) < std::min(distance(here, goal), shortRun) &&
                graph.grid().contains(place) && graph.factorsAlong(here, place)) {
                goal = place;
            }
        }
    }
    const bool cutOff = std::ranges::any_of(agent.beliefs.contacts(), [&](const Contact& contact) {
        return !contact.last.neutral &&
               distance(contact.reckonedAt(world.seconds), goal) < distance(here, goal);
    });
    return distance(here, goal) < shortRun && !cutOff ? std::optional(goal) : std::nullopt;
}

void goHideOrFlee(const Snapshot& snapshot, Agent& agent) {
    const Surroundings& world = snapshot.world;
    Navigation& navigation = agent.navigation;
    const Point here = agent.body.position;
    const bool hiding = agent.decision.action == Decision::Action::Hide;
    const Decision& decision = agent.decision;
    const bool fleeing = decision.action == Decision::Action::Flee;
    const bool seeksCover = hiding && !decision.withLeader;
    TerrainGraph graph =
        seeksCover ? agent.plainGraph(snapshot.scenario(), true) : agent.quickGraph(snapshot.scenario());
    if (fleeing && agent.unit.platform == Platform::Foot) {
        // It minds a climb, but will not run along a road for the sake of the going.
        graph = graph.weighted({1, 0.15, 1, 0, 0, 0});
    }
    std::optional<Point> place = graph.grid().clamp(decision.place);
    const std::optional<Point> goal =
        (hiding || fleeing) && !decision.withLeader ? goalInReach(world, graph, agent) : std::nullopt;
    // Nobody turns aside to hide when it is all but there.
    constexpr double allButThere = 100;
    if (decision.withLeader && (hiding || fleeing)) {
        place = placeBeside(graph, agent, *place);
    } else if (goal && (fleeing || distance(here, *goal) < allButThere)) {
        place = goal;
        agent.unit.goal = goal;
        agent.schedule.brief(agent.unit, here);
    } else if (hiding) {
        place = hidingPlace(graph, here, agent.beliefs, world.visibility, world.seconds);
    } else if (fleeing) {
        const Point bound = agent.commanded() ? here : agent.unit.goal.value_or(here);
        place = placeToFlee(graph, here, agent.beliefs, bound, decision.bearing, world.seconds);
    } else if (decision.orNear) {
        place = nearestApproach(graph, here, *place);
    }
    if (place == here) {
        navigation.sideTrip = SideTrip::There;
        return;
    }
    if (place && seeksCover) {
        navigation.side.steer(Planner::AStar, graph, here, std::array{*place}, snapshot.stop);
    } else if (place) {
        navigation.side.travelTo(graph, here, *place, snapshot.stop);
    }
    navigation.noteSideTrip();
}

} // namespace

void beginSideTrip(const Snapshot& snapshot, const Group& group, Agent& agent) {
    agent.navigation.beginSideTrip(snapshot.world.seconds);
    agent.closeLiveAreas(snapshot.scenario());
    if (agent.decision.tactical()) {
        moveInFight(snapshot, group, agent);
    } else {
        goHideOrFlee(snapshot, agent);
    }
    if (agent.kind->tactical && agent.navigation.sideTrip == SideTrip::UnderWay) {
        // It plans its way afresh when the fight lets it go on.
        agent.navigation.main.halt();
    }
}

void keepOutOfLanes(const Snapshot& snapshot, const Group& group, Agent& agent) {
    constexpr double pause = 0.5;
    Navigation& navigation = agent.navigation;
    const Decision::Action action = agent.decision.action;
    if (navigation.sideTrip != SideTrip::UnderWay || snapshot.world.seconds - navigation.sentAt < pause ||
        (action != Decision::Action::Bound && action != Decision::Action::TakePosition)) {
        return;
    }
    navigation.sentAt = snapshot.world.seconds;
    const Polyline rest = navigation.side.rest(agent.body.position);
    const auto inTheWay = [&](const Lane& lane) {
        const auto crosses = [&](Point a, Point b) {
            return crossingOf(a, b, lane.from, lane.to).has_value();
        };
        return lane.live && std::ranges::adjacent_find(rest, crosses) != rest.end();
    };
    if (std::ranges::any_of(lanesOf(snapshot.scenario(), group, agent.unit.id), inTheWay)) {
        navigation.side.steer(Planner::AStar, graphUnderFire(snapshot.world, group, agent), rest.front(),
                              std::array{rest.back()}, snapshot.stop);
        navigation.noteSideTrip();
    }
}

} // namespace defilade
