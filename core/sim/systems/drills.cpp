#include "core/sim/systems/drills.h"

#include "core/sim/systems/danger.h"
#include "core/sim/systems/following.h"
#include "core/tactics/cover.h"

namespace defilade {
namespace {

using Stage = Drill::Stage;

/// Metres outside its stand-off at which a unit stops.
constexpr double clearance = 2;

/// The vehicle at the head of its file; null if it is not a vehicle that follows one.
const Agent* headOfFile(const GroupTurn& turn, const Agent& agent) {
    const Agent* leader = agent.unit.platform != Platform::Foot ? leaderOf(turn, agent) : nullptr;
    return leader != nullptr && leader->unit.platform != Platform::Foot ? leader : nullptr;
}

/// What it has to get out of. A file of vehicles goes back in its order, each leaving room for those ahead.
Shape groundToClear(const GroupTurn& turn, const Agent& agent, const Hazard& hazard) {
    const Agent* head = headOfFile(turn, agent);
    if (head == nullptr) {
        return agent.standOffFrom(hazard);
    }
    const auto ahead = std::ranges::count_if(turn.members(), [&](const Agent& other) {
        return other.index <= agent.index && other.inPlay() && headOfFile(turn, other) == head;
    });
    return agent.standOffFrom(hazard).widened(2 * parkingSpace * static_cast<double>(ahead));
}

/// True if a team-mate stands so near that place, or is drawing back to it, that there is no room. Those of
/// one file make room for each other.
bool isTaken(const GroupTurn& turn, const Agent& agent, Point place) {
    const double room = 5 * agent.navigation.mobility.platform.width;
    const auto fileOf = [&](const Agent& one) {
        const Agent* head = headOfFile(turn, one);
        return head != nullptr ? head : &one;
    };
    return std::ranges::any_of(turn.members(), [&](const Agent& other) {
        const std::optional<Drill>& drill = other.exposure.drill;
        const Point there = drill ? drill->place.value_or(other.body.position) : other.body.position;
        return fileOf(other) != fileOf(agent) && other.inPlay() && !other.riding() &&
               distance(there, place) < room;
    });
}

/// Back the way that it came, if that is open; or else the nearest place outside. Nothing if there is none.
std::optional<Point> placeBack(const Scenario& scenario, const GroupTurn& turn, const Agent& agent,
                               const Hazard& hazard) {
    const Shape kept = groundToClear(turn, agent, hazard).widened(clearance);
    const TerrainGraph graph = agent.quickGraph(scenario);
    const Point here = agent.body.position;
    const double depth = -kept.signedDistance(here);
    const Point behind = here - agent.body.facing * depth;
    std::pair best{std::numeric_limits<double>::max(), std::optional<Point>()};
    spreadFrom(graph, here, 2 * depth + 3 * graph.grid().cellSize, [&](Point place, double cost) {
        if (kept.signedDistance(place) < 0 || graph.ways().levelAt(place) != WayLevel::Ground) {
            return;
        }
        constexpr double crowding = 1000; // Any place outside is better than none.
        const double score =
            cost + 3 * distance(place, behind) + (isTaken(turn, agent, place) ? crowding : 0);
        if (score < best.first) {
            best = {score, place};
        }
    });
    return best.second;
}

/// Takes it on to its next stage, if the present one is over. False at the end of the last.
bool advance(const Snapshot& snapshot, GroupTurn& turn, Agent& agent, Drill& drill, const Hazard& hazard) {
    const Surroundings& world = snapshot.world;
    const bool feared = agent.beliefs.fears(hazard, agent.unit.side);
    const bool going = agent.decision.action != Decision::Action::GoTo ||
                       agent.decision.place != drill.place || agent.navigation.sideTrip == SideTrip::UnderWay;
    switch (drill.stage) {
    case Stage::Tend:
        return world.seconds < drill.until;
    case Stage::DrawBack:
        // Its place may be a whole cell farther, which in a file of vehicles is the next one's.
        return feared && going &&
               (agent.unit.platform == Platform::Foot ||
                groundToClear(turn, agent, hazard).widened(clearance).contains(agent.body.position));
    case Stage::Approach:
        return feared && going && !agent.navigation.main.underWay();
    case Stage::Halt:
        break;
    }
    if (world.seconds < drill.until) {
        return feared;
    }
    updateDanger(snapshot, turn, agent);
    drill.stage = Stage::Approach;
    if (groundToClear(turn, agent, hazard).contains(agent.body.position)) {
        drill.stage = Stage::DrawBack;
        drill.place = placeBack(*world.scenario, turn, agent, hazard);
    }
    return feared && drill.place;
}

} // namespace

void heedHazards(const Surroundings& world, Agent& agent) {
    constexpr double near = 100; // Metres beyond its edge.
    const Percepts& percepts = agent.senses.percepts;
    if (percepts.hazardsFound.empty() && percepts.hazardsTold.empty() && percepts.noises.empty()) {
        return;
    }
    agent.closeLiveAreas(*world.scenario);
    std::vector<HazardId> learnt = percepts.hazardsFound;
    for (const HazardNews& told : percepts.hazardsTold) {
        learnt.push_back(told.hazard);
    }
    // Whatever side trip it is on may no longer be safe.
    if (!learnt.empty() || !agent.navigation.mobility.liveAreas.standOffs().empty()) {
        agent.navigation.revisedAt = world.now;
    }
    for (const HazardId& id : learnt) {
        const Hazard* hazard = world.scenario->find(id);
        if (hazard == nullptr || !agent.fearsHarmFrom(*hazard)) {
            continue;
        }
        const double gap = hazard->shape().signedDistance(agent.body.position);
        const bool found = std::ranges::count(percepts.hazardsFound, id) > 0;
        if (!agent.exposure.drill && !agent.riding() && agent.inPlay() && !agent.unit.acceptsRisk &&
            (gap < 0 || (agent.body.speed > 0 && (found || gap < near + hazard->detectionRange)))) {
            agent.exposure.drill = Drill{Stage::Halt, id, world.seconds + agent.unit.haltTime};
        }
    }
}

void approachStandOff(Agent& agent, const Hazard& hazard, const Polyline& way) {
    constexpr double worthGoing = 10; // Metres.
    const Shape kept = agent.standOffFrom(hazard).widened(clearance);
    const double whole = length(way);
    double metres = 0;
    while (metres < whole && kept.signedDistance(placeAlong(way, metres)) > 0.5) {
        metres += std::max(0.5, kept.signedDistance(placeAlong(way, metres)) - 0.25);
    }
    std::optional<Drill>& drill = agent.exposure.drill;
    if (metres < worthGoing || metres >= whole || (drill && drill->stage != Stage::Halt)) {
        return;
    }
    if (!drill) {
        drill = Drill{Stage::Approach, hazard.id};
    }
    drill->place = placeAlong(way, metres);
}

std::optional<Decision> followDrill(const Snapshot& snapshot, GroupTurn& turn, Agent& agent) {
    std::optional<Drill>& drill = agent.exposure.drill;
    // A file of vehicles halts as one, and so moves off as one.
    if (const Agent* head = headOfFile(turn, agent);
        head != nullptr && (!drill || drill->stage == Stage::Halt)) {
        if (const std::optional<Drill>& led = head->exposure.drill; led && led->stage == Stage::Halt) {
            drill = Drill{Stage::Halt, led->hazard, led->until};
        }
    }
    const Hazard* hazard = drill ? snapshot.scenario().find(drill->hazard) : nullptr;
    // Being shot at comes first.
    const bool fighting = agent.kind->tactical && turn.group.contact;
    if (hazard == nullptr || fighting || agent.riding() || !advance(snapshot, turn, agent, *drill, *hazard)) {
        // Those who follow it are not to retrace its way out of the area.
        if (drill && drill->stage == Stage::DrawBack) {
            agent.following.trail.clear();
        }
        drill.reset();
        return std::nullopt;
    }
    constexpr std::array reasons{Cause::HaltsAndWarns, Cause::DrawsBack, Cause::GoesToStandOff,
                                 Cause::SeesToCasualties};
    constexpr std::array stances{Stance::Halted, Stance::DrawingBack, Stance::Moving, Stance::Tending};
    const auto stage = static_cast<std::size_t>(drill->stage);
    const bool goes = drill->stage != Stage::Halt && drill->place;
    return Decision{.action = goes ? Decision::Action::GoTo : Decision::Action::Stay,
                    .place = goes ? *drill->place : agent.body.position,
                    .weights = agent.decision.weights,
                    .reason = {reasons.at(stage), hazard->id.text},
                    .stance = stances.at(stage),
                    .way = agent.decision.way,
                    .withLeader = agent.followsAnother()};
}

} // namespace defilade
