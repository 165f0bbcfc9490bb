// Testing every cell's own line of sight takes time in the cube of the range. Instead each octant is swept
// outwards, keeping for each thin wedge of directions a bound on the horizon from below and one from above.
// Nearly every cell is clearly under the one or over the other; only the rest have their line followed.
#include "core/base/cancel.h"
#include "core/base/parallel.h"
#include "core/base/vectors.h"
#include "core/sight/horizon.h"

namespace defilade {
namespace {

using detail::Horizon;
using detail::Octant;

constexpr std::size_t cellsWorthThreads = 10'000;

/// How many cells lie between `from` and the edge of `window`, going in the direction of `step`.
int cellsToEdge(const CellRect& window, Cell from, Cell step) {
    if (step.column != 0) {
        return step.column > 0 ? window.right - 1 - from.column : from.column - window.left;
    }
    return step.row > 0 ? window.bottom - 1 - from.row : from.row - window.top;
}

/// Sweeps one octant after another.
class Sweeper {
public:
    Sweeper(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& viewpoint,
            double targetHeight, Viewshed& viewshed)
        : terrain_(&terrain),
          grounds_(&grounds),
          sector_(viewpoint),
          observer_(terrain.grid.cellAt(viewpoint.position)),
          reach_(viewpoint.sensor.range / terrain.grid.cellSize + 1),
          surelyInRange_(viewpoint.sensor.fieldOfView >= 360 && reach_ > 2 ? (reach_ - 2) * (reach_ - 2) : 0),
          eye_(terrain.elevation.at(observer_) + viewpoint.sensor.eyeHeight),
          targetHeight_(targetHeight),
          viewshed_(&viewshed),
          uneven_(!terrain.ways().empty() || !terrain.buildingHeights.untouched()) {
        for (const Ground ground : allGrounds) {
            standing_[static_cast<std::size_t>(ground)] =
                grounds[ground].height > 0 ? static_cast<float>(grounds[ground].height) : -1e9F;
        }
    }

    void sweep(Cell outward, Cell sideways, const std::stop_token& stop) {
        const Octant octant(*terrain_, *grounds_, observer_, outward, sideways);
        const int farthest = cellsToEdge(viewshed_->window, observer_, outward);
        const int widest = cellsToEdge(viewshed_->window, observer_, sideways);
        const double deepestDrop = 2 * octant.dropPerSquareCell() * farthest * farthest;
        Horizon horizon(farthest, static_cast<float>(1e-5 + 5e-7 * (std::abs(eye_) + deepestDrop)));
        column_.ground.assign(farthest + 16, 0);
        column_.tops.assign(farthest + 16, 0);
        column_.highest.resize(farthest / 4 + 8);
        const auto target = static_cast<float>(targetHeight_);
        for (int out = 1; out <= farthest; ++out) {
            throwIfCancelled(stop);
            column_.out = out;
            column_.lastRow = static_cast<int>(
                std::min({1.0 * out, 1.0 * widest, std::sqrt(std::max(reach_ * reach_ - out * out, 0.0))}));
            read(octant, sideways);
            horizon.takeIn(column_, target, [&](int aside, int wedge) {
                const Cell cell = octant.cellAt(out, aside);
                if (aside <= column_.lastRow &&
                    (out * out + aside * aside < surelyInRange_ ||
                     sector_.contains(terrain_->grid.centreOf(cell))) &&
                    horizon.clear(octant, wedge, {out, aside}, column_.ground[aside] + target, eye_,
                                  targetHeight_)) {
                    // Neighbouring octants share their edge.
                    std::atomic_ref(viewshed_->seen[viewshed_->window.indexOf(cell)])
                        .store(1, std::memory_order_relaxed);
                }
            });
        }
    }

private:
    /// Fills in the column, a tile at a time. Off the map, the nearest cell stands in.
    void read(const Octant& octant, Cell sideways) {
        constexpr int side = Raster<float>::tileSide;
        const int count = column_.lastRow + 4;
        const int onTheMap = std::min(count, 1 + cellsToEdge(terrain_->grid.cells(), observer_, sideways));
        const std::ptrdiff_t stride = sideways.column + sideways.row * side;
        const bool even = terrain_->ground.untouched();
        float* ground = column_.ground.data();
        float* tops = column_.tops.data();
        float tallest = standing_[static_cast<std::size_t>(terrain_->ground.at(observer_))];
        for (int row = 0; row < onTheMap;) {
            const Cell cell = octant.cellAt(column_.out, row);
            const int place = (sideways.column != 0 ? cell.column : cell.row) % side;
            const int run = std::min(onTheMap - row, stride > 0 ? side - place : place + 1);
            const float* heights = terrain_->elevation.runFrom(cell).data();
            const Ground* covers = terrain_->ground.runFrom(cell).data();
            for (int i = 0; i < run; ++i) {
                ground[row + i] = heights[i * stride];
            }
            for (int i = 0; i < run && (!even || tallest > 0); ++i) {
                tallest = std::max(tallest,
                                   tops[row + i] = standing_[static_cast<std::size_t>(covers[i * stride])]);
            }
            for (int i = 0; i < run && uneven_ && tallest > 0; ++i) {
                if (tops[row + i] > 0) {
                    const double own = terrain_->standingAt(octant.cellAt(column_.out, row + i), *grounds_);
                    tops[row + i] = own > 0 ? static_cast<float>(own) : -1e9F;
                }
            }
            row += run;
        }
        std::fill(ground + onTheMap, ground + count + 3, ground[onTheMap - 1]);
        std::fill(tops + onTheMap, tops + count + 3, tops[onTheMap - 1]);
        column_.bare = tallest < 0;
        const auto drop = static_cast<float>(octant.dropPerSquareCell());
        const auto level = static_cast<float>(eye_ + octant.dropPerSquareCell() * column_.out * column_.out);
        using Four = float __attribute__((vector_size(16)));
        Four rows{0, 1, 2, 3};
        for (int first = 0; first < count; first += 4, rows += 4.0F) {
            Four land;
            Four things;
            std::memcpy(&land, ground + first, sizeof land);
            std::memcpy(&things, tops + first, sizeof things);
            land = land - level - drop * rows * rows;
            things = land + (column_.bare ? Four{} - 1e9F : things);
            std::memcpy(ground + first, &land, sizeof land);
            std::memcpy(tops + first, &things, sizeof things);
            land += static_cast<float>(targetHeight_);
            land = land > things ? land : things;
            column_.highest[first / 4] = std::max({land[0], land[1], land[2], land[3]});
        }
        std::fill_n(&column_.highest[(count + 3) / 4], 3, -1e9F);
    }

    const Terrain* terrain_;
    const GroundTable* grounds_;
    detail::Sector sector_;
    Cell observer_;
    double reach_;         ///< Cells beyond which nothing is in range.
    double surelyInRange_; ///< The square of the cells within which everything is.
    double eye_;
    double targetHeight_;
    Viewshed* viewshed_;
    bool uneven_; ///< What stands on a cell may not be as high as its class says.
    std::array<float, 256> standing_{};
    detail::Skyline column_;
};

/// From 0 to 4, growing with the angle of `offset`.
double turnOf(Point offset) {
    const double size = std::abs(offset.x) + std::abs(offset.y);
    const double share = size > 0 ? offset.x / size : 1;
    return offset.y >= 0 ? 1 - share : 3 + share;
}

/// Walls are filed by the directions in which they lie, so that each cell is tested against few of them.
void hideBehindWalls(const Terrain& terrain, const Viewpoint& viewpoint, double targetHeight,
                     Viewshed& viewshed, const std::stop_token& stop) {
    constexpr int wedges = 256;
    const Grid& grid = terrain.grid;
    const Cell observer = grid.cellAt(viewpoint.position);
    const auto wedgeOf = [eye = grid.centreOf(observer)](Point place) {
        return static_cast<int>(turnOf(place - eye) * (wedges / 4.0)) % wedges;
    };
    std::vector<std::vector<const Wall*>> filed;
    for (const Wall& wall : terrain.walls) {
        if (wall.height == 0 || !boundsOf(wall.from, wall.to).overlaps(grid.boundsOf(viewshed.window))) {
            continue;
        }
        const bool anticlockwise =
            cross(wall.from - grid.centreOf(observer), wall.to - grid.centreOf(observer)) > 0;
        // With a wedge to spare on each side, against rounding.
        const int first = wedgeOf(anticlockwise ? wall.from : wall.to) + wedges - 1;
        const int count = (wedgeOf(anticlockwise ? wall.to : wall.from) + 2 * wedges - first) % wedges + 2;
        filed.resize(wedges);
        for (int i = 0; i < count; ++i) {
            filed[(first + i) % wedges].push_back(&wall);
        }
    }
    if (filed.empty()) {
        return;
    }
    throwIfCancelled(stop);
    viewshed.window.forEach([&](Cell cell) {
        const auto screens = [&](const Wall* wall) {
            return detail::screenedBy(*wall, terrain, observer, viewpoint.sensor.eyeHeight, cell,
                                      targetHeight)
                .has_value();
        };
        if (std::uint8_t& seen = viewshed.seen[viewshed.window.indexOf(cell)];
            seen != 0 && std::ranges::any_of(filed[wedgeOf(grid.centreOf(cell))], screens)) {
            seen = 0;
        }
    });
}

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

    const auto sweepQuarter = [&](std::size_t quarter) {
        const Cell outward = std::array<Cell, 4>{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}}.at(quarter);
        Sweeper sweeper(terrain, grounds, viewpoint, targetHeight, viewshed);
        for (const Cell sideways : {Cell{outward.row, outward.column}, Cell{-outward.row, -outward.column}}) {
            withVectors(vectorWidth(), [&] { sweeper.sweep(outward, sideways, stop); });
        }
    };
    if (viewshed.seen.size() >= cellsWorthThreads) {
        inParallel(4, sweepQuarter);
    } else {
        std::ranges::for_each(std::array<std::size_t, 4>{0, 1, 2, 3}, sweepQuarter);
    }
    hideBehindWalls(terrain, viewpoint, targetHeight, viewshed, stop);
    return viewshed;
}

} // namespace defilade
