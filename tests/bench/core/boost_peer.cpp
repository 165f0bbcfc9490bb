#include "tests/bench/core/boost_peer.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace defilade::bench {
namespace {

struct PricedEdge {
    Cost cost = 0;
};

using Compressed = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, PricedEdge,
                                                      boost::no_property, std::uint32_t, std::uint32_t>;

/// Boost's searches are stopped by an exception.
struct GoalReached : std::exception {};

struct GoalWatcher : boost::default_astar_visitor {
    std::uint32_t goal = 0;

    // NOLINTNEXTLINE(readability-identifier-naming): Boost chooses the name.
    void examine_vertex(std::uint32_t vertex, const Compressed& /*graph*/) const {
        if (vertex == goal) {
            throw GoalReached();
        }
    }
};

} // namespace

struct BoostPeer::Parts {
    const TerrainGraph* graph;
    std::vector<NodeId> nodes;           ///< Of each vertex. Cells that cannot be entered have none.
    std::vector<std::uint32_t> vertices; ///< Of each node.
    Compressed compressed;
    std::vector<Cost> costs;
    std::vector<Cost> ranks;
    std::vector<std::uint32_t> parents;
    std::vector<boost::default_color_type> colours;

    std::uint32_t vertexOf(NodeId node) const { return vertices[static_cast<std::size_t>(node)]; }
};

BoostPeer::BoostPeer(const TerrainGraph& graph) : parts_(std::make_shared<Parts>(Parts{&graph})) {
    Parts& parts = *parts_;
    parts.vertices.resize(graph.nodeLimit());
    graph.grid().cells().forEach([&](Cell cell) {
        if (graph.passable(cell)) {
            parts.vertices[static_cast<std::size_t>(graph.nodeAt(cell))] =
                static_cast<std::uint32_t>(parts.nodes.size());
            parts.nodes.push_back(graph.nodeAt(cell));
        }
    });
    for (std::size_t node = graph.nodeLimit() - graph.ways().nodes().size(); node < graph.nodeLimit();
         ++node) {
        parts.vertices[node] = static_cast<std::uint32_t>(parts.nodes.size());
        parts.nodes.push_back(static_cast<NodeId>(node));
    }
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    std::vector<PricedEdge> prices;
    for (const NodeId node : parts.nodes) {
        graph.forEachEdgeFrom(node, [&](NodeId next, Cost cost) {
            edges.emplace_back(parts.vertexOf(node), parts.vertexOf(next));
            prices.push_back({cost});
        });
    }
    const std::size_t count = parts.nodes.size();
    parts.compressed = Compressed(boost::edges_are_sorted, edges.begin(), edges.end(), prices.begin(),
                                  static_cast<std::uint32_t>(count));
    parts.costs.resize(count);
    parts.ranks.resize(count);
    parts.parents.resize(count);
    parts.colours.resize(count);
}

Cost BoostPeer::search(Cell start, Cell goal) const {
    Parts& parts = *parts_;
    const TerrainGraph& graph = *parts.graph;
    const NodeId target = graph.nodeAt(goal);
    try {
        boost::astar_search(
            parts.compressed, parts.vertexOf(graph.nodeAt(start)),
            [&](std::uint32_t vertex) { return graph.estimate(parts.nodes[vertex], target); },
            boost::weight_map(boost::get(&PricedEdge::cost, parts.compressed))
                .distance_map(parts.costs.data())
                .rank_map(parts.ranks.data())
                .predecessor_map(parts.parents.data())
                .color_map(parts.colours.data())
                .visitor(GoalWatcher{{}, parts.vertexOf(target)}));
    } catch (const GoalReached&) {
        return parts.costs[parts.vertexOf(target)];
    }
    return infiniteCost;
}

} // namespace defilade::bench
