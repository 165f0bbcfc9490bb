#include "core/analysis/infiltration.h"

#include "core/analysis/reach.h"
#include "core/base/parallel.h"
#include "core/base/problem.h"
#include "core/route/a_star.h"
#include "core/route/bands.h"
#include "core/sight/detection.h"

#include <map>
#include <numeric>
#include <set>

namespace defilade {
namespace {

constexpr double patience = 2.5;
constexpr float unreachable = std::numeric_limits<float>::infinity();

/// The nodes at which it has arrived.
std::set<NodeId> goalsOf(const Scenario& scenario, const Unit& unit, const TerrainGraph& graph) {
    Polyline places{unit.goal.value()};
    if (const Graphic* area = scenario.goalAreaOf(unit)) {
        const Polyline edge = area->edge();
        for (std::size_t i = 1; i < edge.size(); ++i) {
            const int steps =
                1 + static_cast<int>(2 * distance(edge[i - 1], edge[i]) / graph.grid().cellSize);
            for (int step = 0; step <= steps; ++step) {
                places.push_back(between(edge[i - 1], edge[i], 1.0 * step / steps));
            }
        }
    }
    std::set<NodeId> goals;
    for (const Point place : places) {
        if (graph.grid().contains(place) && graph.admits(place)) {
            goals.insert(graph.nodeAt(graph.footholdOf(place).value_or(place)));
        }
    }
    return goals;
}

} // namespace

Infiltration::Infiltration(const Scenario& scenario, const Unit& unit, const std::stop_token& stop)
    : scenario_(&scenario), unit_(&unit), nodesAt_(scenario.terrain.grid, none) {
    explore(stop);
    reverseEdges();
    const std::vector<float> toGoal = secondsToGoal();
    std::vector<bool> kept(size());
    for (std::size_t i = 0; i < size(); ++i) {
        kept[i] = earliest_[i] + toGoal[i] <= patience * quickest_;
    }
    keepOnly(kept);
    reverseEdges();
    const Terrain& terrain = scenario.terrain;
    nextInCell_.assign(size(), none);
    for (Node node = 0; node < size(); ++node) {
        const Cell cell = terrain.grid.cellAt(places_[node]);
        if (terrain.grid.contains(cell) && (places_[node] == terrain.grid.centreOf(cell) ||
                                            terrain.ways().levelAt(places_[node]) != WayLevel::Tunnel)) {
            nextInCell_[node] = nodesAt_.at(cell);
            nodesAt_.set(cell, node);
        }
    }
}

// Nodes are numbered in the order in which they can be reached.
void Infiltration::explore(const std::stop_token& stop) {
    constexpr std::size_t mostNodes = 6'000'000;
    const double roughJourney =
        distance(unit_->position, unit_->goal.value()) / (0.6 * scenario_->speedOf(*unit_));
    const QuickestGoing going =
        QuickestGoing::toGoal(*scenario_, *unit_, scenario_->visibilityAt(roughJourney / 2).light, stop);
    const TerrainGraph& graph = going.graph;
    const std::set<NodeId> goals = goalsOf(*scenario_, *unit_, graph);
    leastStep_ = static_cast<double>(graph.leastCostOf(graph.grid().cellSize)) * going.secondsPerCost;
    std::vector<Cost> costs(graph.nodeLimit(), infiniteCost);
    std::vector<Node> numbers(graph.nodeLimit(), none);
    OpenList open;
    const auto reach = [&](NodeId node, Cost cost) {
        if (Cost& known = costs[static_cast<std::size_t>(node)]; cost < known) {
            known = cost;
            open.push({cost, 0}, node);
        }
    };
    if (graph.admits(unit_->position)) {
        reach(graph.nodeAt(graph.footholdOf(unit_->position).value_or(unit_->position)), 0);
    }
    const auto current = [&](const OpenList::Entry& entry) {
        return costs[static_cast<std::size_t>(entry.node)] == entry.key.first;
    };
    for (const OpenList::Entry* top = open.top(current); top != nullptr; top = open.top(current)) {
        const NodeId node = top->node;
        const Cost cost = top->key.first;
        const double seconds = static_cast<double>(cost) * going.secondsPerCost;
        open.pop();
        if (!goals_.empty() && seconds > patience * quickest_) {
            break;
        }
        if (size() == mostNodes) {
            throw Failure(
                "The journey crosses too many cells to weigh every way. Import the land with larger cells.");
        }
        throwIfCancelled(stop);
        if (goals.contains(node)) {
            if (goals_.empty()) {
                quickest_ = std::max(seconds, leastStep_);
            }
            goals_.push_back(static_cast<Node>(size()));
        }
        numbers[static_cast<std::size_t>(node)] = static_cast<Node>(size());
        places_.push_back(graph.placeOf(node));
        earliest_.push_back(static_cast<float>(seconds));
        out_.firsts.push_back(out_.all.size());
        graph.forEachEdgeFrom(node, [&](NodeId next, Cost step) {
            out_.all.emplace_back(static_cast<Node>(next),
                                  static_cast<float>(static_cast<double>(step) * going.secondsPerCost));
            reach(next, cost + step);
        });
    }
    if (goals_.empty()) {
        throw Failure(unit_->id.text + " has no way to its goal.");
    }
    out_.firsts.push_back(out_.all.size());
    for (auto& [end, seconds] : out_.all) {
        end = numbers[end];
    }
    keepOnly(std::vector(size(), true));
}

void Infiltration::keepOnly(const std::vector<bool>& kept) {
    std::vector<Node> numbers(size(), none);
    Node count = 0;
    for (std::size_t i = 0; i < size(); ++i) {
        if (kept[i]) {
            places_[count] = places_[i];
            earliest_[count] = earliest_[i];
            numbers[i] = count++;
        }
    }
    Edges edges{{0}};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (!kept[i]) {
            continue;
        }
        for (std::size_t edge = out_.firsts[i]; edge < out_.firsts[i + 1]; ++edge) {
            if (const auto [end, seconds] = out_.all[edge]; end != none && kept[end]) {
                edges.all.emplace_back(numbers[end], seconds);
            }
        }
        edges.firsts.push_back(edges.all.size());
    }
    out_ = std::move(edges);
    places_.resize(count);
    earliest_.resize(count);
    std::ranges::transform(goals_, goals_.begin(), [&](Node goal) { return numbers[goal]; });
    std::erase(goals_, none);
}

void Infiltration::reverseEdges() {
    in_ = {std::vector<std::size_t>(size() + 1), std::vector<std::pair<Node, float>>(out_.all.size())};
    for (const auto& [end, seconds] : out_.all) {
        ++in_.firsts[end];
    }
    std::partial_sum(in_.firsts.begin(), in_.firsts.end(), in_.firsts.begin());
    for (Node node = 0; node < size(); ++node) {
        for (std::size_t edge = out_.firsts[node]; edge < out_.firsts[node + 1]; ++edge) {
            in_.all[--in_.firsts[out_.all[edge].first]] = {node, out_.all[edge].second};
        }
    }
}

template <class Rates>
Infiltration::Tree Infiltration::floodInTime(bool backwards, const Rates& ratesAt) const {
    const Edges& edges = backwards ? in_ : out_;
    const auto perRate = static_cast<float>(0.5 / worthOfSecond());
    const double bandsPerSecond = 1 / leastStep_;
    Tree tree{std::vector(size(), unreachable), std::vector<std::pair<Node, float>>(size(), {none, 0})};
    std::vector<bool> open(size());
    std::vector<float> times(size());
    Bands bands;
    bands.reset(1, 0);
    for (const Node source : backwards ? goals_ : std::vector<Node>{0}) {
        tree.costs[source] = 0;
        open[source] = true;
        bands.push(0, NodeId{source});
    }
    do {
        // NOLINTNEXTLINE(modernize-loop-convert): the band grows meanwhile.
        for (std::size_t i = 0; i < bands.present().size(); ++i) {
            const auto node = static_cast<Node>(bands.present()[i]);
            const std::size_t end = open[node] ? edges.firsts[node + 1] : 0;
            open[node] = false;
            const std::vector<float>& rates = ratesAt(times[node]);
            for (std::size_t edge = edges.firsts[node]; edge < end; ++edge) {
                const auto [next, seconds] = edges.all[edge];
                if (const float cost =
                        tree.costs[node] + seconds * (1 + (rates[node] + rates[next]) * perRate);
                    cost < tree.costs[next]) {
                    tree.costs[next] = cost;
                    tree.parents[next] = {node, seconds};
                    times[next] = times[node] + seconds;
                    open[next] = true;
                    bands.push(static_cast<Cost>(cost * bandsPerSecond), NodeId{next});
                }
            }
        }
    } while (bands.advance());
    return tree;
}

Infiltration::Tree Infiltration::flood(bool backwards, const std::vector<float>& rates) const {
    return floodInTime(backwards,
                       [same = &rates](double /*seconds*/) -> const std::vector<float>& { return *same; });
}

Infiltration::Route Infiltration::routeThrough(Node node, const Tree& fromStart, const Tree* toGoal,
                                               const std::vector<float>& rates) const {
    Route route{{{node, 0}}};
    const auto follow = [&](const Tree& tree) {
        while (tree.parents[route.stays.back().first].first != none) {
            const auto [next, seconds] = tree.parents[route.stays.back().first];
            route.stays.back().second += seconds / 2;
            route.stays.emplace_back(next, seconds / 2);
        }
    };
    follow(fromStart);
    std::ranges::reverse(route.stays);
    if (toGoal != nullptr) {
        follow(*toGoal);
    }
    for (const auto& [place, seconds] : route.stays) {
        route.seconds += seconds;
        route.sightings += seconds * rates[place];
    }
    route.cost = route.sightings + route.seconds * worthOfSecond();
    return route;
}

Infiltration::Node Infiltration::bestGoal(const Tree& fromStart) const {
    return std::ranges::min(goals_, {}, [&](Node goal) { return fromStart.costs[goal]; });
}

Infiltration::Route Infiltration::bestRoute(const std::vector<float>& rates) const {
    const Tree fromStart = flood(false, rates);
    return routeThrough(bestGoal(fromStart), fromStart, nullptr, rates);
}

std::pair<Infiltration::Route, Infiltration::Route>
Infiltration::bestAndQuickest(const std::vector<const Unit*>& posts, const std::stop_token& stop) const {
    const double slotLength = std::clamp(quickest_ / 20, 60.0, 600.0);
    std::map<std::pair<double, double>, std::vector<float>> byLight;
    std::vector<const std::vector<float>*> bySlot;
    const auto ratesAt = [&](double seconds) -> const std::vector<float>& {
        const auto slot = static_cast<std::size_t>(std::min(seconds, 2 * patience * quickest_) / slotLength);
        while (bySlot.size() <= slot) {
            const double middle = (static_cast<double>(bySlot.size()) + 0.5) * slotLength;
            const Visibility sky = scenario_->visibilityAt(middle);
            // Skies in which an eye and a night sight see about as far count as one.
            const auto stepOf = [&](SensorKind kind) {
                return std::round(8 * portable::log(1 + sky.reach({.kind = kind}, 1)));
            };
            const auto [entry, fresh] =
                byLight.try_emplace({stepOf(SensorKind::Eye), stepOf(SensorKind::NightSight)}, size());
            for (std::size_t i = 0; fresh && i < posts.size(); ++i) {
                for (const auto& [node, rate] : watchFrom(*posts[i], middle, stop)) {
                    entry->second[node] += rate;
                }
            }
            bySlot.push_back(&entry->second);
        }
        return *bySlot[slot];
    };
    const std::vector<float> unwatched(size());
    const auto routeBy = [&](const Tree& tree) {
        Route route = routeThrough(bestGoal(tree), tree, nullptr, unwatched);
        double gone = 0;
        for (const auto& [node, seconds] : route.stays) {
            route.sightings += seconds * ratesAt(gone)[node];
            gone += seconds;
        }
        route.cost += route.sightings;
        return route;
    };
    return {routeBy(floodInTime(false, ratesAt)), routeBy(flood(false, unwatched))};
}

std::vector<float> Infiltration::staysAlong(const Polyline& line) const {
    const Grid& grid = scenario_->terrain.grid;
    const int steps = 2 + static_cast<int>(2 * length(line) / grid.cellSize);
    const double pace = distance(places_.front(), unit_->goal.value()) / quickest_;
    std::vector<float> stays(size());
    for (const Point place : evenlyAlong(line, steps)) {
        if (const Node node = nodesAt_.at(grid.cellAt(grid.clamp(place))); node != none) {
            stays[node] += static_cast<float>(length(line) / steps / pace);
        }
    }
    return stays;
}

double Infiltration::timeNearest(const Route& route, Point place) const {
    const auto nearest = std::ranges::min_element(
        route.stays, {}, [&](const auto& stay) { return distance(places_[stay.first], place); });
    return std::accumulate(route.stays.begin(), nearest, 0.0,
                           [](double sum, const auto& stay) { return sum + stay.second; });
}

std::vector<Infiltration::Route> Infiltration::goodRoutes(const std::vector<float>& rates, double limit,
                                                          std::size_t count, Random& random) const {
    std::array<Tree, 2> trees;
    inParallel(2, [&](std::size_t i) { trees.at(i) = flood(i == 1, rates); });
    const Tree& fromStart = trees[0];
    const Tree& toGoal = trees[1];
    std::vector<Route> routes{routeThrough(bestGoal(fromStart), fromStart, nullptr, rates)};
    // The cheaper of a few places that are drawn by lot, so that there are more of the routes that matter
    // most.
    const auto costVia = [&](Node node) {
        return (fromStart.costs[node] + toGoal.costs[node]) * worthOfSecond();
    };
    std::vector<Node> weak;
    for (Node node = 0; node < size(); ++node) {
        if (costVia(node) < limit) {
            weak.push_back(node);
        }
    }
    const auto any = [&] { return weak[random.below(static_cast<int>(weak.size()))]; };
    for (std::size_t i = 0; i < count && !weak.empty(); ++i) {
        routes.push_back(
            routeThrough(std::ranges::min({any(), any()}, {}, costVia), fromStart, &toGoal, rates));
    }
    return routes;
}

Polyline Infiltration::pointsOf(const Route& route) const {
    Polyline points(route.stays.size());
    std::ranges::transform(route.stays, points.begin(),
                           [&](const auto& stay) { return places_[stay.first]; });
    return points;
}

Infiltration::Watch Infiltration::watchFrom(const Unit& post, const std::stop_token& stop) const {
    const Grid& grid = scenario_->terrain.grid;
    const Node there = nodesAt_.at(grid.cellAt(grid.clamp(post.position)));
    return watchFrom(post, there != none ? earliest_[there] : quickest_ / 2, stop);
}

Infiltration::Watch Infiltration::watchFrom(const Unit& post, double seconds,
                                            const std::stop_token& stop) const {
    // Beyond this, a sighting within one cell is as good as certain.
    const double mostRate = 5 / leastStep_;
    const auto members =
        static_cast<double>(1 + std::ranges::count(scenario_->followersOf(*unit_), false, &Unit::rides));
    Watch watch;
    forEachCellWatchedBy(
        *scenario_, post, {unit_, members, seconds},
        [&](Cell cell, double rate) {
            for (Node node = nodesAt_.at(cell); node != none; node = nextInCell_[node]) {
                watch.emplace_back(node, static_cast<float>(std::min(rate, mostRate)));
            }
        },
        stop);
    return watch;
}

std::vector<float> Infiltration::presentRates(const std::stop_token& stop) const {
    std::vector<float> rates(size());
    for (const Unit* post : watchersAgainst(*scenario_, *unit_)) {
        for (const auto& [node, rate] : watchFrom(*post, stop)) {
            rates[node] += rate;
        }
    }
    return rates;
}

} // namespace defilade
