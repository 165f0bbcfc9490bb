#pragma once

#include "core/sim/group_turn.h"

namespace defilade {

/// Seconds for which each of a scattered party only runs.
inline constexpr double breakingAway = 60;
/// Metres from one vehicle to the next, at their goal.
inline constexpr double parkingSpace = 10;

using Party = std::vector<Agent*>;

/// True if its party has to go on without it.
bool isLost(const Agent& agent);

/// From now on it plans for itself.
void stopFollowing(const GroupTurn& turn, Agent& agent);

/// Whom of its own group it follows, in a party or under a command; null for nobody.
const Agent* leaderOf(const GroupTurn& turn, const Agent& agent);

/// What one of a party does when its own mind would only carry on: it keeps its station, or boards, hides or
/// flees with its leader.
Decision asLeaderDoes(const Surroundings& world, const Agent& agent, const Agent& leader);

/// Where one of a party stops once its leader has arrived. Those on foot keep their formation, and vehicles
/// park in file. The unarmed have to get right to a line or an area, and so close up on their leader.
Point stationAtGoal(const Agent& agent, const Agent& leader);

/// Where one of those steps onto the line or the area, to one side of its leader if there is room.
Point placeOnGoal(const Scenario& scenario, const Agent& agent, const Agent& leader);

/// To hide or to flee where its leader does.
Decision besideLeader(const Agent& agent, const Agent& leader);

/// What one of a scattered party does in place of its mind's `own` decision.
Decision whileScattered(const Surroundings& world, const Agent& agent, const Rally& rally, Decision own);

} // namespace defilade
