#pragma once

#include "core/route/terrain_graph.h"

#include <mutex>

namespace defilade {

/// The landmarks of a run's few ways of pricing the land, each made when it is first asked for. Any thread
/// may ask.
class LandmarkStore {
public:
    /// Null for a mesh or a very large map, and once there are too many sets. Throws Cancelled.
    std::shared_ptr<const Landmarks> landmarksFor(const TerrainGraph& graph,
                                                  const std::stop_token& stop = {});

private:
    std::mutex turn_;
    std::vector<TerrainGraph> guided_;
};

} // namespace defilade
