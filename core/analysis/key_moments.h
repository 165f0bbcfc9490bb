#pragma once

#include "core/record/recording.h"

namespace defilade {

/// How much an event of its kind bears on the outcome, from 0 for not at all to 9.
int importanceOf(const Event& event);

/// The few of those `events` of a run that decided it, in order of time.
std::vector<const Event*> keyMomentsOf(const std::vector<const Event*>& events, const Recording& run);

} // namespace defilade
