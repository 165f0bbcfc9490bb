#include "core/analysis/group_pace.h"

#include "core/tactics/stations.h"
#include "core/unit/body.h"

namespace defilade {
namespace {

/// One who keeps station, and the time at which it is in place for each of its leader's places so far.
struct Marcher {
    const Unit* unit;
    Point station;
    Point place;
    std::vector<double> times{0};

    /// When it was in place, that many of the leader's steps ago.
    double timeAgo(double steps) const {
        const double at = std::max(0.0, static_cast<double>(times.size()) - steps);
        const std::size_t before = std::min(static_cast<std::size_t>(at), times.size() - 1);
        return std::lerp(times[before], times[std::min(before + 1, times.size() - 1)], at - std::floor(at));
    }
};

std::vector<Marcher> marchersOf(const Scenario& scenario, const Unit& leader, const Command* order) {
    std::vector<Marcher> marchers;
    for (const Unit& unit : scenario.units) {
        const bool with = order != nullptr ? scenario.obeys(unit, order->team)
                                           : !unit.follows.empty() &&
                                                 scenario.groupOf(unit.id) == scenario.groupOf(leader.id);
        if (with && unit.id != leader.id && !unit.rides) {
            marchers.push_back({&unit, stationOf(leader, order, marchers.size() + 1), {}});
        }
    }
    return marchers;
}

} // namespace

double groupSlowness(const Scenario& scenario, const Unit& leader, const Command* order,
                     const Polyline& route, double light) {
    constexpr double mostSteps = 2000;
    // A follower steps round what is this many times slower than the leader's way. It is fitted to runs.
    constexpr double worstLane = 5;
    std::vector<Marcher> marchers = marchersOf(scenario, leader, order);
    if (marchers.empty() || length(route) == 0) {
        return 1;
    }
    const double count = std::ceil(std::min(mostSteps, 2 * length(route) / scenario.terrain.grid.cellSize));
    const double step = length(route) / count;
    const Polyline places = evenlyAlong(route, static_cast<int>(count) + 1);
    const TerrainGraph graph = scenario.bareGraph(leader.platform);
    const auto placeAt = [&](double steps) {
        const double at = std::clamp(steps, 0.0, static_cast<double>(places.size() - 1));
        const auto before = static_cast<std::size_t>(at);
        return between(places[before], places[std::min(before + 1, places.size() - 1)], at - std::floor(at));
    };
    // It falls into file where its own lane is barred, and on a way unless it is under orders.
    const auto placeOf = [&](Point station, std::size_t lead) {
        const double along = static_cast<double>(lead) - station.y / step;
        const double span = std::max(2.0, std::abs(station.x)) / step;
        const Point centre = placeAt(along);
        const Point chord = placeAt(along + span) - placeAt(along - span);
        const Point place = centre + Point{chord.y, -chord.x} * (station.x / std::max(length(chord), 1e-3));
        const bool inFile = station.x == 0 || (order == nullptr && graph.onWay(centre)) ||
                            !graph.grid().contains(place) || !graph.factorsAlong(centre, place);
        return inFile ? centre : place;
    };
    for (Marcher& marcher : marchers) {
        marcher.place = placeOf(marcher.station, 0);
    }
    double alone = 0;
    double together = 0;
    for (std::size_t i = 1; i < places.size(); ++i) {
        const double own = secondsAlong(scenario, leader, light, places[i - 1], places[i]);
        alone += own;
        together += own;
        for (Marcher& marcher : marchers) {
            const Point place = placeOf(marcher.station, i);
            const Point behind{0, marcher.station.y};
            const double inFile =
                secondsAlong(scenario, *marcher.unit, light, placeOf(behind, i - 1), placeOf(behind, i));
            const double inLane = secondsAlong(scenario, *marcher.unit, light, marcher.place, place);
            marcher.times.push_back(marcher.times.back() +
                                    std::min(inLane, worstLane * std::max(inFile, own)));
            marcher.place = place;
            const double slack = 2 + length(marcher.station) / 4;
            together = std::max(together, marcher.timeAgo(1 + slack / step));
        }
        for (Marcher& marcher : marchers) {
            marcher.times.back() = std::max(marcher.times.back(), together);
        }
    }
    return alone > 0 ? together / alone : 1;
}

} // namespace defilade
