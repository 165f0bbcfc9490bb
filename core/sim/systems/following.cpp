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

} // namespace

Point stationAtGoal(const Agent& agent, const Agent& leader) {
    if (agent.ridesWith(leader) || (!agent.unit.goalArea.empty() && !agent.unit.armed())) {
        return {};
    }
    return agent.unit.platform == Platform::Foot
               ? stationOf(leader.unit, nullptr, agent.following.number)
               : stationOf(Formation::File, agent.following.number, parkingSpace);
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
        // No two of a party go the same way.
        const double bearing = Random(world.seed, "", "scattering").uniform(0, 360) +
                               goldenAngle * static_cast<double>(agent.following.number);
        return {.action = Decision::Action::Flee,
                .gait = Gait::Run,
                .weights = own.weights,
                .reason = Cause::BreaksAway,
                .bearing = directionOf(bearing)};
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
