#pragma once

#include "tests/support/battles.h"

namespace defilade::testing {

/// A yard of 120 × 60 m, with B1 to B`count` of the team "blue team" in file near its west edge. They have
/// the task mind, and do not mind open ground.
Scenario squad(int count);

/// Adds a command for that team to the plan "plan".
Command& order(Scenario& scenario, const std::string& name, const std::string& kind, Polyline points = {},
               Names success = {});

/// Adds a barrier from the south edge to the north, which takes 10 s to breach with tools and 4 s with
/// explosives.
Graphic& fenceAt(Scenario& scenario, double x, GraphicKind kind = GraphicKind::Fence);

Progress progressOf(const World& world, const std::string& command);
bool stepUntilIt(World& world, const std::string& command, Progress progress, double seconds = 400);
const Agent& agentOf(const World& world, const std::string& name);

/// The name of the state that this behaviour is running in; empty if it is not running.
std::string stateOf(const Agent& agent, const std::string& behaviour);

} // namespace defilade::testing
