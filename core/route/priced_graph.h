#pragma once

#include "core/route/edge_table.h"

namespace defilade {

/// A TerrainGraph as a search reads it: with the very same costs, but weighed from the tables of its land. It
/// is a view, which the graph must outlive.
class PricedGraph : public FannedGraph<PricedGraph> {
public:
    explicit PricedGraph(const TerrainGraph& map)
        : map_(&map), edges_(EdgeTable::of(map)), links_(map.ways().empty() ? nullptr : LinkTable::of(map)) {}

    const TerrainGraph& map() const { return *map_; }
    NodeId nodeAt(Point place) const { return map_->nodeAt(place); }
    Point placeOf(NodeId node) const { return map_->placeOf(node); }
    bool isOfWay(NodeId node) const { return map_->isOfWay(node); }
    void forEachCellOf(NodeId node, const std::function<void(Cell)>& visit) const {
        visit(map_->cellOf(node));
    }
    std::size_t nodeLimit() const { return map_->nodeLimit(); }
    [[gnu::always_inline]] Cost estimate(NodeId a, NodeId b) const { return map_->estimate(a, b); }
    auto estimatorFrom(NodeId a) const { return map_->estimatorFrom(a); }
    std::vector<NodeId> nodesChangedFrom(const TerrainGraph& other) const {
        return map_->nodesChangedFrom(other);
    }

    /// For Bands: so narrow that few nodes get cheaper within one.
    Cost bandWidth() const { return map_->leastSide_ / 2; }
    void prefetch(NodeId node, bool into) const {
        if (!isOfWay(node)) {
            edges_->prefetch(node, into);
        }
    }

    [[gnu::always_inline]] Fan fanOf(NodeId node, bool into) const {
        const std::optional<FixedEdges> fixed = isOfWay(node) ? std::nullopt : edges_->find(node, into);
        const bool plain = fixed && (fixed->bits & FixedEdges::obstructed) == 0;
        Fan fan = plain ? map_->weigh(map_->cellOf(node), *fixed, into) : fanWithCare(node, into);
        if (const Landmarks* landmarks = map_->landmarks().get()) {
            for (const NodeId end : fan.ends) {
                landmarks->prefetch(end);
            }
        }
        return fan;
    }
    template <class Visit>
    void forEachLink(NodeId node, bool into, Visit&& visit) const {
        if (isOfWay(node) || isMarked(node, WayNetwork::noded)) {
            visitLinks(node, into, std::ref(visit));
        }
    }

private:
    bool isMarked(NodeId node, std::uint8_t bit) const {
        return links_ && (map_->ways().marks().at(map_->cellOf(node)) & bit) != 0;
    }
    /// For the node of a way, a cell by water, or one that is not in the table.
    Fan fanWithCare(NodeId node, bool into) const;
    void visitLinks(NodeId node, bool into, const std::function<void(NodeId, Cost)>& visit) const;
    bool nearDangerArea(NodeId node) const;
    /// Away from danger areas, for one that runs along a way or keeps to one cell.
    double dangerOn(const Link& link) const;

    const TerrainGraph* map_;
    std::shared_ptr<EdgeTable> edges_;
    std::shared_ptr<LinkTable> links_; ///< Null if there are no ways.
};

} // namespace defilade
