#include "core/base/text.h"
#include "core/plans/command_kind.h"

namespace defilade {
namespace {

void castAttackers(CommandContext& context) {
    const std::vector<Agent*> team = context.movers();
    const Unit* quarry = context.scenario.find(UnitId{context.command.subject});
    const Polyline places =
        context.places().empty() && quarry != nullptr ? Polyline{quarry->position} : context.places();
    for (std::size_t i = 0; i < team.size(); ++i) {
        // The unarmed, such as the truck that brought them, stay behind.
        tasks::Assignment orders = places.empty() || !team[i]->weapon.carried
                                       ? tasks::Assignment()
                                       : context.postRound(*team[i], places.front(), i, team.size());
        orders.role = "attacker";
        orders.subject = context.command.subject;
        context.give(*team[i], orders);
    }
}

CommandResult judgeAttack(CommandContext& context) {
    const Agent* quarry = context.unitCalled(context.command.subject);
    const auto sawItEnd = [&](const Agent* member) {
        const Contact* contact = member->beliefs.contactWith(quarry->unit.id);
        return member->beliefs.knowsFallen(quarry->unit.id) || (contact != nullptr && contact->last.finished);
    };
    if (quarry != nullptr && quarry->ending && std::ranges::any_of(context.members, sawItEnd)) {
        return CommandResult::success();
    }
    // Their rules may have changed in this very tick, and this order may itself be their leave.
    for (Agent* member : context.members) {
        member->keepRulesOfEngagement(context.scenario.combat, context.now);
    }
    const auto canFight = [](const Agent* member) {
        return member->weapon.ready(member->unit) || member->weapon.ready(member->unit, true);
    };
    if (std::ranges::none_of(context.movers(), canFight)) {
        return CommandResult::failure("nobody in its team has a weapon, rounds and leave to fire");
    }
    const CommandResult cleared = context.reportsOf("attacker");
    return cleared.progress == Progress::Succeeded && quarry != nullptr && !quarry->ending
               ? CommandResult::failure(context.command.subject + " was not found")
               : cleared;
}

void checkQuarry(const Command& command, const Scenario& scenario, const Complain& complain) {
    const Unit* quarry = scenario.find(UnitId{command.subject});
    const std::optional<Side> side = scenario.sideOf(command);
    if (quarry == nullptr && !command.subject.empty()) {
        complain("subject", "There is no unit called " + inQuotes(command.subject) +
                                ". Choose another opponent, or none.");
    } else if (quarry != nullptr && side && !opposed(*side, quarry->side)) {
        complain("subject", command.subject + " is no opponent of this team. Choose one that is.");
    }
}

} // namespace

CommandKind engageKind() {
    return {
        .name = "engage",
        .title = "Engage",
        .help =
            "The team bounds forward under its own covering fire. It succeeds when the named opponent is out "
            "of action; or, with none named, when the team is at its place and knows of no opponent near.",
        .keys = {"team", "subject", "points", "to_alarm"},
        .mostPlaces = 1,
        .approaches = true,
        .roles = {{"attacker", "attack"}},
        .tasks = {tasks::watchful("attack", {{.behaviour = "clear", .ends = true},
                                             {"bound", 0.7, "ordered and contact and may-fire"},
                                             {"find-cover", 0.65, "under-fire and on-foot", 3}})},
        .cast = castAttackers,
        .judge = judgeAttack,
        .check = checkQuarry};
}

} // namespace defilade
