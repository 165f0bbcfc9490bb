#include "core/base/text.h"
#include "core/plans/command_kind.h"

namespace defilade {
namespace {

/// Metres that the vehicle may roll on before its passengers make for its new place.
constexpr double vehicleDrift = 2;

void castPassengers(CommandContext& context) {
    const Agent* vehicle = context.unitCalled(context.command.subject);
    if (vehicle == nullptr) {
        return;
    }
    context.run.places = {vehicle->body.position};
    for (Agent* member : context.movers()) {
        if (member->unit.platform == Platform::Foot) {
            context.give(
                *member,
                {.role = "passenger", .way = context.run.places, .subject = context.command.subject});
        }
    }
}

CommandResult judgeMounting(CommandContext& context) {
    const Agent* vehicle = context.unitCalled(context.command.subject);
    if (vehicle == nullptr || vehicle->ending) {
        return CommandResult::failure("its vehicle is lost");
    }
    if (context.run.places.empty() ||
        distance(context.run.places.front(), vehicle->body.position) > vehicleDrift) {
        castPassengers(context);
    }
    return context.reportsOf("passenger");
}

void checkVehicle(const Command& command, const Scenario& scenario, const Complain& complain) {
    const Unit* vehicle = scenario.find(UnitId{command.subject});
    const auto riders = std::ranges::count_if(scenario.units, [&](const Unit& unit) {
        return scenario.obeys(unit, command.team) && unit.platform == Platform::Foot;
    });
    if (vehicle == nullptr) {
        complain("subject", command.subject.empty() ? "It has no vehicle. Pick one."
                                                    : "There is no unit called " + inQuotes(command.subject) +
                                                          ". Pick another vehicle.");
    } else if (vehicle->platform == Platform::Foot ||
               vehicle->side != scenario.sideOf(command).value_or(vehicle->side)) {
        complain("subject", command.subject + " is no vehicle of this side. Pick one on wheels or tracks.");
    } else if (std::cmp_greater(riders, vehicle->seats)) {
        complain("subject", command.subject + " has seats for " + std::to_string(vehicle->seats) +
                                ", and the team is " + std::to_string(riders) +
                                ". Give it more, or send fewer.");
    }
}

} // namespace

CommandKind mountKind() {
    return {.name = "mount",
            .title = "Mount",
            .help = "The vehicle waits while the team gets in. A Move for the team then drives it. "
                    "Passengers are neither seen nor hit, and do not fire.",
            .keys = {"team", "subject", "gait"},
            .holdsSubject = true,
            .roles = {{"passenger", "board"}},
            .tasks = {tasks::watchful("board", {{.behaviour = "mount", .ends = true}})},
            .cast = castPassengers,
            .judge = judgeMounting,
            .check = checkVehicle};
}

} // namespace defilade
