#include "core/route/navigator.h"

#include "core/route/a_star.h"
#include "core/route/priced_graph.h"

namespace defilade {
namespace {

/// For a point of a patrol that is just out of reach, as on the bank above a road: the nearest place that is
/// not.
std::optional<Point> placeNear(const TerrainGraph& graph, Point from, Point target,
                               const std::stop_token& stop) {
    double nearest = std::min(200.0, distance(from, target) / 4);
    std::optional<Point> best;
    const auto note = [&](NodeId node, NodeStatus status, Cost /*g*/, Cost /*h*/) {
        if (const Point place = graph.placeOf(node);
            status == NodeStatus::Closed && distance(place, target) < nearest) {
            nearest = distance(place, target);
            best = place;
        }
    };
    const PricedGraph priced(graph);
    const Unguided<PricedGraph, false> outwards{&priced};
    if (const std::optional<Point> foothold = graph.footholdOf(from);
        foothold && graph.canStandAt(*foothold)) {
        AStar<Unguided<PricedGraph, false>>().search(outwards, graph.nodeAt(*foothold), outwards.nowhere(),
                                                     note, stop);
    }
    return best;
}

std::optional<Route> cheapestRoute(const TerrainGraph& graph, Point from, Point to,
                                   const std::stop_token& stop) {
    RoutePlanner planner;
    const bool found = planner.search(Planner::AStar, graph, from, std::array{to}, stop).found();
    return found ? std::optional(planner.route(RouteStyle::Smooth, stop)) : std::nullopt;
}

/// Infinite if the way is closed.
double costAlong(const TerrainGraph& graph, const Polyline& line) {
    const std::optional<Factors> factors = graph.factorsAlong(line);
    return factors ? graph.weights().costOf(*factors) : std::numeric_limits<double>::infinity();
}

} // namespace

Navigator::Change Navigator::steer(Planner planner, const TerrainGraph& graph, Point from,
                                   std::span<const Point> targets, const std::stop_token& stop) {
    const bool sameTask = isFollowing(targets);
    const Polyline old = sameTask ? rest(from) : Polyline();
    const std::shared_ptr<const TerrainGraph> before =
        sameTask && graph_ && graph_->sameRulesAs(graph) ? graph_ : nullptr;
    const auto shortfallBefore = [&](RoutePlanner& searcher) {
        return costAlong(*before, old) -
               inMetres(searcher.search(planner, *before, from, targets, stop).cost);
    };
    // A search that is at hand gives this at once. Otherwise it is put off, as it is seldom needed.
    std::optional<double> shortfall;
    if (before && planner_.firstLeg() != nullptr && planner_.firstLeg()->mendable()) {
        shortfall = shortfallBefore(planner_);
    }
    graph_ = std::make_shared<TerrainGraph>(graph);
    const SearchResult best = planner_.search(planner, graph, from, targets, stop);
    publishSearch();
    if (!best.found()) {
        return adopt(std::nullopt, targets);
    }
    constexpr double trifle = 1e-3;
    const double oldCost = costAlong(graph, old);
    const bool stillOpen = sameTask && std::isfinite(oldCost);
    if (shortfall && stillOpen && oldCost - inMetres(best.cost) <= *shortfall + trifle) {
        return Change::None;
    }
    Route fresh = planner_.route(style_, stop);
    if (stillOpen && graph.weights().costOf(fresh.factors) >= oldCost * (1 - reluctance_) - trifle) {
        return Change::None;
    }
    if (RoutePlanner afresh; before && !shortfall && stillOpen &&
                             oldCost - inMetres(best.cost) <= shortfallBefore(afresh) + trifle) {
        return Change::None;
    }
    return adopt(std::move(fresh), targets);
}

Navigator::Change Navigator::headFor(const TerrainGraph& graph, Point from, Point target,
                                     const std::stop_token& stop) {
    const std::array targets{target};
    const bool settled = isFollowing(targets) && graph.factorsAlong(rest(from));
    const std::optional<Factors> straight = settled ? std::nullopt : graph.factorsAlong(from, target);
    if (!straight || graph.terrain().wallBetween(from, target)) {
        return travelTo(graph, from, target, stop);
    }
    graph_.reset();
    search_.reset();
    return adopt(Route{{from, target}, {1}, *straight}, targets);
}

Navigator::Change Navigator::travelTo(const TerrainGraph& graph, Point from, Point target,
                                      const std::stop_token& stop) {
    return travelBy(graph, from, target, [&] { return cheapestRoute(graph, from, target, stop); });
}

Navigator::Change Navigator::travelBy(const TerrainGraph& graph, Point from, Point target,
                                      const std::function<std::optional<Route>()>& find) {
    const std::array targets{target};
    graph_.reset();
    search_.reset();
    if (isFollowing(targets) && graph.factorsAlong(rest(from))) {
        return Change::None;
    }
    planner_ = {};
    return adopt(find(), targets);
}

void Navigator::tread(Polyline way) {
    const std::array targets{way.back()};
    const Factors factors{length(way)};
    const std::size_t last = way.size() - 1;
    adopt(Route{std::move(way), {last}, factors}, targets);
}

void Navigator::halt() {
    route_.reset();
    targets_.clear();
}

bool Navigator::passPoint() {
    const bool atTarget = next_ == route_->stops[route_->stops.size() - targets_.size()];
    if (!atTarget) {
        makeFor(next_ + 1);
        return false;
    }
    targets_.erase(targets_.begin());
    if (!targets_.empty()) {
        planner_.dropFirstLeg();
        publishSearch();
    }
    return true;
}

Polyline Navigator::rest(Point from, std::optional<double> metres) const {
    const std::span<const Point> ahead = std::span(route_->points).subspan(next_);
    std::size_t count = ahead.size();
    if (metres) {
        double gone = 0;
        for (count = 0; count < ahead.size() && gone <= *metres; ++count) {
            gone += distance(count == 0 ? from : ahead[count - 1], ahead[count]);
        }
    }
    Polyline line(count + 1, from);
    std::ranges::copy(ahead.first(count), line.begin() + 1);
    return line;
}

Navigator::Change Navigator::adopt(std::optional<Route> route, std::span<const Point> targets) {
    const bool had = underWay();
    const bool wasLost = !route_ && !targets_.empty();
    targets_.assign(targets.begin(), targets.end());
    next_ = 0;
    onRoute_ = true;
    if (!route) {
        route_.reset();
        return wasLost ? Change::None : Change::Lost;
    }
    route_ = std::make_shared<Route>(std::move(*route));
    makeFor(0);
    return had ? Change::Replaced : Change::Found;
}

void Navigator::makeFor(std::size_t next) {
    const Polyline& points = route_->points;
    next_ = next;
    nextPoint_ = points[next];
    pointAfterNext_ = next + 1 < points.size() ? std::optional(points[next + 1]) : std::nullopt;
}

void Navigator::publishSearch() {
    const LegPlanner* leg = planner_.firstLeg();
    search_ = leg != nullptr ? std::make_shared<LegPlanner>(*leg) : nullptr;
}

std::optional<Route> patrolLeg(const TerrainGraph& graph, Point from, Point target,
                               const std::stop_token& stop) {
    std::optional<Route> route = cheapestRoute(graph, from, graph.wayNear(target).value_or(target), stop);
    const std::optional<Point> near = route ? std::nullopt : placeNear(graph, from, target, stop);
    return near ? cheapestRoute(graph, from, *near, stop) : route;
}

} // namespace defilade
