// Every kind of command. Each is made by a function in a file of its own under commands/.
#include "core/plans/command_kind.h"

namespace defilade {

const std::vector<CommandKind>& allCommandKinds() {
    static const std::vector<CommandKind> all{
        DEFILADE_ENTRY(CommandKind, moveKind),
        DEFILADE_ENTRY(CommandKind, patrolKind),
        DEFILADE_ENTRY(CommandKind, guardKind),
        DEFILADE_ENTRY(CommandKind, engageKind),
        DEFILADE_ENTRY(CommandKind, mechanicalBreachKind),
        DEFILADE_ENTRY(CommandKind, explosiveBreachKind),
        DEFILADE_ENTRY(CommandKind, searchKind),
        DEFILADE_ENTRY(CommandKind, cordonKind),
        DEFILADE_ENTRY(CommandKind, clearKind),
        DEFILADE_ENTRY(CommandKind, mountKind),
        DEFILADE_ENTRY(CommandKind, dismountKind),
        DEFILADE_ENTRY(CommandKind, waitKind),
        DEFILADE_ENTRY(CommandKind, signalKind),
        DEFILADE_ENTRY(CommandKind, setRulesKind),
        DEFILADE_ENTRY(CommandKind, dismissKind),
        DEFILADE_ENTRY(CommandKind, terminateKind),
    };
    return all;
}

const CommandKind* findCommandKind(std::string_view name) {
    const auto found = std::ranges::find(allCommandKinds(), name, &CommandKind::name);
    return found != allCommandKinds().end() ? &*found : nullptr;
}

Polyline sitesOf(const Command& command, const Scenario& scenario) {
    const CommandKind* kind = findCommandKind(command.kind);
    if (kind == nullptr || (command.toAlarm && kind->reads("to_alarm"))) {
        return {};
    }
    if (kind->reads("points") && !command.points.empty()) {
        return command.points;
    }
    if (const Hazard* hazard = kind->subjectIsHazard ? scenario.find(HazardId{command.subject}) : nullptr) {
        return {hazard->centre()};
    }
    const Graphic* barrier = kind->reads("barrier") ? scenario.find(GraphicId{command.barrier}) : nullptr;
    return barrier != nullptr ? Polyline{placeAlong(barrier->points, length(barrier->points) / 2)}
                              : Polyline();
}

const Command* orderByHandTo(const Scenario& scenario, const Unit& unit, double seconds) {
    const Command* latest = nullptr;
    for (const Command& command : scenario.commands) {
        if (command.byHand() && scenario.obeys(unit, command.team) && command.after <= seconds &&
            (latest == nullptr || command.after >= latest->after)) {
            latest = &command;
        }
    }
    return latest != nullptr && latest->kind != "dismiss" ? latest : nullptr;
}

const Command* redirectionOf(const Scenario& scenario, const Unit& unit) {
    const Command* order = orderByHandTo(scenario, unit);
    return order != nullptr && order->kind == "move" && !order->points.empty() ? order : nullptr;
}

std::optional<Point> destinationUnderOrders(const Scenario& scenario, const Unit& unit) {
    const auto firstOf = [&](const auto& test) -> const Command* {
        const auto found = std::ranges::find_if(scenario.commands, [&](const Command& command) {
            return scenario.obeys(unit, command.team) && test(command);
        });
        return found != scenario.commands.end() ? &*found : nullptr;
    };
    const Command* command = firstOf([&](const Command& one) {
        return std::ranges::none_of(scenario.commands, [&](const Command& other) {
            return other.leadsTo(one.id) && scenario.obeys(unit, other.team);
        });
    });
    std::optional<Point> last;
    for (std::set<CommandId> passed; command != nullptr && passed.insert(command->id).second;) {
        const Polyline sites = sitesOf(*command, scenario);
        const bool breaches = scenario.find(GraphicId{command->barrier}) != nullptr;
        if (!sites.empty() && !(breaches && last)) {
            last = sites.back();
        }
        if (breaches) {
            break;
        }
        command = firstOf(
            [&](const Command& next) { return std::ranges::count(command->success, next.id.text) > 0; });
    }
    return last;
}

} // namespace defilade
