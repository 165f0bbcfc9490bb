#include "core/route/landmarks.h"

#include "core/route/a_star.h"
#include "core/route/priced_graph.h"
#include "core/route/terrain_graph.h"

namespace defilade {
namespace {

constexpr std::uint32_t highestLevel = std::numeric_limits<std::uint32_t>::max();

/// A graph with no estimate, whose costs have lost their lowest bits. Sums of those are exact, and so stay
/// consistent.
struct Coarsened : FannedGraph<Coarsened> {
    const PricedGraph* graph;
    unsigned shift;
    bool backwards;

    std::size_t nodeLimit() const { return graph->nodeLimit(); }
    static Cost estimate(NodeId /*a*/, NodeId /*b*/) { return 0; }
    void prefetch(NodeId node, bool into) const { graph->prefetch(node, into != backwards); }
    Fan fanOf(NodeId node, bool into) const {
        Fan fan = graph->fanOf(node, into != backwards);
        for (Cost& cost : fan.costs) {
            if (cost != infiniteCost) {
                cost = cost >> shift;
            }
        }
        return fan;
    }
    template <class Visit>
    void forEachLink(NodeId node, bool into, Visit& visit) const {
        graph->forEachLink(node, into != backwards,
                           [&](NodeId end, Cost cost) { visit(end, cost >> shift); });
    }
};

/// Tells `visit` of each node that can be reached, nearest first, with its cost.
template <class Visit>
void flood(const Coarsened& graph, NodeId from, const std::stop_token& stop, Visit visit) {
    AStar<Coarsened>().search(
        graph, from, static_cast<NodeId>(graph.nodeLimit()),
        [&](NodeId node, NodeStatus status, Cost g, Cost /*h*/) {
            if (status == NodeStatus::Closed) {
                visit(node, g);
            }
        },
        stop);
}

struct Region {
    std::size_t size = 0;
    NodeId rim{}; ///< The farthest node from where it was entered.
    Cost radius = 0;
};

/// The largest part of the map within which one can get about.
Region mainlandOf(const TerrainGraph& graph, const std::stop_token& stop) {
    std::vector<bool> reached(graph.nodeLimit());
    std::size_t left = graph.grid().cells().count() + graph.ways().nodes().size();
    const PricedGraph priced(graph);
    Region largest;
    graph.grid().cells().forEach([&](Cell cell) {
        if (largest.size < left && graph.passable(cell) &&
            !reached[static_cast<std::size_t>(graph.nodeAt(cell))]) {
            Region region;
            flood({{}, &priced, 0, false}, graph.nodeAt(cell), stop, [&](NodeId node, Cost g) {
                if (!reached[static_cast<std::size_t>(node)]) {
                    --left;
                }
                reached[static_cast<std::size_t>(node)] = true;
                region = {region.size + 1, node, g};
            });
            if (region.size > largest.size) {
                largest = region;
            }
        }
    });
    return largest;
}

} // namespace

Landmarks::Landmarks(const TerrainGraph& graph, const std::stop_token& stop) : levels_(graph.nodeLimit()) {
    const TerrainGraph safe = graph.atBest();
    symmetric_ = safe.symmetric();
    const Region mainland = mainlandOf(safe, stop);
    shift_ = static_cast<unsigned>(
        std::bit_width(static_cast<std::uint64_t>(mainland.radius + mainland.radius / 2) >> 32U));
    std::vector<std::uint32_t> nearest(graph.nodeLimit(), highestLevel);
    NodeId landmark = mainland.rim;
    for (std::size_t lane = 0; lane < Levels().of.size() && mainland.size > 0; ++lane) {
        // Where the two ways differ, landmarks take it in turn to be gone from and to be made for.
        landmark = survey(safe, landmark, lane, !symmetric_ && lane % 2 == 1, nearest, stop);
    }
}

NodeId Landmarks::survey(const TerrainGraph& graph, NodeId landmark, std::size_t lane, bool towards,
                         std::vector<std::uint32_t>& nearest, const std::stop_token& stop) {
    std::vector<std::uint32_t> costs(levels_.size(), highestLevel);
    std::pair<std::uint32_t, NodeId> farthest{0, landmark};
    const PricedGraph priced(graph);
    flood({{}, &priced, shift_, towards}, landmark, stop, [&](NodeId node, Cost g) {
        const auto place = static_cast<std::size_t>(node);
        costs[place] = static_cast<std::uint32_t>(std::min<Cost>(g, highestLevel));
        nearest[place] = std::min(nearest[place], costs[place]);
        farthest = std::max(farthest, {nearest[place], node});
    });
    for (std::size_t place = 0; place < costs.size(); ++place) {
        levels_[place].of[lane] = towards ? highestLevel - costs[place] : costs[place];
    }
    return farthest.second;
}

Cost Landmarks::estimate(NodeId a, NodeId b) const {
    static const VectorWidth width = vectorWidth();
    return withVectors(width, [&] {
        const Levels& from = levels_[static_cast<std::size_t>(a)];
        const Levels& to = levels_[static_cast<std::size_t>(b)];
        const std::uint32_t either = symmetric_ ? highestLevel : 0;
        std::uint32_t most = 0;
        for (std::size_t lane = 0; lane < from.of.size(); ++lane) {
            const std::uint32_t higher = std::max(from.of[lane], to.of[lane]);
            most = std::max(most, (higher - from.of[lane]) | ((higher - to.of[lane]) & either));
        }
        return Cost{most} << shift_;
    });
}

} // namespace defilade
