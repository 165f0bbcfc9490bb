#include "core/route/terrain_graph.h"

#include "core/base/portable_math.h"
#include "core/route/edge_table.h"
#include "core/route/steepness.h"

#include <bit>

namespace defilade {
namespace {

constexpr double sheerGradient = std::numbers::sqrt3; // 60°

double gradientOf(double degrees) {
    return degrees >= 90 ? std::numeric_limits<double>::infinity()
                         : portable::cosDegrees(90 - degrees) / portable::cosDegrees(degrees);
}

/// A set of cells, as a bit for each in rows that are made when they are first needed.
class CellSet {
public:
    explicit CellSet(const Grid& grid) : cells_(grid.cells()), rows_(grid.rows) {}

    /// Adds the cells at which the rasters differ.
    template <class T>
    void addChanges(const Raster<T>& now, const Raster<T>& before) {
        now.forEachDifference(before, [&](Cell cell) {
            std::vector<std::uint64_t>& row = rows_[cell.row];
            row.resize(cells_.right / 64 + 1);
            row[cell.column / 64] |= std::uint64_t{1} << (cell.column % 64);
        });
    }

    /// Visits each cell that is in the set or beside one that is, once.
    template <class Visit>
    void forEachNear(Visit visit) const {
        for (int row = 0; row < cells_.bottom; ++row) {
            const auto wordAt = [&](int word) {
                return bitsAt(row - 1, word) | bitsAt(row, word) | bitsAt(row + 1, word);
            };
            const bool any = !rows_[std::max(row - 1, 0)].empty() || !rows_[row].empty() ||
                             !rows_[std::min(row + 1, cells_.bottom - 1)].empty();
            for (int word = 0; any && word * 64 < cells_.right; ++word) {
                const std::uint64_t own = wordAt(word);
                for (std::uint64_t bits =
                         own | own << 1U | own >> 1U | wordAt(word - 1) >> 63U | wordAt(word + 1) << 63U;
                     bits != 0; bits &= bits - 1) {
                    if (const Cell cell{word * 64 + std::countr_zero(bits), row};
                        cell.column < cells_.right) {
                        visit(cell);
                    }
                }
            }
        }
    }

private:
    std::uint64_t bitsAt(int row, int word) const {
        return row >= 0 && row < cells_.bottom && word >= 0 && word < std::ssize(rows_[row])
                   ? rows_[row][word]
                   : 0;
    }

    CellRect cells_;
    std::vector<std::vector<std::uint64_t>> rows_;
};

} // namespace

TerrainGraph::TerrainGraph(Terrain terrain, const GroundTable& grounds, const Weights& weights,
                           DangerField danger, Heuristic heuristic, Mobility mobility)
    : terrain_(std::move(terrain)),
      grounds_(grounds),
      weights_(weights),
      danger_(std::move(danger)),
      heuristic_(heuristic),
      mobility_(std::move(mobility)),
      steepestGradient_(gradientOf(mobility_.platform.steepest)),
      restricted_(!terrain_.closedSides.untouched() || !mobility_.zones.empty() ||
                  (std::isfinite(steepestGradient_) && !terrain_.elevation.untouched())),
      sloped_(weights.slope > 0 && !terrain_.elevation.untouched()),
      watched_(weights.danger > 0 && !danger_.seen().untouched()),
      hasAddedDanger_(weights.danger > 0 && danger_.hasAddedDanger()),
      standingOff_(!danger_.standOffEdges().untouched()),
      barred_(!mobility_.liveAreas.standOffs().empty()),
      hiking_(&Hiking::table(mobility_.platform.slopeModel)),
      blockShift_(std::bit_width(static_cast<unsigned>(grid().columns - 1) / 32)),
      cellNodes_((static_cast<unsigned>(grid().rows + 31) / 32 << blockShift_) * 1024),
      linked_(!ways().pieces().empty()) {
    // Held low enough that no estimate across the largest map comes near to overflowing a key.
    double leastRate = std::min(dearestEdgeInMetres / 1000 / grid().cellSize, leastRateOnWays());
    for (const Ground ground : allGrounds) {
        const double own = pace().on(ground);
        const bool open = own > 0;
        slownesses_[slotOf(ground)] = open ? 1 / own : 1;
        openSlots_ |= static_cast<unsigned>(open) << slotOf(ground);
        rates_[slotOf(ground)] = open ? weights.costOf(oneMetreOf(ground)) : -1;
        if (open) {
            leastRate = std::min(leastRate, rateOf(ground));
        }
    }
    uniform_ = !linked_ && !sloped_ && !watched_ && !hasAddedDanger_ && !standingOff_ &&
               mobility_.zones.empty() && std::ranges::all_of(allGrounds, [&](Ground ground) {
                   return rateOf(ground) < 0 || rateOf(ground) == leastRate;
               });
    // A shade under, so that rounding in a long square root cannot make the estimate inconsistent.
    leastPerCell_ = leastRate * grid().cellSize * costPerMetre * (1 - 1e-10);
    leastSide_ = edgeCost(leastRate * grid().cellSize);
    leastDiagonal_ = edgeCost(leastRate * (grid().cellSize * std::numbers::sqrt2));
}

TerrainGraph TerrainGraph::withoutDanger() const {
    Weights safe = weights_;
    safe.danger = 0;
    Mobility unbarred = mobility_;
    unbarred.liveAreas = {};
    return {terrain_, grounds_, safe, DangerField(grid()), heuristic_, std::move(unbarred)};
}

TerrainGraph TerrainGraph::atBest() const {
    const TerrainGraph safe = withoutDanger();
    return danger_.lastingDanger().cells().empty()
               ? safe
               : TerrainGraph(terrain_, grounds_, weights_, danger_.lastingPart(), heuristic_,
                              safe.mobility_);
}

TerrainGraph TerrainGraph::withoutPassingDanger() const {
    Mobility anywhere = mobility_;
    anywhere.onTheGround.reset();
    return {terrain_, grounds_, weights_, danger_.withoutPassing(), heuristic_, std::move(anywhere)};
}

bool TerrainGraph::sameLandAs(const TerrainGraph& other) const {
    const Raster<float>& lasting = danger_.lastingDanger();
    return lasting == other.danger_.lastingDanger() &&
           (lasting.cells().empty() ||
            (weights_.danger == other.weights_.danger && danger_.byCell() == other.danger_.byCell())) &&
           rates_ == other.rates_ &&
           (ways().empty() ||
            (grounds_ == other.grounds_ && weights_.distance == other.weights_.distance &&
             weights_.terrain == other.weights_.terrain && weights_.exposure == other.weights_.exposure)) &&
           slownesses_ == other.slownesses_ && mobility_.light == other.mobility_.light &&
           weights_.slope == other.weights_.slope && weights_.zones == other.weights_.zones &&
           mobility_.platform == other.mobility_.platform &&
           mobility_.zones.hasCorridors() == other.mobility_.zones.hasCorridors() &&
           terrain_ == other.terrain_ && mobility_.zones.marks() == other.mobility_.zones.marks();
}

bool TerrainGraph::canStep(Cell from, Cell to) const {
    return passable(to) && passable({from.column, to.row}) && passable({to.column, from.row}) &&
           (from == to || !restricted_ || (zonesPermit(from, to) && landPermits(from, to)));
}

bool TerrainGraph::zonesPermit(Cell from, Cell to) const {
    const ZoneField& zones = mobility_.zones;
    return zones.forbids(from) || !(zones.forbids(to) || zones.forbids({from.column, to.row}) ||
                                    zones.forbids({to.column, from.row}));
}

bool TerrainGraph::landPermits(Cell from, Cell to) const {
    if (terrain_.barrierBetween(from, to)) {
        return false;
    }
    const auto paved = [&](Cell cell) {
        return terrain_.groundOf(cell) == Ground::Road || terrain_.groundOf(cell) == Ground::Bridge;
    };
    const double along = gradientAlong(terrain_, from, to);
    // Roads are cut and banked more finely than a map's cells can show, but none climbs a cliff.
    if (paved(from) && paved(to)) {
        return std::abs(along) <= std::max(steepestGradient_, sheerGradient);
    }
    const double across = gradientAcross(terrain_, from, to);
    return along * along + across * across <= steepestGradient_ * steepestGradient_;
}

std::optional<Point> TerrainGraph::footholdAmongCells(Point place) const {
    const Cell own = grid().cellAt(place);
    if (!passable(own) || !parts(place, grid().centreOf(own))) {
        return place;
    }
    std::optional<Point> nearest;
    CellRect::of(own).grown(1).forEach([&](Cell cell) {
        const Point centre = grid().centreOf(cell);
        const bool open =
            passable(cell) && (passable({own.column, cell.row}) && passable({cell.column, own.row}));
        if (open && (!nearest || distance(place, centre) < distance(place, *nearest)) &&
            !parts(place, centre)) {
            nearest = centre;
        }
    });
    return nearest;
}

std::optional<Factors> TerrainGraph::factorsAcrossCountry(Point a, Point b) const {
    if (barred_ && mobility_.liveAreas.entersStandOff(a, b)) {
        return std::nullopt;
    }
    const double metres = distance(a, b);
    Factors factors{.distance = metres};
    Cell previous = grid().cellAt(a);
    const std::shared_ptr<EdgeTable> table =
        restricted_ && metres > 4 * grid().cellSize && mobility_.zones.empty() ? EdgeTable::of(*this)
                                                                               : nullptr;
    const bool open = walkCells(grid(), a, b, [&](Cell cell, double share) {
        if (table && cell != previous ? !table->isOpen(previous, cell) : !canStep(previous, cell)) {
            return false;
        }
        previous = cell;
        const Factors each = oneMetreOf(terrain_.groundOf(cell));
        factors.zones += metres * share * zoneCharge(cell);
        factors.terrain += metres * share * each.terrain;
        factors.exposure += metres * share * each.exposure;
        factors.danger += metres * share *
                          (DangerField::chargeFor(danger_.seen().at(cell)) +
                           (danger_.byCell() ? 0 : double{danger_.addedDanger().at(cell)}));
        return true;
    });
    const std::optional<double> wading = open ? wadingAlong(a, b) : std::nullopt;
    if (!wading || metres == 0) {
        return wading ? std::optional(factors) : std::nullopt;
    }
    factors.terrain += *wading;

    // Slopes and stand-offs are charged by pieces as long as edges, so that a line and a chain of edges
    // compare.
    const double cells = std::max(std::abs(b.x - a.x), std::abs(b.y - a.y)) / grid().cellSize;
    const int pieces = std::max(1, static_cast<int>(std::lround(cells)));
    const double piece = metres / pieces;
    const bool nearHazard = !danger_.byCell() && danger_.entersStandOff(a, b);
    Point from = a;
    double height = terrain_.heightAt(a);
    double slowness = slownessAt(a);
    for (int i = 1; i <= pieces; ++i) {
        const Point to = i == pieces ? b : between(a, b, static_cast<double>(i) / pieces);
        const double before = std::exchange(height, terrain_.heightAt(to));
        const double behind = std::exchange(slowness, slownessAt(to));
        factors.slope += piece * slopeCharge((height - before) / piece) * (behind + slowness) / 2;
        if (nearHazard && danger_.entersStandOff(from, to)) {
            factors.danger += piece * DangerField::standOffCharge;
        }
        if (danger_.byCell() && grid().cellAt(to) != grid().cellAt(from)) {
            factors.danger += danger_.addedDanger().nearest(grid().cellAt(to)) * grid().cellSize;
        }
        from = to;
    }
    return factors;
}

bool TerrainGraph::sameRulesAs(const TerrainGraph& other) const {
    return grid() == other.grid() && rates_ == other.rates_ && slownesses_ == other.slownesses_ &&
           mobility_.light == other.mobility_.light && terrain_.laid == other.terrain_.laid &&
           (ways().empty() || (grounds_ == other.grounds_ && terrain_.elevation == other.terrain_.elevation &&
                               terrain_.walls == other.terrain_.walls)) &&
           weights_ == other.weights_ && heuristic_ == other.heuristic_ &&
           danger_.byCell() == other.danger_.byCell() && mobility_.mesh == other.mobility_.mesh &&
           (!mobility_.mesh || mobility_.liveAreas.standOffs() == other.mobility_.liveAreas.standOffs()) &&
           mobility_.sharedCorners == other.mobility_.sharedCorners &&
           mobility_.platform == other.mobility_.platform &&
           mobility_.zones.hasCorridors() == other.mobility_.zones.hasCorridors() &&
           mobility_.zones.empty() == other.mobility_.zones.empty();
}

bool TerrainGraph::sameAs(const TerrainGraph& other) const {
    return terrain_.sameAs(other.terrain_) && danger_ == other.danger_ && sameRulesAs(other) &&
           grounds_ == other.grounds_ && landmarks_ == other.landmarks_ &&
           mobility_.onTheGround == other.mobility_.onTheGround &&
           mobility_.liveAreas.standOffs() == other.mobility_.liveAreas.standOffs() &&
           mobility_.zones.marks() == other.mobility_.zones.marks();
}

std::vector<NodeId> TerrainGraph::nodesChangedFrom(const TerrainGraph& other) const {
    CellSet changed(grid());
    changed.addChanges(terrain_.elevation, other.terrain_.elevation);
    changed.addChanges(terrain_.ground, other.terrain_.ground);
    changed.addChanges(terrain_.closedSides, other.terrain_.closedSides);
    changed.addChanges(danger_.seen(), other.danger_.seen());
    changed.addChanges(danger_.addedDanger(), other.danger_.addedDanger());
    changed.addChanges(danger_.standOffEdges(), other.danger_.standOffEdges());

    if (!mobility_.zones.empty()) {
        changed.addChanges(mobility_.zones.marks(), other.mobility_.zones.marks());
    }

    std::vector<NodeId> nodes;
    const auto addAllAt = [&](Cell cell) {
        nodes.push_back(nodeAt(cell));
        for (const WayNetwork::Index index : ways().nodesAt(cell)) {
            nodes.push_back(nodeOfWay(index));
        }
    };
    const auto nearStandOffs = [&](const DangerField& one, const DangerField& another, const auto& visit) {
        if (one.standOffs() == another.standOffs()) {
            return;
        }
        for (const DangerField* field : {&one, &another}) {
            for (const Shape& shape : field->standOffs()) {
                grid().cellsUnder(shape.bounds().grown(3 * grid().cellSize)).forEach(visit);
            }
        }
    };
    changed.forEachNear(addAllAt);
    // Ways meet the stand-offs in other places than the edges between cells do.
    if (linked_) {
        nearStandOffs(danger_, other.danger_, [&](Cell cell) {
            for (const WayNetwork::Index index : ways().nodesAt(cell)) {
                nodes.insert(nodes.end(), {nodeAt(cell), nodeOfWay(index)});
            }
        });
    }
    nearStandOffs(mobility_.liveAreas, other.mobility_.liveAreas, addAllAt);
    return nodes;
}

} // namespace defilade
