#pragma once

#include "core/mind/intent.h"
#include "core/scenario/scenario.h"

namespace defilade {

/// The mind of a unit that does as its author drew: goes through its waypoints to its goal, patrols, or
/// stands.
class Wayfarer {
public:
    /// Takes up the unit's orders, at the start or after an edit. Waypoints already passed stay passed, and a
    /// patrol carries on from the same place in its list.
    void brief(const Unit& unit, Point position);

    Intent decide() const;

    /// Call when the body reaches the first target of the intent.
    void reachedTarget();

    /// True once it stands at its goal.
    bool arrived() const { return hasGoal_ && remaining_.empty(); }

private:
    bool hasGoal_ = false;
    Polyline remaining_;
    Polyline passed_;
    Polyline circuit_; ///< One full round of the patrol.
    std::size_t nextOfCircuit_ = 0;
};

} // namespace defilade
