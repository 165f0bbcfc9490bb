#include "core/sim/systems.h"
#include "core/sim/systems/following.h"
#include "core/tactics/stations.h"

namespace defilade {
namespace {

/// Seconds ahead of its station that a follower makes for, and between one such aim and the next.
constexpr double foresight = 3;
constexpr double aimInterval = 1;

/// Metres from its place at which a follower is there.
constexpr double closeEnough = 0.3;

/// One on foot hurries to regain its station.
double effortOf(const Agent& follower) {
    return follower.unit.platform == Platform::Foot ? 1.75 : 1;
}

/// From 0 to 1: how much of that effort it is too tired or too hot to make.
double flaggingOf(const Scenario& scenario, const Agent& follower) {
    if (!follower.unit.tires()) {
        return 0;
    }
    const double most =
        follower.body.tiredness.speedCap(follower.unit.stamina, scenario.runningOf(follower.unit));
    return std::clamp(2 - most, 0.0, 1.0);
}

/// The metres that it may fall behind before it is waited for: on a flank, as it closes in or opens out; and
/// when it cannot hurry, until the bad going that it is on has slowed its leader too.
double leewayAt(const Scenario& scenario, const Agent& follower, Point station) {
    return 2 * std::abs(station.x) + 2 * flaggingOf(scenario, follower) * length(station);
}

bool leadsTheWay(const Agent& agent) {
    const Navigator* guide = agent.guide();
    return agent.commanded() && guide != nullptr && guide->underWay() &&
           (guide == &agent.navigation.main || agent.decision.reason.kind == Cause::GoesToStandOff);
}

void standAs(Agent& follower, SideTrip state) {
    follower.navigation.side.halt();
    follower.navigation.sideTrip = state;
    follower.orders.lag = 0;
}

/// False if a follower would go through a barrier, or nearer to a known danger area than its leader's way
/// does.
bool laneIsClear(const Surroundings& world, const Agent& follower, const TerrainGraph& graph, Point centre,
                 Point place) {
    for (std::size_t i = 0; i < world.hazardShapes.size(); ++i) {
        const double gap = world.hazardShapes[i].signedDistance(place);
        if (gap < follower.unit.standOff && gap < world.hazardShapes[i].signedDistance(centre) &&
            follower.beliefs.fears(world.scenario->hazards[i], follower.unit.side)) {
            return false;
        }
    }
    return graph.factorsAlong(centre, place) && !graph.terrain().wallBetween(centre, place);
}

/// It slows for one who is a stride behind, and stops for one who is as far again from it as is due.
void setPace(const Surroundings& world, Agent& leader, const std::vector<Agent*>& followers) {
    const Scenario& scenario = *world.scenario;

    double pace = leader.body.pace(scenario, leader.unit, leader.body.facing);
    if (leader.searching()) {
        pace = leader.body.searchingPace(scenario, leader.unit);
        leader.body.speedLimit = pace;
    }
    double share = 1;
    for (Agent* follower : followers) {
        const Point station = follower->orders.task->orders().station;
        const double offset = length(station);
        double lag = 0;
        if (follower->decision.action == Decision::Action::KeepStation) {
            // Not on its own ground, as one or other of a wide formation is always on a bad patch.
            pace = std::min(pace, leader.body.pace(scenario, follower->unit, leader.body.facing));
            lag = follower->orders.lag;
            follower->body.speedLimit = std::max(0.0, leader.body.speed + lag / 2);
            follower->body.effort = effortOf(*follower);
        } else if (std::ranges::any_of(follower->orders.task->standings(),
                                       &tasks::TaskRunner::Standing::preEmpted)) {
            lag = distance(follower->body.position, leader.body.position) - offset;
        }
        const double stride = std::max({1.0, pace / 2, pace * world.tickLength.seconds});
        // Searchers keep their line.
        const double slack = stride + (leader.searching() ? 0 : leewayAt(scenario, *follower, station));
        share = std::min(share, 1 - (lag - slack) / (2 * stride + offset));
        leader.body.speedLimit = pace * std::max(share, 0.0);
    }
}

/// One follower's view of its leader's way.
struct Marching {
    const Agent& leader;
    LeaderTrack track;
    double look = 0;       ///< Metres ahead of its station that it makes for.
    bool finished = false; ///< Its leader will go no farther.
};

bool aimedLately(const Surroundings& world, const Navigation& navigation) {
    return navigation.sideTrip == SideTrip::UnderWay && navigation.side.underWay() &&
           world.seconds - navigation.sentAt < aimInterval - 1e-6;
}

/// To close up on its leader's very place, it must get exactly there.
double toleranceAt(Point station) {
    return station == Point() ? 0 : closeEnough;
}

/// In file it treads its leader's very way, which needs no search. `own` is where it is on that way.
void tread(const Surroundings& world, Agent& agent, const Marching& marching, double own) {
    const Point station = agent.decision.station;
    const double end = marching.look - station.y;
    if (end - own <= toleranceAt(station) &&
        (station != Point() || agent.body.position == marching.leader.body.position)) {
        standAs(agent, SideTrip::There);
        return;
    }
    agent.orders.lag = -station.y - own;
    if (Navigation& navigation = agent.navigation; !aimedLately(world, navigation)) {
        Polyline way = marching.track.part(own, end);
        way.front() = agent.body.position;
        navigation.beginSideTrip(world.seconds);
        navigation.side.tread(std::move(way));
        navigation.noteSideTrip();
    }
}

/// True if its leader's way from there has since turned out to pass a live danger area.
bool isBarred(const Agent& agent, const Marching& marching, double own) {
    const DangerField& areas = agent.navigation.mobility.liveAreas;
    const double end = marching.look - agent.decision.station.y;
    const Polyline way = areas.standOffs().empty() || end <= own ? Polyline() : marching.track.part(own, end);
    return std::ranges::adjacent_find(way, [&](Point a, Point b) { return areas.entersStandOff(a, b); }) !=
           way.end();
}

/// True if the way cuts into a stand-off that both of its ends are outside.
bool cutsAStandOff(const Scenario& scenario, const Agent& agent, const Polyline& way) {
    return std::ranges::any_of(scenario.hazards, [&](const Hazard& hazard) {
        if (!agent.fearsHarmFrom(hazard)) {
            return false;
        }
        const Shape kept = agent.standOffFrom(hazard);
        const auto enters = [&](Point a, Point b) { return kept.enteredBy(a, b); };
        return !kept.contains(way.front()) && !kept.contains(way.back()) &&
               std::ranges::adjacent_find(way, enters) != way.end();
    });
}

void makeFor(const Surroundings& world, Agent& agent, const TerrainGraph& graph, Point aim, bool near,
             const std::stop_token& stop) {
    Navigation& navigation = agent.navigation;
    const Point here = agent.body.position;
    navigation.beginSideTrip(world.seconds);
    if (graph.onWay(aim) || agent.body.level != WayLevel::Ground) {
        navigation.side.travelTo(agent.quickGraph(*world.scenario), here, aim, stop);
    } else if (near) {
        navigation.side.headFor(graph, here, aim, stop);
    } else {
        navigation.danger.update(*world.scenario, agent.unit, agent.beliefs, world.visibility, *world.commons,
                                 stop);
        navigation.side.steer(Planner::AStar, agent.plainGraph(*world.scenario, true), here, std::array{aim},
                              stop);
    }
    if (!navigation.mobility.liveAreas.standOffs().empty() && navigation.side.underWay() &&
        cutsAStandOff(*world.scenario, agent, navigation.side.route()->points)) {
        navigation.danger.update(*world.scenario, agent.unit, agent.beliefs, world.visibility, *world.commons,
                                 stop);
        navigation.side.steer(Planner::AStar, agent.graph(*world.scenario), here, std::array{aim}, stop);
    }
    navigation.noteSideTrip();
}

/// It closes in where its lane is much slower than its leader's way, and opens out when that is well past.
/// The tired stay in file. Searchers keep their line.
void judgeLane(const Surroundings& world, Agent& agent, const Marching& marching) {
    constexpr double interval = 5;
    const Grid& grid = world.scenario->terrain.grid;
    const auto seconds = [&](Point from, Point to) {
        return secondsAlong(*world.scenario, agent.unit, agent.body.light, grid.clamp(from), grid.clamp(to));
    };
    Following& following = agent.following;
    const double worst = following.spread == 1 ? 1.25 : 1.1;
    if (marching.leader.searching()) {
        following.spread = 1;
    } else if (flaggingOf(*world.scenario, agent) > 0) {
        following.spread = 0;
    } else {
        following.spread = marching.track.spreadFor(agent.decision.station, worst, seconds);
    }
    following.spreadUntil = world.seconds + interval;
}

/// For one who is out on a flank, or has yet to fall in.
void seekStation(const Surroundings& world, Agent& agent, const Marching& marching, bool fallsIn,
                 const std::stop_token& stop) {
    const LeaderTrack& track = marching.track;
    const Navigation& navigation = agent.navigation;
    const TerrainGraph graph = agent.plainGraph(*world.scenario);
    const Point here = agent.body.position;
    const Point station = agent.decision.station;
    const auto clear = [&](Point centre, Point place) {
        return laneIsClear(world, agent, graph, centre, place);
    };
    const double spread = agent.following.spread;
    const double look = fallsIn ? 0 : marching.look;
    const Point aim = track.placeOf(station, spread, look, clear);
    const double gap = distance(here, aim);
    // Until the leader has laid enough of a trail, and wherever it has yet to come past, a follower waits.
    const auto shortfall = [&](double metres) {
        return std::max(0.0, station.y - metres - track.lengthBehind());
    };
    const bool early = marching.look > 0 && !marching.finished && station != Point() &&
                       dot(aim - here, track.headingAt(look - station.y, 2)) < 0 &&
                       gap < length(station) + 2 * marching.look + 10;
    if (early || gap <= toleranceAt(station) + shortfall(look)) {
        standAs(agent, SideTrip::There);
        return;
    }
    agent.orders.lag = gap - distance(track.placeOf(station, spread, 0, clear), aim) - shortfall(0);
    // One who is falling in keeps to the place that it chose, or it would never quite be on the trail.
    const double drift = fallsIn ? std::max(gap, 5 * marching.look) : std::max(closeEnough, gap / 10);
    const bool going = navigation.sideTrip == SideTrip::UnderWay && navigation.side.underWay();
    if (aimedLately(world, navigation) ||
        (going && distance(navigation.side.targets().back(), aim) < drift)) {
        return;
    }
    makeFor(world, agent, graph, aim, gap < 3 * (marching.look + graph.grid().cellSize), stop);
    if (navigation.sideTrip == SideTrip::Impossible && agent.inFormation()) {
        makeFor(world, agent, graph, marching.leader.body.position, false, stop);
        if (navigation.sideTrip == SideTrip::Impossible) {
            agent.following.partedAt = world.now;
        }
    }
}

/// `ahead` is null while the leader is going nowhere.
void keepStation(const Surroundings& world, Agent& agent, const Agent& leader, const Navigator* ahead,
                 bool finished, const std::stop_token& stop) {
    const Point there = leader.body.position;
    const double speed = std::max(leader.body.speed, 1.0);
    const double acceleration = agent.navigation.mobility.platform.acceleration;
    const double braking = acceleration > 0 ? speed * speed / acceleration : 0;
    const double look = std::max(foresight, 1.5 * world.tickLength.seconds) * speed + braking;
    // No station is reckoned from farther ahead than this.
    const bool judges =
        ahead != nullptr && agent.decision.station.x != 0 && world.seconds >= agent.following.spreadUntil;
    const double needed = look + 3 * length(agent.decision.station) + (judges ? LeaderTrack::laneLength : 10);
    Marching marching{leader,
                      LeaderTrack(ahead != nullptr ? ahead->rest(there, needed) : Polyline{there},
                                  leader.following.trail, leader.body.facing),
                      0, finished};
    marching.look = std::min(look, marching.track.lengthAhead());
    if (judges) {
        judgeLane(world, agent, marching);
    }
    // A vehicle may not be able to go where its leader went.
    const bool inFile = agent.decision.station.x == 0 && (agent.unit.platform == Platform::Foot ||
                                                          agent.unit.platform == leader.unit.platform);
    const std::optional<double> own = inFile ? marching.track.find(agent.body.position) : std::nullopt;
    if (own && !isBarred(agent, marching, *own)) {
        tread(world, agent, marching, *own);
    } else {
        seekStation(world, agent, marching, inFile, stop);
    }
}

void followCommandedLeader(const SimState& state, Agent& agent, const std::stop_token& stop) {
    const Agent* leader = state.find({agent.decision.subject});
    const bool finished = leader != nullptr && leader->orders.succeeded();
    agent.orders.leaderThere = finished;
    const bool going = leader != nullptr && leadsTheWay(*leader);
    if (!going && !finished) {
        standAs(agent, SideTrip::None);
        return;
    }
    keepStation(state, agent, *leader, going ? leader->guide() : nullptr, finished, stop);
}

void followInParty(const Snapshot& snapshot, GroupTurn& turn, Agent& agent, const Agent& leader) {
    const Surroundings& world = snapshot.world;
    const bool parked = agent.decision.station != Point() && agent.body.speed == 0 &&
                        agent.decision.station == stationAtGoal(agent, leader) &&
                        agent.navigation.sideTrip == SideTrip::There;
    constexpr double lastSteps = 15; // Metres.
    const bool closingUp = leader.atGoal() && !agent.atGoal() && agent.decision.station == Point();
    const Point onGoal = closingUp ? placeOnGoal(*world.scenario, agent, leader) : leader.body.position;
    if (leader.atGoal() && !agent.atGoal() && (parked || agent.body.position == onGoal)) {
        standAs(agent, SideTrip::None);
        agent.unit.goal = agent.body.position;
        agent.schedule = leader.schedule;
        agent.body.aside = {};
        turn.raise(agent.arrived() ? EventKind::Arrived : EventKind::Waypoint, agent).metres =
            agent.body.travelled;
        return;
    }
    if (agent.riding()) {
        standAs(agent, SideTrip::There);
        return;
    }
    if (onGoal != leader.body.position && distance(agent.body.position, onGoal) < lastSteps) {
        const Navigation& navigation = agent.navigation;
        if (!navigation.side.underWay() || navigation.side.targets().back() != onGoal) {
            makeFor(world, agent, agent.plainGraph(*world.scenario), onGoal, true, snapshot.stop);
        }
        return;
    }
    const Navigator* guide = leader.guide();
    const bool going =
        guide != nullptr && guide->underWay() && leader.moving(world.now) && !agent.ridesWith(leader);
    keepStation(world, agent, leader, going ? guide : nullptr, leader.atGoal(), snapshot.stop);
    if (going && agent.navigation.sideTrip == SideTrip::UnderWay) {
        agent.following.speedLimit =
            std::max(0.0, leader.body.speed + agent.orders.lag / std::max(2.0, world.tickLength.seconds));
        agent.following.effort = effortOf(agent);
    }
}

/// A leader keeps to the pace of its slowest. It lets its party stretch a little, then slows, and then waits.
void waitFor(const Surroundings& world, Agent& leader, const Agent& follower) {
    const bool keeping = follower.decision.action == Decision::Action::KeepStation;
    const double offset =
        keeping ? length(follower.decision.station) : 5.0 * static_cast<double>(follower.following.number);
    const double lag =
        keeping ? follower.orders.lag : distance(follower.body.position, leader.body.position) - offset;
    const double speed = world.scenario->speedOf(leader.unit);
    const double slack = 2 + offset / 4 +
                         (keeping ? leewayAt(*world.scenario, follower, follower.decision.station) : 0) +
                         2 * speed * std::max(0.0, world.tickLength.seconds - 1);
    const Decision::Action action = leader.decision.action;
    const bool unhurried =
        action == Decision::Action::FollowRoute ||
        (action == Decision::Action::GoTo && keeping && leader.decision.gait != Gait::Run &&
         leader.decision.stance != Stance::DrawingBack);
    std::optional<double>& limit = leader.following.speedLimit;
    if (unhurried && follower.unit.platform == leader.unit.platform && !follower.ridesWith(leader)) {
        leader.following.effort =
            std::min(leader.following.effort, ladenSpeedOf(*world.scenario, follower.unit) /
                                                  ladenSpeedOf(*world.scenario, leader.unit));
    }
    if (follower.ridesWith(leader) && !follower.riding() && (keeping || action != Decision::Action::GoTo)) {
        limit = 0;
    } else if (lag > slack && unhurried) {
        const double pace = leader.body.pace(*world.scenario, leader.unit, leader.body.facing);
        limit = std::min(limit.value_or(pace), pace * std::max(0.0, 1 - (lag - slack) / (slack + 2 * speed)));
    }
}

} // namespace

void keepStations(SimState& state, const std::stop_token& stop) {
    for (Agent& agent : state.agents) {
        agent.orders.leaderThere = false;
        if (agent.commanded() && agent.inPlay() && agent.decision.action == Decision::Action::KeepStation) {
            followCommandedLeader(state, agent, stop);
        }
    }
}

void keepPartiesTogether(const Snapshot& snapshot, GroupTurn& turn) {
    const auto follows = [](const Agent& agent) { return agent.inFormation() && agent.inPlay(); };
    for (Agent& agent : turn.members()) {
        agent.following.speedLimit.reset();
        agent.following.effort = 1;
        if (follows(agent) && agent.decision.action == Decision::Action::KeepStation) {
            followInParty(snapshot, turn, agent, turn.member(agent.following.leader.value()));
        }
    }
    for (const Agent& agent : turn.members()) {
        if (follows(agent)) {
            waitFor(snapshot.world, turn.member(agent.following.leader.value()), agent);
        }
    }
}

void keepPace(SimState& state) {
    std::map<std::size_t, std::vector<Agent*>> followers; // By their leaders' places.
    for (Agent& agent : state.agents) {
        agent.body.speedLimit = agent.following.speedLimit;
        agent.body.effort = agent.following.effort;
        if (agent.ending || !agent.orders.task) {
            continue;
        }
        const Agent* leader = state.find({agent.orders.task->orders().subject});
        if (leader != nullptr && leader->orders.task &&
            agent.orders.plays("follower", leader->orders.task->orders().serial)) {
            followers[leader->index].push_back(&agent);
        }
    }
    for (Agent& agent : state.agents) {
        if (leadsTheWay(agent) && !agent.ending && agent.orders.task) {
            setPace(state, agent, followers[agent.index]);
        }
    }
}

} // namespace defilade
