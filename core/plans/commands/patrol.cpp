#include "core/plans/command_kind.h"

namespace defilade {
namespace {

CommandResult judgePatrol(CommandContext& context) {
    const Agent* leader = context.holderOf("patrol-leader");
    if (leader == nullptr) {
        return CommandResult::failure("nobody can move");
    }
    context.run.passed = leader->orders.task->passed();
    return context.lapsed() ? CommandResult::success() : context.reportsOf("patrol-leader");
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
            .tasks = {tasks::watchful("patrol",
                                      {{.behaviour = "patrol", .ends = true}, tasks::reactToContact()})},
            .cast = [](CommandContext& context) { context.formUp("patrol-leader"); },
            .judge = judgePatrol};
}

} // namespace defilade
