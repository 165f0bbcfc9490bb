#include "core/mind/chaser.h"

namespace defilade {

std::optional<Point> meetingPlace(Point from, double speed, Point target, Point velocity) {
    // The earlier time t at which |gap + velocity t| = speed t, in the form that holds when the speeds are
    // equal.
    const Point gap = target - from;
    const double away = dot(gap, velocity);
    const double square = away * away + (speed * speed - dot(velocity, velocity)) * dot(gap, gap);
    const double divisor = square >= 0 ? std::sqrt(square) - away : 0;
    return divisor > 0 ? std::optional(target + velocity * (dot(gap, gap) / divisor)) : std::nullopt;
}

Urge Chaser::think(const Situation& situation) {
    const Point here = situation.body->position;
    const Contact* quarry = nullptr;
    for (const Contact& contact : situation.beliefs->contacts()) {
        if (contact.inSight && !contact.last.finished &&
            (quarry == nullptr || distance(here, contact.last.viewpoint.position) <
                                      distance(here, quarry->last.viewpoint.position))) {
            quarry = &contact;
        }
    }
    const auto& bang = situation.beliefs->lastBang();
    const double chaseTime = situation.unit->chaseTime;
    if (phase_ == Phase::Engaged && urge_.action == Urge::Action::GoTo &&
        situation.now - since_ > chaseTime) {
        heedlessUntil_ = situation.now + chaseTime;
        phase_ = Phase::Searching;
        since_ = situation.now;
        urge_ = {.action = Urge::Action::Stay, .place = urge_.place, .reason = "gives up the chase"};
    } else if (quarry != nullptr && situation.now >= heedlessUntil_) {
        urge_ = engage(situation, *quarry);
    } else if (bang && std::exchange(bangHeard_, bang->second) != bang->second &&
               situation.unit->reaction != Reaction::Hold) {
        phase_ = Phase::Engaged;
        since_ = situation.now;
        urge_ = {.action = Urge::Action::GoTo,
                 .place = bang->first,
                 .gait = Gait::Run,
                 .reason = "goes to where it heard an explosion"};
    } else {
        urge_ = afterLosing(situation);
    }
    return urge_;
}

Urge Chaser::engage(const Situation& situation, const Contact& quarry) {
    const Reaction reaction = situation.unit->reaction;
    const bool fresh = std::exchange(phase_, Phase::Engaged) != Phase::Engaged;
    since_ = fresh ? situation.now : since_;
    const Point here = situation.body->position;
    const Point there = quarry.last.viewpoint.position;
    const std::string& name = quarry.last.id.text;
    if (reaction == Reaction::Hold) {
        return {.action = Urge::Action::Stay, .place = there, .reason = "stops to watch " + name};
    }
    Point aim = there;
    if (reaction == Reaction::Intercept && situation.errand != Situation::Errand::Impossible) {
        // A meeting far ahead rests on a guess that will not hold for so long.
        const Point lead =
            meetingPlace(here, situation.runningSpeed, there, quarry.last.velocity).value_or(there) - there;
        aim = there + lead * std::min(1.0, 1.5 * distance(here, there) / std::max(length(lead), 1e-9));
    }
    const bool nearEnough = !fresh && situation.errand == Situation::Errand::UnderWay &&
                            distance(aim, urge_.place) < distance(here, aim) / 8;
    return {.action = Urge::Action::GoTo,
            .place = nearEnough ? urge_.place : aim,
            .gait = Gait::Run,
            .reason = (reaction == Reaction::Pursue ? "goes after " : "moves to cut off ") + name};
}

Urge Chaser::afterLosing(const Situation& situation) {
    const Unit& unit = *situation.unit;
    const bool going = situation.errand == Situation::Errand::UnderWay;
    if (phase_ == Phase::Engaged && !going) {
        phase_ = Phase::Searching;
        since_ = situation.now;
        return {.action = Urge::Action::Stay, .place = urge_.place, .reason = "stops and looks round"};
    }
    if (phase_ == Phase::Searching && situation.now - since_ >= unit.searchTime) {
        const bool posted = !unit.goal && unit.patrol.empty();
        phase_ = posted ? Phase::Returning : Phase::OnDuty;
        return {.action = posted ? Urge::Action::GoTo : Urge::Action::CarryOn,
                .place = unit.position,
                .reason = posted ? "goes back to its post" : "carries on"};
    }
    if (phase_ == Phase::Returning && !going) {
        phase_ = Phase::OnDuty;
        return {.reason = urge_.reason};
    }
    return urge_;
}

} // namespace defilade
