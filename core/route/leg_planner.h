#pragma once

#include "core/route/a_star.h"
#include "core/route/guided_search.h"
#include "core/route/mesh_graph.h"
#include "core/route/priced_graph.h"

namespace defilade {

enum class Planner { DStarLite, AStar };

/// What a search knows of each cell. On a mesh, a cell has the values of its triangle.
struct SearchMap {
    Raster<NodeStatus> status;
    Raster<float> g; ///< Metres of easy going from where the search began; NaN where it did not reach.
    Raster<float> h; ///< The estimate of the rest, likewise.

    struct Node {
        Mesh::Index triangle = 0;
        NodeStatus status = NodeStatus::Unreached;
        float g = 0;
        float h = 0;
    };
    std::vector<Node> triangles; ///< Those that a search of a mesh reached, in order of number.
};

/// Finds the cheapest way to one place, again and again as the traveller moves and the graph changes. It
/// searches the graph's mesh if it has one, and otherwise its grid. Copies are cheap, and independent.
class LegPlanner {
public:
    /// Told of each node as it is expanded, with its f.
    using Watcher = std::function<void(Point place, Cost f)>;

    LegPlanner(Planner planner, TerrainGraph graph, Cell goal)
        : planner_(planner), graph_(std::move(graph)), goal_(graph_.grid().centreOf(goal)) {}
    static LegPlanner towards(Point goal, Planner planner, TerrainGraph graph);

    Planner planner() const { return planner_; }
    const TerrainGraph& graph() const { return graph_; }
    Cell goal() const { return graph_.grid().cellAt(goal_); }

    /// True if its searches would serve for that goal on that graph.
    bool leadsTo(Point goal, const TerrainGraph& graph) const;

    /// D* Lite repairs its last search, unless starting afresh looks quicker, or on a long way has it guide
    /// another. It finds the same way by each. A* always starts afresh. There is no way from or to a cell
    /// that cannot be entered. Throws Cancelled.
    SearchResult searchFrom(const TerrainGraph& graph, Point start, const std::stop_token& stop = {});
    SearchResult search(const TerrainGraph& graph, Cell start, const std::stop_token& stop = {}) {
        return searchFrom(graph, graph.grid().centreOf(start), stop);
    }

    /// The last search over again from nothing, by `planner`, for at most `budget` expansions. Throws
    /// Cancelled.
    LegPlanner afresh(Planner planner, std::int64_t budget, const Watcher& watch = {},
                      const std::stop_token& stop = {}) const;

    /// Itself, with the search of the whole way that is behind it, which it may have to make now. That is
    /// what is put on show. Throws Cancelled.
    LegPlanner inFull(const std::stop_token& stop = {}) const;

    /// Frees its search. Whatever needs that then searches again, and gets the same ways.
    void shelve();
    /// True if it holds a search that the next may mend.
    bool mendable() const { return onGrid_.dStarLite || onMesh_.dStarLite || guided_; }
    /// What its search holds.
    std::size_t bytes() const;

    const SearchResult& lastResult() const { return result_; }

    /// True if the last search mended the one before.
    bool repaired() const { return repaired_; }

    /// Visits the cells whose values the last search changed, if it was a repair made without landmarks.
    void forEachRepairedCell(const std::function<void(Cell)>& visit) const;

    /// The nodes from the start to the goal, or their cells. The last search must have found it.
    Polyline points() const;
    std::vector<Cell> path() const;

    /// The nodes of the way that makes up g at `place`, in the order of travel; empty if the search has none.
    Polyline wayBehind(Point place) const;

    /// As the last search left it.
    SearchMap map() const;

private:
    template <class Graph>
    struct Searches {
        std::optional<AStar<Graph>> aStar;
        std::optional<DStarLite<Graph>> dStarLite;
        std::optional<DStarLite<Graph>> unrepaired;
    };

    /// Calls `use(graph, searches)` for the mesh or the grid.
    template <class Self, class Use>
    static auto onItsGraph(Self& self, Use use);

    template <class Observer>
    SearchResult begin(const Observer& observe, std::int64_t budget, const std::stop_token& stop);

    /// `before` is the graph of the last search.
    SearchResult mendOrBegin(const TerrainGraph& before, const std::stop_token& stop);
    SearchResult followGuide(const TerrainGraph& before, Point formerStart, const std::stop_token& stop);

    /// The expansions that a repair may take before it is given up.
    std::int64_t repairBudget() const;

    Planner planner_;
    TerrainGraph graph_;
    Point goal_;
    Point start_;
    SearchResult result_;
    SearchResult fresh_; ///< Of the last search that began from nothing.
    bool repaired_ = false;
    bool shelved_ = false;
    Searches<PricedGraph> onGrid_;
    Searches<MeshGraph> onMesh_;

    /// What it holds in place of those on a long way.
    struct Guided {
        std::shared_ptr<const Guide<PricedGraph>> guide;
        GuidedSearch<PricedGraph> search;
        TerrainGraph before;
        Point formerStart;
    };
    std::shared_ptr<const Guided> guided_;
};

/// The cost in metres of the cheapest way from every cell to `goal`; NaN where there is none. Throws
/// Cancelled.
Raster<float> costToGoal(const TerrainGraph& graph, Point goal, const std::stop_token& stop = {});

} // namespace defilade
