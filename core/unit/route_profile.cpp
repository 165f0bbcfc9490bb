#include "core/unit/route_profile.h"

#include "core/unit/body.h"

namespace defilade {

RouteProfile RouteProfile::of(Polyline points, const TerrainGraph& graph, const Scenario& scenario,
                              const Unit& unit, double seconds) {
    constexpr double lightInterval = 60;
    const Terrain& terrain = graph.terrain();
    RouteProfile profile{std::move(points), seconds};
    Body body;
    body.putAt(terrain, profile.points.front());
    profile.steps.push_back(
        {.place = body.position, .height = terrain.heightOnLevel(body.position, body.level)});
    double litAt = -lightInterval;
    for (std::size_t corner = 1; corner < profile.points.size(); ++corner) {
        // In the pieces by which the planner charges for slopes, so that the totals are its own.
        const Point from = profile.points[corner - 1];
        const Point to = profile.points[corner];
        const double cells =
            std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) / terrain.grid.cellSize;
        const int pieces = from == to ? 0 : std::max(1, static_cast<int>(std::lround(cells)));
        for (int i = 1; i <= pieces; ++i) {
            Step step = profile.total();
            const Point start =
                std::exchange(step.place, i == pieces ? to : between(from, to, 1.0 * i / pieces));
            const double metres = distance(start, step.place);
            if (step.seconds >= litAt + lightInterval) {
                litAt = step.seconds;
                body.light = scenario.visibilityAt(seconds + litAt).light;
            }
            const bool underground =
                terrain.ways().levelAt(between(start, step.place, 0.5)) == WayLevel::Tunnel;
            const double taken = secondsAlong(scenario, unit, body.light, start, step.place);
            step.seconds += taken;
            for (const double share : {0.25, 0.75}) {
                const Cell cell = terrain.grid.cellAt(between(start, step.place, share));
                if (!underground && graph.danger().seen().nearest(cell) >= watchedLevel) {
                    step.exposedMetres += metres / 2;
                }
            }
            step.factors += (pieces == 1 ? graph.factorsOfStep(profile.points, corner)
                                         : graph.factorsAlong(start, step.place))
                                .value_or(Factors{metres});
            step.climb += std::max(0.0, terrain.riseBetween(start, step.place));
            body.position = step.place;
            body.findLevel(terrain);
            step.height = terrain.heightOnLevel(step.place, body.level);
            profile.steps.push_back(step);
        }
    }
    return profile;
}

std::size_t RouteProfile::stepAt(double metres) const {
    const auto after =
        std::ranges::upper_bound(steps, metres, {}, [](const Step& step) { return step.factors.distance; });
    return after == steps.begin() ? 0 : after - steps.begin() - 1;
}

} // namespace defilade
