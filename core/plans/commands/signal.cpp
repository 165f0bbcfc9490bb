#include "core/plans/command_kind.h"

namespace defilade {
namespace {

CommandResult sendSignal(CommandContext& context) {
    context.run.tellers.clear();
    ++context.planSignals.sent[context.command.signal];
    return CommandResult::success();
}

void checkSignal(const Command& command, const Scenario& /*scenario*/, const Complain& complain) {
    if (command.signal.empty()) {
        complain("signal", "Its signal has no name. Give it one.");
    }
}

} // namespace

CommandKind signalKind() {
    return {.name = "signal",
            .title = "Signal",
            .help =
                "Sends a signal, which any plan can wait for or start on. Like a flare, it needs no link.",
            .keys = {"signal"},
            .span = CommandKind::Span::Instant,
            .judge = sendSignal,
            .check = checkSignal};
}

} // namespace defilade
