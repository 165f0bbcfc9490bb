#include "core/route/route_planner.h"

#include "core/route/smoothing.h"

#include <list>

namespace defilade {
namespace {

/// A search begins and ends at nodes, which may lie a little behind or beyond the footholds.
Polyline betweenFootholds(const TerrainGraph& graph, Point from, Polyline nodes, Point to) {
    // Within one cell there is no need to visit its centre first.
    if (nodes.size() == 1 && !graph.onWay(nodes.front()) && !graph.parts(from, to)) {
        nodes.clear();
    }
    nodes.insert(nodes.begin(), from);
    nodes.push_back(to);
    const auto joined = [&](Point a, Point b) {
        return graph.ways().pieceJoining(a, b) != nullptr && graph.onWay(a) && graph.onWay(b) &&
               graph.factorsAlong(a, b);
    };
    if (nodes.size() > 2 && joined(from, nodes[2])) {
        nodes.erase(nodes.begin() + 1);
    }
    if (nodes.size() > 2 && joined(nodes[nodes.size() - 3], to)) {
        nodes.erase(nodes.end() - 2);
    }
    return nodes;
}

} // namespace

SearchResult RoutePlanner::search(Planner planner, const TerrainGraph& graph, Point from,
                                  std::span<const Point> targets, const std::stop_token& stop) {
    places_ = {from};
    places_.insert(places_.end(), targets.begin(), targets.end());

    footholds_.clear();
    for (const Point place : places_) {
        // There is no way from or to a place that is off the map.
        footholds_.push_back(graph.footholdOf(place).value_or(graph.grid().centreOf({-1, -1})));
    }

    for (std::size_t i = 1; i < places_.size(); ++i) {
        if (graph.isLive(places_[i])) {
            footholds_[i] = graph.grid().centreOf({-1, -1});
        }
    }

    std::list<LegPlanner> earlier(
        std::make_move_iterator(legs_.begin() + static_cast<std::ptrdiff_t>(passed_)),
        std::make_move_iterator(legs_.end()));
    legs_.clear();
    legs_.reserve(targets.size());
    passed_ = 0;
    for (const Point target : std::span(footholds_).subspan(1)) {

        const auto kept = std::ranges::find_if(earlier, [&](const LegPlanner& leg) {
            return leg.leadsTo(target, graph) && leg.planner() == planner;
        });
        if (kept == earlier.end()) {
            legs_.push_back(LegPlanner::towards(target, planner, graph));
        } else {
            legs_.push_back(std::move(*kept));
            earlier.erase(kept);
        }
    }

    SearchResult total{.cost = 0};
    for (std::size_t i = 0; i < legs_.size() && total.found(); ++i) {
        const SearchResult leg = legs_[i].searchFrom(graph, footholds_[i], stop);
        total = {std::min(total.cost + leg.cost, infiniteCost), total.expanded + leg.expanded};
        blockedTarget_ = i;
    }
    return total;
}

Route RoutePlanner::route(RouteStyle style, const std::stop_token& stop) const {
    Route route;
    for (std::size_t i = passed_; i < legs_.size(); ++i) {
        const TerrainGraph& graph = legs_[i].graph();
        Polyline leg = legs_[i].points();
        if (style != RouteStyle::CellCentres) {
            leg = betweenFootholds(graph, footholds_[i], std::move(leg), footholds_[i + 1]);
            // A waypoint beside a way is passed on the way.
            if (i == passed_ || !graph.onWay(footholds_[i])) {
                leg.insert(leg.begin(), places_[i]);
            }
            if (i + 1 == legs_.size() || !graph.onWay(footholds_[i + 1])) {
                leg.push_back(places_[i + 1]);
            }
            leg.erase(std::ranges::unique(leg).begin(), leg.end());
        }
        if (style == RouteStyle::Smooth) {
            leg = smoothed(graph, std::move(leg), stop);
        }
        for (std::size_t j = 1; j < leg.size(); ++j) {
            // The first and last steps, within a triangle, may be steeper than any edge is allowed to be.
            route.factors += graph.factorsOfStep(leg, j).value_or(Factors{distance(leg[j - 1], leg[j])});
        }
        route.points.insert(route.points.end(), leg.begin() + (i == passed_ ? 0 : 1), leg.end());
        route.stops.push_back(route.points.size() - 1);
    }
    return route;
}

void RoutePlanner::dropFirstLeg() {
    if (passed_ + 1 < legs_.size()) {
        legs_[passed_++].shelve();
    }
}

void RoutePlanner::shelve() {
    std::ranges::for_each(legs_, &LegPlanner::shelve);
}

std::size_t RoutePlanner::bytes() const {
    std::size_t total = 0;
    for (const LegPlanner& leg : legs_) {
        total += leg.bytes();
    }
    return total;
}

} // namespace defilade
