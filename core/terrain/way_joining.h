#pragma once

#include "core/base/grid.h"
#include "core/terrain/way.h"

namespace defilade {

struct WayNode {
    Point place;
    bool grounded = false; ///< It is not within a bridge or a tunnel, so one can step off it.
    bool deadEnd = false;
};

/// A straight stretch of a way, no longer than a cell.
struct WayPiece {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t way = 0;
    bool bridged = false; ///< It is on the ground, and crosses water by a small bridge.
    double wet = 0;       ///< Metres of water that it goes through.
    double depth = 0;     ///< Of that water, less what a ford takes off.

    std::uint32_t otherEnd(std::uint32_t node) const { return node == from ? to : from; }
};

struct JoinedWays {
    std::vector<WayNode> nodes;
    std::vector<WayPiece> pieces;
};

/// Makes a graph of the roads, tracks, paths and steps on the map. Those on the ground join wherever they
/// cross, and a loose end joins one that it ends on. A bridge or a tunnel joins nothing that it passes over
/// or under.
JoinedWays joinWays(const Grid& grid, std::span<const Way> ways);

} // namespace defilade
