#include "core/mind/tasks/states.h"

namespace defilade::tasks {

Behaviour moveBehaviour() {
    return {.name = "move",
            .help = "Goes through its places by the cheapest way that it knows, and faces its front.",
            .nodes = {{states::plan, "travel"}, {states::travel, "face", "plan"}, {states::face, "success"}},
            .fault = "has no route"};
}

} // namespace defilade::tasks
