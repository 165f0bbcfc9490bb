#include "core/route/goal_line.h"

#include "core/route/guided_search.h"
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
class LineGraph : public FannedGraph<LineGraph> {
public:
    LineGraph(const TerrainGraph& graph, const Polyline& line) : graph_(&graph), priced_(graph) {
        for (const Point point : pointsAlong(graph, line)) {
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
    }

    NodeId end() const { return static_cast<NodeId>(graph_->nodeLimit()); }
    Point exitAt(NodeId node) const { return exits_.at(node); }
    bool hasExits() const { return !exits_.empty(); }

    std::size_t nodeLimit() const { return graph_->nodeLimit() + 1; }

    Cost bandWidth() const { return priced_.bandWidth(); }
    Cost estimate(NodeId a, NodeId b) const { return a == end() || b == end() ? 0 : priced_.estimate(a, b); }
    auto estimatorFrom(NodeId a) const {
        return [last = end(), estimate = priced_.estimatorFrom(a)](NodeId b) {
            return b == last ? 0 : estimate(b);
        };
    }
    void prefetch(NodeId node, bool into) const { priced_.prefetch(node, into); }

    [[gnu::always_inline]] Fan fanOf(NodeId node, bool into) const {
        Fan fan = priced_.fanOf(node, into); // The end is numbered as the node of a way, and so has no fan.
        fan.linked = fan.linked || (!into && exits_.contains(node));
        return fan;
    }

    template <class Visit>
    void forEachLink(NodeId node, bool into, Visit& visit) const {
        if (node != end()) {
            priced_.forEachLink(node, into, visit);
        }
        if (!into && exits_.contains(node)) {
            visit(end(), costOfExit(node));
        }
        if (into && node == end()) {
            for (const auto& [exit, place] : exits_) {
                visit(exit, costOfExit(exit));
            }
        }
    }

private:
    Cost costOfExit(NodeId node) const {
        return 1 + graph_->leastCostOf(distance(exitAt(node), graph_->placeOf(node)));
    }

    const TerrainGraph* graph_;
    PricedGraph priced_;
    std::map<NodeId, Point> exits_;
};

} // namespace

std::optional<Point> cheapestPointOf(const TerrainGraph& graph, Point from, const Polyline& line,
                                     const std::stop_token& stop) {
    const LineGraph towards(graph, line);
    const std::optional<Point> start = graph.footholdOf(from);
    if (!towards.hasExits() || !start || !graph.canStandAt(*start)) {
        return std::nullopt;
    }
    const NodeId first = graph.nodeAt(*start);
    const auto guide =
        Guide<LineGraph>::of(towards, graph, first, line, nullptr, [&](const TerrainGraph& lasting) {
            const LineGraph safer(lasting, line);
            DStarLite<LineGraph> search(safer, first, safer.end());
            search.search(safer, NoObserver(), stop);
            return search;
        });
    const std::vector<NodeId> path = GuidedSearch(towards, *guide, first, towards.end(), stop).path(towards);
    return path.empty() ? std::nullopt : std::optional(towards.exitAt(path[path.size() - 2]));
}

} // namespace defilade
