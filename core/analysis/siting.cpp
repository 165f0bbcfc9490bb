#include "core/analysis/siting.h"

#include "core/base/cancel.h"
#include "core/base/parallel.h"

#include <numeric>

namespace defilade {
namespace {

using Choice = std::vector<std::size_t>;

/// The routes that are known, and what a post at each place would add to the cost of each.
class Game {
public:
    Game(const Polyline& places, double apart, std::vector<Infiltration::Watch> watches,
         std::vector<float> present)
        : places_(&places),
          apart_(apart),
          watches_(std::move(watches)),
          present_(std::move(present)),
          watchers_(present_.size()) {
        for (std::size_t place = 0; place < watches_.size(); ++place) {
            for (const auto& [node, rate] : watches_[place]) {
                watchers_[node].emplace_back(static_cast<std::uint32_t>(place), rate);
            }
        }
    }

    std::vector<float> ratesWith(const Choice& choice) const {
        std::vector<float> rates = present_;
        for (const std::size_t place : choice) {
            for (const auto& [node, rate] : watches_[place]) {
                rates[node] += rate;
            }
        }
        return rates;
    }

    void add(const Infiltration::Route& route) {
        std::vector<float>& added = added_.emplace_back(watches_.size());
        double base = route.cost - route.sightings;
        for (const auto& [node, seconds] : route.stays) {
            base += seconds * present_[node];
            for (const auto& [place, rate] : watchers_[node]) {
                added[place] += seconds * rate;
            }
        }
        bases_.push_back(static_cast<float>(base));
    }

    /// The cost of the cheapest known route.
    double valueOf(const Choice& choice) const { return std::ranges::min(costsWith(choice)); }

    /// Moves one post at a time while that helps: first to raise all the cheaper routes, and then only the
    /// cheapest.
    Choice improved(Choice choice) const {
        constexpr int mostRounds = 6;
        for (const bool strict : {false, true}) {
            bool moved = true;
            for (int round = 0; moved && round < mostRounds; ++round) {
                moved = false;
                for (std::size_t slot = 0; slot < choice.size(); ++slot) {
                    moved = move(choice, slot, strict) || moved;
                }
            }
        }
        return choice;
    }

private:
    std::vector<float> costsWith(const Choice& choice) const {
        std::vector<float> costs = bases_;
        for (std::size_t route = 0; route < costs.size(); ++route) {
            for (const std::size_t place : choice) {
                costs[route] += added_[route][place];
            }
        }
        return costs;
    }

    /// `weakness` is less for posts that are better.
    static void weigh(float& weakness, float cost, bool strict) {
        const float inverse = 1 / cost;
        weakness = strict ? std::max(weakness, inverse) : weakness + inverse * inverse * (inverse * inverse);
    }

    bool move(Choice& choice, std::size_t slot, bool strict) const {
        constexpr std::size_t routesWeighed = 160;
        Choice others = choice;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(slot));
        const std::vector<float> costs = costsWith(others);
        std::vector<std::size_t> order(costs.size());
        std::iota(order.begin(), order.end(), 0);
        const auto weighed =
            order.begin() + static_cast<std::ptrdiff_t>(std::min(order.size(), routesWeighed));
        std::ranges::partial_sort(order, weighed, {},
                                  [&](std::size_t route) { return std::pair(costs[route], route); });

        // Each place is judged first on the cheapest routes, which can only flatter it, and then on all until
        // one is beaten.
        std::vector<float> weaknesses(watches_.size());
        std::for_each(order.begin(), weighed, [&](std::size_t route) {
            for (std::size_t place = 0; place < weaknesses.size(); ++place) {
                weigh(weaknesses[place], costs[route] + added_[route][place], strict);
            }
        });
        const auto weaknessOf = [&](std::size_t place) {
            float weakness = 0;
            for (std::size_t route = 0; route < costs.size(); ++route) {
                weigh(weakness, costs[route] + added_[route][place], strict);
            }
            return weakness;
        };
        const auto crowded = [&](std::size_t place) {
            return std::ranges::any_of(others, [&](std::size_t other) {
                return distance((*places_)[place], (*places_)[other]) < apart_;
            });
        };
        constexpr float useless = std::numeric_limits<float>::infinity();
        for (std::size_t place = 0; place < weaknesses.size(); ++place) {
            if (crowded(place) || std::ranges::count(choice, place) > 0) {
                weaknesses[place] = useless;
            }
        }
        constexpr int mostTries = 24;
        const std::size_t former = choice[slot];
        float least = crowded(former) ? useless : weaknessOf(former) * 0.9999F;
        for (int tries = 0; tries < mostTries; ++tries) {
            const auto next = std::ranges::min_element(weaknesses);
            if (*next >= least) {
                break;
            }
            *next = useless;
            if (const float own = weaknessOf(next - weaknesses.begin()); own < least) {
                least = own;
                choice[slot] = next - weaknesses.begin();
            }
        }
        return choice[slot] != former;
    }

    const Polyline* places_;
    double apart_;
    std::vector<Infiltration::Watch> watches_;
    std::vector<float> present_;
    std::vector<std::vector<std::pair<std::uint32_t, float>>> watchers_; ///< Of each node.
    std::vector<std::vector<float>> added_;                              ///< For each route, by each place.
    std::vector<float> bases_;
};

/// With `count` of its posts at other places, drawn by lot.
Choice shaken(Choice choice, std::size_t count, std::size_t places, Random& random) {
    for (std::size_t i = 0; i < count && choice.size() < places; ++i) {
        const auto place = static_cast<std::size_t>(random.below(static_cast<int>(places)));
        if (std::ranges::count(choice, place) == 0) {
            choice[random.below(static_cast<int>(choice.size()))] = place;
        }
    }
    return choice;
}

} // namespace

bool SitingRules::nearAnEnd(Point place) const {
    return std::ranges::any_of(ends, [&](Point end) { return distance(place, end) < clearance; });
}

SitingRules usualRulesAgainst(const Unit& unit, double range) {
    const Point goal = unit.goal.value();
    const double journey = distance(unit.position, goal);
    return {std::min(range / 3, journey / 8),
            unit.goalArea.empty() ? Polyline{unit.position, goal} : Polyline{unit.position}, journey / 5,
            !unit.isMissing()};
}

Polyline placesForPosts(const Scenario& scenario, const Unit& unit, const Infiltration& ways,
                        const std::optional<Shape>& area, double range) {
    const Terrain& terrain = scenario.terrain;
    const Grid& grid = terrain.grid;
    const TerrainGraph graph = scenario.bareGraph(Platform::Foot);
    const SitingRules rules = usualRulesAgainst(unit, range);
    std::vector<Cell> allowed;
    grid.cells().forEach([&](Cell cell) {
        const Point place = grid.centreOf(cell);
        const bool within = area ? area->contains(place) : ways.passes(cell) && !rules.nearAnEnd(place);
        if (within && graph.passable(cell)) {
            allowed.push_back(cell);
        }
    });
    const double cellsInView =
        std::min<double>(std::numbers::pi * range * range / (grid.cellSize * grid.cellSize),
                         static_cast<double>(grid.cells().count()));
    const double most = std::clamp(2e7 / std::max(cellsInView, 1.0), 200.0, 3000.0);
    const int block = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(allowed.size()) / most)));
    const auto merit = [&](Cell cell) {
        return std::pair(terrain.standingAt(cell, scenario.grounds) == 0, terrain.elevation.at(cell));
    };
    std::map<std::pair<int, int>, Cell> best;
    for (const Cell cell : allowed) {
        Cell& kept = best.try_emplace({cell.row / block, cell.column / block}, cell).first->second;
        if (merit(cell) > merit(kept)) {
            kept = cell;
        }
    }
    Polyline places;
    std::ranges::transform(best, std::back_inserter(places),
                           [&](const auto& entry) { return grid.centreOf(entry.second); });
    return places;
}

std::vector<Infiltration::Watch> watchesFrom(const Infiltration& ways, const Unit& post,
                                             const Polyline& places, const SitingRules& rules,
                                             const std::stop_token& stop) {
    std::vector<Infiltration::Watch> watches(places.size());
    inParallel(places.size(), [&](std::size_t i) {
        Unit there = post;
        there.position = places[i];
        watches[i] = ways.watchFrom(there, stop);
        std::erase_if(watches[i],
                      [&](const auto& seen) { return rules.nearAnEnd(ways.placeOf(seen.first)); });
    });
    return watches;
}

Siting sitePosts(const Infiltration& ways, const Unit& post, const Polyline& places, std::size_t count,
                 const SitingRules& rules, const std::function<void(double)>& tell,
                 const std::stop_token& stop) {
    constexpr std::size_t routesPerTurn = 24;
    constexpr double nearEnough = 1.002;
    constexpr int mostShakes = 60;
    Game game(places, rules.apart, watchesFrom(ways, post, places, rules, stop), ways.presentRates(stop));
    Random random(1);
    const double anyCost = std::numeric_limits<double>::infinity();
    std::vector<Infiltration::Route> routes =
        ways.goodRoutes(game.ratesWith({}), anyCost, 4 * routesPerTurn, random);
    Siting siting;
    Choice choice(std::min(count, places.size()));
    std::iota(choice.begin(), choice.end(), 0);
    Choice best = choice;
    if (!rules.adapts) {
        const std::vector<float> unwatched(ways.size());
        routes = ways.goodRoutes(unwatched, 1.1 * ways.bestRoute(unwatched).cost, routesPerTurn, random);
        std::ranges::for_each(routes, [&](const Infiltration::Route& route) { game.add(route); });
        best = game.improved(choice);
    }
    const std::size_t turns = std::clamp<std::size_t>(26'000'000 / ways.size(), 30, 200);
    for (std::size_t turn = 0; rules.adapts && turn < turns; ++turn) {
        throwIfCancelled(stop);
        tell(static_cast<double>(turn) / static_cast<double>(turns));
        std::ranges::for_each(routes, [&](const Infiltration::Route& route) { game.add(route); });
        // Posts that do no better on the known routes than the best do on all are not worth trying.
        const auto promising = [&] { return game.valueOf(choice) > siting.after.cost * nearEnough; };
        choice = game.improved(choice);
        for (int shake = 0; shake < mostShakes && !promising(); ++shake) {
            throwIfCancelled(stop);
            choice = game.improved(shaken(best, 1 + shake % (2 * best.size()), places.size(), random));
        }
        if (!promising()) {
            break;
        }
        routes = ways.goodRoutes(game.ratesWith(choice), game.valueOf(choice), routesPerTurn, random);
        if (routes.front().cost > siting.after.cost) {
            siting.after = routes.front();
            best = choice;
        }
    }
    std::ranges::sort(best);
    std::ranges::transform(best, std::back_inserter(siting.posts), [&](std::size_t i) { return places[i]; });
    return siting;
}

} // namespace defilade
