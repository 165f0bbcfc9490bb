#include "core/unit/whim.h"

#include "core/base/random.h"

namespace defilade {

Raster<float> withWhim(Raster<float> danger, const Grid& grid, const Whim& whim) {
    // The least liked land costs this many times as much again as easy going.
    constexpr double strength = 1.5;
    constexpr double patchesOnTheWay = 4;
    const Weights& weights = whim.weights;
    if (whim.number == 0 || !whim.goal || weights.danger == 0) {
        return danger;
    }
    const double most = strength * (weights.distance + weights.exposure / 2) / weights.danger;
    const double journey = std::max(distance(whim.start, *whim.goal), 16 * grid.cellSize);
    const double perCell = patchesOnTheWay * grid.cellSize / journey;
    const CellRect window = grid.cellsUnder(boundsOf(whim.start, *whim.goal).grown(journey));
    const auto corners = static_cast<std::size_t>(std::max(window.width(), window.height()) * perCell) + 3;
    Random random(whim.number, "", "whim");
    const Point shift{random.uniform(), random.uniform()};
    std::vector<double> dislikes(corners * corners);
    std::ranges::generate(dislikes, [&] { return most * random.uniform(); });

    Raster<float> total(grid, static_cast<float>(most));
    std::vector<float> levels = danger.read(window);
    window.forEach([&](Cell cell) {
        const Point place =
            shift + Point{1.0 * (cell.column - window.left), 1.0 * (cell.row - window.top)} * perCell;
        const auto column = static_cast<std::size_t>(place.x);
        const auto row = static_cast<std::size_t>(place.y);
        const auto along = [&](std::size_t line) {
            const double* first = &dislikes[line * corners + column];
            return first[0] + (first[1] - first[0]) * (place.x - static_cast<double>(column));
        };
        levels[window.indexOf(cell)] += static_cast<float>(
            along(row) + (along(row + 1) - along(row)) * (place.y - static_cast<double>(row)));
    });
    danger.forEachDifference({grid, 0},
                             [&](Cell cell) { total.set(cell, static_cast<float>(most) + danger.at(cell)); });
    total.write(window, levels);
    return total;
}

} // namespace defilade
