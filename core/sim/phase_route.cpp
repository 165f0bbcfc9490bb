#include "core/base/text.h"
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {
namespace {

/// A patrol minds nothing but distance and what cannot be crossed.
TerrainGraph marchingGraph(const Scenario& scenario, const Agent& agent) {
    return {scenario.terrain,          scenario.grounds,
            Weights{1, 0, 0, 0, 0, 0}, DangerField(scenario.terrain.grid),
            Heuristic::Octile,         agent.mobility(scenario)};
}

std::string blockedPlaceOf(const Agent& agent) {
    if (!agent.unit.goal) {
        return "the next point of its patrol";
    }
    const std::size_t after = agent.navigator.targets().size() - 1 - agent.navigator.blockedTarget();
    return after == 0 ? "its goal" : fmt::format("waypoint {}", agent.unit.waypoints.size() + 1 - after);
}

} // namespace

void World::decideAndRoute(const std::stop_token& stop) {
    for (Agent& agent : agents_) {
        const Intent intent = agent.stopped ? Intent() : agent.mind.decide();
        Navigator& navigator = agent.navigator;
        if (intent.action == Intent::Action::Hold) {
            navigator.halt();
        } else if (!agent.cause.empty() || !std::ranges::equal(intent.targets, navigator.targets())) {
            const Point here = agent.body.position;
            const Outcome before = agent.outcome();
            if (intent.action == Intent::Action::Travel) {
                announce(
                    agent,
                    navigator.steer(agent.unit.planner, agent.graph(*scenario_), here, intent.targets, stop),
                    before);
            } else {
                announce(
                    agent,
                    navigator.headFor(marchingGraph(*scenario_, agent), here, intent.targets.front(), stop),
                    before);
            }
        }
        agent.cause.clear();
    }
}

void World::announce(Agent& agent, Navigator::Change change, Outcome before) {
    if (change == Navigator::Change::None) {
        return;
    }
    const std::string& name = agent.unit.id.text;
    if (change == Navigator::Change::Lost) {
        raise(EventKind::NoRoute, agent, fmt::format("{} has no route to {}.", name, blockedPlaceOf(agent)));
        return;
    }
    const std::string rest = formatDistance(agent.navigator.route()->factors.distance);
    if (before == Outcome::NoRoute) {
        raise(EventKind::RouteFound, agent, fmt::format("{} has a route again, with {} to go.", name, rest));
    } else if (change == Navigator::Change::Replaced && agent.unit.goal) {
        ++agent.replans;
        raise(EventKind::Replanned, agent,
              fmt::format("{} replans because {}: {} to go.", name, agent.cause, rest));
    }
}

} // namespace defilade
