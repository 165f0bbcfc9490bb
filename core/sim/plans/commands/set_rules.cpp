#include "core/sim/plans/command_kind.h"

namespace defilade {
namespace {

Finding setEngagement(Duty& duty) {
    std::ranges::for_each(duty.members,
                          [&](Agent* member) { member->fighting.engagement = duty.command.engagement; });
    return Finding::success();
}

} // namespace

CommandKind setRulesKind() {
    return {.name = "set-rules",
            .title = "Rules of engagement",
            .help = "From now on the team holds its fire, only returns fire, or fires at will.",
            .keys = {"team", "engagement"},
            .span = CommandKind::Span::Instant,
            .judge = setEngagement};
}

} // namespace defilade
