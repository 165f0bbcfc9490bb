#pragma once

#include "core/plans/plan_runner.h"

// How word gets from one team of a plan to another.
namespace defilade {

/// The seconds in which word from any of `tellers` gets to a command's team: none by voice, or a radio's
/// delay. Nothing if there is no link. A command with no team left, or of another side, needs none.
std::optional<double> timeToTell(const PlanRunner::Scene& scene, std::span<const Agent* const> tellers,
                                 const Command& command);

/// The same from those named who are left. If all are lost, it is their silence that tells.
std::optional<double> timeToTell(const PlanRunner::Scene& scene, const std::vector<UnitId>& tellers,
                                 const Command& command);

/// True while a radio is bringing one of a command's team news of a gap, or of an area made safe.
bool awaitsNewsOfAWay(const PlanRunner::Scene& scene, const Command& command);

} // namespace defilade
