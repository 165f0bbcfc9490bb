#include "core/route/terrain_graph.h"

#include <bit>

namespace defilade {
namespace {

Factors oneMetreOf(const GroundTraits& ground) {
    return {.distance = 1, .terrain = 1 / ground.pace - 1, .exposure = ground.exposure};
}

/// Adds the cells at and beside which the rasters differ.
template <class T>
void addChanges(const Raster<T>& now, const Raster<T>& before, Raster<std::uint8_t>& changed) {
    now.forEachDifference(before, [&](Cell cell) {
        CellRect::of(cell).grown(1).within(changed.cells()).forEach([&](Cell near) { changed.set(near, 1); });
    });
}

} // namespace

TerrainGraph::TerrainGraph(Terrain terrain, const GroundTable& grounds, const Weights& weights,
                           DangerField danger, Heuristic heuristic)
    : terrain_(std::move(terrain)),
      grounds_(grounds),
      weights_(weights),
      danger_(std::move(danger)),
      heuristic_(heuristic),
      blockShift_(std::bit_width(static_cast<unsigned>(grid().columns - 1) / 32)) {
    // Held low enough that no estimate across the largest map comes near to overflowing a key.
    double leastRate = dearestEdgeInMetres / 1000 / grid().cellSize;
    for (const Ground ground : allGrounds) {
        const double rate = weights.costOf(oneMetreOf(grounds[ground]));
        rates_[indexOf(ground)] = grounds[ground].passable ? rate : -1;
        leastRate = grounds[ground].passable ? std::min(leastRate, rate) : leastRate;
    }
    // A shade under, so that rounding in a long square root cannot make the estimate inconsistent.
    leastPerCell_ = leastRate * grid().cellSize * costPerMetre * (1 - 1e-10);
    leastSide_ = edgeCost(leastRate * grid().cellSize);
    leastDiagonal_ = edgeCost(leastRate * (grid().cellSize * std::numbers::sqrt2));
}

bool TerrainGraph::canStep(Cell from, Cell to) const {
    return passable(to) && passable({from.column, to.row}) && passable({to.column, from.row}) &&
           (from == to || !terrain_.barrierBetween(from, to));
}

std::optional<Factors> TerrainGraph::factorsAlong(Point a, Point b) const {
    const double metres = distance(a, b);
    Factors factors{.distance = metres};
    Cell previous = grid().cellAt(a);
    const bool open = walkCells(grid(), a, b, [&](Cell cell, double share) {
        if (!canStep(std::exchange(previous, cell), cell)) {
            return false;
        }
        const Factors each = oneMetreOf(grounds_[terrain_.ground.at(cell)]);
        factors.terrain += metres * share * each.terrain;
        factors.exposure += metres * share * each.exposure;
        factors.danger += metres * share * DangerField::chargeFor(danger_.seen().at(cell));
        return true;
    });
    if (!open || metres == 0) {
        return open ? std::optional(factors) : std::nullopt;
    }

    // Slopes and stand-offs are charged by pieces as long as edges, so that a line and a chain of edges
    // compare.
    const double cells = std::max(std::abs(b.x - a.x), std::abs(b.y - a.y)) / grid().cellSize;
    const int pieces = std::max(1, static_cast<int>(std::lround(cells)));
    const double piece = metres / pieces;
    const bool nearHazard = danger_.entersStandOff(a, b);
    Point from = a;
    double height = terrain_.heightAt(a);
    for (int i = 1; i <= pieces; ++i) {
        const Point to = i == pieces ? b : between(a, b, static_cast<double>(i) / pieces);
        const double before = std::exchange(height, terrain_.heightAt(to));
        factors.slope += piece * hiking_->penalty((height - before) / piece);
        factors.danger +=
            nearHazard && danger_.entersStandOff(from, to) ? piece * DangerField::standOffCharge : 0;
        from = to;
    }
    return factors;
}

std::optional<Factors> TerrainGraph::factorsAlong(std::span<const Point> line) const {
    Factors total;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const std::optional<Factors> factors = factorsAlong(line[i - 1], line[i]);
        if (!factors) {
            return std::nullopt;
        }
        total += *factors;
    }
    return total;
}

bool TerrainGraph::sameRulesAs(const TerrainGraph& other) const {
    return grid() == other.grid() && rates_ == other.rates_ && weights_ == other.weights_ &&
           heuristic_ == other.heuristic_;
}

std::vector<NodeId> TerrainGraph::nodesChangedFrom(const TerrainGraph& other) const {
    const Raster<std::uint8_t> blank(grid(), 0);
    Raster<std::uint8_t> changed = blank;
    addChanges(terrain_.elevation, other.terrain_.elevation, changed);
    addChanges(terrain_.ground, other.terrain_.ground, changed);
    addChanges(terrain_.closedSides, other.terrain_.closedSides, changed);
    addChanges(danger_.seen(), other.danger_.seen(), changed);
    addChanges(danger_.standOffEdges(), other.danger_.standOffEdges(), changed);

    std::vector<NodeId> nodes;
    changed.forEachDifference(blank, [&](Cell cell) { nodes.push_back(nodeAt(cell)); });
    return nodes;
}

} // namespace defilade
