#include "core/terrain/voids.h"

#include "core/base/cancel.h"

#include <map>

namespace defilade {
namespace {

constexpr float noHeight = std::numeric_limits<float>::quiet_NaN();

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

/// The few values at one end of a sheet's range, from the outermost in, with how many cells hold each. `sign`
/// is 1 for the low end, and -1 for the high.
std::vector<std::pair<float, std::size_t>> outermostValues(const HeightSheet& sheet, float sign) {
    constexpr std::size_t few = 4;
    std::map<float, std::size_t> counts;
    float limit = std::numeric_limits<float>::infinity();
    for (const float value : sheet.values) {
        if (sign * value <= limit) {
            ++counts[sign * value];
            if (counts.size() > few) {
                counts.erase(std::prev(counts.end()));
                limit = counts.rbegin()->first;
            }
        }
    }
    std::vector<std::pair<float, std::size_t>> values;
    values.reserve(counts.size());
    for (const auto& [value, count] : counts) {
        values.emplace_back(sign * value, count);
    }
    return values;
}

/// A value that lies `gap` metres beyond the rest of the sheet's.
struct Outlier {
    float stored = 0;
    double metres = 0;
    double gap = 0;
    std::size_t cells = 0;
    bool low = true;

    /// Between the Dead Sea and Everest.
    bool onEarth() const { return metres > -450 && metres < 8850; }
};

/// `drawn` is for a sheet of only a few heights, which is more likely a test of walls than a tile with a
/// hole.
bool isFill(const Outlier& outlier, bool drawn, std::size_t otherCells) {

    const bool usual = outlier.stored == -9999 || outlier.stored == 9999 || outlier.stored == -999;
    if (outlier.gap <= 100) {
        return false;
    }
    if (usual || (!outlier.onEarth() && (outlier.cells >= 4 || outlier.gap > 1000))) {
        return true;
    }
    if (outlier.low && outlier.stored <= 0 && outlier.onEarth()) {
        return !drawn || outlier.stored < 0 || outlier.cells <= otherCells;
    }
    // On coarse cells a summit or a gorge can stand well apart, but not as a flat patch.
    return !drawn && outlier.gap > (outlier.cells >= 4 ? 300 : 1000);
}

/// Along `count` cells from `first`.
std::size_t closeSeamsAlong(HeightSheet& sheet, Cell first, Cell step, int count, int widest) {
    const auto at = [&](int i) -> float& { return sheet.at(first + Cell{step.column * i, step.row * i}); };
    std::size_t filled = 0;
    int known = -1;
    for (int i = 0; i < count; ++i) {
        if (std::isnan(at(i))) {
            continue;
        }
        if (known >= 0 && i - known - 1 <= widest) {
            for (int gap = known + 1; gap < i; ++gap) {
                at(gap) = std::lerp(at(known), at(i),
                                    static_cast<float>(gap - known) / static_cast<float>(i - known));
                ++filled;
            }
        }
        known = i;
    }
    return filled;
}

} // namespace

std::optional<float> voidUndeclaredFill(HeightSheet& sheet, double scale, double offset) {
    const auto known = static_cast<std::size_t>(
        std::ranges::count_if(sheet.values, [](float value) { return !std::isnan(value); }));
    for (const bool low : {true, false}) {
        const std::vector<std::pair<float, std::size_t>> values = outermostValues(sheet, low ? 1 : -1);
        std::size_t cells = 0;
        std::size_t listed = 0;
        for (const auto& [value, count] : values) {
            listed += count;
        }
        // Two fills, such as -9999 and -9998, may lie close together and far from all else.
        for (std::size_t i = 0; i + 1 < values.size(); ++i) {
            cells += values[i].second;
            const float value = values[i].first;
            const Outlier outlier{value, value * scale + offset,
                                  std::abs((values[i + 1].first - value) * scale), cells, low};
            if ((i == 0 || !outlier.onEarth()) && isFill(outlier, listed == known, known - cells)) {
                const float outermost = values.front().first;
                std::ranges::replace(sheet.values, outermost, noHeight);
                return outermost;
            }
        }
    }
    return std::nullopt;
}

std::size_t closeSeams(HeightSheet& sheet, int widest) {
    std::size_t filled = 0;
    for (int row = 0; row < sheet.cells.bottom; ++row) {
        filled += closeSeamsAlong(sheet, {0, row}, {1, 0}, sheet.cells.right, widest);
    }
    for (int column = 0; column < sheet.cells.right; ++column) {
        filled += closeSeamsAlong(sheet, {column, 0}, {0, 1}, sheet.cells.bottom, widest);
    }
    return filled;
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
            std::ranges::for_each(fourSteps, [&](Cell step) { join(cell + step); });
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
            sheet.at(cell) = meanOf(sheet, cell, fourSteps);
        }
    }
}

} // namespace defilade
