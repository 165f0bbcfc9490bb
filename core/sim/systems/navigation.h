#pragma once

#include "core/sim/group_turn.h"

// Finds the ways that decisions need. Each throws Cancelled.
namespace defilade {

/// What looking at a unit's main route again came to.
struct RouteReview {
    Navigator::Change change = Navigator::Change::None;
    Cause cause;
    Outcome before = Outcome::Active;
    Polyline formerWay;
};

/// Plans again if the unit has cause to, or has a new destination. A second review adds to the first.
void reviewRoute(const Snapshot& snapshot, GroupTurn& turn, Agent& agent, RouteReview& review);
/// False if a review would do nothing.
bool needsReview(const Agent& agent);
void reportReview(const Snapshot& snapshot, GroupTurn& turn, Agent& agent, const RouteReview& review);

/// Notes what the rest of the way to the goal is like.
void profileRoute(const Surroundings& world, Agent& agent);

/// Finds the place that its decision means, and the way there.
void beginSideTrip(const Snapshot& snapshot, const Group& group, Agent& agent);

/// Bends a bound away from a team-mate who has begun to fire across it.
void keepOutOfLanes(const Snapshot& snapshot, const Group& group, Agent& agent);

} // namespace defilade
