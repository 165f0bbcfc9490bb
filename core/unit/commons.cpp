#include "core/unit/commons.h"

#include "core/route/goal_line.h"
#include "core/sight/detection.h"
#include "core/unit/wariness.h"

namespace defilade {
namespace {

auto isSearchOf(const TerrainGraph& graph, Point from, std::span<const Point> to) {
    return [&graph, from, to](const auto& searched) {
        return searched.from == from && std::ranges::equal(searched.to, to) && searched.graph.sameAs(graph);
    };
}

} // namespace

std::shared_ptr<const Viewshed> Commons::viewFrom(const Terrain& terrain, const GroundTable& grounds,
                                                  const Viewpoint& viewpoint, double height,
                                                  const std::stop_token& stop) {
    const std::shared_ptr<View> view = views_.get(
        [&](const View& kept) {
            return kept.viewpoint == viewpoint && kept.height == height && kept.terrain.sameAs(terrain) &&
                   kept.grounds == grounds;
        },
        [&] {
            return std::make_shared<View>(View{viewpoint, height, terrain, grounds,
                                               watchedGround(terrain, grounds, viewpoint, height, stop)});
        });
    return {view, &view->viewshed};
}

Raster<std::uint8_t> Commons::shunned(const Terrain& terrain, const Wariness& wariness) {
    return shunned_
        .get([&](const Shunned& kept) { return kept.wariness == wariness && kept.terrain.sameAs(terrain); },
             [&] {
                 return std::make_shared<Shunned>(
                     Shunned{wariness, terrain, shunnedGround(terrain, wariness)});
             })
        ->levels;
}

Raster<float> Commons::unease(const Unease& inputs, const std::stop_token& stop) {
    return uneasy_
        .get([&](const Uneasy& kept) { return kept.inputs == inputs; },
             [&] {
                 const auto& [areas, heat, model, hot, grid] = inputs;
                 return std::make_shared<Uneasy>(
                     Uneasy{inputs, dangerAround(areas, grid, heat, model, hot, stop)});
             })
        ->danger;
}

std::optional<Route> Commons::legOfPatrol(const TerrainGraph& graph, Point from, Point target,
                                          const std::stop_token& stop) {
    using Leg = Searched<std::optional<Route>>;
    const Polyline to{target};
    return legs_
        .get(
            isSearchOf(graph, from, to),
            [&] { return std::make_shared<Leg>(Leg{from, to, graph, patrolLeg(graph, from, target, stop)}); })
        ->answer;
}

std::optional<Point> Commons::pointOfLine(const TerrainGraph& graph, Point from, const Polyline& line,
                                          const std::stop_token& stop) {
    using Choice = Searched<std::optional<Point>>;
    return points_
        .get(isSearchOf(graph, from, line),
             [&] {
                 return std::make_shared<Choice>(
                     Choice{from, line, graph, cheapestPointOf(graph, from, line, stop)});
             })
        ->answer;
}

Navigator::Change Commons::steerFirst(Navigator& navigator, Planner planner, const TerrainGraph& graph,
                                      Point from, std::span<const Point> targets,
                                      const std::stop_token& stop) {
    if (!ofTrials_) {
        return navigator.steer(planner, graph, from, targets, stop);
    }
    const std::shared_ptr<FirstPlan> plan = plans_.get(
        [&](const FirstPlan& kept) {
            return kept.planner == planner && kept.before.sameAs(navigator) &&
                   isSearchOf(graph, from, targets)(kept);
        },
        [&] {
            Navigator after = navigator;
            const Navigator::Change change = after.steer(planner, graph, from, targets, stop);
            return std::make_shared<FirstPlan>(
                FirstPlan{{from, {targets.begin(), targets.end()}, graph, change},
                          planner,
                          navigator,
                          std::move(after)});
        });
    navigator = plan->after;
    return plan->answer;
}

} // namespace defilade
