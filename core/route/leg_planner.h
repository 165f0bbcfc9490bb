#pragma once

#include "core/route/a_star.h"
#include "core/route/d_star_lite.h"
#include "core/route/terrain_graph.h"

namespace defilade {

enum class Planner { DStarLite, AStar };

/// What a search knows of each cell.
struct SearchMap {
    Raster<NodeStatus> status;
    Raster<float> g; ///< Metres of easy going from where the search began; NaN where it did not reach.
    Raster<float> h; ///< The estimate of the rest, likewise.
};

/// Finds the cheapest way to one cell, again and again as the traveller moves and the graph changes. Copies
/// are cheap, and independent.
class LegPlanner {
public:
    LegPlanner(Planner planner, TerrainGraph graph, Cell goal)
        : planner_(planner), graph_(std::move(graph)), goal_(goal) {}

    Planner planner() const { return planner_; }
    const TerrainGraph& graph() const { return graph_; }
    Cell goal() const { return goal_; }

    /// D* Lite repairs its last search where it can; A* starts afresh. There is no way from or to a cell that
    /// cannot be entered. Throws Cancelled.
    SearchResult search(const TerrainGraph& graph, Cell start, const std::stop_token& stop = {});

    /// From the start to the goal. The last search must have found it.
    std::vector<Cell> path() const;

    /// As the last search left it.
    SearchMap map() const;

private:
    Planner planner_;
    TerrainGraph graph_;
    Cell goal_;
    std::optional<AStar<TerrainGraph>> aStar_;
    std::optional<DStarLite<TerrainGraph>> dStarLite_;
};

/// The cost in metres of the cheapest way from every cell to `goal`; NaN where there is none. Throws
/// Cancelled.
Raster<float> costToGoal(const TerrainGraph& graph, Cell goal, const std::stop_token& stop = {});

} // namespace defilade
