#include "core/analysis/patrol_routes.h"

#include "core/agent/agent.h"

namespace defilade {
namespace {

/// Empty if there is no way.
Polyline planLeg(const Scenario& scenario, const Unit& unit, double light, Point from, Point to,
                 const std::stop_token& stop) {
    const Mobility mobility{
        .platform = scenario.platforms[unit.platform], .zones = scenario.zonesOf(unit.side), .light = light};
    const std::shared_ptr<const Terrain> opened = scenario.landFor(unit.side, {});
    const TerrainGraph graph = patrolGraph(scenario, opened ? *opened : scenario.terrain, unit, mobility);
    Navigator navigator;
    Commons commons;
    planPatrolLeg(navigator, graph, unit,
                  unit.patrolLegs == PatrolLegs::Planned ? graph.wayNear(from).value_or(from) : from, to,
                  commons, stop);
    return navigator.route() ? navigator.route()->points : Polyline();
}

/// One that cannot be planned from `from` itself begins as near to it as can be reached from the unit's
/// start.
Polyline legBetween(const Scenario& scenario, const Unit& unit, double light, Point from, Point to,
                    const std::stop_token& stop) {
    const auto plan = [&](Point start, Point end) {
        return planLeg(scenario, unit, light, start, end, stop);
    };
    if (Polyline leg = plan(from, to); !leg.empty()) {
        return leg;
    }
    const Polyline approach = plan(unit.position, from);
    return approach.empty() ? Polyline() : plan(approach.back(), to);
}

} // namespace

std::vector<std::pair<Point, Point>> PatrolRoutes::legsOf(const Unit& unit) {
    const Polyline& points = unit.patrol;
    const bool loops = unit.patrolMode == PatrolMode::Loop && points.size() > 2;
    std::vector<std::pair<Point, Point>> legs;
    for (std::size_t i = 1; i < points.size() + (loops ? 1 : 0); ++i) {
        legs.emplace_back(points[i - 1], points[i % points.size()]);
    }
    return legs;
}

PatrolRoutes::PatrolRoutes(ScenarioPtr scenario, double light, const PatrolRoutes& earlier,
                           const std::stop_token& stop)
    : scenario_(std::move(scenario)), light_(light) {
    const auto land = [](const Scenario& one) {
        return std::tie(one.terrain, one.grounds, one.platforms, one.graphics);
    };
    const bool sameLand =
        earlier.scenario_ && earlier.light_ == light && land(*earlier.scenario_) == land(*scenario_);
    for (const Unit& unit : scenario_->units) {
        for (const auto& [from, to] : legsOf(unit)) {
            const Polyline* known = sameLand ? earlier.find(unit, from, to) : nullptr;
            legs_[keyOf(unit, from, to)] =
                known != nullptr ? *known : legBetween(*scenario_, unit, light, from, to, stop);
        }
    }
}

const Polyline* PatrolRoutes::find(const Unit& unit, Point from, Point to) const {
    const auto found = legs_.find(keyOf(unit, from, to));
    return found != legs_.end() ? &found->second : nullptr;
}

Route roundOf(const Scenario& scenario, const Unit& unit, const std::stop_token& stop) {
    const auto alone = std::make_shared<Scenario>(scenario);
    alone->units = {unit};
    const PatrolRoutes routes(alone, scenario.visibilityAt(0).light, {}, stop);
    Route round;
    for (const auto& [from, to] : PatrolRoutes::legsOf(unit)) {
        const Polyline& leg = *routes.find(unit, from, to);
        if (leg.empty()) {
            return {};
        }
        round.points.insert(round.points.end(), leg.begin(), leg.end());
        round.stops.push_back(round.points.size() - 1);
    }
    return round;
}

} // namespace defilade
