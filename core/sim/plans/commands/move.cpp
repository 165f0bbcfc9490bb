#include "core/sim/plans/command_kind.h"

namespace defilade {
namespace {

Finding judgeMove(Duty& duty) {
    const Agent* leader = duty.holderOf("leader");
    if (leader == nullptr) {
        return Finding::failure("nobody can move");
    }
    duty.run.passed = leader->taskMind->passed();
    Finding led = duty.reportsOf("leader");
    // A follower who is cut off does not hold up the plan.
    const Finding followed = duty.reportsOf("follower");
    if (led.progress != Progress::Succeeded) {
        return led;
    }
    return followed.progress == Progress::Running ? Finding() : Finding{Progress::Succeeded, followed.why};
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
