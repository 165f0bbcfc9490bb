#include "core/base/text.h"
#include "core/sim/plans/command_kind.h"

namespace defilade {
namespace {

void castAttackers(Duty& duty) {
    const std::vector<Agent*> team = duty.movers();
    const Unit* quarry = duty.scenario.find(UnitId{duty.command.subject});
    const Polyline places =
        duty.places().empty() && quarry != nullptr ? Polyline{quarry->position} : duty.places();
    for (std::size_t i = 0; i < team.size(); ++i) {
        tasks::Assignment orders =
            places.empty() ? tasks::Assignment() : duty.postRound(*team[i], places.front(), i, team.size());
        orders.role = "attacker";
        orders.subject = duty.command.subject;
        duty.give(*team[i], orders);
    }
}

Finding judgeAttack(Duty& duty) {
    const Agent* quarry = duty.unitCalled(duty.command.subject);
    if (quarry != nullptr && quarry->ending) {
        return Finding::success();
    }
    const auto canFight = [](const Agent* member) {
        Body body = member->body;
        body.suppression = {};
        return body.canFire(member->unit) || body.canFire(member->unit, true);
    };
    if (std::ranges::none_of(duty.movers(), canFight)) {
        return Finding::failure("nobody in its team has a weapon, rounds and leave to fire");
    }
    const Finding cleared = duty.reportsOf("attacker");
    return cleared.progress == Progress::Succeeded && quarry != nullptr
               ? Finding::failure(duty.command.subject + " was not found")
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
        .roles = {{"attacker", "attack"}},
        .tasks = {tasks::watchful("attack", {{.behaviour = "clear", .ends = true},
                                             {"bound", 0.7, "ordered and contact and may-fire"},
                                             {"find-cover", 0.65, "under-fire and on-foot", 3}})},
        .cast = castAttackers,
        .judge = judgeAttack,
        .check = checkQuarry};
}

} // namespace defilade
