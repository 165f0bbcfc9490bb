#pragma once

#include "core/unit/body.h"

namespace defilade {

/// Metres from the end of its route within which it goes without the halt or the sleep that has come due.
inline double pushesOnWithin(const Body& body, const Unit& unit) {
    constexpr double beforeSleep = 600;
    return std::max(body.speed * unit.stamina.halt, body.tiredness.sleepDue ? beforeSleep : 0);
}

} // namespace defilade
