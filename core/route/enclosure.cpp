#include "core/route/enclosure.h"

#include "core/base/cancel.h"
#include "core/route/route_planner.h"

namespace defilade {
namespace {

/// The nodes that can be reached from one place, or from which it can be, found one at a time.
class Flood {
public:
    Flood(const TerrainGraph& graph, Point place, bool backwards)
        : graph_(&graph), backwards_(backwards), met_(graph.nodeLimit()) {
        if (graph.admits(place) && !(backwards && graph.isLive(place))) {
            reach(graph.nodeAt(graph.footholdOf(place).value()));
        }
    }

    bool done() const { return next_ == reached_.size(); }
    bool holds(NodeId node) const { return met_[static_cast<std::size_t>(node)]; }
    const std::vector<NodeId>& reached() const { return reached_; }

    /// Returns the node that it went on from.
    NodeId spread() {
        const NodeId node = reached_[next_++];
        const auto visit = [&](NodeId end, Cost /*cost*/) { reach(end); };
        if (backwards_) {
            graph_->forEachEdgeInto(node, visit);
        } else {
            graph_->forEachEdgeFrom(node, visit);
        }
        return node;
    }

private:
    void reach(NodeId node) {
        if (!holds(node)) {
            met_[static_cast<std::size_t>(node)] = true;
            reached_.push_back(node);
        }
    }

    const TerrainGraph* graph_;
    bool backwards_;
    std::vector<bool> met_;
    std::vector<NodeId> reached_;
    std::size_t next_ = 0;
};

/// False unless there would be a way but for live danger areas.
bool blameDangerArea(const TerrainGraph& graph, Point from, Point to, Enclosure& enclosure,
                     const std::stop_token& stop) {
    const std::vector<Shape>& areas = graph.mobility().liveAreas.standOffs();
    RoutePlanner planner;
    if (areas.empty() || !planner
                              .search(Planner::AStar, graph.withoutDanger().weighted({1, 1, 1, 0, 0, 0}),
                                      from, std::array{to}, stop)
                              .found()) {
        return false;
    }
    enclosure.hindrance = Enclosure::Hindrance::DangerArea;
    enclosure.barredWay = planner.route(RouteStyle::Smooth, stop).points;
    const Polyline& way = enclosure.barredWay;
    // The grid may be closed where the smooth way only passes near.
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i < way.size() && nearest > 0; ++i) {
        for (const Shape& area : areas) {
            if (const double gap = area.distanceToCore(way[i - 1], way[i]) - area.margin(); gap < nearest) {
                nearest = gap;
                enclosure.area = area.core().front();
            }
        }
    }
    return true;
}

/// For a short step out of the enclosure.
void nameHindrance(const TerrainGraph& graph, Point from, Point to, Enclosure& enclosure) {
    using Hindrance = Enclosure::Hindrance;
    const Cell here = graph.grid().cellAt(from);
    const Cell there = graph.grid().cellAt(to);
    if (const Obstruction met = graph.ways().obstacles().along(from, to); !graph.pace().canCross(met.depth)) {
        enclosure.hindrance = Hindrance::Way;
        enclosure.way = met.way;
        return;
    }
    for (const Cell cell : {there, Cell{here.column, there.row}, Cell{there.column, here.row}, here}) {
        if (!graph.passable(cell) || graph.mobility().zones.forbids(cell)) {
            enclosure.hindrance = graph.passable(cell) ? Hindrance::NoGo : Hindrance::Ground;
            enclosure.ground = graph.terrain().groundOf(cell);
            return;
        }
    }
    const bool barred =
        here == there || graph.terrain().barrierBetween(here, there) || graph.terrain().wallBetween(from, to);
    enclosure.hindrance = barred ? Hindrance::Barrier : Hindrance::Slope;
}

} // namespace

std::optional<Enclosure> enclosureBetween(const TerrainGraph& graph, Point from, Point to,
                                          const std::stop_token& stop) {
    const Grid& grid = graph.grid();
    from = grid.clamp(from);
    to = grid.clamp(to);
    Flood outwards(graph, from, false);
    Flood inwards(graph, to, true);
    for (std::int64_t steps = 1; !outwards.done() && !inwards.done(); ++steps) {
        if (inwards.holds(outwards.spread()) || outwards.holds(inwards.spread())) {
            return std::nullopt;
        }
        if (steps % expansionsPerCancelCheck == 0) {
            throwIfCancelled(stop);
        }
    }
    Enclosure enclosure{.ofGoal = !outwards.done(), .inside = {grid, 0}};
    if (enclosure.ofGoal) {
        std::swap(from, to);
    }
    for (const NodeId node : (enclosure.ofGoal ? inwards : outwards).reached()) {
        enclosure.inside.set(graph.cellOf(node), 1);
    }
    enclosure.inside.set(grid.cellAt(from), 1);

    if (blameDangerArea(graph, enclosure.ofGoal ? to : from, enclosure.ofGoal ? from : to, enclosure, stop)) {
        return enclosure;
    }
    // The last step by which the straight line leaves it.
    std::pair<Point, Point> exit{from, grid.centreOf(grid.cellAt(from))};
    Cell previous = grid.cellAt(from);
    walkCells(grid, from, to, [&](Cell cell, double /*share*/) {
        if (enclosure.inside.at(previous) != 0 && enclosure.inside.at(cell) == 0) {
            exit = {previous == grid.cellAt(from) ? from : grid.centreOf(previous), grid.centreOf(cell)};
        }
        previous = cell;
        return true;
    });
    if (enclosure.inside.at(previous) != 0) {
        exit = {grid.centreOf(previous), to};
    }
    nameHindrance(graph, exit.first, exit.second, enclosure);
    return enclosure;
}

} // namespace defilade
