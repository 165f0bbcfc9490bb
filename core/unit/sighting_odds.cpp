#include "core/unit/sighting_odds.h"

#include "core/base/portable_math.h"
#include "core/unit/body.h"

#include <numeric>

namespace defilade {
namespace {

/// So many expected sightings make one certain.
constexpr double plenty = 50;

/// Sightings a second.
double rateAt(const Scenario& scenario, const Unit& unit, const Viewpoint& view, Point place, Motion motion) {
    const Terrain& terrain = scenario.terrain;
    const std::optional<double> faintness = faintnessOf(terrain, scenario.grounds, view, place, unit.height);
    if (!faintness) {
        return 0;
    }
    if (view.sensor.model == SensorModel::Certain) {
        return plenty * plenty;
    }
    return noticeRate(distance(view.position, place), *faintness) * attentionTo(place, view, false) *
           contrastOf(view.sensor, scenario.grounds[terrain.groundAt(place)].exposure, motion);
}

/// Adds those that are to be expected on the way to each step.
void addSightingsBy(const Viewpoint& observer, const Scenario& scenario, const Unit& unit,
                    const RouteProfile& route, std::vector<double>& ofSteps) {
    constexpr double longestStride = 10;
    const double signature = scenario.platforms[unit.platform].signature;
    double waited = 0;
    for (std::size_t i = 1; i < route.steps.size(); ++i) {
        double& sightings = ofSteps[i];
        const RouteProfile::Step& from = route.steps[i - 1];
        const RouteProfile::Step& to = route.steps[i];
        const auto stop = std::ranges::find(unit.waypoints, to.place, &Waypoint::position);
        const double wait = stop != unit.waypoints.end() ? stop->wait : 0;
        const double metres = distance(from.place, to.place);
        if (distance(observer.position, to.place) < observer.sensor.farthest() * signature + metres &&
            scenario.terrain.ways().levelAt(between(from.place, to.place, 0.5)) != WayLevel::Tunnel) {
            const Viewpoint view =
                scenario.visibilityAt(route.setsOut + waited + from.seconds).limited(observer, signature);
            const int strides = 1 + static_cast<int>(metres / longestStride);
            for (int stride = 0; stride < strides; ++stride) {
                sightings += (to.seconds - from.seconds) / strides *
                             rateAt(scenario, unit, view,
                                    between(from.place, to.place, (stride + 0.5) / strides), Motion::Walking);
            }
            sightings += wait > 0 ? wait * rateAt(scenario, unit, view, to.place, Motion::Still) : 0;
        }
        waited += wait;
    }
}

std::vector<double> sightingsAlong(const Scenario& scenario, const Unit& unit, const RouteProfile& route,
                                   const Beliefs& beliefs) {
    std::vector<double> ofSteps(route.steps.size());
    for (const Contact& contact : beliefs.contacts()) {
        if (!contact.last.finished && !contact.last.neutral) {
            addSightingsBy(contact.feared, scenario, unit, route, ofSteps);
        }
    }
    return ofSteps;
}

} // namespace

double chanceOfBeingSeen(const Scenario& scenario, const Unit& unit, std::size_t count,
                         const RouteProfile& route, const Beliefs& beliefs) {
    const std::vector<double> ofSteps = sightingsAlong(scenario, unit, route, beliefs);
    const double sightings =
        static_cast<double>(count) * std::accumulate(ofSteps.begin(), ofSteps.end(), 0.0);
    return 1 - portable::exp(-std::min(sightings, plenty));
}

RouteProfile withTimeInView(RouteProfile route, const Scenario& scenario, const Unit& unit,
                            const Beliefs& beliefs) {
    const std::vector<double> ofSteps = sightingsAlong(scenario, unit, route, beliefs);
    for (std::size_t i = 1; i < route.steps.size(); ++i) {
        const RouteProfile::Step& from = route.steps[i - 1];
        RouteProfile::Step& to = route.steps[i];
        to.exposedSeconds = from.exposedSeconds + (ofSteps[i] > 0 ? to.seconds - from.seconds : 0);
    }
    return route;
}

} // namespace defilade
