#include "core/generator/blocks.h"

#include "core/base/random.h"

namespace defilade {

void Blocks::buildOn(Terrain& terrain) const {
    const Grid& grid = terrain.grid;
    grid.cells().forEach([&](Cell cell) {
        if (terrain.ground.at(cell) == Ground::Building) {
            terrain.ground.set(cell, Ground::Open);
        }
    });
    const auto cellsIn = [&](double metres) {
        return std::max(1, static_cast<int>(std::lround(metres / grid.cellSize)));
    };
    const auto fits = [&](const CellRect& plot) {
        const CellRect yard = plot.grown(cellsIn(narrowestGap));
        const CellRect verge = plot.grown(cellsIn(narrowestGap / 2));
        return verge.within(grid.cells()) == verge &&
               std::ranges::all_of(terrain.ground.read(plot),
                                   [](Ground ground) { return ground == Ground::Open; }) &&
               std::ranges::count(terrain.ground.read(yard.within(grid.cells())), Ground::Building) == 0 &&
               std::ranges::none_of(keptClear,
                                    [&](Point place) { return verge.contains(grid.cellAt(place)); });
    };
    constexpr int patience = 300;
    Random random(seed, "generator", "blocks");
    double wanted = built * static_cast<double>(grid.cells().count());
    for (int failures = 0; wanted > 0 && failures < patience; ++failures) {
        CellRect plot{random.below(grid.columns), random.below(grid.rows)};
        plot.right = plot.left + cellsIn(random.uniform(shortestSide, longestSide));
        plot.bottom = plot.top + cellsIn(random.uniform(shortestSide, longestSide));
        const CellRect twin =
            mirrored ? CellRect{plot.left, grid.rows - plot.bottom, plot.right, grid.rows - plot.top} : plot;
        if (!fits(plot) || !fits(twin) ||
            (twin != plot && !plot.grown(cellsIn(narrowestGap)).within(twin).empty())) {
            continue;
        }
        for (const CellRect& site : {plot, twin}) {
            terrain.ground.write(site, std::vector(site.count(), Ground::Building));
        }
        wanted -= static_cast<double>(plot.count() * (twin == plot ? 1 : 2));
        failures = 0;
    }
}

} // namespace defilade
