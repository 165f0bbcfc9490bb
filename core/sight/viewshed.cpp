// Testing every cell's own line of sight takes time in the cube of the range. Instead each octant is swept
// outwards, keeping for each thin wedge of directions a bound on the horizon from below and one from above.
// Nearly every cell is clearly under the one or over the other; only the rest have their line followed. Most
// of the land is not looked at cell by cell at all, as even the highest thing in its block is under the
// horizon.
#include "core/base/cancel.h"
#include "core/sight/horizon.h"

namespace defilade {
namespace {

using detail::Octant;

using detail::Horizon;

/// The highest thing, or target, in each small block of a window.
class Ceiling {
public:
    Ceiling(const Terrain& terrain, const GroundTable& grounds, const CellRect& window, double targetHeight)
        : cells_(window),
          blocks_{window.left / side, window.top / side, (window.right - 1) / side + 1,
                  (window.bottom - 1) / side + 1},
          heights_(blocks_.count()) {
        std::array<float, 256> standing{};
        for (const Ground ground : allGrounds) {
            standing[static_cast<std::size_t>(ground)] =
                static_cast<float>(std::max(grounds[ground].height, targetHeight));
        }
        const bool even = terrain.ground.untouched();
        std::vector<float> highest(static_cast<std::size_t>(blocks_.width()) * side);
        for (int block = blocks_.top; block < blocks_.bottom; ++block) {
            std::ranges::fill(highest, -1e9F);
            for (int row = std::max(block * side, window.top);
                 row < std::min(block * side + side, window.bottom); ++row) {
                for (int column = window.left; column < window.right;) {
                    const std::span<const float> heights = terrain.elevation.runFrom({column, row});
                    const int count = std::min(static_cast<int>(heights.size()), window.right - column);
                    takeIn(heights.first(count), terrain.ground.runFrom({column, row}), standing, even,
                           &highest[column - blocks_.left * side]);
                    column += count;
                }
            }
            for (int i = 0; i < blocks_.width(); ++i) {
                const float* four = &highest[static_cast<std::size_t>(i) * side];
                heights_[blocks_.indexOf({blocks_.left + i, block})] =
                    std::max({four[0], four[1], four[2], four[3]});
            }
        }
    }

    /// Between two corners, each of which stands for the nearest cell of the window. It allows for rounding.
    double over(Cell a, Cell b) const {
        const auto blockOf = [&](int column, int row) {
            return Cell{std::clamp(column, cells_.left, cells_.right - 1) / side,
                        std::clamp(row, cells_.top, cells_.bottom - 1) / side};
        };
        const Cell first = blockOf(std::min(a.column, b.column), std::min(a.row, b.row));
        const Cell last = blockOf(std::max(a.column, b.column), std::max(a.row, b.row));
        float highest = -1e9F;
        CellRect{first.column, first.row, last.column + 1, last.row + 1}.forEach(
            [&](Cell block) { highest = std::max(highest, heights_[blocks_.indexOf(block)]); });
        return highest + 0.01 + std::abs(highest) * 1e-6;
    }

private:
    static constexpr int side = 4;

    static void takeIn(std::span<const float> heights, std::span<const Ground> grounds,
                       const std::array<float, 256>& standing, bool even, float* highest) {
        using Four = float __attribute__((vector_size(16)));
        const auto standingAt = [&](std::size_t i) { return standing[static_cast<std::size_t>(grounds[i])]; };
        std::size_t i = 0;
        for (const Four same = Four{} + standingAt(0); i + 4 <= heights.size(); i += 4) {
            Four own;
            Four before;
            std::memcpy(&own, &heights[i], sizeof own);
            std::memcpy(&before, highest + i, sizeof before);
            own += even ? same : Four{standingAt(i), standingAt(i + 1), standingAt(i + 2), standingAt(i + 3)};
            own = own > before ? own : before;
            std::memcpy(highest + i, &own, sizeof own);
        }
        for (; i < heights.size(); ++i) {
            highest[i] = std::max(highest[i], heights[i] + standingAt(i));
        }
    }

    CellRect cells_;
    CellRect blocks_;
    std::vector<float> heights_;
};

/// How many cells lie between `from` and the edge of `window`, going in the direction of `step`.
int cellsToEdge(const CellRect& window, Cell from, Cell step) {
    if (step.column != 0) {
        return step.column > 0 ? window.right - 1 - from.column : from.column - window.left;
    }
    return step.row > 0 ? window.bottom - 1 - from.row : from.row - window.top;
}

/// What the eight sweeps share.
struct Lookout {
    const Grid* grid;
    detail::Sector sector;
    double reach; ///< Cells beyond which nothing is in range.
    double eye;
    double targetHeight;
    Ceiling ceiling;
};

class Sweep {
public:
    Sweep(const Lookout& lookout, const Octant& octant, int farthest, int widest, Viewshed& viewshed)
        : lookout_(&lookout),
          octant_(octant),
          farthest_(farthest),
          widest_(widest),
          viewshed_(&viewshed),
          horizon_(farthest),
          column_(farthest + 2) {}

    void run(const std::stop_token& stop) {
        for (int start = 1; start <= farthest_; start += Horizon::band) {
            throwIfCancelled(stop);
            const int end = std::min(start + Horizon::band, farthest_ + 1);
            const int stride = std::max(1, Horizon::band * farthest_ / end);
            for (int first = 0; first < farthest_; first += stride) {
                int last = first;
                while (last < farthest_ && matters(start, end, last, std::min(last + stride, farthest_))) {
                    last = std::min(last + stride, farthest_);
                }
                for (int out = start; out < end && last > first; ++out) {
                    lookAt(out, first, last);
                }
                first = last;
            }
        }
    }

private:
    /// False if nothing in the columns from `start` to before `end`, and the wedges from `first` to before
    /// `last`, can be seen or can hide anything.
    bool matters(int start, int end, int first, int last) const {
        const int lowRow = std::max(0, first * start / farthest_ - 1);
        if (lowRow > widest_ + 2 || start * start + lowRow * lowRow > lookout_->reach * lookout_->reach) {
            return false;
        }
        const double overEye = lookout_->ceiling.over(octant_.cellAt(start, lowRow),
                                                      octant_.cellAt(end - 1, last * end / farthest_ + 1)) -
                               lookout_->eye;
        return overEye / (overEye > 0 ? start : end - 1) >= horizon_.lowestOf(first, last);
    }

    void lookAt(int out, int first, int last) {
        const int lastRow = std::min(out + 1, widest_ + 2);
        bool bare = true;
        for (int row = std::clamp(first * out / farthest_ - 1, 0, lastRow);
             row <= std::min(last * out / farthest_ + 2, lastRow); ++row) {
            column_[row] = octant_.surfaceAt(out, row);
            bare = bare && column_[row].top < column_[row].ground;
        }
        const auto firstRowOf = [&](int wedge) { return (wedge * out + farthest_ - 1) / farthest_; };
        for (int aside = firstRowOf(first);
             aside <= std::min(last == farthest_ ? out : firstRowOf(last) - 1, widest_); ++aside) {
            if (const Cell cell = octant_.cellAt(out, aside);
                horizon_.clear(octant_, lookout_->eye, out, aside,
                               column_[aside].ground + lookout_->targetHeight) &&
                lookout_->sector.contains(lookout_->grid->centreOf(cell))) {
                viewshed_->seen[viewshed_->window.indexOf(cell)] = 1;
            }
        }
        bare ? horizon_.raise<true>(out, first, last, column_, lastRow, lookout_->eye)
             : horizon_.raise<false>(out, first, last, column_, lastRow, lookout_->eye);
    }

    const Lookout* lookout_;
    Octant octant_;
    int farthest_;
    int widest_;
    Viewshed* viewshed_;
    Horizon horizon_;
    std::vector<Octant::Surface> column_;
};

} // namespace

Viewshed computeViewshed(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& viewpoint,
                         double targetHeight, const std::stop_token& stop) {
    const Grid& grid = terrain.grid;
    const Cell observer = grid.cellAt(viewpoint.position);
    if (!grid.contains(observer)) {
        return {};
    }
    Viewshed viewshed;
    viewshed.window =
        grid.cellsUnder(Box{viewpoint.position, viewpoint.position}.grown(viewpoint.sensor.range));
    viewshed.seen.resize(viewshed.window.count());
    viewshed.seen[viewshed.window.indexOf(observer)] = 1;

    const Lookout lookout{
        &grid,
        detail::Sector(viewpoint),
        viewpoint.sensor.range / grid.cellSize + 2,
        terrain.elevation.at(observer) + viewpoint.sensor.eyeHeight,
        targetHeight,
        Ceiling(terrain, grounds, viewshed.window.grown(3).within(grid.cells()), targetHeight)};
    for (const Cell outward : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
        for (const Cell sideways : {Cell{outward.row, outward.column}, Cell{-outward.row, -outward.column}}) {
            Sweep(lookout, Octant(terrain, grounds, observer, outward, sideways),
                  cellsToEdge(viewshed.window, observer, outward),
                  cellsToEdge(viewshed.window, observer, sideways), viewshed)
                .run(stop);
        }
    }
    for (const Wall& wall : terrain.walls) {
        if (wall.height > 0 && boundsOf(wall.from, wall.to).overlaps(grid.boundsOf(viewshed.window))) {
            throwIfCancelled(stop);
            viewshed.window.forEach([&](Cell cell) {
                std::uint8_t& seen = viewshed.seen[viewshed.window.indexOf(cell)];
                seen = seen != 0 && !detail::screenedBy(wall, terrain, observer, viewpoint.sensor.eyeHeight,
                                                        cell, targetHeight)
                           ? 1
                           : 0;
            });
        }
    }
    return viewshed;
}

} // namespace defilade
