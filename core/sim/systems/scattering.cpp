#include "core/sim/systems/scattering.h"

#include "core/base/portable_math.h"
#include "core/tactics/cover.h"

namespace defilade {
namespace {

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

void scatterIfBroken(const Surroundings& world, GroupTurn& turn, const Party& party, Agent& leader) {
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

} // namespace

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

void scatter(const Surroundings& world, GroupTurn& turn, const Party& party) {
    for (Agent* leader : party) {
        if (leader->following.followers > 0 && leader->kind->evades && endOfJourney(*leader)) {
            scatterIfBroken(world, turn, party, *leader);
        }
    }
}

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

} // namespace defilade
