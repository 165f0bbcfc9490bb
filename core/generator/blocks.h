#pragma once

#include "core/terrain/terrain.h"

namespace defilade {

/// A town of rectangular buildings at random places.
struct Blocks {
    /// Metres.
    static constexpr double shortestSide = 6;
    static constexpr double longestSide = 18;
    static constexpr double narrowestGap = 4;

    std::uint64_t seed = 1;
    double built = 0.25;   ///< The share of the land to cover, if there is room.
    bool mirrored = false; ///< The north half is the south half's reflection.
    Polyline keptClear;

    /// Pulls down the terrain's buildings, and puts these up on its open ground. They never touch each other
    /// or the map's edge, so there is always a way round.
    void buildOn(Terrain& terrain) const;
};

} // namespace defilade
