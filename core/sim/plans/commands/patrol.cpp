#include "core/sim/plans/command_kind.h"

namespace defilade {
namespace {

Finding judgePatrol(Duty& duty) {
    const Agent* leader = duty.holderOf("patrol-leader");
    if (leader == nullptr) {
        return Finding::failure("nobody can move");
    }
    duty.run.passed = leader->taskMind->passed();
    return duty.lapsed() ? Finding::success() : duty.reportsOf("patrol-leader");
}

} // namespace

CommandKind patrolKind() {
    return {.name = "patrol",
            .title = "Patrol",
            .help = "The team goes round the places in formation, for a time or without end.",
            .keys = {"team", "points", "duration", "formation", "spacing", "gait"},
            .span = CommandKind::Span::ForDuration,
            .fewestPlaces = 2,
            .mostPlaces = 1000,
            .roles = {{"patrol-leader", "patrol"}, {"follower", "follow"}},
            .tasks = {tasks::watchful("patrol", {{.behaviour = "patrol", .ends = true}})},
            .cast = [](Duty& duty) { duty.formUp("patrol-leader"); },
            .judge = judgePatrol};
}

} // namespace defilade
