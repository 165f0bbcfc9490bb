#include "core/mind/drills/drills.h"

#include "core/mind/reflexes.h"

namespace defilade {
namespace {

using Errand = Situation::Errand;

/// Seconds between one try for a shot and the next.
constexpr double stepOutPause = 1;

/// Metres that it keeps behind a team-mate on the march.
constexpr double marchSpacing = 2;

/// Only those nearer to the flag are given way to, so that no two wait for each other.
bool treadsOnHeels(const Situation& situation) {
    const Point here = situation.body->position;
    const Point flag = situation.unit->goal.value_or(here);
    return std::ranges::any_of(situation.team->members, [&](const Mate& mate) {
        const double left = distance(mate.position, flag);
        return mate.id != situation.unit->id && distance(here, mate.position) < marchSpacing &&
               (mate.moving || left < marchSpacing) &&
               std::pair{left, mate.id} < std::pair{distance(here, flag), situation.unit->id};
    });
}

/// Where a defender expects its opponents: the way that it was placed facing.
Point frontOf(const Situation& situation) {
    return situation.body->position + directionOf(situation.unit->facing) * (situation.combat->range / 2);
}

/// True if, with no contact, it has somewhere to go that is too far or too roundabout for bounds.
bool hasMarchAhead(const Situation& situation) {
    const Unit& unit = *situation.unit;
    return !unit.patrol.empty() || situation.stops.size() > 1 ||
           (unit.goal && distance(situation.body->position, *unit.goal) > situation.combat->range);
}

} // namespace

std::optional<double> Drills::nerve(const Morale& morale, int casualties) const {
    return morale.counts ? std::optional(std::max(0.0, morale.level - morale.loss * casualties) + pressure_)
                         : std::nullopt;
}

Urge Drills::think(const Situation& situation) {
    const double elapsed = situation.now - std::exchange(thoughtAt_, situation.now);
    pressure_ += state_ == Stance::HangingBack ? elapsed / situation.unit->soldiering.morale.patience : 0;
    if (situation.team->contact && !std::exchange(fought_, true) && state_ == Stance::Engage) {
        settle(situation, Stance::Engage);
    }
    urge_ = decide(situation);
    state_ = urge_.stance;
    return urge_;
}

Urge Drills::decide(const Situation& situation) {
    if (situation.body->suppression.pinned) {
        return whenPinned(situation, urge_);
    }
    if (!situation.unit->soldiering.bounds()) {
        return patrol(situation);
    }
    if (!std::exchange(started_, true) && state_ == Stance::Engage) {
        return setOff({.action = Urge::Action::TakePosition,
                       .place = situation.team->contact ? situation.team->target : frontOf(situation),
                       .stance = Stance::TakingCover});
    }
    switch (state_) {
    case Stance::Patrol:
        return patrol(situation);
    case Stance::TakingCover:
    case Stance::Bound:
        return move(situation);
    case Stance::Pinned:
    case Stance::Sheltering:
        settle(situation, Stance::Engage);
        return engage(situation);
    default:
        return engage(situation);
    }
}

Urge Drills::patrol(const Situation& situation) {
    const Contact* quarry = situation.body->canFire(*situation.unit) ? closestInSight(situation) : nullptr;
    if (situation.unit->soldiering.bounds() && situation.team->contact) {

        return setOff({.action = Urge::Action::TakePosition,
                       .place = nearestThreat(situation).value_or(situation.team->target),
                       .reason = "makes for cover",
                       .stance = Stance::TakingCover});
    }
    Urge urge = quarry != nullptr ? firingAt(*quarry, Stance::Engage)
                                  : Urge{.place = situation.body->position, .stance = Stance::Patrol};
    if (quarry != nullptr && situation.combat->baseHalts) {
        return urge;
    }
    urge.action = treadsOnHeels(situation) ? Urge::Action::Stay : Urge::Action::CarryOn;
    urge.action = situation.body->tiredness.weary ? Urge::Action::Rest : urge.action;
    return urge;
}

Urge Drills::move(const Situation& situation) {
    if (situation.errand == Errand::UnderWay) {
        pressure_ = 0;
        return urge_;
    }
    stalled_ = state_ == Stance::Bound && situation.errand == Errand::Impossible;
    settle(situation, situation.errand == Errand::Undared ? Stance::HangingBack : Stance::Engage);
    return engage(situation);
}

Urge Drills::engage(const Situation& situation) {
    const Soldiering& soldiering = situation.unit->soldiering;
    const Team& team = *situation.team;
    if (!team.contact && hasMarchAhead(situation)) {
        return {.reason = "carries on", .stance = Stance::Patrol};
    }
    const Contact* quarry = closestInSight(situation);
    // Defenders who have met nobody yet do not leave their corners to stand on the flag.
    if (!fought_ && distance(situation.body->position, team.target) <= 2 * situation.combat->bound) {
        return {.action = Urge::Action::Stay, .place = frontOf(situation), .stance = state_};
    }
    if (situation.now >= firesUntil_ && (!soldiering.waitsForCover() || team.turnOf(situation.unit->id))) {
        return setOff({.action = Urge::Action::Bound,
                       .place = team.target,
                       .reason = "bounds forward",
                       .stance = Stance::Bound,
                       .intoOpen = quarry == nullptr,
                       .nerve = nerve(soldiering.morale, team.casualties)});
    }
    if (quarry != nullptr) {
        return firingAt(*quarry, state_);
    }
    if (urge_.action == Urge::Action::StepOut && situation.errand == Errand::UnderWay) {
        return urge_;
    }
    if (!situation.spots.empty() && situation.now >= stepsOutAt_ &&
        situation.body->canFire(*situation.unit)) {
        stepsOutAt_ = situation.now + stepOutPause;
        return setOff({.action = Urge::Action::StepOut, .stance = state_});
    }
    return {.action = Urge::Action::Stay, .place = team.target, .stance = state_};
}

Urge Drills::setOff(Urge urge) {
    urge.gait = Gait::Run;
    urge.attempt = ++attempts_;
    return urge;
}

void Drills::settle(const Situation& situation, Stance state) {
    state_ = state;
    firesUntil_ = situation.now + luck_.uniform(situation.combat->leastFiring, situation.combat->mostFiring);
}

} // namespace defilade
