#include "core/tactics/cover.h"

#include "core/route/a_star.h"
#include "core/route/priced_graph.h"

namespace defilade {
namespace {

/// Of DangerField::seen(). Ground in the open can be a hiding place up to this.
constexpr std::uint8_t hardlySeen = 20;

/// Metres.
constexpr double closeBy = 200;
constexpr double harmlessLoss = 20; // Of ground, to a threat.

/// The hardest going over which one can still run, as a multiple of level, open ground.
constexpr double hardestRun = 1.75;

bool isWhereItStands(const TerrainGraph& graph, Point place, Point here) {
    return graph.grid().cellAt(place) == graph.grid().cellAt(here) &&
           graph.ways().levelAt(place) == graph.ways().levelAt(here);
}

/// As spreadFrom(). `visit` is also given a function that works out the way to the place. It may be spared
/// the places that cost more than `enough`, which it may lower.
template <class Visit>
void spread(const TerrainGraph& graph, Point from, double reach, const Visit& visit,
            const double& enough = std::numeric_limits<double>::infinity()) {
    const double cellSize = graph.grid().cellSize;
    auto budget = static_cast<std::int64_t>(
        std::clamp(std::numbers::pi * reach * reach / (cellSize * cellSize), 25.0, 100'000.0));
    AStar<Unguided<PricedGraph, false>> search;
    const auto note = [&](NodeId node, NodeStatus status, Cost g, Cost /*h*/) {
        if (status != NodeStatus::Closed) {
            return;
        }
        if (inMetres(g) >= enough) {
            budget = 0;
        }
        visit(graph.placeOf(node), inMetres(g), [&] {
            Polyline way;
            for (const NodeId step : search.pathTo(node)) {
                way.push_back(graph.placeOf(step));
            }
            way.front() = from;
            return way;
        });
    };
    const PricedGraph priced(graph);
    const Unguided<PricedGraph, false> outwards{&priced};
    if (const Point foothold = graph.footholdOf(from).value_or(from); graph.canStandAt(foothold)) {
        search.search(outwards, graph.nodeAt(foothold), outwards.nowhere(), note, {}, budget);
    }
}

} // namespace

double gapToRoad(const TerrainGraph& graph, Point place, double most) {
    const WayNetwork& ways = graph.ways();
    double nearest = graph.terrain().groundAt(place) == Ground::Road ? 0 : most;
    ways.forEachPieceNear(place, most, [&](const WayPiece& piece) {
        if (isCarriageway(ways.wayOf(piece).kind)) {
            nearest = std::min(nearest, distance(place, ways.nearestOn(piece, place)));
        }
    });
    return nearest;
}

double groundLostTo(std::span<const Point> threats, std::span<const Point> way) {
    double lost = 0;
    for (const Point threat : threats) {
        const double start = std::min(distance(threat, way.front()), closeBy);
        for (std::size_t i = 1; i < way.size(); ++i) {
            lost = std::max(lost, start - distance(threat, nearestOnSegment(threat, way[i - 1], way[i])));
        }
    }
    return lost;
}

void spreadFrom(const TerrainGraph& graph, Point from, double reach,
                const std::function<void(Point, double cost)>& visit) {
    spread(graph, from, reach, [&](Point place, double cost, const auto& /*way*/) { visit(place, cost); });
}

bool isScreened(const Terrain& terrain, const GroundTable& grounds, Cell cell) {
    return std::ranges::all_of(neighbourSteps, [&](Cell step) {
        const Cell near{std::clamp(cell.column + step.column, 0, terrain.grid.columns - 1),
                        std::clamp(cell.row + step.row, 0, terrain.grid.rows - 1)};
        return terrain.standingAt(near, grounds) >= 2;
    });
}

std::optional<Point> findCover(const TerrainGraph& graph, Point from, double reach,
                               const std::function<double(Point)>& drawback, std::span<const Point> threats) {
    const Grid& grid = graph.grid();
    std::optional<Point> best;
    double bestScore = std::numeric_limits<double>::infinity();
    spread(
        graph, from, reach,
        [&](Point place, double cost, const auto& way) {
            const Cell cell = grid.cellAt(place);
            const bool screened = graph.ways().levelAt(place) == WayLevel::Tunnel ||
                                  isScreened(graph.terrain(), graph.grounds(), cell);
            if (cost >= bestScore || distance(from, place) > reach + 4 * grid.cellSize ||
                graph.danger().standOffEdges().at(cell) != 0 ||
                (!screened && graph.danger().seen().at(cell) > hardlySeen)) {
                return;
            }
            // In metres that it is worth going to do better.
            const double flaw =
                screened ? 0
                         : reach * (0.5 + 1.5 * graph.grounds()[graph.terrain().groundOf(cell)].exposure) +
                               (drawback ? drawback(place) : 0);
            const double score = cost + flaw + graph.danger().seen().at(cell) * reach / DangerField::fullView;
            if (score < bestScore && groundLostTo(threats, way()) <= harmlessLoss) {
                bestScore = score;
                best = place;
            }
        },
        bestScore);
    return best && isWhereItStands(graph, *best, from) ? from : best;
}

std::optional<Point> findEscape(const TerrainGraph& graph, Point from, double reach,
                                std::span<const Point> threats, Point goal, double pull) {
    const Grid& grid = graph.grid();
    // So a metre of level, open ground costs half of what it gains, and a steep climb more than all of it.
    const double runningPace =
        1 / (1 + graph.weights().terrain * (1 / std::max(graph.pace().on(Ground::Open), 0.1) - 1));
    const auto leadAt = [&](Point place) {
        double lead = threats.empty() ? 0 : std::numeric_limits<double>::max();
        std::ranges::for_each(threats, [&](Point threat) { lead = std::min(lead, distance(place, threat)); });
        return lead;
    };
    // With a pursuer close by, to stay is no flight, however good the cover or steep the ways out.
    constexpr double leastGain = 30;
    const double leastLead = !threats.empty() && leadAt(from) < closeBy ? leadAt(from) + leastGain : 0;
    // Nor is a place that is only a few steps off any refuge.
    const auto flawOf = [&, start = leadAt(from)](double lead) {
        constexpr double worthTheRun = 150;
        return start < reach ? std::max(0.0, start + worthTheRun - lead) : 0;
    };
    const bool inTheOpen = !isScreened(graph.terrain(), graph.grounds(), grid.cellAt(from));
    std::pair best{std::numeric_limits<double>::lowest(), from};
    spread(graph, from, reach, [&](Point place, double cost, const auto& way) {
        const Cell cell = grid.cellAt(place);
        const double lead = leadAt(place);
        // Cover that lies beyond a pursuer is no refuge.
        const bool refuge = isScreened(graph.terrain(), graph.grounds(), cell) &&
                            groundLostTo(threats, std::array{from, place}) <= harmlessLoss;
        // A scramble is no flight, unless it takes one out of the open.
        const double effort = cost * runningPace;
        const double scramble =
            refuge && inTheOpen ? 0 : std::max(0.0, effort - hardestRun * distance(from, place));
        const double score = lead - 0.5 * effort - 3 * scramble - pull * distance(place, goal) -
                             flawOf(lead) + (refuge ? reach / 2 : 0);
        if (score > best.first && lead >= leastLead) {
            // Nobody outruns a vehicle along a road.
            constexpr double wellAway = 250;
            const double onFoot = graph.mobility().platform.kind == Platform::Foot
                                      ? reach / 2 * (1 - gapToRoad(graph, place, wellAway) / wellAway)
                                      : 0;
            // Nor does anyone squeeze past a pursuer.
            const double lost = groundLostTo(threats, way());
            if (const double net = score - onFoot - 10 * lost - 20 * std::max(0.0, lost - harmlessLoss);
                net > best.first) {
                best = std::pair{net, place};
            }
        }
    });
    return isWhereItStands(graph, best.second, from) ? std::nullopt : std::optional(best.second);
}

Point nearestApproach(const TerrainGraph& graph, Point from, Point wanted) {
    // Each metre that is left over is as bad as so many on a road.
    constexpr double onFoot = 20;
    const bool vehicle = graph.mobility().platform.kind != Platform::Foot;
    std::pair best{std::numeric_limits<double>::max(), from};
    const auto consider = [&](Point place, double cost, const auto& /*way*/) {
        double score = cost + onFoot * distance(place, wanted);
        if (score >= best.first || graph.ways().levelAt(place) != WayLevel::Ground) {
            return;
        }
        // A vehicle keeps to the roads, if there are any.
        if (vehicle && !graph.onWay(place) && graph.terrain().groundAt(place) != Ground::Road) {
            score += onFoot * distance(from, wanted);
        }
        if (score < best.first) {
            best = {score, place};
        }
    };
    spread(graph, from, (vehicle ? 4 : 1.5) * distance(from, wanted) + 5 * graph.grid().cellSize, consider,
           best.first);
    // The search knows only the centres of cells.
    const bool walksThere = !vehicle && distance(best.second, wanted) < graph.grid().cellSize &&
                            graph.factorsAlong(best.second, wanted) && !graph.parts(best.second, wanted);
    return walksThere ? wanted : best.second;
}

} // namespace defilade
