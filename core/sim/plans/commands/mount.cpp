#include "core/base/text.h"
#include "core/sim/plans/command_kind.h"

namespace defilade {
namespace {

/// Metres that the vehicle may roll on before its passengers make for its new place.
constexpr double vehicleDrift = 2;

void castPassengers(Duty& duty) {
    const Agent* vehicle = duty.unitCalled(duty.command.subject);
    if (vehicle == nullptr) {
        return;
    }
    duty.run.places = {vehicle->body.position};
    for (Agent* member : duty.movers()) {
        if (member->unit.platform == Platform::Foot) {
            duty.give(*member,
                      {.role = "passenger", .way = duty.run.places, .subject = duty.command.subject});
        }
    }
}

Finding judgeMounting(Duty& duty) {
    const Agent* vehicle = duty.unitCalled(duty.command.subject);
    if (vehicle == nullptr || vehicle->ending) {
        return Finding::failure("its vehicle is lost");
    }
    if (duty.run.places.empty() || distance(duty.run.places.front(), vehicle->body.position) > vehicleDrift) {
        castPassengers(duty);
    }
    return duty.reportsOf("passenger");
}

void checkVehicle(const Command& command, const Scenario& scenario, const Complain& complain) {
    const Unit* vehicle = scenario.find(UnitId{command.subject});
    const auto riders = std::ranges::count_if(scenario.units, [&](const Unit& unit) {
        return unit.answersTo(command.team) && unit.platform == Platform::Foot;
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
