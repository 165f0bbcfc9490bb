// The price of going along ways, on and off them, and through water.
#include "core/route/steepness.h"
#include "core/route/terrain_graph.h"

namespace defilade {

const WayPiece* TerrainGraph::pieceJoining(Point a, Point b) const {
    if (!linked_) {
        return nullptr;
    }
    // Where a path runs along a road, a unit takes the better of the two.
    const WayPiece* best = nullptr;
    double quickest = 0;
    ways().forEachPieceNear(a, 0, [&](const WayPiece& piece) {
        if (ways().holds(piece, a) && ways().holds(piece, b)) {
            if (const double own = pace().on(piece, terrain_); own > quickest) {
                best = &piece;
                quickest = own;
            }
        }
    });
    return best;
}

std::optional<Point> TerrainGraph::nearestWay(Point place, double reach) const {
    std::optional<Point> nearest;
    ways().forEachPieceNear(place, reach, [&](const WayPiece& piece) {
        const Way& way = ways().wayOf(piece);
        const Point near = ways().nearestOn(piece, place);
        const double gap = distance(place, near);
        if (gap > std::max(reach, way.verge()) || (nearest && gap >= distance(place, *nearest)) ||
            way.level == WayLevel::Tunnel ||
            (way.level == WayLevel::Bridge && place == mobility_.onTheGround) ||
            pace().on(piece, terrain_) == 0) {
            return;
        }
        if (gap <= way.verge() ? !terrain_.wallBetween(place, near) : !parts(place, near)) {
            nearest = near;
        }
    });
    return nearest;
}

std::optional<Point> TerrainGraph::footholdOf(Point place) const {
    if (onWay(place)) {
        return place;
    }
    const std::optional<Point> own = footholdAmongCells(place);
    if (!linked_ || !grid().contains(place)) {
        return own;
    }
    const bool stuck =
        !own || std::ranges::count(fanOf(nodeAt(grid().cellAt(*own)), false).costs, infiniteCost) == 8;
    const std::optional<Point> way =
        nearestWay(place, stuck || mobility_.platform.kind != Platform::Foot ? snapReach() : 0);
    return way ? way : own;
}

std::optional<WayNetwork::Index> TerrainGraph::wayNodeAt(Point place) const {
    const WayPiece* piece = pieceJoining(place, place);
    if (piece == nullptr) {
        return std::nullopt;
    }
    const WayNetwork::Index nearer =
        distance(place, ways().placeOf(piece->from)) <= distance(place, ways().placeOf(piece->to))
            ? piece->from
            : piece->to;
    const Point end = ways().placeOf(nearer);
    const bool shut =
        terrain_.wallBetween(place, end) || (barred_ && ways().wayOf(*piece).level != WayLevel::Tunnel &&
                                             mobility_.liveAreas.entersStandOff(place, end));
    return shut ? piece->otherEnd(nearer) : nearer;
}

std::optional<Factors> TerrainGraph::factorsOn(const WayPiece& piece, Point a, Point b) const {
    const Cell from = grid().cellAt(a);
    const Cell to = grid().cellAt(b);
    const double own = pace().on(piece, terrain_);
    if (own == 0 || (mobility_.zones.forbids(to) && !mobility_.zones.forbids(from))) {
        return std::nullopt;
    }
    const Way& way = ways().wayOf(piece);
    if ((way.level == WayLevel::Ground && terrain_.wallBetween(a, b)) ||
        (barred_ && way.level != WayLevel::Tunnel && mobility_.liveAreas.entersStandOff(a, b))) {
        return std::nullopt;
    }
    const double metres = distance(a, b);
    Factors factors{.distance = metres,
                    .terrain = metres * (1 / own - 1),
                    .zones = metres * (zoneCharge(from) + zoneCharge(to)) / 2};
    if (metres > 0) {
        factors.slope =
            metres / own * slopeCharge((terrain_.heightOn(piece, b) - terrain_.heightOn(piece, a)) / metres);
    }
    if (way.level == WayLevel::Tunnel) {
        return factors;
    }
    // A path is hidden by what grows round it.
    const bool cleared = isCarriageway(way.kind) || way.level == WayLevel::Bridge;
    for (const Cell cell : {from, to}) {
        factors.exposure += metres / 2 * exposureOf(cleared ? Ground::Road : terrain_.groundOf(cell));
        factors.danger +=
            metres / 2 * (DangerField::chargeFor(danger_.seen().at(cell)) + danger_.addedDanger().at(cell));
    }
    if (!danger_.byCell() && danger_.entersStandOff(a, b)) {
        factors.danger += metres * DangerField::standOffCharge;
    }
    return factors;
}

bool TerrainGraph::addLeaving(Point end, Factors& factors) const {
    const Cell cell = grid().cellAt(end);
    if (ways().levelAt(end) != WayLevel::Ground) {
        return false;
    }
    if (terrain_.groundOf(cell) == Ground::Road) {
        return true;
    }
    factors.terrain += mobility_.platform.leaving;
    return steepnessAt(terrain_, cell) <= steepestGradient_;
}

std::optional<Factors> TerrainGraph::factorsAlong(Point a, Point b) const {
    const bool leaves = onWay(a);
    const bool joins = onWay(b);
    if (const WayPiece* piece = leaves && joins ? pieceJoining(a, b) : nullptr) {
        return factorsOn(*piece, a, b);
    }
    std::optional<Factors> factors = factorsAcrossCountry(a, b);
    if (!factors || (!leaves && !joins)) {
        return factors;
    }
    const bool open = (!leaves || addLeaving(a, *factors)) && (!joins || addLeaving(b, *factors)) &&
                      !terrain_.wallBetween(a, b);
    return open ? factors : std::nullopt;
}

std::optional<Factors> TerrainGraph::factorsOfStep(std::span<const Point> route, std::size_t index) const {
    const auto isAccess = [&](Point way, Point place) {
        const WayPiece* piece = pieceJoining(way, way);
        return piece != nullptr && !onWay(place) && !terrain_.wallBetween(way, place) &&
               !mobility_.liveAreas.entersStandOff(way, place) &&
               distance(way, place) <= std::max(snapReach(), ways().wayOf(*piece).verge());
    };
    const Point a = route[index - 1];
    const Point b = route[index];
    if ((index == 1 && isAccess(b, a)) || (index + 1 == route.size() && isAccess(a, b))) {
        return factorsAcrossCountry(a, b).value_or(Factors{distance(a, b)});
    }
    return factorsAlong(a, b);
}

std::optional<Factors> TerrainGraph::factorsAlong(std::span<const Point> route) const {
    Factors total;
    for (std::size_t i = 1; i < route.size(); ++i) {
        const std::optional<Factors> factors = factorsOfStep(route, i);
        if (!factors) {
            return std::nullopt;
        }
        total += *factors;
    }
    return total;
}

Cost TerrainGraph::costAlong(const WayPiece& piece, WayNetwork::Index from) const {
    const std::optional<Factors> factors =
        factorsOn(piece, ways().placeOf(from), ways().placeOf(piece.otherEnd(from)));
    return factors ? edgeCost(weights_.costOf(*factors)) : infiniteCost;
}

Cost TerrainGraph::costOfLink(WayNetwork::Index node, Point place, bool onto) const {
    const std::optional<Factors> factors = factorsOfLink(node, place, onto);
    return factors ? edgeCost(weights_.costOf(*factors)) : infiniteCost;
}

std::optional<Factors> TerrainGraph::factorsOfLink(WayNetwork::Index node, Point place, bool onto) const {
    const Point end = ways().placeOf(node);
    const auto usable = [&](WayNetwork::Index piece) {
        return pace().on(ways().pieces()[piece], terrain_) > 0;
    };
    if (!ways().nodes()[node].grounded || !passable(grid().cellAt(place)) ||
        std::ranges::none_of(ways().piecesAt(node), usable)) {
        return std::nullopt;
    }
    std::optional<Factors> factors =
        onto ? factorsAcrossCountry(place, end) : factorsAcrossCountry(end, place);
    return factors && addLeaving(end, *factors) && !terrain_.wallBetween(end, place) ? factors : std::nullopt;
}

void TerrainGraph::visitLinks(NodeId node, bool into, const std::function<void(const Link&)>& visit) const {
    const auto offerStep = [&](NodeId end, WayNetwork::Index index, Cell cell, bool onto) {
        if (const std::optional<Factors> factors = factorsOfLink(index, grid().centreOf(cell), onto)) {
            visit({end, *factors, cell, grid().cellAt(ways().placeOf(index))});
        }
    };
    if (!isOfWay(node)) {
        for (const WayNetwork::Index index : ways().nodesAt(cellOf(node))) {
            offerStep(nodeOfWay(index), index, cellOf(node), !into);
        }
        return;
    }
    const WayNetwork::Index index = indexOnWay(node);
    for (const WayNetwork::Index place : ways().piecesAt(index)) {
        const WayPiece& piece = ways().pieces()[place];
        const Point from = ways().placeOf(into ? piece.otherEnd(index) : index);
        const Point to = ways().placeOf(into ? index : piece.otherEnd(index));
        if (const std::optional<Factors> factors = factorsOn(piece, from, to)) {
            visit({nodeOfWay(piece.otherEnd(index)), *factors, grid().cellAt(from), grid().cellAt(to),
                   ways().wayOf(piece).level});
        }
    }
    ways().cellsOf(index).forEach([&](Cell cell) { offerStep(nodeAt(cell), index, cell, into); });
}

std::optional<double> TerrainGraph::wadingAlong(Point a, Point b) const {
    const Obstruction met = ways().obstacles().along(a, b);
    if (met.depth == 0) {
        return 0;
    }
    if (!pace().canCross(met.depth)) {
        return std::nullopt;
    }
    const double dry = (slownessAt(a) + slownessAt(b)) / 2;
    return met.metres * std::max(0.0, 1 / pace().wading(1) - dry);
}

std::array<double, 8> TerrainGraph::wadingRound(Cell cell, bool into) const {
    const Point here = grid().centreOf(cell);
    std::array<double, 8> wading{};
    for (std::size_t i = 0; i < wading.size(); ++i) {
        const Point there = grid().centreOf(cell + neighbourSteps[i]);
        wading[i] = (into ? wadingAlong(there, here) : wadingAlong(here, there)).value_or(-1);
    }
    return wading;
}

void TerrainGraph::addWading(const std::array<double, 8>& wading, Fan& fan) const {
    for (std::size_t i = 0; i < fan.costs.size(); ++i) {
        const bool open = fan.costs[i] != infiniteCost && wading[i] >= 0;
        fan.costs[i] = open ? fan.costs[i] + edgeCost(weights_.terrain * wading[i]) - 1 : infiniteCost;
    }
}

double TerrainGraph::leastRateOnWays() const {
    double least = std::numeric_limits<double>::infinity();
    for (const WayKind kind : {WayKind::Road, WayKind::Track, WayKind::Footpath, WayKind::Steps}) {
        if (ways().has(kind) && pace().on(kind) > 0) {
            const double exposure =
                isCarriageway(kind) && !ways().hasTunnels() ? exposureOf(Ground::Road) : 0;
            least = std::min(
                least,
                weights_.costOf({.distance = 1, .terrain = 1 / pace().on(kind) - 1, .exposure = exposure}));
        }
    }
    return least;
}

} // namespace defilade
