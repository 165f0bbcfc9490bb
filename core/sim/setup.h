#pragma once

#include "core/sim/state.h"

// What a run is given at its start, and again after an edit or a breach. Each throws Cancelled.
namespace defilade {

/// Tick 0, before anyone has looked round.
SimState initialState(ScenarioPtr scenario, const std::stop_token& stop,
                      std::shared_ptr<Commons> commons = {});

/// Fits all that is derived to the scenario and its agents. `before` is the scenario that they last had, if
/// any.
void prepare(SimState& state, const Scenario* before, const std::stop_token& stop);

std::vector<Opening> openingsKnownTo(const Surroundings& world, const Agent& agent);

/// For Navigation::land.
std::shared_ptr<const Terrain> landKnownTo(const Surroundings& world, const Agent& agent);

/// Gives each agent its platform, its land, its side's zones, and its mesh if it plans on one.
void assignMobility(SimState& state, const std::stop_token& stop);

} // namespace defilade
