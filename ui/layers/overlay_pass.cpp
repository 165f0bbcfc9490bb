#include "ui/layers/overlay_pass.h"

#include <set>

namespace defilade::ui {

OverlayPass::OverlayPass(QPainter& on, const Projection& through, const OverlayContent& what)
    : painter(on),
      projection(through),
      content(what),
      focus(what.frame->find(what.focus)),
      units(shown(what.scenario->units)),
      travellers(what.frame->units) {
    std::erase_if(units, [&](const Unit& unit) {
        return !content.reveals(unit) || (!content.fog && beyondBelief(unit) && !inSight(unit));
    });
    std::set<UnitId> drawn;
    std::ranges::transform(units, std::inserter(drawn, drawn.end()), &Unit::id);
    std::erase_if(units, [&](const Unit& unit) {
        const Unit* leader = content.foldedInto(unit, projection);
        if (leader == nullptr || !drawn.contains(leader->id)) {
            return false;
        }
        ++folded[leader->id];
        return true;
    });
    // Those of a group who are together, though away from their leader, share a symbol too.
    std::multimap<UnitId, std::pair<const UnitFrame*, QPointF>> knots;
    std::erase_if(units, [&](const Unit& unit) {
        const UnitFrame* state =
            unit.follows.empty() || !content.eyes.text.empty() ? nullptr : content.current(unit);
        const std::optional<QPointF> pixel =
            state != nullptr ? projection.pixelInView(state->pose.position) : std::nullopt;
        if (!pixel || state->status->outcome == Outcome::Killed) {
            return false;
        }
        const double room = unit.armed() ? 4 : 12;
        const auto [first, last] = knots.equal_range(UnitId{unit.follows});
        const auto host = std::find_if(first, last, [&](const auto& knot) {
            return knot.second.first->status->outcome == state->status->outcome &&
                   QLineF(knot.second.second, *pixel).length() < room;
        });
        if (host == last) {
            knots.emplace(UnitId{unit.follows}, std::pair{state, *pixel});
            return false;
        }
        ++folded[host->second.first->unit->id];
        return true;
    });
    std::erase_if(travellers, [&](const UnitFrame& unit) {
        const Scenario& scenario = *content.frame->scenario;
        return !scenario.plansRoutes(scenario.leaderOf(*unit.unit)) || !unit.status->leader.text.empty() ||
               beyondBelief(*unit.unit) || !drawn.contains(unit.unit->id);
    });
}

bool OverlayPass::beyondBelief(const Unit& unit) const {
    if (content.fog) {
        return opposed(unit.side, *content.fog);
    }
    return content.perspective == Perspective::Belief && focus != nullptr && unit.side != focus->unit->side;
}

const ContactNote* OverlayPass::contactWith(const Unit& unit) const {
    const std::vector<ContactNote>& contacts = focus->status->contacts;
    const auto found = std::ranges::find(contacts, unit.id, &ContactNote::id);
    return found == contacts.end() ? nullptr : &*found;
}

bool OverlayPass::inSight(const Unit& unit) const {
    const ContactNote* contact = contactWith(unit);
    return contact != nullptr &&
           (!contact->lastSeen || (unit.armed() && !contact->lostAt && focus->unit->armed()));
}

std::optional<QPointF> OverlayPass::onScreen(Point place, bool known) const {
    const std::optional<QPointF> pixel = projection.project(place);
    const bool visible = pixel && screen().adjusted(-15, -15, 15, 15).contains(*pixel) &&
                         (known || !content.fromTheGround || !projection.hidden(place));
    return visible ? pixel : std::nullopt;
}

} // namespace defilade::ui
