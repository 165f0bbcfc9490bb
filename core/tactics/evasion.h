#pragma once

#include "core/route/terrain_graph.h"
#include "core/unit/beliefs.h"

// Where to hide, and where to run. Each gives nothing if there is nowhere.
namespace defilade {

/// The best cover nearby that known opponents are not likely to come past.
std::optional<Point> hidingPlace(const TerrainGraph& graph, Point here, const Beliefs& beliefs,
                                 const Visibility& visibility, double now);

/// The place nearby that is farthest from them, if possible in cover and towards `goal`; or, for one
/// who is breaking away from the others, along the unit vector `bearing`.
std::optional<Point> placeToFlee(const TerrainGraph& graph, Point here, const Beliefs& beliefs, Point goal,
                                 std::optional<Point> bearing, double now);

} // namespace defilade
