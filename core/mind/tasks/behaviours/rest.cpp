#include "core/mind/tasks/states.h"

namespace defilade::tasks {
namespace {

Step rest(Thought& thought) {
    thought.urge.action = Urge::Action::Rest;
    return Step::Again;
}

} // namespace

Behaviour restBehaviour() {
    return {.name = "rest",
            .help = "Stays where it is, and recovers.",
            .stance = Stance::Rest,
            .nodes = {{{"rest", rest}, "success"}},
            .news = "rests"};
}

} // namespace defilade::tasks
