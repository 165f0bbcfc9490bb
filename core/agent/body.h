#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

/// Where a unit is, and how far it has come.
struct Body {
    Point position;
    Point facing{0, 1};   ///< A unit vector.
    double travelled = 0; ///< Metres, measured horizontally.

    /// Walks straight towards `target` for at most `seconds`, at a pace set by the ground and the slope
    /// underfoot. Returns the seconds left over, which are above zero only if it got there.
    double walk(const Scenario& scenario, double roadSpeed, Point target, double seconds);
};

} // namespace defilade
