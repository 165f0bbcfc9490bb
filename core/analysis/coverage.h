#pragma once

#include "core/record/recording.h"

namespace defilade {

/// For each cell, the chance that one such as `sought`, standing still in it for the whole run, would have
/// been seen by those who look for it. It is NaN where they saw nothing. `tell` hears what share is done.
/// Throws Cancelled.
Raster<float> coverageOf(const Recording& run, const Unit& sought, const std::function<void(double)>& tell,
                         const std::stop_token& stop);

} // namespace defilade
