#include "core/route/search_story.h"

namespace defilade {

SearchStory SearchStory::of(const LegPlanner& planner, const std::stop_token& stop) {
    const LegPlanner search = planner.inFull(stop);
    SearchStory story{.expanded = search.lastResult().expanded};
    const auto note = [&](Point /*place*/, Cost cost) {
        story.f.push_back(static_cast<float>(inMetres(cost)));
    };
    story.freshAStar = search.afresh(search.planner(), unlimited, note, stop).lastResult().expanded;
    // A* closes its goal without expanding it.
    story.f.resize(std::min(story.f.size(), static_cast<std::size_t>(story.freshAStar)));
    if (search.planner() != Planner::AStar) {
        story.freshAStar = search.afresh(Planner::AStar, unlimited, {}, stop).lastResult().expanded;
    }
    if (search.repaired()) {
        std::int64_t cells = 0;
        search.forEachRepairedCell([&](Cell /*cell*/) { ++cells; });
        story.repairedCells = cells;
    }
    return story;
}

std::int64_t SearchStory::afterBand(std::int64_t done, double width) const {
    if (done >= std::ssize(f)) {
        return std::ssize(f);
    }
    const double top = (std::floor(f[done] / width) + 1) * width;
    return std::find_if(f.begin() + done + 1, f.end(), [&](float value) { return value >= top; }) - f.begin();
}

std::int64_t SearchStory::beforeBand(std::int64_t done, double width) const {
    done = std::min(done, std::ssize(f));
    if (done <= 0) {
        return 0;
    }
    const double bottom = std::floor(f[done - 1] / width) * width;
    return std::find_if(f.begin(), f.begin() + done - 1, [&](float value) { return value >= bottom; }) -
           f.begin();
}

PlaceAccount PlaceAccount::of(const LegPlanner& search, const SearchMap& map, Point place) {
    const TerrainGraph& graph = search.graph();
    const Cell cell = graph.grid().cellAt(graph.grid().clamp(place));
    PlaceAccount account{map.status.at(cell), map.g.at(cell), map.h.at(cell)};
    if (const std::shared_ptr<const Mesh>& mesh = graph.mobility().mesh) {
        const auto found =
            std::ranges::equal_range(map.triangles, mesh->locate(place), {}, &SearchMap::Node::triangle);
        account = found.empty() ? PlaceAccount()
                                : PlaceAccount{found.front().status, found.front().g, found.front().h};
    }
    if (account.status == NodeStatus::Unreached) {
        return {};
    }
    account.way = search.wayBehind(place);
    account.factors = account.way.empty() ? std::nullopt : graph.factorsAlong(account.way);
    if (account.factors &&
        std::abs(graph.weights().costOf(*account.factors) - account.g) > 0.01 + account.g * 1e-4) {
        account = {account.status, account.g, account.h};
    }
    return account;
}

} // namespace defilade
