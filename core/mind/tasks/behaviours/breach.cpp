#include "core/mind/tasks/states.h"

namespace defilade::tasks {
namespace {

void lendHands(Thought& thought, Decision::Interaction interaction) {
    thought.decision.stance = Stance::Breaching;
    thought.decision.interaction = interaction;
    thought.decision.subject = thought.orders.subject;
    thought.decision.place = thought.orders.front.value_or(thought.here());
}

Step work(Thought& thought) {
    if (!states::atPost(thought)) {
        thought.memory.passed = 0;
        return Step::Failed;
    }
    lendHands(thought, Decision::Interaction::Work);
    if (!thought.fresh) {
        thought.memory.worked += thought.elapsed;
    }
    return thought.memory.worked >= thought.orders.delay - 1e-6 ? Step::Done : Step::Again;
}

/// It goes on, whether or not it could get there.
Step standClear(Thought& thought) {
    const Point refuge = thought.orders.refuge.value_or(thought.here());
    return thought.orders.breach != Breach::Explosive ||
                   states::makeSideTrip(thought, Decision::Action::GoTo, refuge) != Step::Again
               ? Step::Done
               : Step::Again;
}

Step openUp(Thought& thought) {
    lendHands(thought, Decision::Interaction::Open);
    return thought.fresh ? Step::Again : Step::Done;
}

} // namespace

Behaviour breachBehaviour() {
    return {.name = "breach",
            .help =
                "Goes to the barrier, and works on it for its delay. Work that is interrupted is not lost.",
            .claim = Behaviour::Claim::Both,
            .nodes = {{states::plan, "travel"},
                      {states::travel, "work", "plan"},
                      {{"work", work}, "stand clear", "plan"},
                      {{"stand clear", standClear}, "open"},
                      {{"open", openUp}, "success"}},
            .fault = "has no route to the barrier"};
}

} // namespace defilade::tasks
