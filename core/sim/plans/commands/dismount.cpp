#include "core/sim/plans/command_kind.h"

namespace defilade {
namespace {

void castDismounts(Duty& duty) {
    std::vector<Agent*> riders = duty.members;
    std::erase_if(riders, [](const Agent* member) { return !member->riding(); });
    for (std::size_t i = 0; i < riders.size(); ++i) {
        tasks::Assignment orders = duty.postRound(*riders[i], riders[i]->body.position, i, riders.size());
        orders.role = "dismount";
        duty.give(*riders[i], orders);
    }
}

/// Under fire, it is enough to be out.
Finding judgeDismounting(Duty& duty) {
    const bool out = std::ranges::none_of(duty.members, &Agent::riding);
    const bool pressed = std::ranges::any_of(
        duty.members, [](const Agent* member) { return !member->beliefs.impacts().empty(); });
    return out && pressed ? Finding::success() : duty.reportsOf("dismount");
}

} // namespace

CommandKind dismountKind() {
    return {.name = "dismount",
            .title = "Dismount",
            .help = "The vehicle stops, and those in it get out and stand round it.",
            .keys = {"team", "spacing"},
            .roles = {{"dismount", "alight"}},
            .tasks = {tasks::watchful("alight", {{.behaviour = "dismount", .ends = true}})},
            .cast = castDismounts,
            .judge = judgeDismounting};
}

} // namespace defilade
