#include "core/analysis/visibility.h"

#include "core/analysis/fields.h"
#include "core/base/cancel.h"
#include "core/base/parallel.h"
#include "core/base/vectors.h"
#include "core/sight/octant.h"

namespace defilade {
namespace {

// Every observer has the same rays, so a row of them looks along one ray side by side.
using Floats = float __attribute__((vector_size(32)));
constexpr int lanes = 8;
constexpr int raysPerOctant = 12;

/// Where a ray crosses one column, as offsets from its observer in a Strip.
struct Crossing {
    std::ptrdiff_t near = 0;
    std::ptrdiff_t far = 0;
    std::ptrdiff_t nearest = 0;
    std::ptrdiff_t grazed = 0; ///< The other cell that it goes over in the column, if there is one.
    float share = 0;           ///< Of the way from `near` to `far`.
    float perColumn = 0;
    float drop = 0; ///< By the earth's curve.
    float area = 0; ///< That it stands for.
};

using Ray = std::vector<Crossing>;

Ray rayAlong(Cell outward, Cell sideways, double slope, const Grid& grid, double range, int margin,
             int pitch) {
    const double square = grid.cellSize * grid.cellSize;
    const double columns = std::min<double>(margin - 1, range / grid.cellSize / std::sqrt(1 + slope * slope));
    Ray ray;
    for (int out = 1; out - 0.5 < columns; ++out) {
        const auto offset = [&](int aside) {
            return std::ptrdiff_t{out * outward.row + aside * sideways.row} * pitch + out * outward.column +
                   aside * sideways.column;
        };
        const double aside = slope * out;
        const int below = static_cast<int>(aside);
        const double end = std::min(out + 0.5, columns);
        const auto nearest = static_cast<int>(std::lround(aside));
        const auto grazed = static_cast<int>(std::lround(aside + (aside < nearest ? -slope : slope) / 2));
        ray.push_back(
            {offset(below), offset(below + 1), offset(nearest), offset(grazed),
             static_cast<float>(aside - below), 1.0F / static_cast<float>(out),
             static_cast<float>((out * out + aside * aside) * square * (1 - detail::refraction) /
                                (2 * detail::earthRadius)),
             static_cast<float>((end * end - (out - 0.5) * (out - 0.5)) / 2 * square / raysPerOctant)});
    }
    return ray;
}

std::vector<Ray> raysFor(const Grid& grid, double range, int margin, int pitch) {
    std::vector<Ray> rays;
    for (const Cell outward : std::array<Cell, 4>{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}}) {
        for (const Cell sideways : {Cell{outward.row, outward.column}, Cell{-outward.row, -outward.column}}) {
            for (int i = 0; i < raysPerOctant; ++i) {
                rays.push_back(
                    rayAlong(outward, sideways, (i + 0.5) / raysPerOctant, grid, range, margin, pitch));
            }
        }
    }
    return rays;
}

/// The height of what stands on each cell. A wall fills the cells that it runs through.
Raster<float> standingOn(const Terrain& terrain, const GroundTable& grounds) {
    Raster<float> heights(terrain.grid, 0);
    terrain.grid.cells().forEach(
        [&](Cell cell) { heights.set(cell, static_cast<float>(terrain.standingAt(cell, grounds))); });
    for (const Wall& wall : terrain.walls) {
        walkCells(terrain.grid, wall.from, wall.to, [&](Cell cell, double /*share*/) {
            if (terrain.grid.contains(cell)) {
                heights.set(cell, std::max(heights.at(cell), static_cast<float>(wall.height)));
            }
            return true;
        });
    }
    return heights;
}

/// Some rows of the map, with a margin.
struct Strip {
    Strip(const Terrain& terrain, const Raster<float>& standing, const CellRect& covered)
        : cells(covered), ground(cells.count()), tops(cells.count(), noValue) {
        cells.forEach([&](Cell cell) {
            const std::size_t i = cells.indexOf(cell);
            ground[i] = terrain.elevation.nearest(cell);
            if (terrain.grid.contains(cell)) {
                tops[i] = standing.at(cell) > 0 ? ground[i] + standing.at(cell) : -1e9F;
            }
        });
    }

    /// Adds what is seen from `first` and the cells to the east of it.
    void look(const std::vector<Ray>& rays, Cell first, float eye, float target, Floats& seen) const {
        const auto load = [](Floats& values, const float* from) {
            std::memcpy(&values, from, sizeof values);
        };
        const float* land = &ground[cells.indexOf(first)];
        const float* things = &tops[cells.indexOf(first)];
        Floats eyes;
        load(eyes, land);
        eyes += eye;
        for (const Ray& ray : rays) {
            Floats horizon = Floats{} - 1e9F;
            for (const Crossing& crossing : ray) {
                Floats near;
                Floats far;
                Floats top;
                Floats other;
                load(near, land + crossing.near);
                load(far, land + crossing.far);
                load(top, things + crossing.nearest);
                load(other, things + crossing.grazed);
                const Floats level = eyes + crossing.drop;
                const Floats height = near + (far - near) * crossing.share;
                const auto onTheMap = top > -2e9F;
                seen += ((height + target - level) * crossing.perColumn >= horizon) & onTheMap
                            ? Floats{} + crossing.area
                            : Floats{};
                top = other > top ? other : top;
                const Floats slope = ((top > height ? top : height) - level) * crossing.perColumn;
                horizon = slope > horizon ? slope : horizon;
            }
        }
    }

    CellRect cells;
    std::vector<float> ground;
    std::vector<float> tops; ///< NaN off the map.
};

} // namespace

Raster<float> areaSeenFromEachCell(const Terrain& terrain, const GroundTable& grounds, double range,
                                   double eye, double target, const std::stop_token& stop) {
    constexpr int rowsPerStrip = 32;
    const Grid& grid = terrain.grid;
    const int margin =
        static_cast<int>(std::min<double>(range / grid.cellSize, std::max(grid.columns, grid.rows))) + 2;
    const int pitch = grid.columns + 2 * margin + lanes;
    const std::vector<Ray> rays = raysFor(grid, range, margin, pitch);
    const Raster<float> standing = standingOn(terrain, grounds);
    std::vector<float> areas(grid.cells().count());
    inParallel((grid.rows + rowsPerStrip - 1) / rowsPerStrip, [&](std::size_t number) {
        const int top = static_cast<int>(number) * rowsPerStrip;
        const int bottom = std::min(grid.rows, top + rowsPerStrip);
        const Strip strip(terrain, standing, {-margin, top - margin, pitch - margin, bottom + margin});
        for (int column = 0; column < grid.columns; column += lanes) {
            throwIfCancelled(stop);
            for (int row = top; row < bottom; ++row) {
                Floats seen = Floats{} + static_cast<float>(grid.cellSize * grid.cellSize);
                withVectors(vectorWidth(), [&] {
                    strip.look(rays, {column, row}, static_cast<float>(eye), static_cast<float>(target),
                               seen);
                });
                std::memcpy(&areas[grid.cells().indexOf({column, row})], &seen,
                            sizeof(float) * std::min(lanes, grid.columns - column));
            }
        }
    });
    Raster<float> raster(grid, 0);
    raster.write(grid.cells(), areas);
    return raster;
}

// A line of sight is the same from either end.
Raster<float> shareSeenOf(std::span<const Point> places, const Terrain& terrain, const GroundTable& grounds,
                          double range, double eye, double target, const std::stop_token& stop) {
    Raster<float> shares(terrain.grid, noValue);
    const float each = 1 / static_cast<float>(places.size());
    for (const Point place : places) {
        const Viewshed watchers =
            computeViewshed(terrain, grounds,
                            {.position = place, .sensor = {.range = range, .eyeHeight = target}}, eye, stop);
        watchers.window.forEach([&](Cell cell) {
            if (watchers.contains(cell)) {
                shares.set(cell, std::min(1.0F, (std::isnan(shares.at(cell)) ? 0 : shares.at(cell)) + each));
            }
        });
    }
    return shares;
}

} // namespace defilade
