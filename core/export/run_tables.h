#pragma once

#include "core/export/format.h"

// What several formats share.
namespace defilade {

/// The tracks, the routes, the events and the danger areas; or `only` one, if it is named. Each row
/// has a `start` and an `end`.
std::vector<FeatureTable> tablesOf(const RunTimeline& timeline, const std::string& only);

/// One line for each unit that moved.
FeatureTable trackLinesOf(const RunTimeline& timeline);

/// The barriers, lines and outlines that the run began with.
FeatureTable graphicsOf(const RunTimeline& timeline);

} // namespace defilade
