#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

/// Where a unit is, and how far it has come.
struct Body {
    Point position;
    Point facing{0, 1};   ///< A unit vector.
    double travelled = 0; ///< Metres, measured horizontally.

    /// Takes one stride towards `target`, of at most `seconds` and half a cell, at a pace set by the ground
    /// and the slope underfoot. So however long a tick is, no slope, marsh or danger area is jumped. Returns
    /// the seconds left over.
    double walk(const Scenario& scenario, const Unit& unit, Point target, double seconds);
};

} // namespace defilade
