#include "core/analysis/group_pace.h"

#include "core/unit/body.h"

namespace defilade {

double groupSlowness(const Scenario& scenario, const Unit& leader, const Command* order,
                     const Polyline& route, double light) {
    std::vector<const Unit*> slower;
    for (const Unit& unit : scenario.units) {
        const bool with = order != nullptr ? scenario.obeys(unit, order->team)
                                           : !unit.follows.empty() &&
                                                 scenario.groupOf(unit.id) == scenario.groupOf(leader.id);
        if (with && !unit.rides &&
            (unit.platform != leader.platform ||
             ladenSpeedOf(scenario, unit) < ladenSpeedOf(scenario, leader))) {
            slower.push_back(&unit);
        }
    }
    if (slower.empty() || length(route) == 0) {
        return 1;
    }
    constexpr int samples = 500;
    const Polyline places = evenlyAlong(route, samples);
    double alone = 0;
    double together = 0;
    for (std::size_t i = 1; i < places.size(); ++i) {
        double seconds = secondsAlong(scenario, leader, light, places[i - 1], places[i]);
        alone += seconds;
        for (const Unit* unit : slower) {
            seconds = std::max(seconds, secondsAlong(scenario, *unit, light, places[i - 1], places[i]));
        }
        together += seconds;
    }
    return together / alone;
}

} // namespace defilade
