#include "core/mind/simple/simple_mind.h"

#include "core/mind/reflexes.h"

namespace defilade {

namespace {

/// Metres within which a follower joins in a chase, and within which one on foot runs to a report.
constexpr double closeBy = 150;

bool isSought(const Sighting& last) {
    return !last.finished && (!last.neutral || last.missing);
}

bool isAtLarge(const Sighting& last) {
    return isSought(last) && !last.briefed;
}

/// The nearest that is in sight, but it keeps to its `present` one unless another is much nearer. Null if
/// none is in sight.
const Contact* quarryIn(const Situation& situation, const std::string& present = {}) {
    std::vector<const Contact*> seen;
    for (const Contact& contact : situation.beliefs->contacts()) {
        if (contact.inSight && isSought(contact.last)) {
            seen.push_back(&contact);
        }
    }
    const Contact* nearest = nearestOf(seen, situation.body->position);
    const auto same =
        std::ranges::find(seen, present, [](const Contact* contact) { return contact->last.id.text; });
    return same != seen.end() && (*same)->last.range < 2 * nearest->last.range + 10 ? *same : nearest;
}

/// Those who can shoot, and were seen or heard lately within a few times a weapon's range.
std::vector<const Contact*> gunmenNear(const Situation& situation) {
    constexpr double standsTo = 900; // Seconds.
    std::vector<const Contact*> armed;
    for (const Contact& contact : situation.beliefs->contacts()) {
        if (contact.last.armed && !contact.last.neutral && isAtLarge(contact.last) &&
            situation.now - contact.seenAt <= standsTo &&
            distance(contact.place(), situation.body->position) < 4 * situation.combat->range) {
            armed.push_back(&contact);
        }
    }
    return armed;
}

/// The nearest of those; or null.
const Contact* gunmanNear(const Situation& situation) {
    return nearestOf(gunmenNear(situation), situation.body->position);
}

/// One who has no part in a fight runs from it, and then lies low until all is quiet.
std::optional<Decision> awayFromFighting(const Situation& situation) {
    // One who is lying low gets up only if it comes much nearer.
    const double tooNear = situation.body->gait == Gait::Crawl ? 100 : 200;
    constexpr double nearEnoughToMind = 800;
    constexpr double hiding = 300;
    const std::optional<HeardNoise>& noise = situation.beliefs->lastNoise();
    if (situation.unit->side != Side::Neutral || !noise || noise->sound == Cause::Tools ||
        situation.now - noise->at > hiding) {
        return std::nullopt;
    }
    const Point away = situation.body->position - noise->place;
    if (length(away) > nearEnoughToMind) {
        return std::nullopt;
    }
    if (length(away) < tooNear) {
        return Decision{.action = Decision::Action::Flee,
                        .gait = Gait::Run,
                        .reason = Cause::RunsFromFighting,
                        .bearing = away * (1 / std::max(length(away), 1e-9))};
    }
    return Decision{.action = Decision::Action::Stay,
                    .place = noise->place,
                    .gait = Gait::Crawl,
                    .reason = Cause::LiesLow};
}

} // namespace

std::optional<Point> meetingPlace(Point from, double speed, Point target, Point velocity) {
    // The earlier time t at which |gap + velocity t| = speed t, in the form that holds when the speeds are
    // equal.
    const Point gap = target - from;
    const double away = dot(gap, velocity);
    const double square = away * away + (speed * speed - dot(velocity, velocity)) * dot(gap, gap);
    const double divisor = square >= 0 ? std::sqrt(square) - away : 0;
    return divisor > 0 ? std::optional(target + velocity * (dot(gap, gap) / divisor)) : std::nullopt;
}

Decision SimpleMind::think(const Situation& situation) {
    Decision decision = thinkUnderOrders(situation);
    if (decision.action == Decision::Action::FollowRoute && situation.body->tiredness.wantsRest()) {
        decision.action = Decision::Action::Rest;
        decision.reason = situation.body->tiredness.haltDue ? Cause::TakesHalt : Cause::None;
    }
    return decision;
}

Decision SimpleMind::thinkUnderOrders(const Situation& situation) {
    if (const std::optional<Decision> away = awayFromFighting(situation)) {
        return *away;
    }
    Decision decision = reaction_ == Reaction::Ignore ? Decision() : react(situation);
    fireOnSight(situation, decision);
    return decision;
}

Decision SimpleMind::thinkAsFollower(const Situation& situation) {
    // All get out where they are driven, whatever each has forgotten or given up.
    if (situation.drivenTo != nullptr && reaction_ == Reaction::Respond) {
        heedlessUntil_ = 0;
        calledTo_ = situation.drivenTo->place;
        sought_ = {situation.drivenTo->reason.subject};
    }
    if (const Contact* report = situation.aboard() ? freshReport(situation) : nullptr) {
        answeredAt_ = report->seenAt;
        calledTo_ = report->place();
        sought_ = report->last.id;
    }
    if (calledTo_ && allAccountedFor(situation)) {
        calledTo_.reset();
    }
    if (situation.released && calledTo_) {
        huntBegan_.reset();
        phase_ = Phase::Engaged;
        since_ = situation.now;
        decision_ = {.action = Decision::Action::GoTo,
                     .place = *calledTo_,
                     .reason = Cause(Cause::GoesToReport, sought_.text),
                     .orNear = true};
        calledTo_.reset();
        return decision_;
    }
    const Contact* quarry = situation.aboard() ? nullptr : quarryIn(situation);
    const bool calledOn = situation.released || situation.hasCaptive || phase_ != Phase::OnDuty ||
                          (quarry != nullptr && quarry->last.range < closeBy);
    const bool threatened =
        !situation.aboard() && (gunmanNear(situation) != nullptr || decision_.reason.kind == Cause::GetsDown);
    return threatened || (calledOn && reaction_ != Reaction::Hold) ? thinkUnderOrders(situation)
                                                                   : Mind::thinkAsFollower(situation);
}

Decision SimpleMind::react(const Situation& situation) {
    // A vehicle that responds leaves the chase to its passengers.
    const bool drives = reaction_ == Reaction::Respond && situation.hasPassengers;
    const Contact* quarry = drives ? nullptr : quarryIn(situation, sought_.text);
    const Contact* report = freshReport(situation);
    const Contact* gunman = gunmanNear(situation);
    const auto& noise = situation.beliefs->lastNoise();
    const double chaseTime = situation.unit->chaseTime;
    const bool chasing = phase_ == Phase::Engaged && decision_.action == Decision::Action::GoTo;
    if (chasing) {
        balked_ = situation.sideTrip == SideTrip::Impossible;
    }
    const bool inGrasp = hasInGrasp(situation, quarry);
    if (inGrasp) {
        heedlessUntil_ = std::min(heedlessUntil_, situation.now);
    }
    const Contact* sought = situation.beliefs->contactWith(sought_);
    const bool helping = sought != nullptr && sought->last.missing && !balked_;
    // Fresh reports do not keep a hunt going for ever. It is called off, with no search.
    const bool spent = huntBegan_ && situation.now - *huntBegan_ > 2 * chaseTime;
    if (gunman != nullptr && !closesWith(situation, *gunman)) {
        decision_ = getDown(situation, *gunman);
    } else if (situation.hasCaptive && reaction_ != Reaction::Hold) {
        huntBegan_.reset();
        phase_ = Phase::Engaged;
        since_ = situation.now;
        decision_ = {.action = Decision::Action::Stay,
                     .place = situation.body->position,
                     .reason = Cause::GuardsCaptive,
                     .dropsOff = situation.unit->platform != Platform::Foot};
    } else if ((phase_ == Phase::Engaged || phase_ == Phase::Searching) && allAccountedFor(situation)) {
        huntBegan_.reset();
        phase_ = Phase::Searching;
        since_ = situation.now - situation.unit->searchTime;
        decision_ = {.action = Decision::Action::Stay,
                     .place = situation.body->position,
                     .reason = {Cause::CalledOff, std::exchange(sought_, {}).text}};
    } else if (chasing && !inGrasp && !helping &&
               (spent || (!decision_.orNear && situation.now - since_ > chaseTime))) {
        heedlessUntil_ = situation.now + (spent ? 4 : 1) * chaseTime;
        huntBegan_.reset();
        phase_ = Phase::Searching;
        since_ = situation.now - (spent ? situation.unit->searchTime : 0);
        lastKnown_ = decision_.place;
        legs_ = 0;
        decision_ = {
            .action = Decision::Action::Stay, .place = decision_.place, .reason = Cause::GivesUpChase};
    } else if (quarry != nullptr && situation.now >= heedlessUntil_) {
        decision_ = engage(situation, *quarry);
    } else if (report != nullptr) {
        decision_ = answer(situation, *report);
    } else if (noise && noise->at != noiseHeardAt_ && noise->sound != Cause::Gunfire &&
               reaction_ != Reaction::Hold) {
        noiseHeardAt_ = noise->at;
        phase_ = Phase::Engaged;
        since_ = situation.now;
        decision_ = {.action = Decision::Action::GoTo,
                     .place = noise->place,
                     .gait = Gait::Run,
                     .reason = noise->sound == Cause::Tools ? Cause::GoesToTools : Cause::GoesToExplosion};
    } else {
        decision_ = afterLosing(situation);
    }
    return decision_;
}

bool SimpleMind::hasInGrasp(const Situation& situation, const Contact* quarry) {
    constexpr double gain = 30;      // Metres.
    constexpr double patience = 180; // Seconds, for each such gain.
    if (phase_ != Phase::Engaged) {
        leastGap_ = closeBy;
    }
    if (quarry == nullptr || balked_ || quarry->last.range >= closeBy) {
        return false;
    }
    if (phase_ == Phase::Engaged && quarry->last.range < leastGap_ - gain) {
        leastGap_ = quarry->last.range;
        gainingUntil_ = situation.now + patience;
    }
    return situation.now < gainingUntil_ ||
           dot(quarry->last.velocity, quarry->place() - situation.body->position) <= 0;
}

bool SimpleMind::closesWith(const Situation& situation, const Contact& gunman) const {
    const bool alone = gunman.inSight && gunmenNear(situation).size() == 1;
    const bool sent = !situation.weapon->provoked &&
                      (reaction_ == Reaction::Respond || (reaction_ != Reaction::Hold && alone));
    const double nearEnough =
        decision_.reason.kind == Cause::GetsDown ? situation.combat->range : situation.combat->usefulRange();
    return sent && situation.roundsLeft() != 0 &&
           distance(gunman.place(), situation.body->position) > nearEnough;
}

Decision SimpleMind::getDown(const Situation& situation, const Contact& gunman) {
    phase_ = Phase::Engaged;
    since_ = answeredAt_ = situation.now;
    sought_ = gunman.last.id;
    return {.action = Decision::Action::Stay,
            .place = gunman.place(),
            .gait = Gait::Crawl,
            .reason = decision_.reason.kind == Cause::GetsDown ? decision_.reason
                                                               : Cause(Cause::GetsDown, sought_.text),
            .dropsOff = situation.unit->platform != Platform::Foot};
}

Decision SimpleMind::engage(const Situation& situation, const Contact& quarry) {
    const bool helping = phase_ == Phase::Engaged && decision_.reason.kind == Cause::GoesToHelp;
    const bool fresh = phase_ != Phase::Engaged || (decision_.orNear && !helping);
    phase_ = Phase::Engaged;
    answeredAt_ = situation.now;
    if (fresh) {
        since_ = situation.now;
    }
    if (reaction_ == Reaction::Respond && !huntBegan_) {
        huntBegan_ = situation.now;
    }
    const Point here = situation.body->position;
    const Point there = quarry.last.viewpoint.position;
    sought_ = quarry.last.id;
    const std::string& name = sought_.text;
    const bool dangerous = quarry.last.armed && !quarry.last.neutral;
    if (reaction_ == Reaction::Hold || (dangerous && situation.roundsLeft() == 0)) {
        return {.action = Decision::Action::Stay, .place = there, .reason = {Cause::Watches, name}};
    }
    Point aim = there;
    if (reaction_ == Reaction::Intercept && situation.sideTrip != SideTrip::Impossible) {
        // A meeting far ahead rests on a guess that will not hold for so long.
        const Point lead =
            meetingPlace(here, situation.runningSpeed, there, quarry.last.velocity).value_or(there) - there;
        aim = there + lead * std::min(1.0, 1.5 * distance(here, there) / std::max(length(lead), 1e-9));
    }
    // Having found no way there, it watches, and does not look for one again at every step that they take.
    if (!fresh && situation.sideTrip == SideTrip::Impossible && !quarry.last.missing &&
        distance(aim, decision_.place) < distance(here, aim) / 4) {
        return {.action = Decision::Action::GoTo,
                .place = decision_.place,
                .gait = Gait::Run,
                .reason =
                    decision_.reason.kind == Cause::Watches ? decision_.reason : Cause(Cause::Watches, name)};
    }
    const bool nearEnough = !fresh && situation.sideTrip == SideTrip::UnderWay &&
                            distance(aim, decision_.place) < distance(here, aim) / 8;
    const Cause::Kind chase = reaction_ == Reaction::Intercept ? Cause::Intercepts : Cause::Pursues;
    const Cause reason{quarry.last.missing ? Cause::GoesToHelp : chase, name};
    // With no way to one who is missing, it walks as near as it can.
    const bool orNear = helping && situation.unit->platform == Platform::Foot &&
                        (decision_.orNear || situation.sideTrip == SideTrip::Impossible);
    // Until it has found a way after all, it is still only watching.
    const bool watching =
        situation.sideTrip == SideTrip::Impossible && decision_.reason.kind == Cause::Watches;
    const bool sameChase = isSameChase(here, aim) && decision_.reason.kind == reason.kind;
    return {.action = Decision::Action::GoTo,
            .place = nearEnough ? decision_.place : aim,
            .gait = Gait::Run,
            .reason = watching || sameChase ? decision_.reason : reason,
            .attempt = orNear ? 1 : 0,
            .orNear = orNear};
}

bool SimpleMind::isSameChase(Point here, Point place) const {
    constexpr double oneBunch = 50;
    return decision_.action == Decision::Action::GoTo &&
           distance(place, decision_.place) < std::max(oneBunch, distance(here, place) / 4);
}

bool SimpleMind::allAccountedFor(const Situation& situation) const {
    return situation.beliefs->knowsFallen(sought_) &&
           std::ranges::none_of(situation.beliefs->contacts(),
                                [](const Contact& contact) { return isAtLarge(contact.last); });
}

const Contact* SimpleMind::freshReport(const Situation& situation) const {
    constexpr double oldestWorthGoingTo = 3600;
    if (reaction_ != Reaction::Respond || situation.now < heedlessUntil_) {
        return nullptr;
    }
    const Contact* latest = nullptr;
    for (const Contact& contact : situation.beliefs->contacts()) {
        if (isAtLarge(contact.last) && contact.seenAt > answeredAt_ &&
            situation.now - contact.seenAt < oldestWorthGoingTo &&
            (latest == nullptr || contact.seenAt > latest->seenAt)) {
            latest = &contact;
        }
    }
    return latest;
}

Decision SimpleMind::answer(const Situation& situation, const Contact& report) {
    answeredAt_ = report.seenAt;
    sought_ = report.last.id;
    since_ = situation.now;
    const double away = distance(situation.body->position, report.place());
    const bool onFoot = situation.unit->platform == Platform::Foot;
    // A vehicle makes for a little ahead of one whom it can see, or it would always be braking behind them.
    const Point place = report.place() + report.last.velocity * (!onFoot && report.inSight ? 10 : 0);
    const double sameSpot = std::max(onFoot || report.inSight ? 20.0 : 200.0, away / 5);
    const bool going =
        phase_ == Phase::Engaged && decision_.orNear && situation.sideTrip == SideTrip::UnderWay;
    if (going && distance(place, decision_.place) < sameSpot) {
        return decision_;
    }
    // A vehicle follows one whom it can see, for as long as it can drive to where they were. Otherwise it
    // stays by those who got out, until the hunt has moved well on.
    constexpr double gotThere = 30; // Metres.
    const bool follows = report.inSight && distance(situation.body->position, decision_.place) < gotThere;
    constexpr double wellOn = 600;        // Metres.
    constexpr double betweenDrives = 300; // Seconds.
    const bool settled = situation.passengersOut && situation.now < droveAt_ + betweenDrives;

    if (!onFoot && (phase_ == Phase::Engaged || phase_ == Phase::Searching) && !going && !follows &&
        (settled ||
         distance(report.place(), decision_.place) < (situation.passengersOut ? wellOn : sameSpot))) {
        return afterLosing(situation);
    }
    droveAt_ = situation.now;
    const bool sameTask = phase_ == Phase::Engaged &&
                          (decision_.orNear || isSameChase(situation.body->position, report.place()));
    phase_ = Phase::Engaged;
    return {.action = Decision::Action::GoTo,
            .place = place,
            .gait = !onFoot || away < closeBy ? Gait::Run : Gait::Walk,
            .reason = sameTask ? decision_.reason : Cause(Cause::GoesToReport, report.last.id.text),
            .orNear = true};
}

// Each searcher's spiral begins on a bearing of its own.
Decision SimpleMind::searchOn(const Situation& situation) {
    constexpr double widening = 30;
    constexpr double turn = 50;
    ++legs_;
    const double bearing = Random(0, situation.unit->id.text, "searching").uniform(0, 360) + turn * legs_;
    return {.action = Decision::Action::GoTo,
            .place = lastKnown_ + directionOf(bearing) * (widening * legs_),
            .reason = Cause::Searches,
            .orNear = true};
}

Decision SimpleMind::afterLosing(const Situation& situation) {
    const Unit& unit = *situation.unit;
    const bool going = situation.sideTrip == SideTrip::UnderWay;
    if (phase_ == Phase::Engaged && !going) {
        phase_ = Phase::Searching;
        since_ = situation.now;
        lastKnown_ = decision_.place;
        legs_ = 0;
        const bool drove = decision_.orNear && unit.platform != Platform::Foot;
        return {.action = Decision::Action::Stay,
                .place = decision_.place,
                .reason = drove ? Cause::DropsOff : Cause::LooksRound,
                .dropsOff = unit.platform != Platform::Foot};
    }
    if (phase_ == Phase::Searching && situation.now - since_ >= unit.searchTime && !situation.passengersOut) {
        // One who holds never left its post.
        const bool stayed = reaction_ == Reaction::Hold && situation.body->position == unit.position;
        const bool posted =
            !stayed && !unit.goal && unit.patrol.empty() && !situation.commanded && !situation.following;
        phase_ = posted ? Phase::Returning : Phase::OnDuty;
        huntBegan_.reset();
        return {.action = posted ? Decision::Action::GoTo : Decision::Action::FollowRoute,
                .place = unit.position,
                .reason = posted ? Cause::ReturnsToPost : Cause::CarriesOn};
    }
    constexpr double firstLook = 20;
    if (phase_ == Phase::Searching && reaction_ == Reaction::Respond && unit.platform == Platform::Foot &&
        !going && situation.now - since_ >= firstLook * (legs_ + 1)) {
        return searchOn(situation);
    }
    if (phase_ == Phase::Returning && !going) {
        phase_ = Phase::OnDuty;
        return {.reason = decision_.reason};
    }
    return decision_;
}

std::vector<std::string> reactionSettings(const Unit& unit) {
    return {"Reaction", unit.reaction == Reaction::Ignore ? "reaction.kind" : "reaction."};
}

MindKind simpleMindKind() {
    return {.name = "simple",
            .help = "Simple follows its route, and only avoids what it knows of.",
            .settings = reactionSettings,
            .make = [](const Scenario& /*scenario*/, const Unit& unit, std::uint64_t /*seed*/)
                -> std::unique_ptr<Mind> { return std::make_unique<SimpleMind>(unit.reaction); }};
}

} // namespace defilade
