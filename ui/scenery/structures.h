#pragma once

#include "ui/scenery/scene_mesh.h"
#include "ui/scenery/scenery.h"

#include <functional>

namespace defilade::ui {

/// The buildings of those cells, and the barriers, bridges and tunnel mouths on them.
SceneMesh structuresOn(const Scenery& land, const CellRect& cells);

/// Visits each outer wall of the buildings on those cells, from its left end as it is seen from outside, with
/// a cell that it belongs to.
void forEachBuildingWall(const Scenery& land, const CellRect& cells,
                         const std::function<void(Point, Point, Cell)>& visit);

/// The floors, walls and roofs of the tunnels round that place, for one who is in them.
SceneMesh tunnelsNear(const Scenery& land, Point place);

} // namespace defilade::ui
