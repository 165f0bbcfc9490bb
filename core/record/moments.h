#pragma once

#include "core/record/recording.h"

namespace defilade {

/// The time of day; and once the same time has come round before, the day too, as in 16:18:18 +1.
inline std::string momentOf(const Recording& run, Tick tick) {
    const double seconds = run.tickLength().secondsAt(tick);
    return seconds < 86'400 ? run.clockAt(tick).timeOfDay() : formatMoment(run.clockAt({}), seconds);
}

} // namespace defilade
