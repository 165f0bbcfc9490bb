#include "core/base/text.h"
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {
namespace {

bool turnsBack(const Polyline& before, const Polyline& after) {
    const double ahead = std::min(length(before), length(after)) / 8;
    return dot(placeAlong(before, ahead) - before.front(), placeAlong(after, ahead) - after.front()) < 0;
}

/// A unit that has been turned back twice needs a saving of 5% to change its route again, and twice as much
/// after each further reversal. So whatever its mind, it cannot dither for ever.
double reluctanceAfter(int reversals) {
    return reversals < 2 ? 0 : 0.05 * (1 << std::min(reversals - 2, 5));
}

std::string blockedPlaceOf(const Agent& agent) {
    if (agent.commanded()) {
        return "where it is sent";
    }
    if (!agent.unit.goal) {
        return "the next point of its patrol";
    }
    const std::size_t after = agent.navigator.targets().size() - 1 - agent.navigator.blockedTarget();
    return after == 0 ? "its goal" : fmt::format("waypoint {}", agent.unit.waypoints.size() + 1 - after);
}

} // namespace

// The route is brought up to date before the mind thinks, so that it judges the way it would really go, and
// again afterwards, if its decision bears on the route. The two reviews are reported as one.
void World::decideAndRoute(const std::stop_token& stop) {
    const bool laborious = std::ranges::any_of(agents_, &Agent::looked);
    forEachAgent(laborious, [&](Agent& agent) {
        // Most ticks change nothing for one who is on its way.
        if (!agent.looked && !agent.ending && agent.cause.empty() &&
            agent.errandState == Situation::Errand::None && agent.navigator.underWay() &&
            std::ranges::equal(agent.intent().targets, agent.navigator.targets())) {
            return;
        }
        Review review;
        reviewRoute(agent, review, stop);
        if (agent.looked) {
            think(agent, stop);
            reviewRoute(agent, review, stop);
        }
        announce(agent, review);
    });
}

void World::reviewRoute(Agent& agent, Review& review, const std::stop_token& stop) {
    const Intent intent = agent.ending ? Intent() : agent.intent();
    Navigator& navigator = agent.navigator;
    const bool away = agent.errandState != Situation::Errand::None;
    if (intent.action == Intent::Action::Hold || (away && intent.action == Intent::Action::March)) {
        navigator.halt();
        agent.cause.clear();
        return;
    }
    const bool fighting = agent.unit.armed() && agent.urge.action != Urge::Action::CarryOn;
    if (fighting || (agent.cause.empty() && std::ranges::equal(intent.targets, navigator.targets()))) {
        return;
    }
    const Point here = agent.body.position;
    if (review.change == Navigator::Change::None) {
        review = {Navigator::Change::None, agent.cause, agent.outcome(),
                  navigator.underWay() ? navigator.rest(here) : Polyline()};
    }
    if (away) {
        navigator.leaveRoute();
    }
    fearTheFight(agent, stop);
    navigator.setStyle(agent.unit.routeStyle());
    navigator.setReluctance(std::max(reluctanceAfter(agent.reversals),
                                     !agent.cause.empty() && agent.cause == agent.doubt ? 0.03 : 0));
    const bool travels = intent.action == Intent::Action::Travel;
    TerrainGraph graph = travels ? agent.graph(*scenario_) : agent.plainGraph(*scenario_);
    // D* Lite finds the same way with any estimate. Among ways of equal cost, A* may not.
    if (travels && landmarks_ && agent.unit.planner == Planner::DStarLite) {
        graph.guideBy(landmarks_->landmarksFor(graph, stop));
    }
    const Navigator::Change change =
        travels ? navigator.steer(agent.unit.planner, graph, here, intent.targets, stop)
                : navigator.headFor(graph, here, intent.targets.front(), stop);
    if (review.change == Navigator::Change::None || change == Navigator::Change::Lost) {
        review.change = change;
    }
    agent.cause.clear();
    profile(agent);
}

void World::profile(Agent& agent) const {
    agent.profiledAt = agent.body.travelled;
    agent.profile =
        agent.unit.goal && !agent.commanded() && agent.navigator.underWay()
            ? std::make_shared<RouteProfile>(RouteProfile::of(
                  agent.navigator.rest(agent.body.position), agent.graph(*scenario_), *scenario_, agent.unit))
            : nullptr;
}

void World::announce(Agent& agent, const Review& review) {
    if (review.change == Navigator::Change::None || agent.ending ||
        (!agent.navigator.route() && agent.navigator.targets().empty())) {
        return;
    }
    const std::string& name = agent.unit.id.text;
    if (!agent.navigator.route()) {
        raise(EventKind::NoRoute, agent, fmt::format("{} has no route to {}.", name, blockedPlaceOf(agent)));
        return;
    }
    const std::string rest = formatDistance(agent.navigator.route()->factors.distance);
    if (review.before == Outcome::NoRoute) {
        raise(EventKind::RouteFound, agent, fmt::format("{} has a route again, with {} to go.", name, rest));
    } else if (review.change == Navigator::Change::Replaced && agent.travels() &&
               !(agent.commanded() && review.cause.empty()) && agent.errandState == Situation::Errand::None &&
               review.cause != leavingCover) {
        const bool back = !edited_ && turnsBack(review.formerWay, agent.navigator.route()->points);
        ++agent.replans;
        agent.reversals += back ? 1 : 0;
        raise(EventKind::Replanned, agent,
              fmt::format("{} {} because {}: {} to go.", name, back ? "doubles back" : "replans",
                          review.cause, rest));
    }
}

} // namespace defilade
