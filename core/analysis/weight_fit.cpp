#include "core/analysis/weight_fit.h"

#include "core/base/parallel.h"
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {
namespace {

/// Distance keeps a weight of 1, as only the ratios matter. The weight of zones is an order, and no taste.
constexpr std::array fitted{allFactors[1], allFactors[2], allFactors[3], allFactors[4]};

/// The logarithms of those weights, which are held to within this of 0.
using Logs = std::array<double, fitted.size()>;
constexpr double farthestLog = 4.5;

constexpr int samplesPerRoute = 150;

struct Attempt {
    Logs logs{};
    double gap = 0;
};

double gapTo(const Polyline& line, Point place) {
    double least = dot(place - line.front(), place - line.front());
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Point gap = place - nearestOnSegment(place, line[i - 1], line[i]);
        least = std::min(least, dot(gap, gap));
    }
    return std::sqrt(least);
}

double meanGap(const Polyline& places, const Polyline& line) {
    double sum = 0;
    std::ranges::for_each(places, [&](Point place) { sum += gapTo(line, place); });
    return sum / static_cast<double>(places.size());
}

class Fitter {
public:
    Fitter(TerrainGraph graph, const std::vector<Polyline>& routes, std::stop_token stop)
        : graph_(std::move(graph)), stop_(std::move(stop)) {
        for (const Polyline& route : routes) {
            given_.push_back(evenlyAlong(route, samplesPerRoute));
            for (Point* end : {&given_.back().front(), &given_.back().back()}) {
                *end = standingPlaceNear(*end);
            }
        }
    }

    Weights weightsOf(const Logs& logs) const {
        Weights weights = graph_.weights();
        weights.distance = 1;
        for (std::size_t i = 0; i < fitted.size(); ++i) {
            weights.*fitted.at(i).weight = portable::exp(logs.at(i));
        }
        return weights;
    }

    Route routeOf(std::size_t journey, const Weights& weights) const {
        RoutePlanner planner;
        if (!planner
                 .search(Planner::DStarLite, graph_.weighted(weights), given_[journey].front(),
                         std::array{given_[journey].back()}, stop_)
                 .found()) {
            throw Failure(fmt::format("The unit has no way between the ends of route {}. Draw it from and to "
                                      "where the unit can go.",
                                      journey + 1));
        }
        return planner.route(RouteStyle::Smooth, stop_);
    }

    /// In cells. Its root is taken at each place, so that a detour that nothing explains does not drag the
    /// rest away.
    double gapOf(const Weights& weights) const {
        double sum = 0;
        for (std::size_t i = 0; i < given_.size(); ++i) {
            const Polyline route = routeOf(i, weights).points;
            for (const Point place : given_[i]) {
                sum += std::sqrt(1 + gapTo(route, place) / graph_.grid().cellSize);
            }
        }
        const double root = sum / static_cast<double>(given_.size() * given_.front().size());
        return root * root - 1;
    }

    WeightFit::Journey compare(std::size_t journey, const Polyline& route) const {
        const Polyline& given = given_[journey];
        WeightFit::Journey result{.fitted = route,
                                  .meanGap = meanGap(given, route),
                                  .tolerance = std::max(2 * graph_.grid().cellSize, 0.02 * length(route))};
        bool astray = false;
        for (const Point place : given) {
            const bool was = std::exchange(astray, gapTo(route, place) > result.tolerance);
            if (!astray) {
                result.agreeing += 1 / static_cast<double>(given.size());
            } else if (was) {
                result.unexplained.back().push_back(place);
            } else {
                result.unexplained.push_back({place});
            }
        }
        return result;
    }

private:
    /// A hand or a receiver may be a little out.
    Point standingPlaceNear(Point place) const {
        const Grid& grid = graph_.grid();
        std::pair best{graph_.admits(place) ? 0 : std::numeric_limits<double>::infinity(), place};
        CellRect::of(grid.cellAt(place)).grown(3).within(grid.cells()).forEach([&](Cell cell) {
            if (const Point centre = grid.centreOf(cell);
                distance(centre, place) < best.first && graph_.admits(centre)) {
                best = {distance(centre, place), centre};
            }
        });
        return best.second;
    }

    TerrainGraph graph_;
    std::vector<Polyline> given_;
    std::stop_token stop_;
};

/// At first anywhere; and then near one of the best so far, or beyond it from another.
Logs nextGuess(const std::vector<Attempt>& ranked, double spread, Random& random) {
    constexpr int parents = 8;
    Logs logs{};
    if (ranked.empty()) {
        std::ranges::generate(logs, [&] { return random.uniform(-3, 3); });
        return logs;
    }
    const Logs& parent = ranked[random.below(1 + random.below(parents))].logs;
    const Logs& one = ranked[random.below(2 * parents)].logs;
    const Logs& other = ranked[random.below(2 * parents)].logs;
    const double together = spread * random.normal() / 2;
    for (std::size_t i = 0; i < logs.size(); ++i) {
        logs.at(i) =
            std::clamp(parent.at(i) + 0.5 * (one.at(i) - other.at(i)) + together + spread * random.normal(),
                       -farthestLog, farthestLog);
    }
    return logs;
}

/// The weights that give one route make a convex cone, so the mean of some lies deeper within it.
Weights middleOf(const std::vector<Attempt>& ranked, const Fitter& fitter, double enough) {
    Weights sum{0, 0, 0, 0, 0, 0};
    for (const Attempt& attempt : ranked) {
        const Weights weights = fitter.weightsOf(attempt.logs);
        const double share = attempt.gap <= enough
                                 ? 1 / (weights.distance + weights.terrain + weights.slope + weights.exposure)
                                 : 0;
        for (const FactorKind& factor : allFactors) {
            sum.*factor.weight += share * weights.*factor.weight;
        }
    }
    Weights middle = fitter.weightsOf({});
    for (const FactorKind& factor : fitted) {
        middle.*factor.weight = std::round(1000 * sum.*factor.weight / sum.distance) / 1000;
    }
    return middle;
}

} // namespace

WeightFit fitWeights(const ScenarioPtr& scenario, const UnitId& unit, const std::vector<Polyline>& routes,
                     const std::function<void(double)>& tell, const std::stop_token& stop) {
    constexpr int rounds = 14;
    // Only one who has somewhere to go prices the map.
    const auto travelling = std::make_shared<Scenario>(*scenario);
    Unit& expert = *travelling->find(unit);
    expert.goal = expert.goal.value_or(routes.front().back());
    const TerrainGraph graph = World::agentAtStart(travelling, unit).graph(*travelling);
    const Fitter fitter(graph, routes, stop);
    Random random(1);
    std::vector<Attempt> ranked;
    for (int round = 0; round < rounds; ++round) {
        tell(1.0 * round / rounds);
        std::vector<Attempt> fresh(round == 0 ? 48 : 16);
        std::ranges::generate(fresh,
                              [&] { return Attempt{nextGuess(ranked, 0.9 / (1 + 0.5 * round), random)}; });
        inParallel(fresh.size(),
                   [&](std::size_t i) { fresh[i].gap = fitter.gapOf(fitter.weightsOf(fresh[i].logs)); });
        ranked.insert(ranked.end(), fresh.begin(), fresh.end());
        std::ranges::stable_sort(ranked, {}, &Attempt::gap);
    }
    const double enough = 1.05 * ranked.front().gap + 0.03;
    WeightFit fit{middleOf(ranked, fitter, enough)};
    if (fitter.gapOf(fit.weights) > enough) {
        fit.weights = middleOf(ranked, fitter, ranked.front().gap);
    }
    const DangerField& danger = graph.danger();
    const std::array<bool, fitted.size()> met{true, !graph.terrain().elevation.untouched(), true,
                                              !danger.seen().untouched() || danger.hasAddedDanger() ||
                                                  !danger.standOffs().empty()};
    for (std::size_t i = 0; i < fitted.size(); ++i) {
        if (!met.at(i)) {
            fit.weights.*fitted.at(i).weight = graph.weights().*fitted.at(i).weight;
            fit.untold.emplace_back(fitted.at(i).name);
        }
    }
    for (std::size_t i = 0; i < routes.size(); ++i) {
        fit.journeys.push_back(fitter.compare(i, fitter.routeOf(i, fit.weights).points));
    }
    return fit;
}

} // namespace defilade
