#include "core/route/steepness.h"

#include "core/route/directions.h"

#include <numbers>

namespace defilade {
namespace {

bool isDiagonal(Cell from, Cell to) {
    return from.row != to.row && from.column != to.column;
}

double gentlerOf(double a, double b) {
    return a * b <= 0 ? 0 : std::min(std::abs(a), std::abs(b));
}

Cell sideOf(Cell from, Cell to) {
    return from.row == to.row ? Cell{0, 1} : Cell{1, 0};
}

template <class Heights>
[[gnu::always_inline]] inline double alongStep(const Heights& heightOf, double size, Cell from, Cell to) {
    return (double{heightOf(to)} - heightOf(from)) /
           (size * (isDiagonal(from, to) ? std::numbers::sqrt2 : 1));
}

template <class Heights>
[[gnu::always_inline]] inline double acrossStep(const Heights& heightOf, double size, Cell from, Cell to,
                                                bool atEdge) {
    const double middle = (double{heightOf(from)} + heightOf(to)) / 2;
    if (isDiagonal(from, to)) {
        return gentlerOf(heightOf({from.column, to.row}) - middle, middle - heightOf({to.column, from.row})) *
               std::numbers::sqrt2 / size;
    }
    const Cell side = sideOf(from, to);
    const double rise = (double{heightOf(from + side)} + heightOf(to + side)) / 2 - middle;
    const double fall = middle - (double{heightOf(from - side)} + heightOf(to - side)) / 2;
    // The edge of the map is no ledge. There, one of the two is zero.
    return (atEdge ? std::abs(rise + fall) : gentlerOf(rise, fall)) / size;
}

} // namespace

double gradientAlong(const Terrain& terrain, Cell from, Cell to) {
    return alongStep([&](Cell cell) { return terrain.elevation.at(cell); }, terrain.grid.cellSize, from, to);
}

double gradientAcross(const Terrain& terrain, Cell from, Cell to) {
    const Cell side = sideOf(from, to);
    const bool atEdge = !terrain.grid.contains(from + side) || !terrain.grid.contains(from - side);
    return acrossStep([&](Cell cell) { return terrain.elevation.nearest(cell); }, terrain.grid.cellSize, from,
                      to, atEdge);
}

unsigned stepsSteeperThan(double gradient, const std::array<float, 9>& heights, double cellSize) {
    const auto heightOf = [&](Cell cell) { return heights[4 + cell.column + 3 * cell.row]; };
    unsigned steps = 0;
#pragma GCC unroll 8
    for (unsigned i = 0; i < neighbourSteps.size(); ++i) {
        const double along = alongStep(heightOf, cellSize, {}, neighbourSteps[i]);
        const double across = acrossStep(heightOf, cellSize, {}, neighbourSteps[i], false);
        steps |= static_cast<unsigned>(along * along + across * across > gradient * gradient) << i;
    }
    return steps;
}

double steepnessAt(const Terrain& terrain, Cell cell) {
    const std::array<float, 9> heights = terrain.elevation.around(cell);
    const double middle = heights[4];
    return length(Point{gentlerOf(heights[5] - middle, middle - heights[3]),
                        gentlerOf(heights[7] - middle, middle - heights[1])}) /
           terrain.grid.cellSize;
}

} // namespace defilade
