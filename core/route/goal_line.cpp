#include "core/route/goal_line.h"

#include "core/route/a_star.h"
#include "core/route/priced_graph.h"

#include <map>

namespace defilade {
namespace {

/// Every half cell along the part that is on the map, and wherever a way crosses it.
Polyline pointsAlong(const TerrainGraph& graph, const Polyline& line) {
    const Grid& grid = graph.grid();
    const WayNetwork& ways = graph.ways();
    Polyline points;
    for (const Polyline& part : partsWithin(grid.bounds().grown(-grid.cellSize / 100), line)) {
        for (std::size_t i = 1; i < part.size(); ++i) {
            const int steps = 1 + static_cast<int>(2 * distance(part[i - 1], part[i]) / grid.cellSize);
            for (int step = 0; step < steps; ++step) {
                const Point a = between(part[i - 1], part[i], 1.0 * step / steps);
                const Point b = between(part[i - 1], part[i], (step + 1.0) / steps);
                points.push_back(a);
                ways.forEachPieceNear(a, grid.cellSize, [&](const WayPiece& piece) {
                    const Point start = ways.placeOf(piece.from);
                    const Point end = ways.placeOf(piece.to);
                    if (const std::optional<double> share = crossingOf(start, end, a, b)) {
                        points.push_back(between(start, end, *share));
                    }
                });
            }
        }
        points.push_back(part.back());
    }
    return points;
}

/// A graph with one more node, which is joined to those beside a line.
class LineGraph {
public:
    LineGraph(const TerrainGraph& graph, const Polyline& line) : graph_(&graph), priced_(graph) {
        const Polyline points = pointsAlong(graph, line);
        for (const Point point : points) {
            const std::optional<Point> foothold = graph.footholdOf(point);
            if (!foothold || !graph.canStandAt(*foothold)) {
                continue;
            }
            const NodeId node = graph.nodeAt(*foothold);
            Point& exit = exits_.try_emplace(node, point).first->second;
            if (distance(point, graph.placeOf(node)) < distance(exit, graph.placeOf(node))) {
                exit = point;
            }
        }
        constexpr std::size_t mostBoxes = 24;
        const std::size_t each = 1 + points.size() / mostBoxes;
        for (std::size_t first = 0; first < points.size(); first += each) {
            boxes_.push_back(
                boundsOf(std::span(points).subspan(first, std::min(each, points.size() - first))));
        }
    }

    NodeId end() const { return static_cast<NodeId>(graph_->nodeLimit()); }
    Point exitAt(NodeId node) const { return exits_.at(node); }
    bool hasExits() const { return !exits_.empty(); }

    std::size_t nodeLimit() const { return graph_->nodeLimit() + 1; }

    Cost estimate(NodeId node, NodeId /*goal*/) const {
        if (node == end()) {
            return 0;
        }
        const Point place = graph_->placeOf(node);
        double square = std::numeric_limits<double>::max();
        for (const Box& box : boxes_) {
            const Point gap = place - Point{std::clamp(place.x, box.low.x, box.high.x),
                                            std::clamp(place.y, box.low.y, box.high.y)};
            square = std::min(square, dot(gap, gap));
        }
        return graph_->leastCostOf(std::sqrt(square));
    }

    template <class Visit>
    void forEachEdgeFrom(NodeId node, Visit visit) const {
        priced_.forEachEdgeFrom(node, visit);
        if (const auto exit = exits_.find(node); exit != exits_.end()) {
            visit(end(), 1 + graph_->leastCostOf(distance(exit->second, graph_->placeOf(node))));
        }
    }

    /// It is only ever searched forwards.
    template <class Visit>
    void forEachEdgeInto(NodeId node, Visit visit) const {
        priced_.forEachEdgeInto(node, visit);
    }

private:
    const TerrainGraph* graph_;
    PricedGraph priced_;
    std::map<NodeId, Point> exits_;
    std::vector<Box> boxes_; ///< Together they hold the line.
};

} // namespace

std::optional<Point> cheapestPointOf(const TerrainGraph& graph, Point from, const Polyline& line,
                                     const std::stop_token& stop) {
    const LineGraph towards(graph, line);
    const std::optional<Point> start = graph.footholdOf(from);
    AStar<LineGraph> search;
    if (!towards.hasExits() || !start || !graph.canStandAt(*start) ||
        !search.search(towards, graph.nodeAt(*start), towards.end(), NoObserver(), stop).found()) {
        return std::nullopt;
    }
    const std::vector<NodeId> path = search.path();
    return towards.exitAt(path[path.size() - 2]);
}

} // namespace defilade
