#include "core/mind/tasks/states.h"

namespace defilade::tasks {

Behaviour dismountBehaviour() {
    return {.name = "dismount",
            .help = "Gets out of its vehicle, goes to its place, and faces outwards.",
            .nodes = {{states::climb, "plan"},
                      {states::plan, "travel", "face"},
                      {states::travel, "face", "plan"},
                      {states::face, "success"}},
            .fault = "cannot get out"};
}

} // namespace defilade::tasks
