#pragma once

#include "core/record/recording.h"

namespace defilade {

/// A stretch of a run that is worth watching closely: a contact, a fight, or a danger area found or set off.
struct Episode {
    Tick from;
    Tick to;  ///< It may be after the end of the run.
    Box area; ///< Where it happens.

    bool holds(Tick tick) const { return from <= tick && tick <= to; }
};

/// In order of time, and none overlaps the next. `counts` says which events the viewer is to know of.
std::vector<Episode> episodesIn(const Recording& run, const std::function<bool(const Event&)>& counts = {});

/// The one at that moment, or else the next; null if there is none.
const Episode* episodeFrom(std::span<const Episode> episodes, Tick tick);

/// Round an event and whoever else had a part in it, with some land to spare.
Box areaOf(const Event& event, const Recording& run);

/// Simulated seconds for each real one, at which a contact can be followed.
inline constexpr double contactSpeed = 10;

} // namespace defilade
