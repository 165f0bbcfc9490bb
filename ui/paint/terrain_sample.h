#pragma once

#include "core/terrain/terrain.h"

namespace defilade::ui {

/// The part of a terrain that one picture needs, at no more than about a node for each pixel. A node stands
/// for a square of `stride` cells.
class TerrainSample {
public:
    struct Node {
        float height = 0;
        float light = 0; ///< From −1 (turned from the sun) through 0 (flat) to 1.
        Ground ground = Ground::Open;
        Ground backdrop = Ground::Open; ///< What shows round a road, a stream or a building that stands here.
    };

    /// Covers `box`, with a few nodes to spare on each side.
    TerrainSample(const Terrain& terrain, const Box& box, int stride);

    /// Counted from the map's north-west corner, so some are off the map. Those repeat the nearest that is on
    /// it.
    const CellRect& nodes() const { return nodes_; }
    const Node& at(Cell node) const { return values_[nodes_.indexOf(node)]; }

    /// A grid whose cells are the nodes.
    const Grid& grid() const { return grid_; }

    /// How many of the nine nodes at and round `node` pass `test`.
    template <class Test>
    int countAround(Cell node, Test test) const {
        int count = 0;
        CellRect::of(node).grown(1).forEach([&](Cell near) { count += test(at(near).ground) ? 1 : 0; });
        return count;
    }

    static bool isWay(Ground ground) { return ground == Ground::Road || ground == Ground::Bridge; }
    static bool isWet(Ground ground) { return ground == Ground::Water || ground == Ground::Bridge; }

    /// Water that is drawn as a line rather than as an area.
    bool isStream(Cell node) const;

private:
    float lightAt(Cell node) const;
    Ground backdropAt(Cell node) const;

    Grid grid_;
    CellRect nodes_;
    std::vector<Node> values_;
};

} // namespace defilade::ui
