#pragma once

#include "core/mind/situation.h"

// What any unit does without thinking.
namespace defilade {

/// What a pinned unit does, given its `present` decision: it drops, after getting out of sight if that is its
/// way and there is cover near. A vehicle merely stops.
Decision whenPinned(const Situation& situation, const Decision& present);

/// The closest opponent that it sees within range; null if there is none.
const Contact* closestInSight(const Situation& situation);

/// Adds fire at the closest opponent in sight, if the unit may fire and is not running.
void fireOnSight(const Situation& situation, Decision& decision);

/// Stands, faces `quarry` and fires at it.
Decision firingAt(const Contact& quarry, Stance stance);

/// Where the nearest of the opponents that it has in mind is thought to be.
std::optional<Point> nearestThreat(const Situation& situation);

/// Whatever its mind or its orders, one who is not in a fight goes to a missing person who is near. `present`
/// is its last decision.
std::optional<Decision> towardsTheMissing(const Situation& situation, const Decision& present);

} // namespace defilade
