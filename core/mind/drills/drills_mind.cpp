#include "core/mind/drills/drills_mind.h"

#include "core/mind/reflexes.h"

namespace defilade {
namespace {

/// Seconds between one try for a shot and the next.
constexpr double stepOutPause = 1;

/// Metres that it keeps behind a team-mate on the march.
constexpr double marchSpacing = 2;

/// Only those nearer to the flag are given way to, so that no two wait for each other.
bool treadsOnHeels(const Situation& situation) {
    const Point here = situation.body->position;
    const Point flag = situation.unit->goal.value_or(here);
    return std::ranges::any_of(situation.group->members, [&](const TeamMember& member) {
        const double left = distance(member.position, flag);
        return member.id != situation.unit->id && distance(here, member.position) < marchSpacing &&
               (member.moving || left < marchSpacing) &&
               std::pair{left, member.id} < std::pair{distance(here, flag), situation.unit->id};
    });
}

/// Where a defender expects its opponents: the way that it was placed facing.
Point frontOf(const Situation& situation) {
    return situation.body->position + directionOf(situation.unit->facing) * (situation.combat->range / 2);
}

/// True if, with no contact, it has somewhere to go that is too far or too roundabout for bounds.
bool hasMarchAhead(const Situation& situation) {
    const Unit& unit = *situation.unit;
    return !unit.patrol.empty() || situation.waiting || situation.stops.size() > 1 ||
           (unit.goal && distance(situation.body->position, *unit.goal) > situation.combat->range);
}

} // namespace

std::optional<double> DrillsMind::nerve(const Morale& morale, std::size_t casualties) const {
    return morale.counts
               ? std::optional(std::max(0.0, morale.level - morale.loss * static_cast<double>(casualties)) +
                               pressure_)
               : std::nullopt;
}

Decision DrillsMind::think(const Situation& situation) {
    if (state_ == Stance::HangingBack) {
        pressure_ += (situation.now - thoughtAt_) / situation.unit->soldiering.morale.patience;
    }
    thoughtAt_ = situation.now;
    if (situation.group->contact && !fought_) {
        fought_ = true;
        if (state_ == Stance::Engage) {
            settle(situation, Stance::Engage);
        }
    }
    decision_ = decide(situation);
    state_ = decision_.stance;
    return decision_;
}

Cause DrillsMind::news(const Decision& before, const Decision& now, SideTrip trip) {
    const bool balks = now.stance == Stance::HangingBack && announced_.kind != Cause::HangsBack;
    Cause cause = balks ? Cause(Cause::HangsBack) : Mind::news(before, now, trip);
    // It may take several bounds.
    if (cause.kind == Cause::ReturnsToPost && announced_ == cause) {
        return {};
    }
    if (cause) {
        announced_ = cause;
    }
    return cause;
}

MindReport DrillsMind::inspect(const Unit& unit) const {
    const bool bounds = unit.soldiering.bounds();
    return {.stance = state_,
            .stalled = stalled_ || !bounds,
            .aimsAtTarget = bounds,
            .heedsCombatDanger = bounds};
}

Decision DrillsMind::decide(const Situation& situation) {
    if (situation.body->suppression.pinned) {
        return whenPinned(situation, decision_);
    }
    if (!situation.unit->soldiering.bounds()) {
        return patrol(situation);
    }
    const bool starting = !started_;
    started_ = true;
    if (starting && state_ == Stance::Engage) {
        return setOff({.action = Decision::Action::TakePosition,
                       .place = situation.group->contact ? situation.group->target : frontOf(situation),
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

Decision DrillsMind::patrol(const Situation& situation) {
    const Contact* quarry = situation.canFire() ? closestInSight(situation) : nullptr;
    if (situation.unit->soldiering.bounds() && situation.group->contact) {

        return setOff({.action = Decision::Action::TakePosition,
                       .place = nearestThreat(situation).value_or(situation.group->target),
                       .reason = Cause::MakesForCover,
                       .stance = Stance::TakingCover});
    }
    Decision decision = quarry != nullptr
                            ? firingAt(*quarry, Stance::Engage)
                            : Decision{.place = situation.body->position, .stance = Stance::Patrol};
    if (quarry != nullptr && situation.combat->baseHalts) {
        return decision;
    }
    decision.action = treadsOnHeels(situation) ? Decision::Action::Stay : Decision::Action::FollowRoute;
    if (situation.body->tiredness.wantsRest()) {
        decision.action = Decision::Action::Rest;
    }
    return decision;
}

Decision DrillsMind::move(const Situation& situation) {
    if (situation.sideTrip == SideTrip::UnderWay) {
        pressure_ = 0;
        return decision_;
    }
    stalled_ = state_ == Stance::Bound && situation.sideTrip == SideTrip::Impossible;
    settle(situation, situation.sideTrip == SideTrip::TooRisky ? Stance::HangingBack : Stance::Engage);
    return engage(situation);
}

Decision DrillsMind::engage(const Situation& situation) {
    const Soldiering& soldiering = situation.unit->soldiering;
    const Group& group = *situation.group;
    if (!group.contact && hasMarchAhead(situation)) {
        return {.reason = Cause::CarriesOn, .stance = Stance::Patrol};
    }
    const Contact* quarry = closestInSight(situation);
    const bool returns = !group.contact && !group.hasFlag && !situation.unit->goal;
    const Point target = returns ? situation.unit->position : group.target;
    // Defenders who have met nobody yet do not leave their corners to stand on the flag, nor guards theirs.
    if ((!fought_ || returns) && distance(situation.body->position, target) <= 2 * situation.combat->bound) {
        return {.action = Decision::Action::Stay, .place = frontOf(situation), .stance = state_};
    }
    // A guard, who has nowhere to go, waits in its position until they come within range.
    if (!situation.unit->goal && quarry == nullptr && group.contact &&
        distance(situation.body->position, group.target) > situation.combat->range) {
        return {.action = Decision::Action::Stay, .place = group.target, .stance = state_};
    }
    if (situation.now >= firesUntil_ && (!soldiering.waitsForCover() || group.turnOf(situation.unit->id))) {
        return setOff({.action = Decision::Action::Bound,
                       .place = target,
                       .reason = returns ? Cause::ReturnsToPost : Cause::Bounds,
                       .stance = Stance::Bound,
                       .intoOpen = quarry == nullptr || quarry->last.range > situation.combat->usefulRange(),
                       .nerve = nerve(soldiering.morale, group.losses.size())});
    }
    if (quarry != nullptr) {
        return firingAt(*quarry, state_);
    }
    if (decision_.action == Decision::Action::StepOut && situation.sideTrip == SideTrip::UnderWay) {
        return decision_;
    }
    if (!situation.spots.empty() && situation.now >= stepsOutAt_ && situation.canFire()) {
        stepsOutAt_ = situation.now + stepOutPause;
        return setOff({.action = Decision::Action::StepOut, .stance = state_});
    }
    return {.action = Decision::Action::Stay, .place = group.target, .stance = state_};
}

Decision DrillsMind::setOff(Decision decision) {
    decision.gait = Gait::Run;
    decision.attempt = ++attempts_;
    return decision;
}

void DrillsMind::settle(const Situation& situation, Stance state) {
    state_ = state;
    firesUntil_ =
        situation.now + random_.uniform(situation.combat->leastFiring, situation.combat->mostFiring);
}

MindKind drillsMindKind() {
    return {.name = "drills",
            .help = "Drills fights for its goal as one of a team.",
            .armed = true,
            .tactical = true,
            .teamsUp = true,
            .holdsGround = true,
            .settings = [](const Unit& unit) -> std::vector<std::string> {
                return {"drills.", "Fears", "fears.", "Morale",
                        unit.soldiering.morale.counts ? "morale." : "morale.on"};
            },
            .make = [](const Scenario& /*scenario*/, const Unit& unit,
                       std::uint64_t seed) -> std::unique_ptr<Mind> {
                return std::make_unique<DrillsMind>(unit.soldiering.start,
                                                    Random(seed, unit.id.text, "firing for a time"));
            }};
}

} // namespace defilade
