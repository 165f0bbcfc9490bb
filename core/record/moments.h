#pragma once

#include "core/record/recording.h"

namespace defilade {

/// The time of day; and in a run of over twelve hours, the day too, as in 16:18:18 +1.
inline std::string momentOf(const Recording& run, Tick tick) {
    const double seconds = run.tickLength().secondsAt(tick);
    return run.tickLength().secondsAt(run.end()) < 43'200 ? run.clockAt(tick).timeOfDay()
                                                          : formatMoment(run.clockAt({}), seconds);
}

} // namespace defilade
