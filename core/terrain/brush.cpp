#include "core/terrain/brush.h"

#include "core/base/random.h"

namespace defilade {
namespace {

/// The mean of nine cells, `spacing` apart, centred on `cell`.
double meanAround(const Raster<float>& heights, Cell cell, int spacing) {
    double sum = 0;
    CellRect{-1, -1, 2, 2}.forEach(
        [&](Cell step) { sum += heights.nearest(cell + Cell{step.column * spacing, step.row * spacing}); });
    return sum / 9;
}

double sculptedHeight(const Raster<float>& before, Cell cell, const Dab& dab, double amount, int spacing) {
    const double height = before.at(cell);
    switch (dab.mode) {
    case Sculpt::Raise:
        return height + amount;
    case Sculpt::Lower:
        return height - amount;
    case Sculpt::Smooth:
        // The near mean removes spikes; the far one lets a large brush wear down large bumps.
        return std::lerp(height, (meanAround(before, cell, 1) + meanAround(before, cell, spacing)) / 2,
                         std::min(amount, 1.0));
    case Sculpt::Flatten:
        return std::lerp(height, dab.level, std::min(amount, 1.0));
    }
    return height;
}

} // namespace

void forEachCellOfStroke(const Grid& grid, Point from, Point to, double radius,
                         const std::function<void(Cell)>& visit) {
    grid.cellsUnder(boundsOf(from, to).grown(radius)).forEach([&](Cell cell) {
        const Point centre = grid.centreOf(cell);
        if (distance(centre, nearestOnSegment(centre, from, to)) <= radius) {
            visit(cell);
        }
    });
    Cell previous = grid.cellAt(from);
    walkCells(grid, from, to, [&](Cell cell, double /*share*/) {
        // Nobody can cut a corner, so a bridge that only met itself at corners could not be crossed.
        for (const Cell crossed : {Cell{cell.column, previous.row}, cell}) {
            if (grid.contains(crossed)) {
                visit(crossed);
            }
        }
        previous = cell;
        return true;
    });
}

double brushFalloff(double out, double softness) {
    if (out >= 1 || out <= 1 - softness) {
        return out >= 1 ? 0 : 1;
    }
    const double faded = (out - (1 - softness)) / softness;
    return (1 - faded * faded) * (1 - faded * faded);
}

void paintGround(Terrain& terrain, Point from, Point to, double radius, Ground ground, double softness) {
    const Grid& grid = terrain.grid;
    const auto paint = [&](Cell cell) { terrain.ground.set(cell, ground); };
    forEachCellOfStroke(grid, from, to, radius * (1 - softness), paint);
    if (softness > 0) {
        forEachCellOfStroke(grid, from, to, radius, [&](Cell cell) {
            const Point centre = grid.centreOf(cell);
            const double out = distance(centre, nearestOnSegment(centre, from, to)) / radius;
            if (Random(Hash().add(centre).value()).chance(brushFalloff(out, softness))) {
                paint(cell);
            }
        });
    }
}

void sculpt(Terrain& terrain, const Dab& dab) {
    const Grid& grid = terrain.grid;
    const Raster<float> before = terrain.elevation;
    const double radius = std::max(dab.radius, grid.cellSize);
    const int spacing = std::max(1, static_cast<int>(radius / grid.cellSize / 6));
    grid.cellsUnder(Box{dab.centre, dab.centre}.grown(radius)).forEach([&](Cell cell) {
        const double out = distance(grid.centreOf(cell), dab.centre) / radius;
        if (out < 1) {
            const double falloff = brushFalloff(out, dab.softness);
            const auto height =
                static_cast<float>(sculptedHeight(before, cell, dab, dab.amount * falloff, spacing));
            terrain.elevation.set(cell, std::clamp(height, Terrain::lowestHeight, Terrain::highestHeight));
        }
    });
}

} // namespace defilade
