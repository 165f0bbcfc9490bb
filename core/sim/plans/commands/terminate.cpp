#include "core/sim/plans/command_kind.h"

namespace defilade {
namespace {

Finding endPlan(Duty& duty) {
    const Command& command = duty.command;
    duty.wires.terminated.try_emplace(
        command.plan, command.outcome == Command::Result::Success ? Progress::Succeeded : Progress::Failed);
    duty.wires.halted = duty.wires.halted || command.ends == Command::Scope::Run;
    return Finding::success();
}

} // namespace

CommandKind terminateKind() {
    return {.name = "terminate",
            .title = "Terminate",
            .help = "Ends its plan as a success or a failure, and the whole run if it says so.",
            .keys = {"outcome", "ends"},
            .span = CommandKind::Span::Instant,
            .judge = endPlan};
}

} // namespace defilade
