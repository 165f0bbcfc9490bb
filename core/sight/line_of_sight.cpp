#include "core/sight/octant.h"

namespace defilade {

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

    const Cell offset = to - from;
    const Cell across{offset.column < 0 ? -1 : 1, 0};
    const Cell down{0, offset.row < 0 ? -1 : 1};
    const int columns = std::abs(offset.column);
    const int rows = std::abs(offset.row);
    const detail::Octant octant(terrain, grounds, from, columns >= rows ? across : down,
                                columns >= rows ? down : across);
    const int out = std::max(columns, rows);
    const int aside = std::min(columns, rows);
    return octant.clear(octant.surfaceAt(0, 0).ground + viewpoint.sensor.eyeHeight, out, aside,
                        octant.surfaceAt(out, aside).ground + targetHeight);
}

} // namespace defilade
