#include "core/analysis/coverage.h"

#include "core/analysis/fields.h"
#include "core/base/cancel.h"
#include "core/base/parallel.h"
#include "core/record/frame.h"
#include "core/sight/detection.h"

namespace defilade {
namespace {

/// All the looking that was done from one cell, with one sensor, in much the same light and direction.
struct Stand {
    Viewpoint view;
    bool moving = false;
    double seconds = 0;
};

auto keyOf(const Stand& stand, const Grid& grid) {
    constexpr double rangesToADoubling = 4;
    constexpr double sector = 45; // Degrees.
    const Sensor& sensor = stand.view.sensor;
    const Cell cell = grid.cellAt(stand.view.position);
    return std::tuple(cell.row, cell.column, stand.moving, std::lround(bearingOf(stand.view.facing) / sector),
                      std::lround(rangesToADoubling * std::log2(1 + sensor.range)), sensor.eyeHeight,
                      sensor.fieldOfView, sensor.kind, sensor.model);
}

std::vector<Stand> standsIn(const Recording& run, const Unit& sought, const std::stop_token& stop) {
    constexpr double interval = 2; // Seconds.
    const Tick step = std::max(Tick{1}, run.tickLength().ticksIn(interval));
    std::map<decltype(keyOf({}, {})), Stand> stands;
    std::map<UnitId, double> travelled;
    for (Tick tick; tick < run.end(); tick = tick + step) {
        throwIfCancelled(stop);
        const Frame frame = frameAt(run, tick);
        const Scenario& scenario = *frame.scenario;
        const Visibility visibility = scenario.visibilityAt(frame.seconds);
        for (const UnitFrame& unit : frame.units) {
            if (!unit.unit->looksFor(sought) || outOfAction(unit.status->outcome)) {
                continue;
            }
            const double before = std::exchange(travelled[unit.unit->id], unit.pose.travelled);
            const Stand stand{
                visibility.limited(unit.viewpoint(), scenario.platforms[sought.platform].signature),
                unit.pose.travelled > before};
            stands.try_emplace(keyOf(stand, scenario.terrain.grid), stand).first->second.seconds +=
                run.tickLength().secondsAt(step);
        }
    }
    std::vector<Stand> all;
    std::ranges::transform(stands, std::back_inserter(all), [](const auto& entry) { return entry.second; });
    return all;
}

} // namespace

Raster<float> coverageOf(const Recording& run, const Unit& sought, const std::function<void(double)>& tell,
                         const std::stop_token& stop) {
    constexpr std::size_t atATime = 64;
    constexpr double certain = 50; // Sightings.
    const Scenario& scenario = run.scenarioAt(run.end());
    const double ofOneWhoIsStill = contrastOf({}, 1, Motion::Still) / contrastOf({}, 1, Motion::Walking);
    const std::vector<Stand> stands = standsIn(run, sought, stop);
    Raster<float> sightings(scenario.terrain.grid, 0);
    for (std::size_t first = 0; first < stands.size(); first += atATime) {
        tell(static_cast<double>(first) / static_cast<double>(stands.size()));
        std::vector<std::vector<std::pair<Cell, float>>> seen(std::min(atATime, stands.size() - first));
        inParallel(seen.size(), [&](std::size_t i) {
            const Stand& stand = stands[first + i];
            const auto note = [&](Cell cell, double rate) {
                const Point place = scenario.terrain.grid.centreOf(cell);
                const double attention =
                    attentionTo(place, stand.view, stand.moving) / attentionTo(place, stand.view, false);
                seen[i].emplace_back(cell,
                                     std::min(certain, rate * attention * ofOneWhoIsStill * stand.seconds));
            };
            forEachWatchedCell(scenario.terrain, scenario.grounds, stand.view, sought.height, note, stop);
        });
        for (const auto& fromOne : seen) {
            for (const auto& [cell, count] : fromOne) {
                sightings.set(cell, sightings.at(cell) + count);
            }
        }
    }
    Raster<float> chances(scenario.terrain.grid, noValue);
    sightings.forEachDifference({scenario.terrain.grid, 0}, [&](Cell cell) {
        chances.set(cell,
                    static_cast<float>(1 - portable::exp(-std::min(certain, double{sightings.at(cell)}))));
    });
    return chances;
}

} // namespace defilade
