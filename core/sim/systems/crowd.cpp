#include "core/sim/systems/crowd.h"

#include "core/base/neighbour_index.h"
#include "core/sim/systems.h"
#include "core/sim/systems/narrows.h"

#include <mutex>

namespace defilade {

// Units keep to their routes. To get round each other they step to one side of them, and slow down. Since
// nobody is stopped for good by one who stands, there can be no deadlock.
namespace {

/// Metres ahead, and to either side, within which people count towards a crowd.
constexpr double crowdDepth = 3;
constexpr double crowdBreadth = 1.5;

/// Seconds ahead at which one begins to step aside.
constexpr double dodgeAhead = 3;

/// Metres a second: of a step aside, and of squeezing past.
constexpr double sidestep = 0.8;
constexpr double creep = 0.15;

/// U. Weidmann, Transporttechnik der Fussgänger (1993): the share of free speed at so many people a square
/// metre.
double shareOfSpeedAt(double density) {
    constexpr double jammed = 5.4;
    constexpr double least = 0.03;
    return std::max(least, 1 - portable::exp(-1.913 * (1 / density - 1 / jammed)));
}

/// True if both are vehicles of one file, in which `agent` comes later.
bool drivesBehind(const Agent& agent, const Agent& other) {
    const auto keeps = [](const Agent& one) { return one.decision.action == Decision::Action::KeepStation; };
    if (agent.unit.platform == Platform::Foot || other.unit.platform == Platform::Foot || !keeps(agent) ||
        agent.decision.station.x != 0) {
        return false;
    }
    return agent.decision.subject == other.unit.id.text ||
           (keeps(other) && agent.decision.subject == other.decision.subject &&
            other.decision.station.y < agent.decision.station.y);
}

Point rightOf(const Body& body) {
    return {body.facing.y, -body.facing.x};
}

/// A vehicle puts its wheels on any dry verge that one could stand on, to get by.
bool canStep(const Scenario& scenario, const Agent& agent, Point from, WayLevel level, Point place) {
    const Terrain& land = agent.land(scenario);
    if (!land.grid.contains(place) || land.wallBetween(from, place)) {
        return false;
    }
    if (land.ways().pieceBeside(place, level) != nullptr) {
        return true;
    }
    const Pace pace(scenario.grounds, agent.navigation.mobility.platform, 1);
    const Pace onFoot(scenario.grounds, scenario.platforms[Platform::Foot], 1);
    const Ground ground = land.groundAt(place);
    return level == WayLevel::Ground && (pace.on(ground) > 0 || onFoot.on(ground) > 0) &&
           pace.canCross(land.ways().obstacles().along(place, place).depth);
}

void findNeighbours(SimState& state) {
    const NeighbourIndex index(state.places(), state.agents.size());
    forEachAgent(std::span(state.agents), [&](Agent& agent) {
        std::vector<std::size_t>& near = agent.body.neighbours;
        near.clear();
        if (!takesRoom(agent) || !agent.moving(state.now)) {
            return;
        }
        index.forEachWithin(agent.body.position,
                            crowdDepth + 2 * lengthOf(agent) + (dodgeAhead + 1) * agent.body.speed,
                            [&](std::size_t i) {
                                if (i != agent.index && takesRoom(state.agents[i]) &&
                                    state.agents[i].body.level == agent.body.level) {
                                    near.push_back(i);
                                }
                            });
        std::ranges::sort(near, {}, [&](std::size_t i) { return state.roll->ranks[i]; });
    });
}

/// What one unit makes of those about it. Sideways distances are to its right.
struct Jostling {
    double push = 0;      ///< Metres that it would like to step.
    double people = 0;    ///< Ahead of it, counted the less the farther off they are.
    bool flanked = false; ///< Someone is where it would step back to.
    std::optional<double> speedLimit;

    void slowTo(double limit) { speedLimit = std::min(limit, speedLimit.value_or(limit)); }
};

/// `lane` is how far its room reaches to its left, as a negative number, and to its right.
void allowFor(const SimState& state, const Agent& agent, const Agent& other, std::pair<double, double> lane,
              Jostling& jostling) {
    const Body& body = agent.body;
    const Point gap = other.body.place() - body.place();
    const double ahead = dot(gap, body.facing);
    const double beside = dot(gap, rightOf(body));
    const double offRoute = beside + dot(body.aside, rightOf(body));
    const double clearance = (widthOf(agent) + widthOf(other)) / 2;
    const double headway = (lengthOf(agent) + lengthOf(other)) / 2;
    const double theirs = other.body.speed * dot(other.body.facing, body.facing);
    if (drivesBehind(agent, other) && other.moving(state.now)) {
        // It keeps its distance; and where the file is turning about, it lets the other by.
        const bool coming = dot(gap, other.body.facing) < -0.7 * length(gap);
        const double spare = (length(gap) - 1.25 * headway) / std::max(2.0, state.moveSeconds);
        const bool stands = other.body.speed == 0;
        if (coming || ahead > 0) {
            jostling.slowTo(std::max(stands ? creep : 0, coming ? 0 : std::max(theirs, 0.0) + spare));
        }
        if (!stands || length(gap) > headway) {
            return;
        }
    }
    const bool yields = state.roll->ranks[agent.index] > state.roll->ranks[other.index];
    if (offRoute < lane.first - clearance / 2 || offRoute > lane.second + clearance / 2) {
        return;
    }
    if (other.unit.platform == Platform::Foot && ahead > -clearance && ahead < crowdDepth &&
        offRoute > lane.first && offRoute < lane.second) {
        // Those abreast count a half.
        jostling.people +=
            std::clamp(0.5 + ahead / (2 * clearance), 0.0, 1.0) * (1 - std::max(ahead, 0.0) / crowdDepth);
    }
    if (ahead < -headway || ahead > 2 * headway + dodgeAhead * std::max(0.0, body.speed - theirs)) {
        return;
    }
    jostling.flanked = jostling.flanked || std::abs(offRoute) < 1.2 * clearance;
    if (std::abs(beside) >= 1.1 * clearance) {
        return;
    }
    // With nothing to choose, those who meet keep right, and those who go the same way part by their names.
    const bool toRight = std::abs(beside) > 1e-3 ? beside < 0 : theirs <= 0 || yields;
    jostling.push += (toRight ? 1 : -1) * (1.1 * clearance - std::abs(beside));
    // Among people who are going its way, the crowd's density sets the pace.
    const bool inStream = agent.unit.platform == Platform::Foot && other.moving(state.now) &&
                          dot(other.body.facing, body.facing) > 0.7;
    if (!inStream && std::abs(beside) < 0.9 * clearance && (ahead > 1e-3 || (ahead > -1e-3 && yields))) {
        jostling.slowTo(
            std::max(creep, std::max(theirs, 0.0) + (ahead - headway) / std::max(0.5, state.moveSeconds)));
    }
}

/// It draws up on its right, within that many metres.
void pullIn(const SimState& state, const Agent& agent, double metres, Jostling& jostling) {
    const double left = std::max(metres, 0.0);
    const double braking = agent.navigation.mobility.platform.acceleration;
    jostling.slowTo(left / state.moveSeconds);
    if (braking > 0) {
        jostling.slowTo(std::sqrt(2 * braking * left));
    }
    jostling.push += std::max(0.0, 1.2 * widthOf(agent) - dot(agent.body.aside, rightOf(agent.body)));
    jostling.flanked = true;
}

/// Sets its pace, and returns where it will be beside its route.
Point jostle(const SimState& state, Agent& agent) {
    Body& body = agent.body;
    const double breadth = std::max(crowdBreadth, 2.5 * widthOf(agent));
    const Point right = rightOf(body);
    const double now = dot(body.aside, right);
    const std::pair lane{-roomBeside(*state.scenario, agent, body.position, body.level, right * -1, breadth),
                         roomBeside(*state.scenario, agent, body.position, body.level, right, breadth)};
    Jostling jostling;
    for (const std::size_t i : body.neighbours) {
        allowFor(state, agent, state.agents[i], lane, jostling);
    }
    if (body.givesWayAt) {
        pullIn(state, agent, *body.givesWayAt - body.travelled, jostling);
    }
    if (agent.unit.platform == Platform::Foot && jostling.people > 0) {
        const double area = std::max(lane.second - lane.first, widthOf(agent)) * crowdDepth / 2;
        body.crowdShare = shareOfSpeedAt((0.5 + jostling.people) / area);
    }
    body.crowdLimit = jostling.speedLimit;
    const double most = sidestep * state.moveSeconds;
    const double back = jostling.flanked ? 0 : std::clamp(-now, -most / 2, most / 2);
    const double step = jostling.push != 0 ? std::clamp(jostling.push, -most, most) : back;
    const double margin = widthOf(agent) / 2;
    return right *
           std::clamp(now + step, std::min(0.0, lane.first + margin), std::max(0.0, lane.second - margin));
}

} // namespace

double widthOf(const Agent& agent) {
    return agent.navigation.mobility.platform.width;
}

double lengthOf(const Agent& agent) {
    return agent.unit.platform == Platform::Foot ? widthOf(agent) : 2.5 * widthOf(agent);
}

bool takesRoom(const Agent& agent) {
    const bool left =
        agent.unit.platform != Platform::Foot &&
        (agent.arrived() || agent.ending == Outcome::Killed || agent.ending == Outcome::Stopped);
    return (agent.inPlay() || left) && !agent.riding() && widthOf(agent) > 0;
}

double roomBeside(const Scenario& scenario, const Agent& agent, Point place, WayLevel level, Point way,
                  double most) {
    const auto open = [&](double metres) {
        return canStep(scenario, agent, place, level, place + way * metres);
    };
    if (open(most)) {
        return most;
    }
    double room = 0;
    for (int halvings = 1; halvings <= 6; ++halvings) {
        if (const double more = room + most / (1 << halvings); open(more)) {
            room = more;
        }
    }
    return room;
}

void makeRoom(SimState& state, bool lookRound) {
    if (lookRound && state.agents.size() > 1) {
        findNeighbours(state);
        giveWayAtNarrows(state);
    }
    // All choose before any steps, so that the order of the units favours nobody.
    std::vector<std::pair<Body*, Point>> steps;
    std::mutex turn;
    forEachAgent(std::span(state.agents), [&](Agent& agent) {
        Body& body = agent.body;
        body.crowdShare = 1;
        body.crowdLimit.reset();
        const auto close = [&](std::size_t i) {
            const Body& other = state.agents[i].body;
            return distance(body.position, other.position) <
                   crowdDepth + 2 * lengthOf(agent) - widthOf(agent) +
                       dodgeAhead * length(body.facing * body.speed - other.facing * other.speed);
        };
        if (body.givesWayAt || (body.aside != Point() && agent.moving(state.now)) ||
            std::ranges::any_of(body.neighbours, close)) {
            const Point aside = jostle(state, agent);
            const std::scoped_lock lock(turn);
            steps.emplace_back(&body, aside);
        }
    });
    for (const auto& [body, aside] : steps) {
        body->aside = length(aside) < 1e-3 ? Point() : aside;
    }
}

void keepOnOpenGround(const Scenario& scenario, Agent& agent) {
    Point& aside = agent.body.aside;
    while (aside != Point() &&
           !canStep(scenario, agent, agent.body.position, agent.body.level, agent.body.place())) {
        aside = length(aside) > 0.1 ? aside * 0.5 : Point();
    }
}

} // namespace defilade
