#pragma once

#include <tuple>

namespace defilade {

/// The settings of a unit that hold for its whole group, which a follower takes from its leader.
auto ordersOf(auto& unit) {
    return std::tie(unit.goal, unit.goalArea, unit.deadline, unit.waypoints, unit.patrol, unit.patrolMode,
                    unit.patrolLegs, unit.weights, unit.wariness, unit.standOff, unit.acceptsRisk,
                    unit.groupOrder, unit.soldiering.team);
}

} // namespace defilade
