#include "core/route/cover.h"

#include "core/route/a_star.h"

namespace defilade {

bool isScreened(const Terrain& terrain, const GroundTable& grounds, Cell cell) {
    std::array<Ground, 9> around = terrain.ground.around(cell);
    around[4] = around[0];
    return std::ranges::all_of(around, [&](Ground ground) { return grounds[ground].height >= 2; });
}

std::optional<Point> findCover(const TerrainGraph& graph, Point from, double reach,
                               const std::function<double(Point)>& drawback) {
    const Grid& grid = graph.grid();
    if (!graph.passable(grid.cellAt(from))) {
        return std::nullopt;
    }
    std::optional<Cell> best;
    double bestScore = std::numeric_limits<double>::infinity();
    const auto consider = [&](NodeId node, NodeStatus status, Cost g, Cost /*h*/) {
        const Cell cell = graph.cellOf(node);
        const bool screened = isScreened(graph.terrain(), graph.grounds(), cell);
        if (status != NodeStatus::Closed || graph.danger().standOffEdges().at(cell) != 0 ||
            (!screened && graph.danger().seen().at(cell) > 0)) {
            return;
        }
        // In metres that it is worth going to do better.
        const double flaw =
            screened ? 0
                     : reach * (0.5 + 1.5 * graph.grounds()[graph.terrain().ground.at(cell)].exposure) +
                           (drawback ? drawback(grid.centreOf(cell)) : 0);
        if (inMetres(g) + flaw < bestScore) {
            bestScore = inMetres(g) + flaw;
            best = cell;
        }
    };
    const Unguided<TerrainGraph, false> outwards{&graph};
    const double cells =
        std::clamp(std::numbers::pi * reach * reach / (grid.cellSize * grid.cellSize), 25.0, 100'000.0);
    AStar<Unguided<TerrainGraph, false>>().search(outwards, graph.nodeAt(from), outwards.nowhere(), consider,
                                                  {}, static_cast<std::int64_t>(cells));
    if (!best) {
        return std::nullopt;
    }
    return *best == grid.cellAt(from) ? from : grid.centreOf(*best);
}

} // namespace defilade
