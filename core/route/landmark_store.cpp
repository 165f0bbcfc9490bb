#include "core/route/landmark_store.h"

namespace defilade {

std::shared_ptr<const Landmarks> LandmarkStore::landmarksFor(const TerrainGraph& graph,
                                                             const std::stop_token& stop) {
    constexpr std::size_t mostNodes = 6'000'000; // Of all sets together: 384 MB.
    constexpr std::size_t mostSets = 8;
    if (graph.mobility().mesh) {
        return nullptr;
    }
    const std::scoped_lock lock(turn_);
    for (const TerrainGraph& known : guided_) {
        if (known.sameLandAs(graph)) {
            return known.landmarks();
        }
    }
    if (guided_.size() == mostSets || (guided_.size() + 1) * graph.nodeLimit() > mostNodes) {
        return nullptr;
    }
    TerrainGraph safe = graph.atBest();
    safe.guideBy(std::make_shared<Landmarks>(safe, stop));
    return guided_.emplace_back(std::move(safe)).landmarks();
}

} // namespace defilade
