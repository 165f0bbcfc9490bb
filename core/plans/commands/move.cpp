#include "core/plans/command_kind.h"

#include <utility>

namespace defilade {
namespace {

CommandResult judgeMove(CommandContext& context) {
    const Agent* leader = context.holderOf("leader");
    if (leader == nullptr) {
        return CommandResult::failure("nobody can move");
    }
    context.run.passed = leader->orders.task->passed();
    CommandResult led = context.reportsOf("leader");
    // A follower who is cut off does not hold up the plan.
    const CommandResult followed = context.reportsOf("follower");
    if (led.progress != Progress::Succeeded) {
        return led;
    }
    return followed.progress == Progress::Running
               ? CommandResult()
               : CommandResult{Progress::Succeeded, followed.why, followed.who};
}

/// The live danger areas that its leader knows of.
std::set<HazardId> fearedBy(const CommandContext& context) {
    std::set<HazardId> feared;
    for (const Hazard& hazard : context.scenario.hazards) {
        if (!context.members.empty() && context.members.front()->fearsHarmFrom(hazard)) {
            feared.insert(hazard.id);
        }
    }
    return feared;
}

void castSearch(CommandContext& context) {
    if (std::exchange(context.run.stance, Stance::Searching) == Stance::None) {
        context.run.knownAtStart = fearedBy(context);
    }
    context.formUp("leader");
}

CommandResult judgeSearch(CommandContext& context) {
    if (std::ranges::any_of(context.members,
                            [](const Agent* member) { return member->exposure.drill.has_value(); })) {
        return {};
    }
    for (const HazardId& hazard :
         context.command.failure.empty() ? std::set<HazardId>() : fearedBy(context)) {
        if (!context.run.knownAtStart.contains(hazard)) {
            context.run.resumesAt = context.run.passed;
            return {Progress::Failed, {Cause::FoundHazard, hazard.text}};
        }
    }
    return judgeMove(context);
}

} // namespace

CommandKind searchKind() {
    return {.name = "search",
            .title = "Search",
            .help = "The team goes through the places at half a walk, and is likelier to find danger areas. "
                    "On a find it takes its red arrow, if it has one, and later goes on from there.",
            .keys = {"team", "points", "formation", "spacing"},
            .fewestPlaces = 1,
            .mostPlaces = 1000,
            .findsHazards = true,
            .opensRoute = true,
            .roles = {{"leader", "lead"}, {"follower", "follow"}},
            .cast = castSearch,
            .judge = judgeSearch};
}

CommandKind moveKind() {
    return {.name = "move",
            .title = "Move",
            .help = "The team goes through the places in formation, at its slowest member's pace. It fails "
                    "if there is no route.",
            .keys = {"team", "points", "to_alarm", "formation", "spacing", "gait"},
            .fewestPlaces = 1,
            .mostPlaces = 1000,
            .roles = {{"leader", "lead"}, {"follower", "follow"}},
            .tasks = {tasks::watchful("lead", {{.behaviour = "move", .ends = true}, tasks::reactToContact()}),
                      tasks::watchful("follow",
                                      {{.behaviour = "follow", .ends = true}, tasks::reactToContact()})},
            .cast = [](CommandContext& context) { context.formUp("leader"); },
            .judge = judgeMove};
}

} // namespace defilade
