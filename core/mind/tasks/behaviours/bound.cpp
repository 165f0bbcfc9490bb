#include "core/mind/reflexes.h"
#include "core/mind/tasks/states.h"

namespace defilade::tasks {
namespace {

/// Seconds between tries for a shot.
constexpr double blindPause = 1;
/// Seconds before one who found no way forward tries again.
constexpr double balkedFor = 60;

/// Seconds between bounds, once a team-mate has fallen.
constexpr double firefight = 90;

/// A team that has lost someone here first brings every weapon to bear, and does not go on one by one.
bool hasLostSomeone(const Thought& thought) {
    return std::ranges::any_of(thought.situation.group->losses, [&](Point body) {
        return distance(body, thought.here()) < thought.situation.combat->range;
    });
}

/// Those in its team may be under other commands, so it does not wait for its turn for ever.
Step fireUntilItsTurn(Thought& thought, bool blind) {
    const Situation& situation = thought.situation;
    thought.decision.place = situation.group->target;
    if (!thought.fresh) {
        thought.memory.worked += thought.elapsed;
    }
    if (thought.memory.worked >= (hasLostSomeone(thought) ? firefight : situation.combat->leastFiring) &&
        (situation.group->turnOf(situation.unit->id) ||
         thought.memory.worked >= 2 * situation.combat->mostFiring)) {
        return Step::Done;
    }
    return blind ? Step::Failed : Step::Again;
}

Step coverOthers(Thought& thought) {
    if (!thought.situation.beliefs->impacts().empty()) {
        thought.decision.gait = Gait::Crawl;
    }
    return fireUntilItsTurn(thought,
                            closestInSight(thought.situation) == nullptr && thought.lasted(blindPause));
}

/// One who sees nobody from the ground gets up, and stays up for as long as that gives it a shot.
Step coverUpright(Thought& thought) {
    const bool wasDown = thought.fresh && thought.situation.body->gait == Gait::Crawl;
    return fireUntilItsTurn(thought, closestInSight(thought.situation) == nullptr && !wasDown);
}

Step seekShot(Thought& thought) {
    if (!hasLostSomeone(thought)) {
        return states::stepOut.run(thought);
    }
    thought.decision.reach = 2 * thought.situation.combat->bound;
    return closestInSight(thought.situation) != nullptr
               ? Step::Done
               : states::makeSideTrip(thought, Decision::Action::Deploy, {});
}

Step boundForward(Thought& thought) {
    const Situation& situation = thought.situation;
    const Contact* spot = nearestOf(situation.spots, thought.here());
    thought.memory.worked = 0;
    thought.decision.stance = Stance::Bound;
    thought.decision.intoOpen = true;
    thought.decision.reason =
        situation.sideTrip == SideTrip::UnderWay && !thought.fresh ? Cause::Bounds : Cause::None;
    const Step step =
        spot == nullptr
            ? Step::Failed
            : states::makeSideTrip(thought, Decision::Action::Bound,
                                   situation.group->contact ? situation.group->target : spot->place());
    // With no way forward, and nobody whom it has much chance of killing, it gets on with its orders.
    const Contact* quarry = closestInSight(situation);
    if (step == Step::Failed && spot != nullptr &&
        (quarry == nullptr || quarry->last.range > situation.combat->usefulRange())) {
        thought.memory.asideUntil = situation.now + balkedFor;
    }
    return step;
}

} // namespace

Behaviour boundBehaviour() {
    return {.name = "bound",
            .help = "Closes with its team's target from one firing position to the next, in turn with the "
                    "others. Under fire, it lies down between bounds. Once one has fallen, all first spread "
                    "out to fire.",
            .stance = Stance::Engage,
            .nodes = {{{"cover", coverOthers}, "bound", "get up"},
                      {{"get up", coverUpright}, "bound", "step out"},
                      {{"bound", boundForward}, "cover", "cover"},
                      {{"step out", seekShot}, "cover", "cover"}}};
}

} // namespace defilade::tasks
