// Every kind of command. Each is made by a function in a file of its own under commands/.
#include "core/sim/plans/command_kind.h"

namespace defilade {

// NOLINTBEGIN(readability-redundant-declaration): the linter reads a whole folder as one file.
CommandKind moveKind();
CommandKind patrolKind();
CommandKind guardKind();
CommandKind engageKind();
CommandKind mechanicalBreachKind();
CommandKind explosiveBreachKind();
CommandKind mountKind();
CommandKind dismountKind();
CommandKind waitKind();
CommandKind signalKind();
CommandKind setRulesKind();
CommandKind dismissKind();
CommandKind terminateKind();
// NOLINTEND(readability-redundant-declaration)

const std::vector<CommandKind>& allCommandKinds() {
    static const std::vector<CommandKind> all{moveKind(),     patrolKind(),           guardKind(),
                                              engageKind(),   mechanicalBreachKind(), explosiveBreachKind(),
                                              mountKind(),    dismountKind(),         waitKind(),
                                              signalKind(),   setRulesKind(),         dismissKind(),
                                              terminateKind()};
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
    const Graphic* barrier = kind->reads("barrier") ? scenario.find(GraphicId{command.barrier}) : nullptr;
    return barrier != nullptr ? Polyline{placeAlong(barrier->points, length(barrier->points) / 2)}
                              : Polyline();
}

} // namespace defilade
