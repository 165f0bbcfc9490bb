#pragma once

#include "core/route/terrain_graph.h"

namespace defilade::bench {

/// Boost.Graph's astar_search at its best: on a compressed graph that holds every edge's cost already, with
/// our estimate, and with maps that are allocated once.
class BoostPeer {
public:
    /// The graph must outlive it.
    explicit BoostPeer(const TerrainGraph& graph);

    Cost search(Cell start, Cell goal) const;

private:
    struct Parts;
    std::shared_ptr<Parts> parts_;
};

} // namespace defilade::bench
