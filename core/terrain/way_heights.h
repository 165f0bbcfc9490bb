#pragma once

#include "core/terrain/way_network.h"

#include <cstdint>

namespace defilade {

struct Terrain;

/// How high each node of a network is. A bridge or a tunnel runs straight between its ends. A path follows
/// the ground. A road is graded: it is cut and banked more finely than a map's cells can show, so the bumps
/// that the cells give it are smoothed away.
struct WayHeights {
    Raster<float> elevation; ///< That from which they were found.
    std::vector<double> ofNodes;
    std::vector<bool> sheer; ///< For each piece: it runs over a step in the land that no way could climb.

    /// For each piece: the whole degrees at which its way climbs or falls over the 200 m round it.
    std::vector<std::uint8_t> sustained;

    static WayHeights of(const WayNetwork& network, const Terrain& terrain);
};

} // namespace defilade
