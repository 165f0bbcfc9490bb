#include "core/base/portable_math.h"
#include "core/sim/systems.h"
#include "core/sim/systems/following.h"
#include "core/tactics/cover.h"

namespace defilade {
namespace {

using Party = std::vector<Agent*>;

bool isLost(const Agent& agent) {
    return agent.ending || agent.captive();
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

void stopFollowing(const GroupTurn& turn, Agent& agent) {
    if (const std::optional<std::size_t> leader = std::exchange(agent.following.leader, std::nullopt);
        leader && !agent.commanded()) {
        takeUpOrders(agent, turn.member(*leader));
    }
}

void noteWayBack(Agent& leader) {
    constexpr double apart = 100;
    constexpr std::size_t kept = 5;
    Polyline& places = leader.following.waysBack;
    if (places.empty() || distance(places.back(), leader.body.position) >= apart) {
        places.push_back(leader.body.position);
    }
    if (places.size() > kept) {
        places.erase(places.begin());
    }
}

/// The serial of the command that it is under; 0 for none.
std::uint64_t orderOf(const Agent& agent) {
    return agent.commanded() && agent.orders.task ? agent.orders.task->orders().serial : 0;
}

/// Where it is going in the end, if anywhere.
std::optional<Point> endOfJourney(const Agent& agent) {
    if (orderOf(agent) == 0) {
        return agent.unit.goal;
    }
    const Polyline& way = agent.orders.task->orders().way;
    return way.empty() ? std::nullopt : std::optional(way.back());
}

/// Those who are under one command stay one party, since it brings them together again.
void leaveRally(const Surroundings& world, Agent& agent) {
    const Rally rally = agent.following.rally.value();
    agent.following.partedAt = rally.order != 0 ? world.tickLength.ticksIn(rally.calledAt) : world.now;
    agent.navigation.cause = Cause::LeftRoute;
    agent.following.rally.reset();
}

bool isFallenOn(const Surroundings& world, const Agent& agent) {
    constexpr double upon = 80;
    return std::ranges::any_of(agent.beliefs.contacts(), [&](const Contact& contact) {
        return world.seconds - contact.seenAt <=
                   2 * std::max(agent.unit.lookInterval, world.tickLength.seconds) &&
               contact.last.hurrying && !contact.last.neutral &&
               distance(contact.place(), agent.body.position) < upon;
    });
}

/// A unit vector, from the nearest opponent that it knows of; or back the way that it came.
Point wayFromTrouble(const Surroundings& world, const Agent& agent) {
    std::pair best{std::numeric_limits<double>::max(), agent.body.facing * -1};
    for (const Contact& contact : agent.beliefs.contacts()) {
        const Point way = agent.body.position - contact.reckonedAt(world.seconds);
        if (!contact.last.neutral && length(way) > 0 && length(way) < best.first) {
            best = {length(way), way * (1 / length(way))};
        }
    }
    return best.second;
}

/// They fan out over a half circle, in the order in which they stand, so that their ways do not cross.
void fanOut(const Surroundings& world, Party party, Point rallyPoint) {
    const Point away = wayFromTrouble(world, *party.front());
    const Point right{away.y, -away.x};
    std::ranges::stable_sort(party, {}, [&](const Agent* agent) { return dot(agent->body.position, right); });
    for (std::size_t i = 0; i < party.size(); ++i) {
        const double angle = 180 * static_cast<double>(i) / static_cast<double>(party.size() - 1) - 90;
        const Point bearing = away * portable::cosDegrees(angle) + right * portable::sinDegrees(angle);
        party[i]->following.rally =
            Rally{rallyPoint, world.seconds, party.size(), bearing, orderOf(*party[i])};
        party[i]->navigation.cause = Cause::LeftRoute;
    }
}

/// Metres from that place to the nearest opponent that it has sensed in the last ten minutes.
double gapToTrouble(const Surroundings& world, const Agent& agent, Point place) {
    double gap = std::numeric_limits<double>::max();
    for (const Contact& contact : agent.beliefs.contacts()) {
        if (!contact.last.neutral && world.seconds - contact.seenAt < 600) {
            gap = std::min(gap, distance(contact.place(), place));
        }
    }
    return gap;
}

/// Cover back the way that they came; or some way on, if their opponents are behind them.
Point rallyPointOf(const Surroundings& world, const Agent& leader) {
    constexpr double onward = 700;
    constexpr double coverReach = 150;
    if (leader.unit.groupOrder.rally) {
        return *leader.unit.groupOrder.rally;
    }
    const Point here = leader.body.position;
    const Waypoint* stop = leader.schedule.nextStop();
    const Point next =
        stop != nullptr && !leader.commanded() ? stop->position : endOfJourney(leader).value_or(here);
    const Point on = between(here, next, onward / std::max(distance(here, next), onward));
    const Point back =
        leader.following.waysBack.empty() ? leader.unit.position : leader.following.waysBack.front();
    const TerrainGraph graph = leader.plainGraph(*world.scenario, true);
    const bool behind = dot(wayFromTrouble(world, leader), back - here) < 0;
    const Point place = behind && graph.canStandAt(on) ? on : back;
    return findCover(graph, place, coverReach).value_or(place);
}

/// Evaders who are together break up when one of them is seized or killed, or a pursuer is upon them.
void scatterIfBroken(const Snapshot& snapshot, GroupTurn& turn, const Party& party, Agent& leader) {
    const Surroundings& world = snapshot.world;
    // Those who have just gone on by themselves are still running from the same pursuit.
    constexpr double samePursuit = 600;
    const std::optional<Tick>& parted = leader.following.partedAt;
    const bool fresh = !parted || world.tickLength.secondsAt(world.now - *parted) > samePursuit;
    Party left;
    left.reserve(party.size());
    bool broken = false;
    for (Agent* agent : party) {
        if (agent != &leader && agent->following.leader != leader.index) {
            continue;
        }
        broken = broken || agent->captive() || agent->ending == Outcome::Caught ||
                 agent->ending == Outcome::Killed || (fresh && !isLost(*agent) && isFallenOn(world, *agent));
        if (!isLost(*agent) && !agent->arrived()) {
            left.push_back(agent);
        }
    }
    if (!broken || left.size() < 2) {
        return;
    }
    const Point place = rallyPointOf(world, leader);
    for (Agent* agent : left) {
        stopFollowing(turn, *agent);
    }
    fanOut(world, left, place);
    turn.raise(EventKind::Scattered, *left.front()).metres = distance(left.front()->body.position, place);
}

/// True if opponents have been at the rally point, or much of the way there is watched.
bool isCompromised(const Surroundings& world, const Agent& agent, const Rally& rally) {
    constexpr double tooNear = 150;
    constexpr double tooFarToCrawl = 200;
    const auto& route = agent.navigation.profile;
    const bool watched = agent.navigation.sideTrip == SideTrip::None && route && !route->steps.empty() &&
                         route->steps.back().place == rally.place &&
                         route->steps.back().exposedMetres > tooFarToCrawl;
    return watched || gapToTrouble(world, agent, rally.place) < tooNear;
}

/// It cannot get there safely, or the others will have gone, or its goal is hardly farther.
bool isBetterOffAlone(const Surroundings& world, const Agent& agent, const Rally& rally) {
    constexpr double lapsesAfter = 5400;
    constexpr double littleFarther = 200;
    const Point here = agent.body.position;
    const double since = world.seconds - rally.calledAt;
    if (agent.outcome() == Outcome::NoRoute || agent.decision.reason.kind == Cause::WaitsAtRally ||
        since > lapsesAfter || (!agent.unit.goal && !agent.commanded())) {
        return true;
    }
    const std::optional<Point> end = endOfJourney(agent);
    const bool nearEnd = end && distance(here, *end) < distance(here, rally.place) + littleFarther;
    return since > breakingAway && (nearEnd || isCompromised(world, agent, rally));
}

/// Those at the rally point go on when all who got away are in, or when the first has waited long enough.
void rally(const Surroundings& world, GroupTurn& turn, const Party& party) {
    constexpr double longestWait = 1200;
    constexpr double sideBySide = 30;
    Party there;
    bool ready = false;
    // Those who leave in one tick go on together, so any who are not side by side leave in turn.
    std::optional<Point> leftFrom;
    for (Agent* agent : party) {
        std::optional<Rally>& rally = agent->following.rally;
        if (!rally || isLost(*agent)) {
            continue;
        }
        const Point here = agent->body.position;
        if (orderOf(*agent) != rally->order) {
            leaveRally(world, *agent);
        } else if (!rally->reachedAt && distance(here, leftFrom.value_or(here)) < sideBySide &&
                   isBetterOffAlone(world, *agent, *rally)) {
            leftFrom = leftFrom.value_or(here);
            leaveRally(world, *agent);
            turn.raise(EventKind::Decided, *agent).cause = {Cause::Stated,
                                                            "does not make for the rally point"};
        } else if (rally->reachedAt) {
            there.push_back(agent);
            ready =
                ready || there.size() >= rally->awaited || world.seconds - *rally->reachedAt >= longestWait;
        }
    }
    if (!ready) {
        return;
    }
    for (Agent* agent : there) {
        leaveRally(world, *agent);
        agent->following.waysBack.clear();
    }
    turn.raise(EventKind::Rallied, *there.front()).number = static_cast<int>(there.size());
}

/// Where their leader has given up, so do they.
void giveUpWith(const Surroundings& world, GroupTurn& turn, const Party& party) {
    for (Agent* agent : party) {
        if (const std::optional<std::size_t>& leader = agent->following.leader;
            leader && agent->inPlay() && !agent->captive() && !agent->commanded() &&
            turn.member(*leader).ending == Outcome::GaveUp) {
            agent->end(Outcome::GaveUp, world.seconds);
            turn.raise(EventKind::GaveUp, *agent).cause = Cause::GivesUp;
        }
    }
}

/// Each follows the first of those that it is still with.
void assignLeaders(GroupTurn& turn, const Party& party) {
    Party leaders;
    for (Agent* agent : party) {
        Following& own = agent->following;
        own.followers = 0;
        own.passengersOut = false;
        agent->body.tiredness.mateSpent = false;
        if (isLost(*agent)) {
            // If it is freed, it goes on by itself.
            stopFollowing(turn, *agent);
            continue;
        }
        // In a fight, each soldier uses its own drills.
        if (own.rally || (agent->kind->tactical && turn.group.contact && !agent->riding())) {
            stopFollowing(turn, *agent);
            continue;
        }
        const auto with = std::ranges::find(leaders, own.partedAt,
                                            [](const Agent* leader) { return leader->following.partedAt; });
        if (with == leaders.end()) {
            // A command that has a leader says who takes over.
            const bool recast = agent->orders.task && (agent->orders.task->orders().role == "leader" ||
                                                       agent->orders.task->orders().role == "follower");
            if (own.leader && isLost(turn.member(*own.leader)) && !recast) {
                turn.raise(EventKind::TookCommand, *agent).other = turn.member(*own.leader).unit.id;
            }
            stopFollowing(turn, *agent);
            leaders.push_back(agent);
            continue;
        }
        Agent& leader = **with;
        own.leader = leader.index;
        leader.body.tiredness.mateSpent =
            leader.body.tiredness.mateSpent ||
            (agent->body.tiredness.spent() && !agent->riding() && !agent->commanded());
        own.stranded = leader.outcome() == Outcome::NoRoute;
        if (!agent->arrived()) {
            ++leader.following.followers;
        }
        // At the goal each keeps its place, and does not move up as those ahead of it arrive.
        if (!agent->arrived() && (!leader.arrived() || agent->unit.platform == Platform::Foot)) {
            own.number = leader.following.followers;
        }
        leader.following.passengersOut =
            leader.following.passengersOut || (agent->ridesWith(leader) && !agent->riding());
    }
    for (Agent* leader : leaders) {
        noteWayBack(*leader);
    }
}

} // namespace

void organiseParties(const Snapshot& snapshot, GroupTurn& turn) {
    for (const std::vector<std::size_t>& places : turn.group.parties) {
        Party party;
        party.reserve(places.size());
        for (const std::size_t place : places) {
            party.push_back(&turn.member(place));
        }
        giveUpWith(snapshot.world, turn, party);
        for (Agent* leader : party) {
            if (leader->following.followers > 0 && leader->kind->evades && endOfJourney(*leader)) {
                scatterIfBroken(snapshot, turn, party, *leader);
            }
        }
        rally(snapshot.world, turn, party);
        assignLeaders(turn, party);
    }
}

} // namespace defilade
