#pragma once

#include "core/sim/state.h"

namespace defilade {

// Most of a run is time in which nothing can happen, and it is skipped in two ways. Neither changes an event,
// a track or a hash.
// - A tick is quiet if no system but movement has anything due. Only bodies move in it.
// - A group sleeps while its looks would find nothing and its minds would decide nothing new. It does not
// look.

Extremes extremesOf(const SimState& state);

/// Call at the end of a whole tick. Puts to sleep the groups that can, and finds when a system is next due.
void findQuiet(SimState& state);

/// Ends the sleep of a group that something has disturbed. Call when the light and the heat are up to date.
void wakeIfDisturbed(const SimState& state, Group& group, bool lightChanged);

inline bool isAsleep(const SimState& state, const Group& group) {
    return state.now < group.sleepsUntil;
}

inline bool allAsleep(const SimState& state) {
    return std::ranges::all_of(state.groups, [&](const Group& group) { return isAsleep(state, group); });
}

} // namespace defilade
