#include "core/route/priced_graph.h"

namespace defilade {

Fan PricedGraph::fanWithCare(NodeId node, bool into) const {
    if (isOfWay(node)) {
        return map_->fanOf(node, into);
    }
    std::array<double, 8> spare{};
    const std::optional<FixedEdges> known = edges_->find(node, into);
    Fan fan = map_->weigh(map_->cellOf(node), known ? *known : edges_->survey(node, into, spare), into);
    if (isMarked(node, WayNetwork::obstructed)) {
        map_->addWading(links_->at(node, into).wading, fan);
    }
    return fan;
}

bool PricedGraph::nearDangerArea(NodeId node) const {
    const Point place = placeOf(node);
    const auto near = [box = Box{place, place}.grown(2 * map_->grid().cellSize)](const Shape& shape) {
        return shape.bounds().overlaps(box);
    };
    return std::ranges::any_of(map_->danger().standOffs(), near) ||
           std::ranges::any_of(map_->mobility().liveAreas.standOffs(), near);
}

double PricedGraph::dangerOn(const Link& link) const {
    const DangerField& danger = map_->danger();
    const auto chargeAt = [&](Cell cell) {
        return DangerField::chargeFor(danger.seen().at(cell)) +
               (danger.byCell() && !link.level ? 0 : double{danger.addedDanger().at(cell)});
    };
    const double metres = link.factors.distance;
    if (!link.level) {
        return metres * chargeAt(link.from);
    }
    return link.level == WayLevel::Tunnel ? 0
                                          : metres / 2 * chargeAt(link.from) + metres / 2 * chargeAt(link.to);
}

void PricedGraph::visitLinks(NodeId node, bool into, const std::function<void(NodeId, Cost)>& visit) const {
    const LinkTable::Entry& entry = links_->at(node, into);
    const bool dangerous = map_->watched_ || map_->hasAddedDanger_;
    if ((dangerous && entry.crossesCells) || nearDangerArea(node)) {
        map_->forEachLink(node, into, visit);
        return;
    }
    for (const Link& link : entry.links) {
        Factors factors = link.factors;
        if (dangerous) {
            factors.danger = dangerOn(link);
        }
        visit(link.end, edgeCost(map_->weights().costOf(factors)));
    }
}

} // namespace defilade
