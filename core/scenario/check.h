#pragma once

#include "core/base/problem.h"
#include "core/scenario/scenario.h"

namespace defilade {

/// Of units; and likewise of danger areas, of graphics and of commands.
inline constexpr std::size_t mostOfAKind = 20'000;
inline constexpr std::size_t mostWays = 200'000;

/// For the list with that key.
constexpr std::size_t mostIn(std::string_view list) {
    return list == Way::listKey ? mostWays : mostOfAKind;
}

/// Faults that leave a scenario without a meaning: a value out of range, two units of one name, an area with
/// no outline. A file with one does not open, and the editor refuses the edit.
Problems checkValues(const Scenario& scenario);

/// Faults in where things stand, such as a unit in a lake. They come and go while an author paints, so the
/// editor lists them and carries on, but no run starts while one is an error. The values must be sound.
Problems checkPlacement(const Scenario& scenario);

/// Says that `point` is off the map, why that may be, and where the map is.
std::string offTheMap(const Grid& grid, Point point);

} // namespace defilade
