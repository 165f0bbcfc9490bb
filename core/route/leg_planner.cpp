#include "core/route/leg_planner.h"

namespace defilade {
namespace {

constexpr float unreached = std::numeric_limits<float>::quiet_NaN();

/// A graph with its edges turned round and no estimate, on which A* is Dijkstra's search towards a goal.
struct Backwards {
    const TerrainGraph* graph;

    std::size_t nodeLimit() const { return graph->nodeLimit(); }
    static Cost estimate(NodeId /*a*/, NodeId /*b*/) { return 0; }
    template <class Visit>
    void forEachEdgeFrom(NodeId node, Visit visit) const {
        graph->forEachEdgeInto(node, visit);
    }
    template <class Visit>
    void forEachEdgeInto(NodeId node, Visit visit) const {
        graph->forEachEdgeFrom(node, visit);
    }
};

} // namespace

SearchResult LegPlanner::search(const TerrainGraph& graph, Cell start, const std::stop_token& stop) {
    const TerrainGraph before = std::exchange(graph_, graph);
    if (!graph_.passable(start) || !graph_.passable(goal_)) {
        aStar_.reset();
        dStarLite_.reset();
        return {};
    }
    const NodeId from = graph_.nodeAt(start);
    const NodeId to = graph_.nodeAt(goal_);
    if (planner_ == Planner::AStar) {
        return aStar_.emplace().search(graph_, from, to, NoObserver(), stop);
    }
    if (!dStarLite_ || !graph_.sameRulesAs(before) || dStarLite_->exhausted()) {
        return dStarLite_.emplace(graph_, from, to).search(graph_, NoObserver(), stop);
    }
    dStarLite_->moveStart(graph_, from);
    for (const NodeId node : graph_.nodesChangedFrom(before)) {
        dStarLite_->edgesChanged(graph_, node);
    }
    return dStarLite_->search(graph_, NoObserver(), stop);
}

std::vector<Cell> LegPlanner::path() const {
    std::vector<NodeId> nodes;
    if (aStar_) {
        nodes = aStar_->path();
    } else if (dStarLite_) {
        nodes = dStarLite_->path(graph_);
    }
    std::vector<Cell> cells(nodes.size());
    std::ranges::transform(nodes, cells.begin(), [&](NodeId node) { return graph_.cellOf(node); });
    return cells;
}

SearchMap LegPlanner::map() const {
    const Grid& grid = graph_.grid();
    SearchMap map{{grid, NodeStatus::Unreached}, {grid, unreached}, {grid, unreached}};
    const auto note = [&](NodeId node, NodeStatus status, Cost g, Cost h) {
        const Cell cell = graph_.cellOf(node);
        map.status.set(cell, status);
        map.g.set(cell, static_cast<float>(inMetres(g)));
        map.h.set(cell, static_cast<float>(inMetres(h)));
    };
    if (aStar_) {
        aStar_->report(graph_, note);
    } else if (dStarLite_) {
        dStarLite_->report(graph_, note);
    }
    return map;
}

Raster<float> costToGoal(const TerrainGraph& graph, Cell goal, const std::stop_token& stop) {
    Raster<float> costs(graph.grid(), unreached);
    const auto note = [&](NodeId node, NodeStatus status, Cost g, Cost /*h*/) {
        if (status == NodeStatus::Closed) {
            costs.set(graph.cellOf(node), static_cast<float>(inMetres(g)));
        }
    };
    if (graph.passable(goal)) {
        const auto nowhere = static_cast<NodeId>(graph.nodeLimit());
        AStar<Backwards>().search({&graph}, graph.nodeAt(goal), nowhere, note, stop);
    }
    return costs;
}

} // namespace defilade
