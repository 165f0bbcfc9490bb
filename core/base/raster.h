#pragma once

#include "core/base/grid.h"
#include "core/base/shared.h"

#include <array>
#include <cstring>
#include <span>
#include <vector>

namespace defilade {

/// A value for each cell of a grid, stored as square tiles that copies share until they are written.
///
/// A lookup costs one more load than in a flat array. In return a copy costs one pointer, a raster that
/// is mostly blank takes almost no memory, and the differences between two copies are found without reading
/// the tiles that they share. Undo, edits during a run and route repair all rest on that.
template <class T>
class Raster {
public:
    static constexpr int tileSide = 64;

    Raster() = default;
    Raster(int columns, int rows, T fill)
        : cells_{0, 0, columns, rows}, across_((columns + tileSide - 1) / tileSide) {
        Tile blank;
        blank.fill(fill);
        table_ = Shared<Table>(
            Table(CellRect{0, 0, across_, (rows + tileSide - 1) / tileSide}.count(), Shared<Tile>(blank)));
        tiles_ = *table_;
    }
    Raster(const Grid& grid, T fill) : Raster(grid.columns, grid.rows, fill) {}

    const CellRect& cells() const { return cells_; }

    /// True while every cell is known to hold the value that the raster was made with.
    bool untouched() const { return untouched_; }

    /// `cell` must be on the raster.
    T at(Cell cell) const { return *address(cell); }

    /// The value of the nearest cell that is on the raster.
    T nearest(Cell cell) const {
        return at({std::clamp(cell.column, 0, cells_.right - 1), std::clamp(cell.row, 0, cells_.bottom - 1)});
    }

    /// The 3×3 block centred on `cell`, row by row. Cells off the raster repeat the nearest one.
    std::array<T, 9> around(Cell cell) const {
        if (isInner(cell)) [[likely]] {
            const T* mid = address(cell);
            const T* up = mid - tileSide;
            const T* down = mid + tileSide;
            return {up[-1], up[0], up[1], mid[-1], mid[0], mid[1], down[-1], down[0], down[1]};
        }
        std::array<T, 9> block{};
        for (int i = 0; i < 9; ++i) {
            block[i] = nearest(cell + Cell{i % 3 - 1, i / 3 - 1});
        }
        return block;
    }

    /// True if all of that block is 0.
    bool isZeroAround(Cell cell) const {
        if (!isInner(cell)) [[unlikely]] {
            return around(cell) == std::array<T, 9>{};
        }
        const auto inRow = [](const T* middle) { return middle[-1] | middle[0] | middle[1]; };
        const T* mid = address(cell);
        return (inRow(mid - tileSide) | inRow(mid) | inRow(mid + tileSide)) == 0;
    }

    /// As around(), for the 2×2 block whose north-west cell is `cell`.
    std::array<T, 4> square(Cell cell) const {
        if ((cell.column + 1) % tileSide != 0 && (cell.row + 1) % tileSide != 0 &&
            cells_.contains(cell + Cell{1, 1})) [[likely]] {
            const T* first = address(cell);
            return {first[0], first[1], first[tileSide], first[tileSide + 1]};
        }
        return {at(cell), nearest(cell + Cell{1, 0}), nearest(cell + Cell{0, 1}), nearest(cell + Cell{1, 1})};
    }

    void set(Cell cell, T value) {
        if (!sameBits(address(cell), &value, 1)) {
            *editAddress(cell) = value;
        }
    }

    /// The values in `rect`, which must be on the raster, row by row.
    std::vector<T> read(const CellRect& rect) const {
        std::vector<T> values(rect.count());
        forEachRun(rect, [&](Cell first, int count) {
            std::copy_n(address(first), count, values.data() + rect.indexOf(first));
        });
        return values;
    }

    /// The values from `first` eastwards, as far as they lie together in memory and on the raster. They are
    /// good until this raster is next written.
    std::span<const T> runFrom(Cell first) const {
        return {address(first), static_cast<std::size_t>(std::min(cells_.right - first.column,
                                                                  tileSide - first.column % tileSide))};
    }

    /// The same, to be written.
    std::span<T> editRunFrom(Cell first) { return {editAddress(first), runFrom(first).size()}; }

    /// The reverse of read().
    void write(const CellRect& rect, std::span<const T> values) {
        forEachRun(rect, [&](Cell first, int count) {
            const T* source = values.data() + rect.indexOf(first);
            if (!sameBits(address(first), source, count)) {
                std::copy_n(source, count, editAddress(first));
            }
        });
    }

    /// The tiles in which this raster differs from `other`, which must be of the same size.
    std::vector<CellRect> tilesThatDiffer(const Raster& other) const {
        std::vector<CellRect> found;
        // Two rasters that were made apart have each a blank tile of their own, which need be compared only
        // once.
        std::pair<const Tile*, const Tile*> alike;
        for (std::size_t i = 0; i < tiles_.size() && !table_.sameAs(other.table_); ++i) {
            const std::pair both{&*tiles_[i], &*other.tiles_[i]};
            if (both.first == both.second || both == alike) {
                continue;
            }
            const int left = static_cast<int>(i) % across_ * tileSide;
            const int top = static_cast<int>(i) / across_ * tileSide;
            const CellRect rect = CellRect{left, top, left + tileSide, top + tileSide}.within(cells_);
            bool same = true;
            forEachRun(rect, [&](Cell first, int count) {
                same = same && sameBits(address(first), other.address(first), count);
            });
            if (!same) {
                found.push_back(rect);
            } else if (rect.count() == both.first->size()) {
                alike = both;
            }
        }
        return found;
    }

    /// Calls `visit(cell)` wherever this raster differs from `other`, which must be of the same size.
    template <class Visit>
    void forEachDifference(const Raster& other, Visit visit) const {
        for (const CellRect& tile : tilesThatDiffer(other)) {
            forEachRun(tile, [&](Cell first, int count) {
                const T* own = address(first);
                const T* theirs = other.address(first);
                for (int i = sameBits(own, theirs, count) ? count : 0; i < count; ++i) {
                    if (!sameBits(own + i, theirs + i, 1)) {
                        visit(first + Cell{i, 0});
                    }
                }
            });
        }
    }

    /// True if one is a copy of the other, and neither has since been written. It reads no cells.
    bool sameAs(const Raster& other) const { return table_.sameAs(other.table_); }

    bool operator==(const Raster& other) const {
        return cells_ == other.cells_ && tilesThatDiffer(other).empty();
    }

private:
    using Tile = std::array<T, std::size_t{tileSide} * tileSide>;

    using Table = std::vector<Shared<Tile>>;

    /// Bits rather than values, so that NaN equals itself.
    static bool sameBits(const void* a, const void* b, int count) {
        return std::memcmp(a, b, sizeof(T) * static_cast<std::size_t>(count)) == 0;
    }

    /// Calls `visit(first, count)` for each stretch of a row of `rect` that lies in one tile.
    template <class Visit>
    static void forEachRun(const CellRect& rect, Visit visit) {
        for (int row = rect.top; row < rect.bottom; ++row) {
            for (int column = rect.left; column < rect.right;) {
                const int count = std::min(rect.right - column, tileSide - column % tileSide);
                visit(Cell{column, row}, count);
                column += count;
            }
        }
    }

    /// True if its neighbours are all on the raster, and in its own tile.
    bool isInner(Cell cell) const {
        const auto inner = [](int place, int limit) {
            return static_cast<unsigned>((place & (tileSide - 1)) - 1) < tileSide - 2U && place + 1 < limit;
        };
        return inner(cell.column, cells_.right) && inner(cell.row, cells_.bottom);
    }
    unsigned tileOf(Cell cell) const {
        return static_cast<unsigned>(cell.row) / tileSide * static_cast<unsigned>(across_) +
               static_cast<unsigned>(cell.column) / tileSide;
    }
    static unsigned placeInTile(Cell cell) {
        return static_cast<unsigned>(cell.row) % tileSide * tileSide +
               static_cast<unsigned>(cell.column) % tileSide;
    }
    const T* address(Cell cell) const { return tiles_[tileOf(cell)]->data() + placeInTile(cell); }
    T* editAddress(Cell cell) {
        untouched_ = false;
        Table& table = table_.edit();
        tiles_ = table;
        return table[tileOf(cell)].edit().data() + placeInTile(cell);
    }

    CellRect cells_;
    int across_ = 0;
    bool untouched_ = true;
    Shared<Table> table_;
    std::span<const Shared<Tile>> tiles_; ///< Those of the table, one load nearer.
};

} // namespace defilade
