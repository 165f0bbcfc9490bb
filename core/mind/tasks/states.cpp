#include "core/mind/tasks/states.h"

#include "core/mind/reflexes.h"

namespace defilade::tasks::states {
namespace {

/// Metres.
constexpr double nearEnough = 0.05;

/// False if there is nothing left of the way.
bool carryOn(Thought& thought) {
    const Polyline& way = thought.orders.way;
    std::size_t& passed = thought.memory.passed;
    while (!thought.situation.routed && passed < way.size() &&
           distance(thought.here(), way[passed]) < nearEnough) {
        ++passed;
    }
    if (passed >= way.size()) {
        return false;
    }
    thought.urge.action = Urge::Action::CarryOn;
    thought.urge.gait = thought.orders.gait;
    thought.urge.way.assign(way.begin() + static_cast<std::ptrdiff_t>(passed), way.end());
    return true;
}

Step planRoute(Thought& thought) {
    if (!carryOn(thought) || (!thought.fresh && thought.situation.routed)) {
        return Step::Done;
    }
    return thought.fresh || thought.orders.patient ? Step::Again : Step::Failed;
}

Step followRoute(Thought& thought) {
    if (!carryOn(thought)) {
        return Step::Done;
    }
    return thought.situation.routed ? Step::Again : Step::Failed;
}

Step turnToFront(Thought& thought) {
    thought.urge.place = thought.orders.front.value_or(thought.here());
    return thought.fresh ? Step::Again : Step::Done;
}

Step climbAboard(Thought& thought) {
    thought.urge.stance = Stance::Mounting;
    if (!thought.lasted(thought.situation.combat->mounting)) {
        return Step::Again;
    }
    const bool boards = !thought.orders.subject.empty();
    if (thought.situation.aboard == boards) {
        return Step::Done;
    }
    thought.urge.deed = boards ? Urge::Deed::Mount : Urge::Deed::Dismount;
    thought.urge.subject = thought.orders.subject;
    return thought.lasted(thought.situation.combat->mounting + 3 * thought.elapsed) ? Step::Failed
                                                                                    : Step::Again;
}

Step stepOutForShot(Thought& thought) {
    const Situation& situation = thought.situation;
    const bool needless = closestInSight(situation) != nullptr || !situation.body->canFire(*situation.unit);
    return needless || situation.spots.empty() ? Step::Done : runErrand(thought, Urge::Action::StepOut, {});
}

} // namespace

const State plan{"plan", planRoute};
const State travel{"travel", followRoute};
const State face{"face", turnToFront};
const State climb{"climb", climbAboard};
const State stepOut{"step out", stepOutForShot};

Step runErrand(Thought& thought, Urge::Action action, Point place) {
    if (thought.fresh) {
        thought.memory.place = place;
    } else if (thought.situation.errand != Situation::Errand::UnderWay) {
        return thought.situation.errand == Situation::Errand::There ? Step::Done : Step::Failed;
    }
    thought.urge.action = action;
    thought.urge.place = thought.memory.place;
    thought.urge.gait = Gait::Run;
    thought.urge.attempt = thought.memory.attempt;
    return Step::Again;
}

bool atPost(const Thought& thought) {
    return thought.orders.way.empty() || distance(thought.here(), thought.orders.way.back()) < nearEnough;
}

} // namespace defilade::tasks::states
