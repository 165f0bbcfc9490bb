#include "core/mind/reflexes.h"

namespace defilade {

Decision whenPinned(const Situation& situation, const Decision& present) {
    const Unit& unit = *situation.unit;
    const bool fresh = present.stance != Stance::Pinned && present.stance != Stance::Sheltering;
    const bool going = present.stance == Stance::Sheltering && situation.sideTrip == SideTrip::UnderWay;
    if (going || (fresh && unit.soldiering.seeksShelter() && !situation.spots.empty())) {
        return {.action = Decision::Action::Shelter,
                .gait = Gait::Run,
                .weights = present.weights,
                .stance = Stance::Sheltering,
                .attempt = -1,
                .reach = situation.combat->coverReach};
    }

    return {.action = Decision::Action::Stay,
            .place = nearestThreat(situation).value_or(situation.body->position),
            .gait = Gait::Crawl,
            .weights = present.weights,
            .stance = Stance::Pinned};
}

const Contact* closestInSight(const Situation& situation) {
    std::vector<const Contact*> seen = situation.spots;
    std::erase_if(seen, [&](const Contact* spot) {
        return !spot->inSight || spot->last.range >= situation.combat->range ||
               (spot->last.armoured && situation.unit->platform != Platform::Tracked);
    });
    const auto unarmed = [](const Contact* spot) { return !spot->last.armed; };
    if (!std::ranges::all_of(seen, unarmed)) {
        std::erase_if(seen, unarmed);
    }
    return nearestOf(seen, situation.body->position);
}

void fireOnSight(const Situation& situation, Decision& decision) {
    if (!situation.canFire() || (decision.gait == Gait::Run && situation.body->speed > 0)) {
        return;
    }
    if (const Contact* quarry = closestInSight(situation)) {
        decision.fireAt = quarry->last.id;
    }
}

std::optional<Decision> towardsTheMissing(const Situation& situation, const Decision& present) {
    constexpr double near = 1000;
    constexpr double lately = 600;
    if (situation.hasCaptive && present.reason.kind == Cause::GoesToHelp) {
        return present;
    }
    const Body& body = *situation.body;
    std::vector<const Contact*> missing;
    for (const Contact& contact : situation.beliefs->contacts()) {
        if (contact.last.missing && !contact.last.briefed && situation.now - contact.seenAt < lately &&
            distance(contact.place(), body.position) < near) {
            missing.push_back(&contact);
        }
    }
    const bool driven = situation.aboard() && body.position != body.movedFrom;
    if (missing.empty() || driven || !situation.spots.empty() || body.suppression.pinned ||
        situation.unit->reaction == Reaction::Hold) {
        return std::nullopt;
    }
    const Contact& found = *nearestOf(missing, body.position);
    const bool going = present.reason.kind == Cause::GoesToHelp;
    const bool samePlace = going && distance(found.place(), present.place) <
                                        std::max(2.0, distance(body.position, found.place()) / 8);
    return Decision{.action = Decision::Action::GoTo,
                    .place = samePlace ? present.place : found.place(),
                    .gait = found.last.moving ? Gait::Run : Gait::Walk,
                    .reason = {Cause::GoesToHelp, found.last.id.text},
                    .interaction =
                        situation.aboard() ? Decision::Interaction::Dismount : Decision::Interaction::None,
                    .withLeader = situation.following,
                    .orNear = true};
}

std::optional<Point> nearestThreat(const Situation& situation) {
    const Contact* threat = nearestOf(situation.spots, situation.body->position);
    return threat != nullptr ? std::optional(threat->place()) : std::nullopt;
}

Decision firingAt(const Contact& quarry, Stance stance) {
    return {.action = Decision::Action::Stay,
            .place = quarry.place(),
            .stance = stance,
            .fireAt = quarry.last.id};
}

} // namespace defilade
