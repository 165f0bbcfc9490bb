#include "core/mind/tasks/states.h"

namespace defilade::tasks {

Behaviour mountBehaviour() {
    return {
        .name = "mount",
        .help = "Goes to its vehicle, and gets in.",
        .nodes = {{states::plan, "travel"}, {states::travel, "climb", "plan"}, {states::climb, "success"}},
        .fault = "cannot get into the vehicle"};
}

} // namespace defilade::tasks
