#pragma once

#include "core/route/cost.h"

#include <bit>
#include <concepts>
#include <cstddef>
#include <limits>

// What A* and D* Lite ask of a graph, and what they tell an observer.
namespace defilade {

/// A graph numbers its nodes so that near ones have near numbers, as search state is kept in pages of them.
enum class NodeId : std::uint32_t {};

inline constexpr std::size_t nodesPerPage = 1024;

/// Edges are directed and cost at least 1. `estimate(a, b)`, of the way from a to b, is consistent, and obeys
/// the triangle inequality to within 1.
template <class G>
concept SearchGraph = requires(const G& graph, NodeId node, void (*visit)(NodeId, Cost)) {
    { graph.nodeLimit() } -> std::convertible_to<std::size_t>;
    { graph.estimate(node, node) } -> std::same_as<Cost>;
    graph.forEachEdgeFrom(node, visit);
    graph.forEachEdgeInto(node, visit);
};

/// All the edges that leave, or enter, one node of a grid. One that is closed costs infiniteCost.
struct Fan {
    std::array<Cost, 8> costs;
    std::array<NodeId, 8> ends;
    bool onOnePage; ///< Every end is on the node's own.
    bool linked;    ///< The node has other edges too.
};

template <class Visit>
void forEachOpenEdge(const Fan& fan, Visit& visit) {
    for (std::size_t i = 0; i < fan.ends.size(); ++i) {
        if (fan.costs[i] != infiniteCost) {
            visit(fan.ends[i], fan.costs[i]);
        }
    }
}

/// Gives the edges of a graph that has a fan for each node, and links for its other edges.
template <class Self>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): only Self derives from it.
struct FannedGraph {
    template <class Visit>
    void forEachEdgeFrom(NodeId node, Visit visit) const {
        forEachEdge(node, false, visit);
    }
    template <class Visit>
    void forEachEdgeInto(NodeId node, Visit visit) const {
        forEachEdge(node, true, visit);
    }

private:
    template <class Visit>
    void forEachEdge(NodeId node, bool into, Visit& visit) const {
        const auto& self = static_cast<const Self&>(*this);
        forEachOpenEdge(self.fanOf(node, into), visit);
        self.forEachLink(node, into, visit);
    }
};

enum class NodeStatus : std::uint8_t { Unreached, Open, Closed };

/// Told of a node's status, with its cost g from where the search began and its estimate h of the rest.
template <class O>
concept SearchObserver = std::invocable<O&, NodeId, NodeStatus, Cost, Cost>;

struct NoObserver {
    void operator()(NodeId /*node*/, NodeStatus /*status*/, Cost /*g*/, Cost /*h*/) const {}
};

struct SearchResult {
    Cost cost = infiniteCost;
    std::int64_t expanded = 0;

    bool found() const { return cost < infiniteCost; }
};

/// A budget of expansions that no search reaches. One that does run out has not found its goal.
inline constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

/// A graph with no estimate, on which A* is Dijkstra's search; if `Backwards`, with its edges turned round.
template <class Graph, bool Backwards>
struct Unguided {
    const Graph* graph;

    std::size_t nodeLimit() const { return graph->nodeLimit(); }
    static Cost estimate(NodeId /*a*/, NodeId /*b*/) { return 0; }
    template <class Visit>
    void forEachEdgeFrom(NodeId node, Visit visit) const {
        if (Backwards) {
            graph->forEachEdgeInto(node, visit);
        } else {
            graph->forEachEdgeFrom(node, visit);
        }
    }
    template <class Visit>
    void forEachEdgeInto(NodeId node, Visit visit) const {
        if (Backwards) {
            graph->forEachEdgeFrom(node, visit);
        } else {
            graph->forEachEdgeInto(node, visit);
        }
    }

    Fan fanOf(NodeId node, bool into) const
        requires requires { graph->fanOf(node, into); }
    {
        return graph->fanOf(node, into != Backwards);
    }

    template <class Visit>
    void forEachLink(NodeId node, bool into, Visit& visit) const {
        graph->forEachLink(node, into != Backwards, visit);
    }

    void prefetch(NodeId node, bool into) const
        requires requires { graph->prefetch(node, into); }
    {
        graph->prefetch(node, into != Backwards);
    }
    /// A goal that makes a search go on until there is nothing left.
    NodeId nowhere() const { return static_cast<NodeId>(nodeLimit()); }
};

/// A search looks at its stop token once in this many expansions.
inline constexpr std::int64_t expansionsPerCancelCheck = 4096;

} // namespace defilade
