#include "core/analysis/watchers.h"

#include "core/analysis/patrol_routes.h"
#include "core/analysis/reach.h"
#include "core/analysis/visibility.h"
#include "core/base/portable_math.h"

namespace defilade {

std::vector<const Unit*> postsAgainst(const Scenario& scenario, const Unit& unit) {
    std::vector<const Unit*> posts;
    for (const Unit& other : scenario.units) {
        const Unit& leader = scenario.leaderOf(other);
        const bool sent = std::ranges::any_of(scenario.commands, [&](const Command& command) {
            return !command.points.empty() && leader.answersTo(command.team);
        });
        if (other.looksFor(unit) && !leader.goal && leader.patrol.empty() && !sent && !other.rides &&
            other.sensor.range > 0) {
            posts.push_back(&other);
        }
    }
    return posts;
}

std::vector<const Unit*> watchersAgainst(const Scenario& scenario, const Unit& unit) {
    std::vector<const Unit*> watchers = postsAgainst(scenario, unit);
    for (const Unit& other : scenario.units) {
        if (other.looksFor(unit) && !other.patrol.empty() && !other.goal && other.follows.empty()) {
            watchers.push_back(&other);
        }
    }
    return watchers;
}

Viewpoint viewpointOf(const Scenario& scenario, const Unit& observer, const Unit& target, double seconds) {
    return scenario.visibilityAt(seconds).limited(
        {observer.position, directionOf(observer.facing), scenario.asRun(observer).sensor},
        scenario.platforms[target.platform].signature);
}

void forEachCellWatchedBy(const Scenario& scenario, const Unit& watcher, const Passers& passers,
                          const std::function<void(Cell, double rate)>& visit, const std::stop_token& stop) {
    const auto watchFrom = [&](const Unit& post, const std::function<void(Cell, double)>& each) {
        forEachWatchedCell(
            scenario.terrain, scenario.grounds, viewpointOf(scenario, post, *passers.unit, passers.seconds),
            passers.unit->height, [&](Cell cell, double rate) { each(cell, passers.count * rate); }, stop);
    };
    const Polyline round = watcher.patrol.empty() ? Polyline() : roundOf(scenario, watcher, stop).points;
    if (length(round) == 0) {
        watchFrom(watcher, visit);
        return;
    }
    const Grid& grid = scenario.terrain.grid;
    const int stands = 2 + static_cast<int>(std::min(300.0, length(round) / (2 * grid.cellSize)));
    const QuickestGoing going(scenario, watcher, scenario.visibilityAt(passers.seconds).light);
    const Factors factors = going.graph.factorsAlong(round).value_or(Factors{length(round)});
    const double period = going.graph.weights().costOf(factors) / inMetres(1) * going.secondsPerCost;
    Unit passing = watcher;
    passing.sensor.fieldOfView = Sensor().fieldOfView;
    Raster<float> perPass(grid, 0);
    for (const Point place : evenlyAlong(round, stands)) {
        passing.position = place;
        watchFrom(passing, [&](Cell cell, double rate) {
            perPass.set(cell, static_cast<float>(std::min(perPass.at(cell) + rate * period / stands, 50.0)));
        });
    }
    perPass.forEachDifference(
        {grid, 0}, [&](Cell cell) { visit(cell, (1 - portable::exp(-perPass.at(cell))) / period); });
}

} // namespace defilade
