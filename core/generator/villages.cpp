#include "core/base/random.h"
#include "core/generator/settlements.h"
#include "core/route/leg_planner.h"
#include "core/terrain/drawing.h"

namespace defilade {
namespace {

/// Low, level, dry and well apart.
std::vector<Cell> villageSites(const Terrain& sketch, Random& random) {
    const CellRect inner = sketch.grid.cells().grown(-3);
    std::vector<std::pair<double, Cell>> candidates;
    for (int i = 0; i < 300; ++i) {
        const Cell cell{inner.left + random.below(inner.width()), inner.top + random.below(inner.height())};
        const CellRect around = CellRect::of(cell).grown(3);
        if (std::ranges::count(sketch.ground.read(around), Ground::Water) == 0) {
            const auto [low, high] = std::ranges::minmax(sketch.elevation.read(around));
            candidates.emplace_back(high - low + low / 10, cell);
        }
    }
    std::ranges::sort(candidates, {},
                      [&](const auto& one) { return std::pair{one.first, inner.indexOf(one.second)}; });
    std::vector<Cell> sites;
    for (const auto& candidate : candidates) {
        const auto near = [&](Cell site) {
            const Cell gap = site - candidate.second;
            return gap.column * gap.column + gap.row * gap.row < 55 * 55;
        };
        if (sites.size() < 6 && std::ranges::none_of(sites, near)) {
            sites.push_back(candidate.second);
        }
    }
    return sites;
}

/// Adds to `roads` those stretches of the best way that are not road already; none if the sea is in the way.
/// They are added to the sketch too, so that later ones join them.
void surveyRoad(Terrain& sketch, Cell from, Cell to, std::vector<Polyline>& roads,
                const std::stop_token& stop) {
    GroundTable grounds;
    // Exposure stands for the cost of building, which a slope adds to and does not multiply.
    grounds[Ground::Road] = {.exposure = 0};
    grounds[Ground::Open] = {.exposure = 1 / 0.45 - 1};
    grounds[Ground::Marsh] = {.exposure = 1 / 0.03 - 1};
    const TerrainGraph graph(sketch, grounds, {1, 0, 9, 1, 0}, DangerField(sketch.grid), Heuristic::Octile,
                             {.platform = {.steepest = 90, .slopeModel = SlopeModel::Tobler}});
    LegPlanner planner(Planner::AStar, graph, to);
    if (!planner.search(graph, from, stop).found()) {
        return;
    }
    const std::vector<Cell> path = planner.path();
    const auto built = [&](Cell cell) { return graph.terrain().ground.at(cell) == Ground::Road; };
    Polyline stretch;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Point centre = sketch.grid.centreOf(path[i]);
        if (!built(path[i])) {
            stretch.push_back(centre);
            sketch.ground.set(path[i], Ground::Road);
        } else if (!stretch.empty() || (i + 1 < path.size() && !built(path[i + 1]))) {
            const Point junction = nearestOnLines(roads, centre, 2 * sketch.grid.cellSize).value_or(centre);
            if (!stretch.empty()) {
                stretch.push_back(junction);
                roads.push_back(toDecimetres(rounded(std::exchange(stretch, {}))));
            }
            if (i + 1 < path.size() && !built(path[i + 1])) {
                stretch.push_back(junction);
            }
        }
    }
    if (stretch.size() > 1) {
        roads.push_back(toDecimetres(rounded(std::move(stretch))));
    }
}

/// `taken` is the ground with its ways.
void buildHouses(Terrain& terrain, Raster<Ground>& taken, Point middle, double reach, Random& random) {
    const Grid& grid = terrain.grid;
    for (int i = 0; i < 70; ++i) {
        const auto scatter = [&] { return (random.uniform() + random.uniform(-1, 0)) * reach; };
        const Point corner = middle + Point{scatter(), scatter()};
        const Point size{random.uniform(7, 16), random.uniform(7, 12)};
        const CellRect house = grid.cellsUnder({corner, corner + size * (grid.cellSize > 12 ? 0 : 1)});
        const CellRect plot = house.grown(1);
        if (!house.empty() && plot.within(grid.cells()) == plot &&
            std::ranges::count(taken.read(plot), Ground::Open) == static_cast<std::ptrdiff_t>(plot.count())) {
            terrain.ground.write(house, std::vector(house.count(), Ground::Building));
            taken.write(house, std::vector(house.count(), Ground::Building));
        }
    }
}

} // namespace

void settleCountry(Land& made, const Landform& land, std::uint64_t seed, const std::stop_token& stop) {
    Terrain& terrain = made.terrain;
    Random random(seed, "generator", "villages");
    Terrain sketch = land.sketch;
    const std::vector<Cell> sites = villageSites(sketch, random);
    // To the surveyor a river is costly to cross, and the sea is closed.
    sketch.grid.cells().forEach([&](Cell cell) {
        if (land.sketch.ground.at(cell) == Ground::Water && sketch.elevation.at(cell) > 0) {
            const CellRect banks = CellRect::of(cell).grown(1).within(sketch.grid.cells());
            banks.forEach([&](Cell near) {
                sketch.ground.set(near, sketch.elevation.at(near) > 0 ? Ground::Marsh : Ground::Water);
            });
        }
    });
    const double reach = std::max(90.0, 5 * terrain.grid.cellSize);
    for (const Cell site : sites) {
        const Point middle = sketch.grid.centreOf(site);
        forEachCellOfLine(terrain.grid, std::array{middle, middle}, 1.8 * reach, [&](Cell cell) {
            if (terrain.ground.at(cell) != Ground::Water) {
                terrain.ground.set(cell, Ground::Open);
            }
        });
    }
    std::vector<Polyline> roads;
    for (std::size_t i = 1; i < sites.size(); ++i) {
        std::vector<Cell> earlier(sites.begin(), sites.begin() + static_cast<std::ptrdiff_t>(i));
        std::ranges::sort(earlier, {}, [&](Cell other) {
            return std::tuple{distance(sketch.grid.centreOf(other), sketch.grid.centreOf(sites[i])),
                              other.row, other.column};
        });
        for (const Cell other : std::span(earlier).first(std::min<std::size_t>(i, 2))) {
            surveyRoad(sketch, sites[i], other, roads, stop);
        }
    }
    for (std::size_t i = 0; i < roads.size(); ++i) {
        made.ways.push_back({.id = {"road " + std::to_string(i + 1)}, .points = roads[i]});
    }
    terrain.setWays(made.ways);
    Raster<Ground> taken = groundWithWays(terrain);
    for (const Cell site : sites) {
        buildHouses(terrain, taken, sketch.grid.centreOf(site), reach, random);
    }
}

} // namespace defilade
