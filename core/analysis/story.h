#pragma once

#include "core/record/recording.h"

namespace defilade {

struct Frame;

/// What a run came to, and how.
struct Story {
    struct Entry {
        Event event; ///< The first that it stands for.
        std::string text;
        std::size_t units = 1; ///< How many it is about.
    };

    std::string headline;
    std::vector<Entry> fates;   ///< Who got through, was caught or was lost, in order of time.
    std::vector<Entry> moments; ///< The few that decided it, in order of time.
};

/// Of as much as has been run. `counts` says which events the reader is to know of.
Story storyOf(const Recording& run, const std::function<bool(const Event&)>& counts = {});

/// True for a few minutes after it.
bool isStillNews(const Event& event, const Frame& frame);

bool isWorthACaption(const Event& event, const Scenario& scenario);

/// True if that side would know of it.
bool knownTo(Side side, const Event& event, const Scenario& scenario);

/// The box round all that the units did and were to do, with some land to spare.
Box theatreOf(const Recording& run);

/// When one of those with somewhere to go came nearest to `place`, who, and where.
Event nearestApproach(const Recording& run, Point place);

} // namespace defilade
