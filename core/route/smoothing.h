#pragma once

#include "core/route/terrain_graph.h"

#include <stop_token>

namespace defilade {

/// `route`, which must be open, with corners left out wherever the straight line is no dearer. It keeps both
/// ends, enters no stand-off that `route` stayed out of, and goes no deeper into one that it entered. Throws
/// Cancelled.
Polyline smoothed(const TerrainGraph& graph, Polyline route, const std::stop_token& stop = {});

} // namespace defilade
