#include "core/terrain/voids.h"

#include "core/base/cancel.h"

namespace defilade {
namespace {

constexpr float noHeight = std::numeric_limits<float>::quiet_NaN();
constexpr std::array<Cell, 4> sideSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// The mean of the cells that are on the sheet and have a height; NaN if none do.
template <class Cells>
float meanOf(const HeightSheet& sheet, Cell origin, const Cells& steps) {
    double sum = 0;
    int count = 0;
    for (const Cell step : steps) {
        if (sheet.cells.contains(origin + step) && !std::isnan(sheet.at(origin + step))) {
            sum += sheet.at(origin + step);
            ++count;
        }
    }
    return count == 0 ? noHeight : static_cast<float>(sum / count);
}

HeightSheet halved(const HeightSheet& sheet) {
    constexpr std::array<Cell, 4> block{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
    HeightSheet half{{0, 0, (sheet.cells.right + 1) / 2, (sheet.cells.bottom + 1) / 2}};
    half.cells.forEach([&](Cell cell) { half.values.push_back(meanOf(sheet, cell + cell, block)); });
    return half;
}

} // namespace

std::optional<float> voidUndeclaredFill(HeightSheet& sheet) {
    constexpr float gulf = 100;
    for (const float fill : {-9999.0F, 9999.0F, -999.0F, 0.0F}) {
        std::size_t fills = 0;
        std::size_t others = 0;
        float lowest = std::numeric_limits<float>::max();
        float highest = -lowest;
        for (const float height : sheet.values) {
            if (height == fill) {
                ++fills;
            } else if (!std::isnan(height)) {
                ++others;
                lowest = std::min(lowest, height);
                highest = std::max(highest, height);
            }
        }
        // A plain at zero with one block on it is more likely a test of walls than a tile with a hole.
        const bool drawn = fill == 0 && lowest == highest && fills > others;
        if (fills > 0 && others > 0 && !drawn && (fill < lowest - gulf || fill > highest + gulf)) {
            std::ranges::replace(sheet.values, fill, noHeight);
            return fill;
        }
    }
    return std::nullopt;
}

void forEachRegion(const CellRect& cells, const std::function<bool(Cell)>& test,
                   const std::function<void(const std::vector<Cell>&)>& visit) {
    std::vector<bool> met(cells.count());
    std::vector<Cell> region;
    const auto join = [&](Cell cell) {
        if (cells.contains(cell) && !met[cells.indexOf(cell)] && test(cell)) {
            met[cells.indexOf(cell)] = true;
            region.push_back(cell);
        }
    };
    cells.forEach([&](Cell seed) {
        join(seed);
        for (std::size_t next = 0; next < region.size();) {
            const Cell cell = region[next++];
            std::ranges::for_each(sideSteps, [&](Cell step) { join(cell + step); });
        }
        if (!region.empty()) {
            visit(region);
            region.clear();
        }
    });
}

// Each void starts from the filled sheet of half the size, and is then relaxed towards the mean of its
// neighbours. That tends to the surface of a soap film, which carries an even slope straight across.
void fillVoids(HeightSheet& sheet, const std::stop_token& stop) {
    std::vector<Cell> voids;
    sheet.cells.forEach([&](Cell cell) {
        if (std::isnan(sheet.at(cell))) {
            voids.push_back(cell);
        }
    });
    if (voids.empty() || voids.size() == sheet.cells.count()) {
        return;
    }
    HeightSheet half = halved(sheet);
    fillVoids(half, stop);
    for (const Cell cell : voids) {
        sheet.at(cell) = half.at({cell.column / 2, cell.row / 2});
    }
    const int sweeps = voids.size() > 2'000'000 ? 6 : 40;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        throwIfCancelled(stop);
        for (const Cell cell : voids) {
            sheet.at(cell) = meanOf(sheet, cell, sideSteps);
        }
    }
}

} // namespace defilade
