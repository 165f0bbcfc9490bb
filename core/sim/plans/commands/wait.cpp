#include "core/sim/plans/command_kind.h"

namespace defilade {
namespace {

/// Each sending lets it go on once, even one that came before it began.
Finding judgeWait(Duty& duty) {
    const std::string& signal = duty.command.signal;
    if (!signal.empty() && duty.wires.signals[signal] > duty.run.signalsHeard) {
        duty.run.signalsHeard = duty.wires.signals[signal];
        return Finding::success();
    }
    const auto maySend = [&](const Command& other) {
        return other.kind == "signal" && other.signal == signal &&
               !duty.wires.terminated.contains(other.plan);
    };
    if (!duty.command.duration && !duty.command.timeout &&
        std::ranges::none_of(duty.scenario.commands, maySend)) {
        return Finding::failure("no plan is left to send " + signal);
    }
    return duty.lapsed() ? Finding::success() : Finding();
}

void checkWait(const Command& command, const Scenario& /*scenario*/, const Complain& complain) {
    if (!command.duration && command.signal.empty()) {
        complain("duration", "It has nothing to wait for. Give it a time or a signal.");
    }
}

} // namespace

CommandKind waitKind() {
    return {.name = "wait",
            .title = "Wait",
            .help = "It succeeds after a time or on a signal, whichever is first. Teams stay as the last "
                    "command left them.",
            .keys = {"duration", "signal"},
            .judge = judgeWait,
            .check = checkWait};
}

} // namespace defilade
