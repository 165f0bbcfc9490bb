#include "tests/support/evaders.h"

#include "tests/support/maps.h"

namespace defilade::testing {

Scenario plainWithEvader() {
    Scenario scenario{
        .tick = 0.5, .timeLimit = 6 * 3600, .certainSight = true, .terrain = flatLand(120, 120, 25)};
    scenario.units.push_back({.id = {"scout"},
                              .position = {212.5, 1512.5},
                              .goal = Point{2812.5, 1512.5},
                              .sensor = {.range = 900},
                              .mind = "evader"});
    return scenario;
}

Unit patrolAlong(const std::string& name, const Polyline& beat, double range) {
    return {.id = {name},
            .side = Side::Red,
            .position = beat.front(),
            .patrol = beat,
            .patrolMode = PatrolMode::BackAndForth,
            .sensor = {.range = range}};
}

Unit postAt(Point place, double range) {
    return {.id = {"post"}, .side = Side::Red, .position = place, .sensor = {.range = range}};
}

} // namespace defilade::testing
