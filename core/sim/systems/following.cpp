#include "core/sim/systems/following.h"

#include "core/tactics/stations.h"

namespace defilade {
namespace {

Point stationBehind(const Terrain& terrain, const Agent& agent, const Agent& leader) {
    if (leader.atGoal()) {
        return stationAtGoal(agent, leader);
    }
    if (agent.ridesWith(leader)) {
        return {};
    }
    const GroupOrder& order = agent.unit.groupOrder;
    const Point there = leader.body.position;
    const bool onWay =
        terrain.ways().pieceJoining(there, there) != nullptr || terrain.groundAt(there) == Ground::Road;
    return stationOf(onWay ? Formation::File : order.formation, agent.following.number,
                     spacingOf(leader.unit, nullptr));
}

/// It carries on from where its leader had got to.
void takeUpOrders(Agent& agent, const Agent& leader) {
    // An edit that takes away its leader leaves it following itself.
    if (&leader != &agent && agent.unit.goalArea == leader.unit.goalArea) {
        agent.schedule = leader.schedule;
        agent.unit.goal = agent.unit.goalArea.empty() ? agent.unit.goal : leader.unit.goal;
        agent.following.waysBack = leader.following.waysBack;
        if (agent.kind == leader.kind && agent.kind->evades && agent.unit.goal && !leader.following.rally) {
            agent.mind = leader.mind;
        }
    }
    agent.schedule.brief(agent.unit, agent.body.position);
    agent.navigation.main.halt();
    agent.navigation.cause = Cause::LeftRoute;
}

} // namespace

bool isLost(const Agent& agent) {
    return agent.ending || agent.captive();
}

void stopFollowing(const GroupTurn& turn, Agent& agent) {
    if (const std::optional<std::size_t> leader = std::exchange(agent.following.leader, std::nullopt);
        leader && !agent.commanded()) {
        takeUpOrders(agent, turn.member(*leader));
    }
}

const Agent* leaderOf(const GroupTurn& turn, const Agent& agent) {
    if (agent.inFormation()) {
        return &turn.member(agent.following.leader.value());
    }
    if (agent.followsAnother()) {
        for (const Agent& member : turn.members()) {
            if (member.unit.id.text == agent.orders.task->orders().subject) {
                return &member;
            }
        }
    }
    return nullptr;
}

Point stationAtGoal(const Agent& agent, const Agent& leader) {
    if (agent.unit.platform != Platform::Foot) {
        return stationOf(Formation::File, agent.following.number, parkingSpace);
    }
    const bool closesUp = agent.ridesWith(leader) || (!agent.unit.goalArea.empty() && !agent.unit.armed());
    return closesUp ? Point() : stationOf(leader.unit, nullptr, agent.following.number);
}

Point placeOnGoal(const Scenario& scenario, const Agent& agent, const Agent& leader) {
    constexpr double apart = 2; // Metres.
    const Point there = leader.body.position;
    const Graphic* area = scenario.goalAreaOf(agent.unit);
    if (area == nullptr || agent.ridesWith(leader)) {
        return there;
    }
    const Polyline edge = area->edge();
    std::pair nearest{std::numeric_limits<double>::max(), Point()};
    for (std::size_t i = 1; i < edge.size(); ++i) {
        const double gap = distance(there, nearestOnSegment(there, edge[i - 1], edge[i]));
        if (gap < nearest.first && edge[i] != edge[i - 1]) {
            nearest = {gap, (edge[i] - edge[i - 1]) * (1 / distance(edge[i - 1], edge[i]))};
        }
    }
    // Those who have arrived are no longer numbered, so it goes by its place in the scenario.
    const std::vector<const Unit*> party = scenario.followersOf(scenario.leaderOf(agent.unit));
    const auto number = std::ranges::find(party, agent.unit.id, &Unit::id) - party.begin() + 1;
    const Point place =
        there + nearest.second * stationOf(Formation::Line, static_cast<std::size_t>(number), apart).x;
    const TerrainGraph graph = agent.plainGraph(scenario);
    const bool open =
        graph.grid().contains(place) && graph.factorsAlong(there, place) && !graph.parts(there, place);
    return open ? place : there;
}

Decision besideLeader(const Agent& agent, const Agent& leader) {
    const Navigator& way = leader.navigation.side;
    const bool catchingUp =
        leader.decision.gait == Gait::Crawl && agent.navigation.sideTrip == SideTrip::UnderWay;
    return {.action = leader.decision.action,
            .place = way.underWay() ? way.targets().back() : leader.body.position,
            .gait = catchingUp ? agent.body.gait : leader.decision.gait,
            .reason = leader.decision.reason,
            .withLeader = true};
}

Decision asLeaderDoes(const Surroundings& world, const Agent& agent, const Agent& leader) {
    const Decision& led = leader.decision;
    const bool rides = agent.ridesWith(leader);
    if (!rides && (led.action == Decision::Action::Hide || led.action == Decision::Action::Flee)) {
        return besideLeader(agent, leader);
    }
    // One who is clear of a danger area does not go back to a leader who is still inside it.
    if (!rides && (led.stance == Stance::Halted || led.stance == Stance::DrawingBack)) {
        return {.action = Decision::Action::Stay, .place = agent.body.position, .withLeader = true};
    }
    // At a post, each has the place that it was given.
    if (!rides && !leader.travels() && leader.unit.patrol.empty() &&
        leader.body.position == leader.unit.position) {
        const bool posted = agent.body.position == agent.unit.position;
        return {.action = posted ? Decision::Action::FollowRoute : Decision::Action::GoTo,
                .place = agent.unit.position,
                .withLeader = true};
    }
    const bool hurries = agent.unit.platform == leader.unit.platform || led.gait == Gait::Run;
    return {.action = Decision::Action::KeepStation,
            .gait = hurries && !agent.riding() && !leader.arrived() ? led.gait : Gait::Walk,
            .interaction = rides ? Decision::Interaction::Mount : Decision::Interaction::None,
            .subject = leader.unit.id.text,
            .station = stationBehind(world.scenario->terrain, agent, leader),
            .withLeader = true};
}

Decision whileScattered(const Surroundings& world, const Agent& agent, const Rally& rally, Decision own) {
    if (world.seconds - rally.calledAt < breakingAway) {
        return {.action = Decision::Action::Flee,
                .gait = Gait::Run,
                .weights = own.weights,
                .reason = Cause::BreaksAway,
                .bearing = rally.bearing};
    }
    // One who sees no way to the rally point may yet have a way to its goal.
    if (own.action == (rally.reachedAt ? Decision::Action::FollowRoute : Decision::Action::GiveUp)) {
        return {.action = Decision::Action::Stay,
                .place = agent.body.position,
                .gait = Gait::Crawl,
                .weights = own.weights,
                .reason = Cause::WaitsAtRally,
                .withLeader = !rally.reachedAt};
    }
    return own;
}

} // namespace defilade
