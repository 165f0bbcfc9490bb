#pragma once

#include "core/base/cancel.h"
#include "core/route/node_store.h"
#include "core/route/open_list.h"

namespace defilade {

/// A* from the start to the goal. Among nodes of equal f, the one that is farthest along goes first.
template <SearchGraph Graph>
class AStar {
public:
    /// Forgets any earlier search. The observer may lower the `budget`. Throws Cancelled.
    template <SearchObserver Observer = NoObserver>
    SearchResult search(const Graph& graph, NodeId start, NodeId goal, Observer&& observe = {},
                        const std::stop_token& stop = {}, const std::int64_t& budget = unlimited) {
        nodes_ = NodeStore<State>(graph.nodeLimit());
        OpenList open;
        goal_ = goal;
        const auto reach = [&](NodeId child, NodeId parent, Cost g) {
            nodes_.edit(child) = {g, parent};
            prefetchEdges<false>(graph, child);
            const Cost h = graph.estimate(child, goal);
            open.push({g + h, h}, child);
            observe(child, NodeStatus::Open, g, h);
        };

        const auto current = [&](const OpenList::Entry& entry) {
            return nodes_[entry.node].g == entry.key.first - entry.key.second;
        };

        SearchResult result;
        reach(start, start, 0);
        for (const OpenList::Entry* top = open.top(current);
             top != nullptr && (result.expanded < budget || top->node == goal); top = open.top(current)) {
            const NodeId node = top->node;
            State& state = nodes_.edit(node);
            const Cost g = state.g;
            observe(node, NodeStatus::Closed, g, top->key.second);
            state.closed = true;
            open.pop();
            if (node == goal) {
                result.cost = g;
                break;
            }
            if (++result.expanded % expansionsPerCancelCheck == 0) {
                throwIfCancelled(stop);
            }
            relaxEdges<false>(graph, node, g, nodes_, &State::g,
                              [&](NodeId next, Cost through) { reach(next, node, through); });
        }
        return result;
    }

    std::size_t bytes() const { return nodes_.size() * sizeof(State); }

    /// From the start to the goal. The last search must have found it.
    std::vector<NodeId> path() const { return pathTo(goal_); }

    /// The best way that is known from the start to `node`; empty if the search has not reached it.
    std::vector<NodeId> pathTo(NodeId node) const {
        if (nodes_[node].g == infiniteCost) {
            return {};
        }
        std::vector<NodeId> path{node};
        while (nodes_[path.back()].parent != path.back()) {
            path.push_back(nodes_[path.back()].parent);
        }
        std::ranges::reverse(path);
        return path;
    }

    /// Tells `observe` of every node that the last search reached.
    template <SearchObserver Observer>
    void report(const Graph& graph, Observer&& observe) const {
        nodes_.forEach([&](NodeId node, const State& state) {
            if (state.g < infiniteCost) {
                observe(node, state.closed ? NodeStatus::Closed : NodeStatus::Open, state.g,
                        graph.estimate(node, goal_));
            }
        });
    }

private:
    struct State {
        Cost g = infiniteCost;
        NodeId parent{};
        bool closed = false;
    };

    NodeStore<State> nodes_;
    NodeId goal_{};
};

} // namespace defilade
