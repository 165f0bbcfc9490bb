#pragma once

#include "core/export/run_timeline.h"

// A run in few enough points to mail, or to carry on a GPS.
namespace defilade {

/// With only the poses that are needed to place it within 2 m at every moment.
std::vector<Pose> briefTrackOf(const RunTimeline& timeline, const RunTimeline::UnitTrack& track);

/// The places of that track, without repeats.
Polyline trackLineOf(const RunTimeline& timeline, const RunTimeline::UnitTrack& track);

/// As in "caught".
std::string_view outcomeOf(const RunTimeline::UnitTrack& track);

struct PlannedRoute {
    std::string name;
    Polyline points;
};

/// One round of its patrol, and its first plan to each other place that it was bound for, or round a find; up
/// to twenty. One who follows has only those of new orders that it took as leader.
std::vector<PlannedRoute> plannedRoutesOf(const RunTimeline& timeline, const RunTimeline::UnitTrack& track);

} // namespace defilade
