#pragma once

#include "core/route/danger_field.h"
#include "core/route/directions.h"
#include "core/route/landmarks.h"
#include "core/route/pace.h"
#include "core/route/search.h"
#include "core/route/zone_field.h"
#include "core/terrain/mesh.h"
#include "core/terrain/platform.h"
#include "core/terrain/terrain.h"

#include <numbers>
#include <optional>

namespace defilade {

enum class Heuristic {
    StraightLine, ///< What the published models use, and what the heat maps show.
    Octile,       ///< The distance in grid steps: tighter, so quicker where nobody watches the search.
};

/// What limits where a unit goes, besides the land.
struct Mobility {
    PlatformTraits platform;
    ZoneField zones;
    /// If there is one, routes are searched between the centroids of its triangles that share this many
    /// corners.
    std::shared_ptr<const Mesh> mesh;
    int sharedCorners = 2;
    double light = 1; ///< From 0 in the dark to 1 by day.
    /// Where the unit is, if it is known to be on the ground, and so not on any bridge that passes over it.
    std::optional<Point> onTheGround;

    DangerField liveAreas; ///< Its stand-offs are closed to the unit. Nothing else of it counts.
};

/// What no weight, light or danger changes of the eight edges at a cell.
struct FixedEdges {
    /// From the lowest: a bit for each step that is open; and then four for the ground of each neighbour, and
    /// of the cell.
    std::uint64_t bits = 0;
    // Above those, what WayNetwork marks the cell as.
    static constexpr std::uint64_t noded = std::uint64_t{1} << 44U;
    static constexpr std::uint64_t obstructed = std::uint64_t{1} << 45U;
    const double* slopes = nullptr; ///< The slope factor of a metre of each edge, on a road.
};

/// An edge along a way, or between a way and a cell.
struct Link {
    NodeId end{};
    Factors factors;
    Cell from;
    Cell to;
    std::optional<WayLevel> level; ///< Of the way that it runs along, if it does.
};

/// The map as one unit prices it: cell centres joined to their eight neighbours, never across the corner of a
/// cell that cannot be entered; and the nodes of its ways, joined to each other and, where they are on the
/// ground, to the cells that they lie in. It is an immutable value, and cheap to copy.
class TerrainGraph : public FannedGraph<TerrainGraph> {
public:
    TerrainGraph(Terrain terrain, const GroundTable& grounds, const Weights& weights, DangerField danger,
                 Heuristic heuristic = Heuristic::StraightLine, Mobility mobility = {});

    const Terrain& terrain() const { return terrain_; }
    const Grid& grid() const { return terrain_.grid; }
    const Weights& weights() const { return weights_; }
    const DangerField& danger() const { return danger_; }
    const Mobility& mobility() const { return mobility_; }
    const GroundTable& grounds() const { return grounds_; }
    const WayNetwork& ways() const { return terrain_.ways(); }
    Pace pace() const { return {grounds_, mobility_.platform, mobility_.light}; }

    /// The same map, priced otherwise.
    TerrainGraph weighted(const Weights& weights) const {
        return {terrain_, grounds_, weights, danger_, heuristic_, mobility_};
    }

    /// The same map, as it would be priced by one who knew of no danger.
    TerrainGraph withoutDanger() const;

    /// The same map with only the danger that lasts, which is the least that it can ever cost.
    TerrainGraph atBest() const;

    /// The same map without the danger that passes, such as a patrol's. No edge of it is dearer.
    TerrainGraph withoutPassingDanger() const;

    /// True if the two are the same at best, so that landmarks of one serve the other.
    bool sameLandAs(const TerrainGraph& other) const;

    /// Makes the estimate that of the landmarks, where that is more. They must be of the same land; null is
    /// none.
    void guideBy(std::shared_ptr<const Landmarks> landmarks) { landmarks_ = std::move(landmarks); }
    const std::shared_ptr<const Landmarks>& landmarks() const { return landmarks_; }

    /// True if every edge is known to cost the same both ways.
    bool symmetric() const {
        return !sloped_ && !hasAddedDanger_ && mobility_.zones.empty() && ways().empty();
    }

    /// The least that going that far can cost.
    Cost leastCostOf(double metres) const {
        return static_cast<Cost>(metres / grid().cellSize * leastPerCell_);
    }

    /// False off the map.
    bool passable(Cell cell) const { return grid().contains(cell) && rateOf(terrain_.groundOf(cell)) >= 0; }

    /// True if the place is on the very line of a way that the unit can use.
    bool onWay(Point place) const { return pieceJoining(place, place) != nullptr; }

    /// The nearest such place, if it is within its verge, or so near that the map's cells could not tell the
    /// two apart.
    std::optional<Point> wayNear(Point place) const { return nearestWay(place, snapReach()); }

    /// Where a route from or to `place` meets the graph. That is the nearest way, if the place is on its
    /// verge; or if it is near, for a vehicle or for one who could go nowhere else. Otherwise it is the place
    /// itself, unless a wall or a river parts it from the centre of its cell: then it is the nearest centre
    /// on its own side. Nothing if there is none.
    std::optional<Point> footholdOf(Point place) const;

    /// For a foothold.
    bool canStandAt(Point place) const { return passable(grid().cellAt(place)) || onWay(place); }

    /// True if a route could begin or end there.
    bool admits(Point place) const {
        const std::optional<Point> foothold = footholdOf(place);
        return foothold && canStandAt(*foothold);
    }

    /// True if it is in a danger area that is closed to this unit.
    bool isLive(Point place) const { return barred_ && mobility_.liveAreas.entersStandOff(place, place); }

    /// True if a wall, a cliff, water that is too deep or a live danger area lies on the straight line.
    bool parts(Point a, Point b) const {
        return mobility_.liveAreas.entersStandOff(a, b) || terrain_.wallBetween(a, b) ||
               !pace().canCross(ways().obstacles().along(a, b).depth);
    }

    /// The factors of going straight from `a` to `b`, along a way if both are on one piece of it; nothing if
    /// that is closed. Between neighbouring nodes they are those of the edge.
    std::optional<Factors> factorsAlong(Point a, Point b) const;

    /// The same for the step of a route that ends at its point `index`. Its first and last steps may be
    /// between a way and a place whose foothold it is, over any ground, and do not count as leaving the way.
    std::optional<Factors> factorsOfStep(std::span<const Point> route, std::size_t index) const;

    /// Of all its steps.
    std::optional<Factors> factorsAlong(std::span<const Point> route) const;

    /// True if the graphs differ only cell by cell, so that a search of one can be repaired for the other.
    bool sameRulesAs(const TerrainGraph& other) const;

    /// True if every route is sure to be the same on both.
    bool sameAs(const TerrainGraph& other) const;
    /// The nodes whose outgoing edges may differ from those in `other`, which must have the same rules.
    std::vector<NodeId> nodesChangedFrom(const TerrainGraph& other) const;

    // What a MeshGraph also offers, so that a planner can use either.
    template <std::same_as<Point> Place> // Or a cell in bare braces could be either.
    NodeId nodeAt(Place place) const {
        const std::optional<WayNetwork::Index> near = wayNodeAt(place);
        return near ? nodeOfWay(*near) : nodeAt(grid().cellAt(place));
    }
    [[gnu::always_inline]] Point placeOf(NodeId node) const {
        return isOfWay(node) ? ways().placeOf(indexOnWay(node)) : grid().centreOf(cellOf(node));
    }

    /// Cells are numbered block by block, 32 cells square, and the nodes of ways come after them.
    NodeId nodeAt(Cell cell) const {
        const auto column = static_cast<unsigned>(cell.column);
        const auto row = static_cast<unsigned>(cell.row);
        return NodeId{((row / 32 << blockShift_) + column / 32) * 1024 + row % 32 * 32 + column % 32};
    }
    bool isOfWay(NodeId node) const { return static_cast<unsigned>(node) >= cellNodes_; }
    [[gnu::always_inline]] Cell cellOf(NodeId node) const {
        if (isOfWay(node)) {
            return grid().cellAt(ways().placeOf(indexOnWay(node)));
        }
        const auto number = static_cast<unsigned>(node);
        const unsigned block = number / 1024;
        return {static_cast<int>((block & ((1U << blockShift_) - 1)) * 32 + number % 32),
                static_cast<int>((block >> blockShift_) * 32 + number / 32 % 32)};
    }
    std::size_t nodeLimit() const { return cellNodes_ + ways().nodes().size(); }

    /// The distance, at the least that a metre can cost under these weights; or what the landmarks say.
    [[gnu::always_inline]] Cost estimate(NodeId a, NodeId b) const {
        return landmarks_ ? std::max(landmarks_->estimate(a, b), byDistance(a, b)) : byDistance(a, b);
    }

    /// A function that gives estimate() from `a`, and is quicker for many.
    auto estimatorFrom(NodeId a) const {
        return [this, a, place = placeOf(a), cell = cellOf(a)](NodeId b) __attribute__((always_inline)) {
            const Cost plain = linked_ ? leastCostOf(distance(place, placeOf(b))) : byCells(cell - cellOf(b));
            return landmarks_ ? std::max(landmarks_->estimate(a, b), plain) : plain;
        };
    }

    /// The edges between cells that leave it, or those that come `into` it.
    Fan fanOf(NodeId node, bool into) const;

    /// Its other edges: along ways, and between ways and cells.
    template <class Visit>
    void forEachLink(NodeId node, bool into, Visit&& visit) const {
        if (linked_ && (isOfWay(node) || ways().marked(cellOf(node), WayNetwork::noded))) {
            visitLinks(node, into,
                       [&](const Link& link) { visit(link.end, edgeCost(weights_.costOf(link.factors))); });
        }
    }

    // The ways alone, for a MeshGraph. A cost is infiniteCost where there is no such edge.

    /// The nearer end that can be reached of the piece that the place is on.
    std::optional<WayNetwork::Index> wayNodeAt(Point place) const;
    Cost costAlong(const WayPiece& piece, WayNetwork::Index from) const;

    /// Of stepping off a node to a place on the ground, or `onto` it from there.
    Cost costOfLink(WayNetwork::Index node, Point place, bool onto) const;

private:
    friend class EdgeTable;
    friend class LinkTable;
    friend class PricedGraph;

    NodeId nodeOfWay(WayNetwork::Index index) const { return NodeId{cellNodes_ + index}; }
    WayNetwork::Index indexOnWay(NodeId node) const { return static_cast<unsigned>(node) - cellNodes_; }

    double snapReach() const { return 0.75 * grid().cellSize; }
    const WayPiece* pieceJoining(Point a, Point b) const;
    std::optional<Point> nearestWay(Point place, double reach) const;
    std::optional<Point> footholdAmongCells(Point place) const;
    void visitLinks(NodeId node, bool into, const std::function<void(const Link&)>& visit) const;
    std::optional<Factors> factorsOn(const WayPiece& piece, Point a, Point b) const;
    std::optional<Factors> factorsAcrossCountry(Point a, Point b) const;

    /// Adds the charge for leaving a way at `end`, or joining it. False if that cannot be done there.
    bool addLeaving(Point end, Factors& factors) const;

    /// The terrain factor of the water on a line across country; nothing if it cannot be crossed.
    std::optional<double> wadingAlong(Point a, Point b) const;
    /// That of each step from a cell, or `into` it; negative for one that cannot be taken.
    std::array<double, 8> wadingRound(Cell cell, bool into) const;
    void addWading(const std::array<double, 8>& wading, Fan& fan) const;
    std::optional<Factors> factorsOfLink(WayNetwork::Index node, Point place, bool onto) const;

    /// The least that a metre of any way of this map can cost.
    double leastRateOnWays() const;

    /// Open ground hides more in the dark.
    double exposureOf(Ground ground) const {
        return grounds_[ground].exposure * (1 - 0.7 * (1 - mobility_.light));
    }
    Factors oneMetreOf(Ground ground) const {
        return {.distance = 1, .terrain = slownesses_[slotOf(ground)] - 1, .exposure = exposureOf(ground)};
    }
    double slownessAt(Point place) const { return slownesses_[slotOf(terrain_.groundAt(place))]; }

    [[gnu::always_inline]] Cost byDistance(NodeId a, NodeId b) const {
        // Ways run at any angle, and so may be shorter than the distance in grid steps.
        if (linked_) {
            return leastCostOf(distance(placeOf(a), placeOf(b)));
        }
        return byCells(cellOf(a) - cellOf(b));
    }
    [[gnu::always_inline]] Cost byCells(Cell gap) const {
        const Cost across = std::abs(gap.column);
        const Cost down = std::abs(gap.row);
        if (heuristic_ == Heuristic::Octile) {
            return leastSide_ * std::abs(across - down) + leastDiagonal_ * std::min(across, down);
        }
        return static_cast<Cost>(std::sqrt(static_cast<double>(across * across + down * down)) *
                                 leastPerCell_);
    }

    /// What a metre of this ground costs on the flat and out of danger; negative if it cannot be entered.
    double rateOf(Ground ground) const { return rates_[slotOf(ground)]; }
    static unsigned slotOf(Ground ground) { return static_cast<unsigned>(ground) & 15U; }

    /// For neighbouring cells.
    bool canStep(Cell from, Cell to) const;

    // For neighbours on the map.
    /// False if a barrier or the steepness forbids the step.
    bool landPermits(Cell from, Cell to) const;
    /// False if a no-go area does.
    bool zonesPermit(Cell from, Cell to) const;

    double slopeCharge(double gradient) const {
        return hiking_->penalty(gradient * mobility_.platform.slopeEffect);
    }
    double zoneCharge(Cell cell) const {
        return mobility_.zones.empty() ? 0 : mobility_.zones.chargeFor(mobility_.zones.marks().at(cell));
    }

    /// Bit i is set if the land lets it take the step along neighbourSteps[i].
    unsigned openSteps(Cell cell, const std::array<Ground, 9>& grounds) const;
    /// Of those steps, the ones that barriers or the steepness forbid.
    unsigned forbiddenSteps(Cell cell, const std::array<Ground, 9>& grounds, unsigned steps) const;
    /// FixedEdges::bits.
    std::uint64_t surveyEdges(Cell cell) const;
    /// Writes FixedEdges::slopes.
    void surveySlopes(Cell cell, bool into, double* slopes) const;
    /// Adds danger and zones to what a metre costs along each step.
    void addCharges(Cell cell, bool into, std::array<Reals, 2>& rates) const;
    void priceEdges(Cell cell, const FixedEdges& fixed, bool into, std::array<Wholes, 2>& costs) const;
    unsigned stepsOutOfNoGo(Cell cell, bool into) const;
    /// Without any wading. It needs the slopes only if they count.
    Fan weigh(Cell cell, const FixedEdges& fixed, bool into) const;

    Terrain terrain_;
    GroundTable grounds_;
    Weights weights_;
    DangerField danger_;
    Heuristic heuristic_;
    Mobility mobility_;
    double steepestGradient_;
    bool restricted_; ///< False if no step is forbidden.
    bool sloped_;
    bool watched_;
    bool hasAddedDanger_;
    bool standingOff_;
    bool barred_; ///< By live danger areas.
    VectorWidth vectors_ = vectorWidth();
    std::shared_ptr<const Landmarks> landmarks_;
    const Hiking* hiking_;
    unsigned blockShift_;
    unsigned cellNodes_;
    bool linked_; ///< It has ways to travel along.
    std::array<double, 16> rates_{};
    std::array<double, 16>
        slownesses_{};       ///< The time on each class of ground, as a multiple of that on a road.
    unsigned openSlots_ = 0; ///< A bit for each rate that is not negative.
    bool uniform_ = false;   ///< Every open edge costs the least that its length can.
    double leastPerCell_ = 0;
    Cost leastSide_ = 0;
    Cost leastDiagonal_ = 0;
};

} // namespace defilade
