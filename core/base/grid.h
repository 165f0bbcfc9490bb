#pragma once

#include "core/base/geometry.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>

namespace defilade {

/// A square of a grid. Columns count from the west and rows from the north.
struct Cell {
    int column = 0;
    int row = 0;

    bool operator==(const Cell&) const = default;
};

constexpr Cell operator+(Cell a, Cell b) {
    return {a.column + b.column, a.row + b.row};
}
constexpr Cell operator-(Cell a, Cell b) {
    return {a.column - b.column, a.row - b.row};
}

/// To the cells that share a side with one.
inline constexpr std::array<Cell, 4> fourSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// A block of cells. `right` and `bottom` are one past the last column and row.
struct CellRect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    bool operator==(const CellRect&) const = default;

    static CellRect of(Cell cell) { return {cell.column, cell.row, cell.column + 1, cell.row + 1}; }

    int width() const { return right - left; }
    int height() const { return bottom - top; }
    bool empty() const { return right <= left || bottom <= top; }
    std::size_t count() const {
        return empty() ? 0 : static_cast<std::size_t>(width()) * static_cast<std::size_t>(height());
    }
    bool contains(Cell cell) const {
        return cell.column >= left && cell.column < right && cell.row >= top && cell.row < bottom;
    }
    /// The place of `cell` when this block is stored row by row.
    std::size_t indexOf(Cell cell) const {
        return static_cast<std::size_t>(cell.row - top) * static_cast<std::size_t>(width()) +
               static_cast<std::size_t>(cell.column - left);
    }
    CellRect grown(int cells) const { return {left - cells, top - cells, right + cells, bottom + cells}; }
    CellRect within(const CellRect& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    CellRect joined(const CellRect& other) const {
        if (empty() || other.empty()) {
            return empty() ? other : *this;
        }
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }

    template <class Visit>
    void forEach(Visit visit) const {
        for (int row = top; row < bottom; ++row) {
            for (int column = left; column < right; ++column) {
                visit(Cell{column, row});
            }
        }
    }
};

/// Where a north-up raster of square cells lies in the world.
struct Grid {
    /// The most columns or rows that a map may have.
    static constexpr int largestSide = 8192;
    static constexpr double smallestCell = 0.05;
    static constexpr double largestCell = 10'000;

    int columns = 0;
    int rows = 0;
    double cellSize = 1; ///< Metres.
    Point origin;        ///< The north-west corner.

    bool operator==(const Grid&) const = default;

    CellRect cells() const { return {0, 0, columns, rows}; }
    Box bounds() const { return boundsOf(cells()); }
    Box boundsOf(const CellRect& rect) const {
        return {{origin.x + rect.left * cellSize, origin.y - rect.bottom * cellSize},
                {origin.x + rect.right * cellSize, origin.y - rect.top * cellSize}};
    }
    bool contains(Cell cell) const { return cells().contains(cell); }
    bool contains(Point point) const { return contains(cellAt(point)); }

    /// `point` as fractional columns (x) and rows (y) from the north-west corner.
    Point inCells(Point point) const {
        return {(point.x - origin.x) / cellSize, (origin.y - point.y) / cellSize};
    }

    /// The cell under `point`, which may be off the grid. A cell owns its west and north edges.
    Cell cellAt(Point point) const {
        const auto whole = [](double cells) {
            constexpr int farAway = 1 << 24;
            const double bounded = std::clamp<double>(cells, -farAway, farAway);
            const int truncated = static_cast<int>(bounded);
            return bounded < truncated ? truncated - 1 : truncated;
        };
        const Point place = inCells(point);
        return {whole(place.x), whole(place.y)};
    }

    Point centreOf(Cell cell) const {
        return {origin.x + (cell.column + 0.5) * cellSize, origin.y - (cell.row + 0.5) * cellSize};
    }

    /// The cells of this grid that `box` touches.
    CellRect cellsUnder(const Box& box) const {
        const Cell first = cellAt({box.low.x, box.high.y});
        const Cell last = cellAt({box.high.x, box.low.y});
        return CellRect{first.column, first.row, last.column + 1, last.row + 1}.within(cells());
    }

    /// The nearest point that is on the grid.
    Point clamp(Point point) const {
        const Box inner = bounds().grown(-cellSize / 100);
        return {std::clamp(point.x, inner.low.x, inner.high.x),
                std::clamp(point.y, inner.low.y, inner.high.y)};
    }
};

/// Calls `visit(cell, share)` for each cell that the segment crosses, in order, with the share of the segment
/// that lies in it. Successive cells share a side, or only a corner where the segment passes through one.
/// Stops and returns false as soon as `visit` does.
template <class Visit>
bool walkCells(const Grid& grid, Point from, Point to, Visit visit) {
    constexpr double never = std::numeric_limits<double>::infinity();
    const Point start = grid.inCells(from);
    const Point span = grid.inCells(to) - start;
    const Cell last = grid.cellAt(to);
    const double sameCorner = 1e-6 / std::max(length(span), 1e-6);
    const Cell step{span.x > 0 ? 1 : -1, span.y > 0 ? 1 : -1};

    Cell cell = grid.cellAt(from);
    double entered = 0;
    while (cell != last) {
        const double nextColumn =
            cell.column == last.column ? never : (cell.column + (step.column > 0 ? 1 : 0) - start.x) / span.x;
        const double nextRow =
            cell.row == last.row ? never : (cell.row + (step.row > 0 ? 1 : 0) - start.y) / span.y;
        const double left = std::min(nextColumn, nextRow);
        if (!visit(cell, left - entered)) {
            return false;
        }
        entered = left;
        if (nextColumn <= left + sameCorner) {
            cell.column += step.column;
        }
        if (nextRow <= left + sameCorner) {
            cell.row += step.row;
        }
    }
    return visit(cell, 1 - entered);
}

} // namespace defilade
