#include "core/sim/plans/command_kind.h"

namespace defilade {
namespace {

Finding judgeMove(Duty& duty) {
    const Agent* leader = duty.holderOf("leader");
    if (leader == nullptr) {
        return Finding::failure("nobody can move");
    }
    duty.run.passed = leader->taskMind->passed();
    const Finding led = duty.reportsOf("leader");
    // A follower who is cut off does not hold up the plan.
    return led.progress == Progress::Succeeded && duty.reportsOf("follower").progress == Progress::Running
               ? Finding()
               : led;
}

} // namespace

CommandKind moveKind() {
    return {.name = "move",
            .title = "Move",
            .help = "The team goes through the places in formation, at its slowest member's pace. It fails "
                    "if there is no route.",
            .keys = {"team", "points", "to_alarm", "formation", "spacing", "gait"},
            .fewestPlaces = 1,
            .mostPlaces = 1000,
            .roles = {{"leader", "lead"}, {"follower", "follow"}},
            .tasks = {tasks::watchful("lead", {{.behaviour = "move", .ends = true}}),
                      tasks::watchful("follow", {{.behaviour = "follow", .ends = true}})},
            .cast = [](Duty& duty) { duty.formUp("leader"); },
            .judge = judgeMove};
}

} // namespace defilade
