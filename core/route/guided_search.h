#pragma once

#include "core/base/memo.h"
#include "core/route/d_star_lite.h"
#include "core/route/terrain_graph.h"

// New danger beside a traveller adds the same to every way, so D* Lite, which comes from the goal, must
// search all the map that is within that cost. A search from the traveller pays it at once. It needs to look
// no farther than the danger, if its estimate is the true cost without it: and that is what an earlier search
// has left.
namespace defilade {

/// A finished search of a map without its passing danger.
template <SearchGraph Graph>
struct Guide {
    TerrainGraph map;
    Polyline goal; ///< One place, or a line.
    DStarLite<Graph> search;

    std::size_t bytes() const { return search.bytes(); }

    /// One for that goal on `graph`, which is a view of `priced`. It is `held`, if that will do, or one that
    /// has lately been made for anyone. Otherwise `make` is given the map to search.
    template <class Make>
    static std::shared_ptr<const Guide> of(const Graph& graph, const TerrainGraph& priced, NodeId start,
                                           const Polyline& goal, std::shared_ptr<const Guide> held,
                                           Make make) {
        static Memo<const Guide> guides(16, 96 << 20);
        const TerrainGraph lasting = priced.withoutPassingDanger();
        const auto fits = [&](const Guide& guide) {
            return guide.goal == goal && guide.map.weights() == lasting.weights() &&
                   guide.map.sameAs(lasting) && guide.search.servesFrom(graph, start);
        };
        if (held && fits(*held)) {
            return held;
        }
        return guides.get(fits, [&] { return std::make_shared<Guide>(Guide{lasting, goal, make(lasting)}); });
    }
};

/// Finds the very way that D* Lite would, whichever guide it is given.
template <SearchGraph Graph>
class GuidedSearch {
public:
    /// Throws Cancelled.
    GuidedSearch(const Graph& graph, const Guide<Graph>& guide, NodeId start, NodeId goal,
                 const std::stop_token& stop)
        : start_(start), goal_(goal) {
        const Turned turned{{&graph}, guide.search.boundsOn(graph)};
        if (turned.toGo(start) < infiniteCost / 2) {
            result_ = outwards_.emplace(turned, goal, start).search(turned, NoObserver(), stop);
        }
    }

    const SearchResult& result() const { return result_; }
    std::size_t bytes() const { return outwards_ ? outwards_->bytes() : 0; }

    /// Empty if there is none. Where several are as cheap, it takes the first edge that any of them does.
    std::vector<NodeId> path(const Graph& graph) const {
        if (!outwards_ || !result_.found()) {
            return {};
        }
        const auto isBest = [&outwards = *outwards_](NodeId from, Cost cost, NodeId to) {
            return outwards.costFrom(from) + cost == outwards.costFrom(to);
        };
        NodeStore<bool> leadsThere(graph.nodeLimit());
        leadsThere.edit(goal_) = true;
        for (std::vector<NodeId> pending{goal_}; !pending.empty();) {
            const NodeId node = pending.back();
            pending.pop_back();
            graph.forEachEdgeInto(node, [&](NodeId previous, Cost cost) {
                if (isBest(previous, cost, node) && !leadsThere[previous]) {
                    leadsThere.edit(previous) = true;
                    pending.push_back(previous);
                }
            });
        }
        std::vector<NodeId> path{start_};
        while (path.back() != goal_) {
            const NodeId node = path.back();
            graph.forEachEdgeFrom(node, [&](NodeId next, Cost cost) {
                if (path.back() == node && leadsThere[next] && isBest(node, cost, next)) {
                    path.push_back(next);
                }
            });
        }
        return path;
    }

private:
    /// The graph with its edges turned round, on which D* Lite searches from the traveller.
    struct Turned : Unguided<Graph, true> {
        decltype(std::declval<DStarLite<Graph>>().boundsOn(std::declval<const Graph&>())) toGo;

        Cost estimate(NodeId /*goal*/, NodeId node) const { return toGo(node); }
        auto estimatorFrom(NodeId /*goal*/) const { return toGo; }
        Cost bandWidth() const { return this->graph->bandWidth(); }
    };

    NodeId start_;
    NodeId goal_;
    std::optional<DStarLite<Turned>> outwards_;
    SearchResult result_;
};

} // namespace defilade
