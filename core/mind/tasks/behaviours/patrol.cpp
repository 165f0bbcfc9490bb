#include "core/mind/tasks/states.h"

namespace defilade::tasks {
namespace {

Step goRound(Thought& thought) {
    thought.memory.passed = 0;
    return Step::Done;
}

} // namespace

Behaviour patrolBehaviour() {
    return {.name = "patrol",
            .help = "Goes round its places without end.",
            .stance = Stance::Patrol,
            .nodes = {{states::plan, "travel"},
                      {states::travel, "go round", "plan"},
                      {{"go round", goRound}, "plan"}},
            .fault = "has no route"};
}

} // namespace defilade::tasks
