#pragma once

#include "core/analysis/fields.h"
#include "core/record/frame.h"
#include "core/sim/world.h"

namespace defilade {

/// Where a unit's opponents are looking from, with their ranges for one who looks as it does.
std::vector<Viewpoint> opponentsOf(const Frame& frame, const UnitId& unit);

/// How it looks at that moment. One that does not exist is a person who walks.
Silhouette silhouetteOf(const Frame& frame, const UnitId& unit);

/// Each opponent is one more chance of being seen. A slight one is left out.
void addChancesOfBeingSeen(const Viewshed& watched, Field& field);

/// Those of the editor's layers that are heat maps, and then elevation and ground.
const Names& heatMapNames();

/// For programs that have no editor. `frame` is of the world's present tick. It is all NaN if there is
/// nothing to show. Throws Cancelled; or Failure, if there is none of that name.
Raster<float> heatMapOf(const std::string& name, const World& world, const Frame& frame, const UnitId& unit,
                        const std::stop_token& stop = {});

} // namespace defilade
