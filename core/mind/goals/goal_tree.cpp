#include "core/mind/goals/goal_tree.h"

#include "core/mind/reflexes.h"

namespace defilade {
namespace {

using Kind = GoalNode::Kind;
using Progress = GoalNode::Progress;

/// Seconds that it takes to lie down, and that it waits for a lost quarry before it searches again.
constexpr double lyingDown = 1;
constexpr double quarryPatience = 4;

/// Metres that a quarry may move before the way to it is chosen again.
constexpr double quarryDrift = 5;

std::ptrdiff_t countInSight(const Situation& situation) {
    return std::ranges::count(situation.spots, true, &Contact::inSight);
}

Urge lyingLow(const Situation& situation) {

    return {.action = Urge::Action::Stay,
            .place = nearestThreat(situation).value_or(situation.body->position),
            .gait = Gait::Crawl};
}

std::vector<GoalNode> firstPlanFor(Kind kind) {
    switch (kind) {
    case Kind::Advance:
        return {{Kind::FollowRoute}};
    case Kind::Attack:
        return {{Kind::Search}};
    case Kind::Avoid:
        return {{Kind::BreakContact}, {Kind::Hide}};
    case Kind::Rest:
        return {{Kind::Recover}};
    default:
        return {};
    }
}

} // namespace

std::string_view nameOf(Kind kind) {
    return std::array{"advance",     "attack",   "avoid", "rest",          "follow route", "search",
                      "enter cover", "lie down", "shoot", "break contact", "hide",         "recover"}
        .at(static_cast<std::size_t>(kind));
}

Urge GoalTree::pursue(GoalNode& node, const Situation& situation) {
    const bool fresh = node.progress == Progress::Waiting;
    if (fresh) {
        node = {node.kind, Progress::Running, firstPlanFor(node.kind), situation.now};
    }
    const auto doneIf = [&](bool done, Urge urge) {
        node.progress = done ? Progress::Done : node.progress;
        return urge;
    };
    switch (node.kind) {
    case Kind::Attack:
        return attack(node, situation);
    case Kind::FollowRoute:
        return {};
    case Kind::Search:
        return search(node, fresh, situation);
    case Kind::EnterCover:
        return run(node, fresh, {.action = Urge::Action::TakePosition, .place = lyingLow(situation).place},
                   situation);
    case Kind::LieDown:
        return doneIf(situation.now - node.since >= lyingDown, lyingLow(situation));
    case Kind::Shoot:
        return shoot(node, situation);
    case Kind::BreakContact:
        return breakContact(node, fresh, situation);
    case Kind::Hide:
        // Found out, it fails, and so breaks contact again if that is still its wish.
        node.progress = countInSight(situation) > 0 && situation.now - node.since >= quarryPatience
                            ? Progress::Failed
                            : node.progress;
        return doneIf(situation.spots.empty(), lyingLow(situation));
    case Kind::Recover:
        return doneIf(situation.body->tiredness.level <= situation.unit->stamina.resumeAt,
                      {.action = Urge::Action::Rest});
    default:
        return inTurn(node, situation);
    }
}

Urge GoalTree::inTurn(GoalNode& node, const Situation& situation) {
    for (GoalNode& part : node.parts) {
        Urge urge = part.over() ? Urge() : pursue(part, situation);
        if (part.progress == Progress::Running) {
            return urge;
        }
        if (part.progress == Progress::Failed) {
            node.progress = Progress::Failed;
            break;
        }
    }
    node.progress = node.over() ? node.progress : Progress::Done;
    return {.action = Urge::Action::Stay, .place = situation.body->position, .gait = situation.body->gait};
}

// The paper's plan: search; with one opponent, enter cover, lie down and shoot, going back to the search
// until it is dead; with more, avoid, which is a failure.
Urge GoalTree::attack(GoalNode& node, const Situation& situation) {
    if (node.parts.back().kind == Kind::Shoot && countInSight(situation) > 1) {
        node.parts = firstPlanFor(Kind::Attack);
    }
    Urge urge = inTurn(node, situation);
    const Kind last = node.parts.back().kind;
    if (last == Kind::Search && node.progress == Progress::Done) {
        quarry_ = closestInSight(situation) != nullptr ? closestInSight(situation)->last.id : UnitId();
        const std::vector<GoalNode> next =
            countInSight(situation) > 1
                ? std::vector<GoalNode>{{Kind::Avoid}}
                : std::vector<GoalNode>{{Kind::EnterCover}, {Kind::LieDown}, {Kind::Shoot}};
        node.parts.insert(node.parts.end(), next.begin(), next.end());
        node.progress = Progress::Running;
        urge = inTurn(node, situation);
    } else if (last == Kind::Shoot && node.progress == Progress::Failed) {
        node = {Kind::Attack, Progress::Running, firstPlanFor(Kind::Attack)};
    }
    node.progress = node.over() && node.parts.back().kind == Kind::Avoid ? Progress::Failed : node.progress;
    return urge;
}

Urge GoalTree::search(GoalNode& node, bool fresh, const Situation& situation) {
    const Contact* spot = nearestOf(situation.spots, situation.body->position);
    if (closestInSight(situation) != nullptr || countInSight(situation) > 1 || spot == nullptr) {
        node.progress = spot == nullptr ? Progress::Failed : Progress::Done;
        return {};
    }
    if (fresh || urge_.action != Urge::Action::Close || distance(spot->place(), urge_.place) > quarryDrift) {
        return {.action = Urge::Action::Close, .place = spot->place(), .attempt = ++attempts_};
    }
    return urge_;
}

Urge GoalTree::shoot(GoalNode& node, const Situation& situation) {
    if (situation.beliefs->knowsFallen(quarry_)) {
        node.progress = Progress::Done;
        return lyingLow(situation);
    }
    if (const Contact* quarry = closestInSight(situation)) {
        quarry_ = quarry->last.id;
        node.since = situation.now;
        Urge urge = firingAt(*quarry, Stance::Attack);
        urge.gait = Gait::Crawl;
        return urge;
    }
    const bool stepping = urge_.action == Urge::Action::StepOut;
    if (stepping && situation.errand == Situation::Errand::UnderWay) {
        node.since = situation.now;
        return urge_;
    }
    node.progress = situation.now - node.since > quarryPatience ? Progress::Failed : node.progress;
    return stepping ? urge_
                    : Urge{.action = Urge::Action::StepOut, .gait = Gait::Crawl, .attempt = ++attempts_};
}

Urge GoalTree::breakContact(GoalNode& node, bool fresh, const Situation& situation) {
    // Turned back from the same place before, it dashes on, or it would try that crossing for ever.
    if (fresh) {
        const Point here = situation.body->position;
        dashing_ =
            !situation.stops.empty() && brokeAt_ && distance(here, *brokeAt_) < situation.combat->bound;
        brokeAt_ = here;
    }
    if (dashing_) {
        node.progress = countInSight(situation) == 0 ? Progress::Done : node.progress;
        return {.gait = Gait::Run};
    }
    // With nowhere near to hide, it runs until it is out of sight or out of range.
    if (!fresh && (urge_.action == Urge::Action::Flee || situation.errand == Situation::Errand::Impossible)) {
        const bool cornered =
            urge_.action == Urge::Action::Flee && situation.errand == Situation::Errand::Impossible;
        node.progress = cornered || closestInSight(situation) == nullptr ? Progress::Done : node.progress;
        return {.action = Urge::Action::Flee, .gait = Gait::Run};
    }
    return run(node, fresh, {.action = Urge::Action::Shelter, .reach = 2 * situation.combat->bound},
               situation);
}

Urge GoalTree::run(GoalNode& node, bool fresh, Urge errand, const Situation& situation) {
    // A reflex may have called it off the errand.
    if (fresh || situation.errand == Situation::Errand::None) {
        errand.gait = Gait::Run;
        errand.attempt = ++attempts_;
        return errand;
    }
    if (situation.errand != Situation::Errand::UnderWay) {
        node.progress = situation.errand == Situation::Errand::There ? Progress::Done : Progress::Skipped;
    }
    return urge_;
}

} // namespace defilade
