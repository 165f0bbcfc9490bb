#pragma once

#include "core/base/portable_math.h"
#include "core/sight/sight.h"

// The parts that a single line of sight and a viewshed share, so that the two cannot disagree.
namespace defilade::detail {

inline constexpr double earthRadius = 6'371'000;
inline constexpr double refraction = 1.0 / 7;

/// The share of the way from one cell's centre to another's at which `wall` rises above the line of sight.
inline std::optional<double> screenedBy(const Wall& wall, const Terrain& terrain, Cell from, double eyeHeight,
                                        Cell to, double targetHeight) {
    const Point a = terrain.grid.centreOf(from);
    const Point b = terrain.grid.centreOf(to);
    const std::optional<double> share = wall.height > 0 ? crossingOf(a, b, wall.from, wall.to) : std::nullopt;
    if (!share) {
        return std::nullopt;
    }
    const double bulge = *share * (1 - *share) * dot(b - a, b - a) * (1 - refraction) / (2 * earthRadius);
    const double line = (terrain.elevation.at(from) + eyeHeight) * (1 - *share) +
                        (terrain.elevation.at(to) + targetHeight) * *share;
    return terrain.heightAt(between(a, b, *share)) + wall.height + bulge > line ? share : std::nullopt;
}

/// The range and field of view of a viewpoint.
class Sector {
public:
    explicit Sector(const Viewpoint& viewpoint)
        : viewpoint_(viewpoint),
          allRound_(viewpoint.sensor.fieldOfView >= 360),
          cosine_(allRound_ ? -1 : portable::cosDegrees(viewpoint.sensor.fieldOfView / 2)) {}

    bool contains(Point target) const {
        const Point offset = target - viewpoint_.position;
        const double range = viewpoint_.sensor.range;
        return dot(offset, offset) <= range * range &&
               (allRound_ || dot(offset, viewpoint_.facing) >= (cosine_ - 1e-12) * length(offset));
    }

private:
    Viewpoint viewpoint_;
    bool allRound_;
    double cosine_;
};

/// One eighth of the land around an observer, addressed by cells `out` along its main axis and cells `aside`
/// from it, where aside ≤ out. All eight do the same arithmetic, so turning or mirroring a map changes
/// nothing.
class Octant {
public:
    /// Heights in metres, lowered by the earth's curve.
    struct Surface {
        double ground;
        double top; ///< Of what stands on the cell; far below everything if nothing does.
    };

    Octant(const Terrain& terrain, const GroundTable& grounds, Cell observer, Cell outward, Cell sideways)
        : terrain_(&terrain),
          grounds_(&grounds),
          observer_(observer),
          outward_(outward),
          sideways_(sideways),
          dropPerSquareCell_(terrain.grid.cellSize * terrain.grid.cellSize * (1 - refraction) /
                             (2 * earthRadius)) {}

    Cell cellAt(int out, int aside) const {
        return {observer_.column + out * outward_.column + aside * sideways_.column,
                observer_.row + out * outward_.row + aside * sideways_.row};
    }

    double dropPerSquareCell() const { return dropPerSquareCell_; }

    /// Off the map, the nearest cell stands in.
    [[gnu::always_inline]] Surface surfaceAt(int out, int aside) const {
        const Cell wanted = cellAt(out, aside);
        const Cell cell{std::clamp(wanted.column, 0, terrain_->grid.columns - 1),
                        std::clamp(wanted.row, 0, terrain_->grid.rows - 1)};
        const double ground = terrain_->elevation.at(cell) - dropPerSquareCell_ * (out * out + aside * aside);
        const double height = terrain_->standingAt(cell, *grounds_);
        return {ground, height > 0 ? ground + height : -1e9};
    }

    /// True if something in column `step` rises above that line of clear().
    bool blockedAt(int step, double eye, int out, int aside, double target) const {
        return obstacleAt(step, out, aside) * out > eye * (out - step) + target * step + tolerance;
    }

    /// True if nothing rises above the line from height `eye` over the observer to height `target` over the
    /// cell.
    bool clear(double eye, int out, int aside, double target) const {
        // A few steps all along the line first, as most things that hide are several cells deep. They go from
        // the target backwards: what hides a place is most often close in front of it.
        for (const int offset : {1, 5, 3, 7, 2, 6, 4, 8}) {
            for (int step = out - offset; step > 0; step -= 8) {
                if (mayBlockAt(step, eye, out, aside, target) && blockedAt(step, eye, out, aside, target)) {
                    return false;
                }
            }
        }
        return true;
    }

private:
    static constexpr double tolerance = 1e-7;

    /// A quick look at the two cells beside the line, which never misses what blockedAt() would find. The end
    /// of the line must be on the map.
    [[gnu::always_inline]] bool mayBlockAt(int step, double eye, int out, int aside, double target) const {
        const double line = eye * (out - step) + target * step;
        const auto reaches = [&](int row) {
            const Cell cell = cellAt(step, row);
            const double ground =
                terrain_->elevation.at(cell) - dropPerSquareCell_ * (step * step + row * row);
            const Ground cover = terrain_->ground.at(cell);
            return cover == Ground::Building || (ground + (*grounds_)[cover].height + 1e-3) * out > line;
        };
        const int below = step * aside / out;
        return aside == out || reaches(below) || reaches(std::min(below + 1, aside));
    }

    /// The highest thing that the line to (`out`, `aside`) meets in column `step`.
    [[gnu::flatten]] double obstacleAt(int step, int out, int aside) const {
        const int below = step * aside / out;
        const int over = step * aside % out;
        const double share = static_cast<double>(over) / out;
        const Surface near = surfaceAt(step, below);
        const Surface far = surfaceAt(step, below + 1);
        double highest = near.ground + (far.ground - near.ground) * share;

        // Where the line enters and leaves the column, in units of 1 / (2 × out) cells from the edge of the
        // row `below`.
        const int cell = 2 * out;
        const int enters = 2 * over - aside + out;
        const int leaves = 2 * over + aside + out;
        highest = enters < cell ? std::max(highest, near.top) : highest;
        highest = leaves > cell ? std::max(highest, far.top) : highest;

        // A line through a corner is stopped only if the cells on both sides of it would stop it.
        const auto squeeze = [&](int column, int row) {
            return std::min(surfaceAt(column, row).top, surfaceAt(column + 1, row - 1).top);
        };
        if (leaves == cell) {
            highest = std::max(highest, squeeze(step, below + 1));
        }
        if (enters == 0 || enters == cell) {
            highest = std::max(highest, squeeze(step - 1, below + (enters == cell ? 1 : 0)));
        }
        return highest;
    }

    const Terrain* terrain_;
    const GroundTable* grounds_;
    Cell observer_;
    Cell outward_;
    Cell sideways_;
    double dropPerSquareCell_;
};

} // namespace defilade::detail
