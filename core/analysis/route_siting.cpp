#include "core/analysis/route_siting.h"

#include "core/analysis/reach.h"
#include "core/base/cancel.h"

namespace defilade {
namespace {

/// For each node, from 0 to 1: a sighting is of more use the sooner a reaction force could be there, and of
/// none if the unit would be at its goal by then.
std::vector<float> usesOfSightings(const Scenario& scenario, const Unit& unit, const Infiltration& ways,
                                   const std::stop_token& stop) {
    constexpr double goesCold = 600; // Seconds.
    const Grid& grid = scenario.terrain.grid;
    const std::vector<float> left = ways.secondsToGoal();
    std::vector<float> uses(ways.size());
    for (const Unit& force : scenario.units) {
        if (force.reaction != Reaction::Respond || !force.follows.empty() || !force.looksFor(unit)) {
            continue;
        }
        const Raster<float> times = responseTimes(scenario, force, stop);
        for (Infiltration::Node node = 0; node < ways.size(); ++node) {
            if (const float seconds = times.at(grid.cellAt(grid.clamp(ways.placeOf(node))));
                seconds < left[node]) {
                uses[node] = std::max(uses[node], static_cast<float>(portable::exp(-seconds / goesCold)));
            }
        }
    }
    return uses;
}

/// What one post makes of one route.
struct Cover {
    double missed = 1; ///< The chance that it sees nothing.
    double use = 0;    ///< That to be expected of its most useful sighting.
};

Cover coverOf(const Infiltration::Watch& byUse, const std::vector<float>& stays,
              const std::vector<float>& uses) {
    Cover cover;
    for (const auto& [node, rate] : byUse) {
        if (stays[node] > 0) {
            const double unseen = portable::exp(-std::min(50.0, double{rate} * stays[node]));
            cover.use += cover.missed * (1 - unseen) * uses[node];
            cover.missed *= unseen;
        }
    }
    return cover;
}

/// For each route, by each place.
using Covers = std::vector<std::vector<Cover>>;

double meanWorthOf(std::span<const std::vector<Cover>> routes, std::span<const std::size_t> posts) {
    double sum = 0;
    for (const std::vector<Cover>& route : routes) {
        double missed = 1;
        double wasted = 1;
        for (const std::size_t place : posts) {
            missed *= route[place].missed;
            wasted *= 1 - route[place].use;
        }
        sum += 2 - missed - wasted;
    }
    return sum / static_cast<double>(routes.size());
}

/// Adds the best post each time, and then moves each in turn.
std::vector<std::size_t> postsFor(const Covers& covers, const Polyline& places, std::size_t count,
                                  double apart) {
    std::vector<std::size_t> chosen;
    for (std::size_t turn = 0; turn < 3 * count; ++turn) {
        if (chosen.size() == count) {
            chosen.erase(chosen.begin());
        }
        std::vector<std::size_t> tried = chosen;
        tried.push_back(0);
        std::pair best{-3.0, std::size_t{0}};
        for (std::size_t place = 0; place < places.size(); ++place) {
            const auto crowds = [&](std::size_t other) {
                return distance(places[place], places[other]) < apart;
            };
            tried.back() = place;
            if (std::ranges::count(chosen, place) == 0) {
                best = std::max(
                    best,
                    {meanWorthOf(covers, tried) - (std::ranges::any_of(chosen, crowds) ? 2 : 0), place});
            }
        }
        chosen.push_back(best.second);
    }
    return chosen;
}

} // namespace

Polyline sitePostsOnRoutes(const Scenario& scenario, const Unit& unit, const Infiltration& ways,
                           const Unit& post, const Polyline& places, std::size_t count,
                           const SitingRules& rules, const RoutesPast& routesPast,
                           const std::stop_token& stop) {
    constexpr int turns = 5;
    const std::vector<float> uses = usesOfSightings(scenario, unit, ways, stop);
    std::vector<Infiltration::Watch> watches = watchesFrom(ways, post, places, rules, stop);
    for (Infiltration::Watch& watch : watches) {
        std::ranges::stable_sort(watch, std::greater(), [&](const auto& seen) { return uses[seen.first]; });
    }
    Covers covers;
    std::vector<std::size_t> chosen;
    Polyline posts;
    std::pair<double, Polyline> best{-1, {}};
    for (int turn = 0; turn <= turns; ++turn) {
        throwIfCancelled(stop);
        const std::vector<Polyline> routes = routesPast(posts);
        if (routes.empty()) {
            break;
        }
        for (const Polyline& route : routes) {
            const std::vector<float> stays = ways.staysAlong(route);
            std::vector<Cover>& byPlace = covers.emplace_back();
            for (const Infiltration::Watch& watch : watches) {
                byPlace.push_back(coverOf(watch, stays, uses));
            }
        }
        // Posts are judged by the routes that were planned against them.
        if (const double worth = meanWorthOf(std::span(covers).last(routes.size()), chosen);
            !chosen.empty() && worth > best.first) {
            best = {worth, posts};
        }
        chosen = postsFor(covers, places, count, rules.apart);
        posts.clear();
        std::ranges::transform(chosen, std::back_inserter(posts), [&](std::size_t i) { return places[i]; });
    }
    return best.second;
}

} // namespace defilade
