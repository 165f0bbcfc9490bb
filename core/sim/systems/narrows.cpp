#include "core/sim/systems/narrows.h"

#include "core/base/neighbour_index.h"
#include "core/sim/systems/crowd.h"

namespace defilade {
namespace {

/// Metres between the places on a route at which its width is tried.
constexpr double stride = 2;

/// Metres within which drivers heed each other: on the ground, and at a bridge or a tunnel.
constexpr double inTraffic = 300;
constexpr double longest = 5000;

/// Seconds that one waits for those who stand still, before it squeezes past. So there is no deadlock.
constexpr double patience = 900;

/// The next stretch of a vehicle's route on which it could not pass its like.
struct Narrows {
    Agent* agent = nullptr;
    double ahead = 0; ///< Metres to its mouth; 0 once the vehicle is in it.
    Polyline line;
};

/// Metres short of the mouth at which it waits, which leave the other room to steer round it.
double standBackOf(const Agent& agent) {
    return 3 * lengthOf(agent);
}

/// Planning widens a gate to the map's cells, so it is asked for its true width.
bool passesNarrowGate(const Scenario& scenario, std::span<const Graphic* const> gates, double width,
                      Point from, Point to) {
    return std::ranges::any_of(gates, [&](const Graphic* gate) {
        const Point middle = between(gate->points.front(), gate->points.back(), 0.5);
        const Point along = gate->points.back() - gate->points.front();
        const Point reach =
            along * (scenario.openingIn(*gate, middle).radius / std::max(length(along), 1e-9));
        return length(along) < 2 * width && crossingOf(from, to, middle - reach, middle + reach).has_value();
    });
}

bool isNarrow(const Scenario& scenario, const Agent& agent, Point from, Point to) {
    const Terrain& land = agent.land(scenario);
    const double width = widthOf(agent);
    const Point way = (to - from) * (1 / distance(from, to));
    const WayLevel level = land.ways().levelAt(to);
    double room = 0;
    for (const Point side : {Point{way.y, -way.x}, Point{-way.y, way.x}}) {
        double open = roomBeside(scenario, agent, to, level, side, 1.5 * width);
        // A gatepost is met head on.
        while (open > 0 && level == WayLevel::Ground &&
               land.wallBetween(from + side * open, to + side * open)) {
            open = std::max(0.0, open - width / 8);
        }
        room += open;
    }
    return room < 2 * width;
}

/// Metres ahead that a driver looks, so as to stop in good time.
double lookOf(const Agent& agent) {
    const double speed = agent.body.speed;
    const double braking = agent.navigation.mobility.platform.acceleration;
    return (agent.body.givesWayAt ? inTraffic : 2 * standBackOf(agent)) + 3 * speed +
           (braking > 0 ? speed * speed / braking : 0);
}

/// Its line is empty if there is none so near.
Narrows narrowsAhead(const Scenario& scenario, std::span<const Graphic* const> gates, Agent& agent,
                     bool underWay) {
    const Body& body = agent.body;
    const double look = lookOf(agent);
    // One that has halted only blocks where it stands.
    const Polyline route = underWay ? agent.guide()->rest(body.position, longest)
                                    : Polyline{body.position, body.position + body.facing};
    Narrows narrows{&agent, 0, {}};
    Point last = body.position;
    double gone = 0;
    for (std::size_t i = 1; i < route.size(); ++i) {
        while (last != route[i]) {
            const double gap = distance(last, route[i]);
            const Point next = gap < 1.5 * stride ? route[i] : between(last, route[i], stride / gap);
            if (isNarrow(scenario, agent, last, next) ||
                passesNarrowGate(scenario, gates, widthOf(agent), last, next)) {
                if (narrows.line.empty()) {
                    narrows.ahead = gone;
                    narrows.line.push_back(last);
                }
                narrows.line.push_back(next);
            }
            gone += distance(last, next);
            last = next;
            // Two narrows with no room to wait between them are one.
            const bool through =
                !narrows.line.empty() && distance(narrows.line.back(), last) > standBackOf(agent);
            if (through || (narrows.line.empty() && gone > look)) {
                return narrows;
            }
        }
    }
    return narrows;
}

/// 1 if `joining` begins on `along` and leads the same way, -1 if it leads against it, and otherwise 0.
int sideOf(const Narrows& along, const Narrows& joining) {
    const Point mouth = joining.line.front();
    std::pair best{2 * stride + widthOf(*along.agent), 0};
    for (std::size_t i = 1; i < along.line.size(); ++i) {
        const double gap = distance(mouth, nearestOnSegment(mouth, along.line[i - 1], along.line[i]));
        if (gap < best.first) {
            best = {gap, dot(along.line[i] - along.line[i - 1], joining.line[1] - mouth) > 0 ? 1 : -1};
        }
    }
    return best.second;
}

/// The lesser goes first: whoever would get there first at its present speed.
std::pair<double, std::size_t> turnOf(const SimState& state, const Narrows& narrows) {
    return {narrows.ahead / std::max(narrows.agent->body.speed, 1.0),
            state.roll->ranks[narrows.agent->index]};
}

/// The oncoming vehicles that it must let by. There are none while it can follow another through.
std::vector<const Agent*> toBeLetBy(const SimState& state, const Narrows& own, std::span<const Narrows> all) {
    std::vector<const Agent*> first;
    bool follows = false;
    bool taken = false;
    for (const Narrows& other : all) {
        if (&other == &own || turnOf(state, own) < turnOf(state, other)) {
            continue;
        }
        // A follower's route ends at its station, which may be short of the far mouth.
        const int side = sideOf(own, other) != 0 ? sideOf(own, other) : sideOf(other, own);
        if (side < 0) {
            first.push_back(other.agent);
        }
        taken = taken || (side < 0 && other.ahead == 0);
        follows = follows || (side > 0 && other.ahead == 0);
    }
    return follows && !taken ? std::vector<const Agent*>() : first;
}

bool isUnderWay(const SimState& state, const Agent& agent) {
    return agent.moving(state.now) && agent.guide() != nullptr && agent.guide()->underWay();
}

bool leavesTheGround(const SimState& state, const Agent& agent) {
    const auto offIt = [&](Point place) {
        return state.scenario->terrain.ways().levelAt(place) != WayLevel::Ground;
    };
    return isUnderWay(state, agent)
               ? std::ranges::any_of(agent.guide()->rest(agent.body.position, lookOf(agent)), offIt)
               : agent.body.level != WayLevel::Ground;
}

/// Those that are going somewhere, if not at this moment, and that another could be coming to meet.
std::vector<Agent*> vehiclesInTraffic(SimState& state) {
    std::vector<Agent*> driving;
    Polyline places;
    for (Agent& agent : state.agents) {
        if (agent.unit.platform != Platform::Foot && agent.inPlay() && takesRoom(agent) &&
            (agent.travels() || agent.inFormation() || isUnderWay(state, agent))) {
            driving.push_back(&agent);
            places.push_back(agent.body.position);
        }
    }
    if (driving.size() < 2) {
        return {};
    }
    const NeighbourIndex index(std::move(places), driving.size());
    std::erase_if(driving, [&](const Agent* agent) {
        const double reach = leavesTheGround(state, *agent) ? longest : inTraffic;
        return index.within(agent->body.position, reach).size() < 2;
    });
    return driving;
}

std::vector<Narrows> narrowsInUse(SimState& state) {
    const std::vector<Agent*> vehicles = vehiclesInTraffic(state);
    if (vehicles.empty()) {
        return {};
    }
    std::vector<const Graphic*> gates;
    for (const Graphic& graphic : state.scenario->graphics) {
        if (graphic.isEntrance()) {
            gates.push_back(&graphic);
        }
    }
    std::vector<Narrows> all;
    for (Agent* agent : vehicles) {
        if (Narrows narrows = narrowsAhead(*state.scenario, gates, *agent, isUnderWay(state, *agent));
            !narrows.line.empty()) {
            all.push_back(std::move(narrows));
        }
    }
    return all;
}

/// Metres short of the mouth at which it waits: behind any that are there before it.
double placeInQueue(const Narrows& own, std::span<const Narrows> all) {
    double metres = standBackOf(*own.agent);
    for (const Narrows& other : all) {
        if (other.ahead > 0 && other.ahead < own.ahead && sideOf(own, other) > 0) {
            metres += 2 * lengthOf(*other.agent);
        }
    }
    return metres;
}

} // namespace

void giveWayAtNarrows(SimState& state) {
    const std::vector<Narrows> all = narrowsInUse(state);
    std::vector<std::pair<Body*, double>> stops;
    for (const Narrows& own : all) {
        const std::vector<const Agent*> first = toBeLetBy(state, own, all);
        if (own.ahead == 0 || first.empty()) {
            continue;
        }
        Body& body = own.agent->body;
        if (!body.givesWayAt ||
            std::ranges::any_of(first, [](const Agent* other) { return other->body.speed > 0; })) {
            body.gaveWaySince = state.seconds;
        }
        const bool squeezes = state.seconds - body.gaveWaySince > patience;
        stops.emplace_back(&body, body.travelled + (squeezes ? longest : own.ahead - placeInQueue(own, all)));
    }
    for (Agent& agent : state.agents) {
        agent.body.givesWayAt.reset();
    }
    for (const auto& [body, at] : stops) {
        body->givesWayAt = at;
    }
}

} // namespace defilade
