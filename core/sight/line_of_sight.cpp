#include "core/sight/octant.h"

namespace defilade {
namespace {

detail::Octant octantHolding(const Terrain& terrain, const GroundTable& grounds, Cell from, Cell offset) {
    const Cell across{offset.column < 0 ? -1 : 1, 0};
    const Cell down{0, offset.row < 0 ? -1 : 1};
    const bool wide = std::abs(offset.column) >= std::abs(offset.row);
    return {terrain, grounds, from, wide ? across : down, wide ? down : across};
}

/// A line between two cells, in the terms of the octant that it lies in.
struct SightLine {
    SightLine(const Terrain& terrain, const GroundTable& grounds, Cell from, double eyeHeight, Cell to,
              double targetHeight)
        : octant(octantHolding(terrain, grounds, from, to - from)),
          out(std::max(std::abs(to.column - from.column), std::abs(to.row - from.row))),
          aside(std::min(std::abs(to.column - from.column), std::abs(to.row - from.row))),
          eye(octant.surfaceAt(0, 0).ground + eyeHeight),
          target(octant.surfaceAt(out, aside).ground + targetHeight) {}

    bool blockedAt(int step) const { return octant.blockedAt(step, eye, out, aside, target); }

    detail::Octant octant;
    int out;
    int aside;
    double eye;
    double target;
};

} // namespace

bool sees(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& viewpoint, Point target,
          double targetHeight) {
    if (distance(viewpoint.position, target) > viewpoint.sensor.range + 1) {
        return false;
    }
    const Cell from = terrain.grid.cellAt(viewpoint.position);
    const Cell to = terrain.grid.cellAt(target);
    if (!terrain.grid.contains(from) || !terrain.grid.contains(to) ||
        !detail::Sector(viewpoint).contains(target)) {
        return false;
    }

    const SightLine line(terrain, grounds, from, viewpoint.sensor.eyeHeight, to, targetHeight);
    return line.octant.clear(line.eye, line.out, line.aside, line.target) &&
           std::ranges::none_of(terrain.walls, [&](const Wall& wall) {
               return detail::screenedBy(wall, terrain, from, viewpoint.sensor.eyeHeight, to, targetHeight)
                   .has_value();
           });
}

std::optional<Obstacle> obstacleBetween(const Terrain& terrain, const GroundTable& grounds, Point from,
                                        double eyeHeight, Point to, double targetHeight) {
    GroundTable bare;
    for (const Ground ground : allGrounds) {
        bare[ground].height = 0;
    }
    const SightLine line(terrain, grounds, terrain.grid.cellAt(from), eyeHeight, terrain.grid.cellAt(to),
                         targetHeight);
    const SightLine overBareLand(terrain, bare, terrain.grid.cellAt(from), eyeHeight, terrain.grid.cellAt(to),
                                 targetHeight);
    double toWall = 2;
    for (const Wall& wall : terrain.walls) {
        toWall = std::min(toWall, detail::screenedBy(wall, terrain, terrain.grid.cellAt(from), eyeHeight,
                                                     terrain.grid.cellAt(to), targetHeight)
                                      .value_or(2));
    }
    for (int step = 1; step < line.out && step < toWall * line.out; ++step) {
        if (!line.blockedAt(step)) {
            continue;
        }
        Obstacle obstacle{between(from, to, 1.0 * step / line.out)};
        if (!overBareLand.blockedAt(step)) {
            const int below = step * line.aside / line.out;
            const auto groundAt = [&](int aside) {
                return terrain.ground.nearest(line.octant.cellAt(step, aside));
            };
            obstacle.cover = std::ranges::max({groundAt(below), groundAt(below + 1), groundAt(below - 1)}, {},
                                              [&](Ground ground) { return grounds[ground].height > 0; });
        }
        return obstacle;
    }
    return toWall <= 1 ? std::optional(Obstacle{.place = between(from, to, toWall), .wall = true})
                       : std::nullopt;
}

} // namespace defilade
