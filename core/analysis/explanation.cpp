#include "core/analysis/explanation.h"

#include "core/analysis/group_pace.h"
#include "core/base/text.h"
#include "core/events/wording.h"
#include "core/unit/sighting_odds.h"

#include <fmt/format.h>

namespace defilade {
namespace {

class Explainer {
public:
    Explainer(const Scenario& scenario, const Agent& agent, std::stop_token stop)
        : scenario_(&scenario), agent_(&agent), graph_(agent.graph(scenario)), stop_(std::move(stop)) {}

    Explanation::Entry plan(std::string name, const Weights& weights, Point from,
                            const Polyline& targets) const {
        RoutePlanner planner;
        const bool found =
            planner.search(Planner::AStar, graph_.weighted(weights), from, targets, stop_).found();
        return {std::move(name), weights,
                found ? profileOf(planner.route(agent_->unit.routeStyle(), stop_).points) : nullptr};
    }

    Explanation::Contest judge(const Polyline& drawn) const {
        const Weights& weights = graph_.weights();
        Explanation::Contest contest{{"your route", weights},
                                     plan("the planner's", weights, drawn.front(), {drawn.back()})};
        Polyline points{drawn.front()};
        int detours = 0;
        for (std::size_t i = 1; i < drawn.size(); ++i) {
            Navigator way;
            way.headFor(agent_->plainGraph(*scenario_), drawn[i - 1], drawn[i], stop_);
            if (!way.route()) {
                contest.verdict = fmt::format(
                    "Your route cannot be followed: there is no way from its point {} to its point {}.", i,
                    i + 1);
                return contest;
            }
            if (way.route()->points.size() > 2) {
                ++detours;
            }
            points.insert(points.end(), way.route()->points.begin() + 1, way.route()->points.end());
        }
        contest.own.route = profileOf(points);
        if (contest.rival.route) {
            contest.verdict =
                verdictOn(contest.own.route->total().factors, contest.rival.route->total().factors);
        }
        if (detours > 0) {
            contest.verdict +=
                fmt::format(" It has been led round what cannot be crossed on {} of its legs.", detours);
        }
        return contest;
    }

    /// Which danger areas lie on the way that it would take if it knew of none, and what they add.
    std::string detourOf(const RouteProfile& route) const {
        const auto feared = [&](const Hazard& hazard) {
            return agent_->beliefs.fears(hazard, agent_->unit.side);
        };
        if (std::ranges::none_of(scenario_->hazards, feared) || agent_->navigation.profiledTargets.empty()) {
            return {};
        }
        Mobility heedless = graph_.mobility();
        heedless.liveAreas = DangerField(graph_.grid());
        DangerField danger = graph_.danger();
        danger.setStandOffs({});
        RoutePlanner planner;
        if (!planner
                 .search(Planner::AStar,
                         {graph_.terrain(), graph_.grounds(), graph_.weights(), std::move(danger),
                          Heuristic::Octile, std::move(heedless)},
                         route.points.front(), agent_->navigation.profiledTargets, stop_)
                 .found()) {
            return {};
        }
        const Polyline direct = planner.route(agent_->unit.routeStyle(), stop_).points;
        Names names;
        for (const Hazard& hazard : scenario_->hazards) {
            const auto enters = [kept = agent_->standOffFrom(hazard)](Point a, Point b) {
                return kept.enteredBy(a, b);
            };
            if (feared(hazard) && std::ranges::adjacent_find(direct, enters) != direct.end() &&
                std::ranges::adjacent_find(route.points, enters) == route.points.end()) {
                names.push_back(hazard.id.text);
            }
        }
        const double farther = length(route.points) - length(direct);
        return names.empty() ? ""
                             : " It keeps clear of " + listOf(names, "and") +
                                   (farther >= 1 ? ", which adds " + formatDistance(farther) + '.' : ".");
    }

private:
    std::shared_ptr<const RouteProfile> profileOf(Polyline points) const {
        return std::make_shared<RouteProfile>(
            RouteProfile::of(std::move(points), graph_, *scenario_, agent_->unit,
                             agent_->navigation.profile ? agent_->navigation.profile->setsOut : 0));
    }

    std::string verdictOn(const Factors& own, const Factors& rival) const {
        const Weights& weights = graph_.weights();
        const double excess = weights.costOf(own) - weights.costOf(rival);
        if (excess < 0.5) {
            return excess > -0.5
                       ? "Your route costs the same as the planner's between the same two places."
                       : fmt::format("Your route costs {:.0f} less than the planner's between the same two "
                                     "places. That is the best on its graph, which has only some angles.",
                                     -excess);
        }
        const auto gapIn = [&](const FactorKind& factor) {
            return (own.*factor.amount - rival.*factor.amount) * weights.*factor.weight;
        };
        const auto [best, worst] = std::ranges::minmax(allFactors, {}, gapIn);
        const std::string verdict = fmt::format(
            "Your route loses by {:.0f} ({:.0f}%) to the planner's between the same two places. Above all it "
            "pays {:.0f} more for {}",
            excess, 100 * excess / std::max(weights.costOf(rival), 1.0), gapIn(worst), worst.name);
        return verdict + (gapIn(best) < -0.5
                              ? fmt::format(", and saves only {:.0f} on {}.", -gapIn(best), best.name)
                              : ".");
    }

    const Scenario* scenario_;
    const Agent* agent_;
    TerrainGraph graph_;
    std::stop_token stop_;
};

/// Works out its chance of being seen, and times it at its group's pace and its order's gait. Returns how
/// many times as long that takes.
double complete(Explanation::Entry& entry, const Scenario& scenario, const Agent& agent) {
    if (!entry.route) {
        return 1;
    }
    entry.chanceSeen = agent.chanceSeenOn(scenario, *entry.route);
    const Command* order = agent.commanded() ? scenario.find(agent.orders.command) : nullptr;
    const double slowness =
        groupSlowness(scenario, agent.unit, order, entry.route->points,
                      scenario.visibilityAt(entry.route->setsOut).light) /
        multipleOf(order != nullptr ? order->gait : Gait::Walk, scenario.runningOf(agent.unit));
    const auto timed =
        std::make_shared<RouteProfile>(withTimeInView(*entry.route, scenario, agent.unit, agent.beliefs));
    for (RouteProfile::Step& step : timed->steps) {
        step.seconds *= slowness;
        step.exposedSeconds *= slowness;
    }
    entry.route = timed;
    return slowness;
}

} // namespace

std::string summaryOf(const RouteProfile& route, const Weights& weights) {
    const Factors& total = route.total().factors;
    const double straight = distance(route.points.front(), route.points.back());
    const double times = total.distance / std::max(straight, 1.0);
    std::string gist = "It goes nearly straight.";
    if (times >= 1.02) {
        gist = times < 2 ? fmt::format("It goes {:.0f}% farther than a straight line.", 100 * (times - 1))
                         : fmt::format("It goes {:.1f} times as far as a straight line.", times);
    }
    const auto costOf = [&](const FactorKind& factor) {
        return total.*factor.amount * weights.*factor.weight;
    };
    const FactorKind worst = std::ranges::max(std::span(allFactors).subspan(1), {}, costOf);
    const double percent = 100 * costOf(worst) / std::max(weights.costOf(total), 1.0);
    return gist + (percent < 1
                       ? " Only its length costs much."
                       : fmt::format(" Apart from distance, it pays most for {}: {:.0f}% of the cost.",
                                     worst.name, percent));
}

std::string reasonForNoRoute(const Scenario& scenario, const TerrainGraph& graph, Point from, Point to) {
    const std::optional<Enclosure> enclosure = enclosureBetween(graph, from, to);
    return enclosure ? whyNoRoute(causeOf(*enclosure, scenario), enclosure->ofGoal, scenario) : "";
}

std::string detourOf(const Scenario& scenario, const Agent& agent, const std::stop_token& stop) {
    return agent.navigation.profile ? Explainer(scenario, agent, stop).detourOf(*agent.navigation.profile)
                                    : "";
}

Explanation explainRoute(const Scenario& scenario, const Agent& agent, const Inquiry& inquiry,
                         const std::stop_token& stop) {
    const double seconds = agent.senses.lookedAt;
    const Explainer explainer(scenario, agent, stop);
    Explanation explanation{.planned = {"as planned", agent.weights(), agent.navigation.profile},
                            .zoned = !agent.navigation.mobility.zones.empty()};
    for (const Pin& pin : inquiry.pins) {
        const bool going = agent.navigation.profile && agent.navigation.main.underWay();
        explanation.pinned.push_back(going ? explainer.plan(pin.name.text, pin.weights,
                                                            agent.navigation.profile->points.front(),
                                                            agent.navigation.profiledTargets)
                                           : Explanation::Entry{pin.name.text, pin.weights});
    }
    if (inquiry.ownRoute.size() >= 2) {
        explanation.contest = explainer.judge(inquiry.ownRoute);
    }
    const double slowness = complete(explanation.planned, scenario, agent);
    if (const RouteProfile* route = explanation.planned.route.get(); route != nullptr && agent.unit.tires()) {
        explanation.march = MarchForecast::of(scenario, agent.unit,
                                              agent.navigation.main.underWay()
                                                  ? agent.navigation.main.rest(agent.body.position)
                                                  : route->points,
                                              seconds, agent.body.tiredness, slowness, stop);
    }
    for (Explanation::Entry& entry : explanation.pinned) {
        complete(entry, scenario, agent);
    }
    if (explanation.contest) {
        complete(explanation.contest->own, scenario, agent);
        complete(explanation.contest->rival, scenario, agent);
    }
    return explanation;
}

} // namespace defilade
