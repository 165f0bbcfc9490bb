#include "core/base/neighbour_index.h"
#include "core/base/text.h"
#include "core/sim/systems.h"

namespace defilade {
namespace {

/// A captor stays with its captive for this many times as long as the arrest took.
constexpr double guardingTimes = 10;

struct Catch {
    std::size_t caught = 0;
    double share = 0; ///< Of the move that had been made by then.
    double metres = 0;
    const Agent* catcher = nullptr;
};

Point placeAt(const Agent& agent, double share) {
    return share < 1 ? between(agent.body.movedFrom, agent.body.position, share) : agent.body.position;
}

/// The share of their moves at which the two were closest.
double closestShare(const Agent& a, const Agent& b) {
    const Point before = b.body.movedFrom - a.body.movedFrom;
    const Point change = b.body.position - a.body.position - before;
    return change == Point() ? 1 : std::clamp(-dot(before, change) / dot(change, change), 0.0, 1.0);
}

/// True if one on foot could go straight from one to the other, or along the way that both are on.
bool canWalkBetween(const Scenario& scenario, const Agent& catcher, Point from, const Agent& other,
                    Point to) {
    const WayNetwork& ways = scenario.terrain.ways();
    if (scenario.terrain.wallBetween(from, to)) {
        return false;
    }
    const WayPiece* own = ways.pieceBeside(from, catcher.body.level);
    const WayPiece* theirs = ways.pieceBeside(to, other.body.level);
    if (own != nullptr && theirs != nullptr && &ways.wayOf(*own) == &ways.wayOf(*theirs)) {
        return true;
    }
    const TerrainGraph graph = scenario.bareGraph(Platform::Foot);
    return std::abs(catcher.body.aloft - other.body.aloft) < 2 && graph.factorsAlong(from, to) &&
           !graph.parts(from, to);
}

/// One who lies still has to be found first.
bool knowsOf(const Agent& catcher, const Agent& other) {
    const Contact* contact = catcher.beliefs.contactWith(other.unit.id);
    return catcher.unit.sensor.model == SensorModel::Certain || other.body.speed > 0 ||
           (contact != nullptr && contact->inSight);
}

std::optional<Catch> findCatch(const SimState& state, const Agent& catcher, const Agent& other) {
    const Scenario& scenario = *state.scenario;
    const Silhouette shape = Silhouette::of(scenario, other.unit, other.body.gait);
    for (const double share : {1.0, closestShare(catcher, other)}) {
        Viewpoint view = state.visibility.limited(catcher.viewpoint(), shape.signature);
        view.position = placeAt(catcher, share);
        const Point place = placeAt(other, share);
        const double metres = distance(view.position, place);
        if (metres <= catcher.reach(other.unit.isMissing()) && knowsOf(catcher, other) &&
            faintnessFrom(scenario, catcher.body, view, place, shape.height + other.body.aloft,
                          other.body.underground()) &&
            canWalkBetween(scenario, catcher, view.position, other, place)) {
            return Catch{other.index, share, metres, &catcher};
        }
    }
    return std::nullopt;
}

std::vector<Catch> findCatches(const SimState& state, const std::vector<const Agent*>& catchers) {
    Polyline places;
    double longestMove = 0;
    for (const Agent& agent : state.agents) {
        places.push_back(agent.body.position);
        longestMove = std::max(longestMove, distance(agent.body.movedFrom, agent.body.position));
    }
    const NeighbourIndex index(std::move(places), catchers.size());
    std::vector<Catch> catches;
    for (const Agent* catcher : catchers) {
        for (const std::size_t i : index.within(
                 catcher->body.position, catcher->reach(state.extremes.anyMissing) + 2 * longestMove)) {
            const Agent& other = state.agents[i];
            // A soldier who has held his fire so far does not give himself up for that.
            const bool resists = other.kind->tactical && other.weapon.carried &&
                                 other.weapon.roundsLeft(other.unit) != 0 &&
                                 other.engagement() != Engagement::Hold;
            if (!catcher->seeks(other) || resists || !other.inPlay() || other.riding() || other.custody) {
                continue;
            }
            if (const std::optional<Catch> found = findCatch(state, *catcher, other)) {
                catches.push_back(*found);
            }
        }
    }
    return catches;
}

void finishArrest(SimState& state, Agent& caught, const UnitId& captor) {
    caught.custody.reset();
    caught.end(Outcome::Caught, state.seconds);
    state.raise(EventKind::Caught, caught).other = captor;
    Agent& guard = state.agents[state.find(captor)->index];
    if (!caught.unit.isMissing()) {
        guard.guardsUntil = state.seconds + guardingTimes * guard.unit.arrestTime;
        caught.guard = captor;
    }
}

/// No captive is left behind when its captor goes back to its work.
void leadAwayCaptives(SimState& state) {
    for (Agent& agent : state.agents) {
        if (agent.guard.text.empty()) {
            continue;
        }
        const Agent* guard = state.find(agent.guard);
        const bool lost = guard == nullptr || guard->ending;
        if (!lost && (guard->custody || state.seconds < guard->guardsUntil)) {
            continue;
        }
        if (!lost) {
            state.raise(EventKind::LedAway, agent).other = agent.guard;
        }
        agent.guard = {};
    }
}

/// An arrest that its captor cannot go on with comes to nothing.
void followArrests(SimState& state) {
    std::vector<Agent*> done;
    for (Agent& agent : state.agents) {
        if (!agent.custody || agent.custody->fetching) {
            continue;
        }
        const Custody custody = *agent.custody;
        const Agent* other = state.find({custody.other});
        const Agent* captor = custody.captive ? other : &agent;
        const bool broken = other == nullptr || !other->custody || agent.ending || other->ending ||
                            captor->body.suppression.pinned;
        if (!broken && state.seconds < custody.until) {
            continue;
        }
        done.push_back(&agent);
        if (custody.captive && broken && !agent.ending) {
            state.raise(EventKind::Freed, agent).other = {custody.other};
            agent.navigation.cause = Cause::LeftRoute;
            agent.following.partedAt = state.now;
            agent.navigation.main.leaveRoute();
            agent.navigation.revisedAt = state.now + Tick{1};
        } else if (custody.captive && !broken) {
            agent.custody->until = -1;
        }
    }
    for (Agent* agent : done) {
        if (const std::optional<Custody> custody = std::exchange(agent->custody, std::nullopt);
            custody && custody->until < 0) {
            finishArrest(state, *agent, {custody->other});
        }
    }
}

void seize(SimState& state, Agent& caught, Agent& captor, double seconds) {
    if (seconds == 0) {
        finishArrest(state, caught, captor.unit.id);
        return;
    }
    const double until = state.seconds + seconds;
    caught.custody = Custody{captor.unit.id.text, true, until};
    constexpr double armsLength = 1.5;
    const Point from = caught.body.position;
    const Point to = captor.body.position;
    const TerrainGraph graph = caught.plainGraph(*state.scenario);
    if (caught.unit.platform == Platform::Foot && distance(from, to) > armsLength &&
        graph.factorsAlong(from, to) && !graph.parts(from, to)) {
        caught.custody->calledTo = between(to, from, armsLength / distance(from, to));
    }
    captor.custody = Custody{caught.unit.id.text, false, until};
    caught.body.speed = captor.body.speed = 0;
    caught.body.gait = Gait::Walk;
    caught.decision.fireAt = {};
    state.raise(EventKind::Seized, caught).other = captor.unit.id;
}

/// For a crew, between its vehicle and that one. Nothing if there is no way.
std::optional<double> secondsOnFoot(const Scenario& scenario, const Agent& vehicle, const Agent& other) {
    const SearchResult walk = RoutePlanner().search(Planner::AStar, scenario.bareGraph(Platform::Foot),
                                                    vehicle.body.position, std::array{other.body.position});
    const double pace = scenario.platforms[Platform::Foot].speed / 2;
    return walk.found() ? std::optional(inMetres(walk.cost) / pace) : std::nullopt;
}

/// Its crew walks back with the one whom it has reached, unless others were there first.
void followCrew(SimState& state, Agent& vehicle) {
    const Agent* found = state.find({vehicle.custody->other});
    if (state.seconds < vehicle.custody->until) {
        return;
    }
    vehicle.custody.reset();
    if (found != nullptr && found->inPlay() && !found->custody && !vehicle.ending) {
        seize(state, state.agents[found->index], vehicle,
              vehicle.unit.arrestTime + secondsOnFoot(*state.scenario, vehicle, *found).value_or(0));
    }
}

/// For a searcher who has come as near as it can to a missing person. The crew of a vehicle with no
/// passengers goes on foot. Where nobody can, it waits for those with the means.
void fetch(SimState& state, Agent& searcher) {
    if (searcher.custody && searcher.custody->fetching) {
        followCrew(state, searcher);
        return;
    }
    const Navigation& navigation = searcher.navigation;
    constexpr double secondLook = 60; // Seconds.
    const bool justStopped =
        searcher.body.position != searcher.body.movedFrom || navigation.sentAt == state.seconds;
    const bool onFoot = searcher.unit.platform == Platform::Foot;
    const bool due = (justStopped && !onFoot) || state.tickLength.due(state.now, secondLook);
    if (searcher.decision.reason.kind != Cause::GoesToHelp || navigation.sideTrip == SideTrip::UnderWay ||
        searcher.custody || searcher.riding() || !searcher.inPlay() || !due ||
        (onFoot && !searcher.decision.orNear)) {
        return;
    }
    const Agent* found = state.find({searcher.decision.reason.subject});
    // From where it has had to stop, the one whom it saw may be out of sight.
    constexpr double withinHail = 200;
    if (found == nullptr || !found->inPlay() || found->custody ||
        distance(found->body.position, searcher.decision.place) > withinHail ||
        std::ranges::any_of(state.agents, [&](const Agent& other) { return other.ridesWith(searcher); })) {
        return;
    }
    const std::string& name = found->unit.id.text;
    const bool seenTo = std::ranges::any_of(
        state.agents, [&](const Agent& other) { return other.custody && other.custody->other == name; });
    const std::optional<double> walk =
        seenTo && onFoot ? std::nullopt : secondsOnFoot(*state.scenario, searcher, *found);
    if (walk ? onFoot : seenTo) {
        return;
    }
    constexpr double ropeWork = 7200; // Seconds.
    searcher.custody =
        Custody{.other = name, .until = state.seconds + walk.value_or(ropeWork), .fetching = true};
    searcher.body.speed = 0;
    const std::string whom =
        name + ", " + formatDistance(distance(searcher.body.position, found->body.position)) + " away";
    state.raise(EventKind::Decided, searcher).cause = {
        Cause::Stated, walk ? "sends its crew on foot to " + whom
                            : "finds no way on foot to " + whom + ", and calls for ropes or a boat"};
}

} // namespace

// All are judged before any is caught, so that the order of the units does not matter.
void capture(SimState& state) {
    followArrests(state);
    leadAwayCaptives(state);
    if (state.extremes.anyMissing) {
        for (Agent& agent : state.agents) {
            fetch(state, agent);
        }
    }
    std::vector<const Agent*> catchers;
    for (const Agent& agent : state.agents) {
        if ((agent.unit.reaction != Reaction::Ignore || state.extremes.anyMissing) && agent.inPlay() &&
            !agent.custody && !agent.riding() && !agent.body.suppression.pinned) {
            catchers.push_back(&agent);
        }
    }
    if (catchers.empty()) {
        return;
    }
    std::vector<Catch> catches = findCatches(state, catchers);
    std::ranges::sort(catches, {}, [&](const Catch& one) {
        return std::tuple(one.share, one.metres, state.roll->ranks[one.caught],
                          state.roll->ranks[one.catcher->index]);
    });
    for (const Catch& one : catches) {
        Agent& caught = state.agents[one.caught];
        if (caught.ending || caught.custody || one.catcher->custody) {
            continue;
        }
        const Point place = placeAt(caught, one.share);
        caught.body.travelled -= distance(place, caught.body.position);
        caught.body.position = place;
        seize(state, caught, state.agents[one.catcher->index], one.catcher->unit.arrestTime);
    }
}

} // namespace defilade
