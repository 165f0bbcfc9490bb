#pragma once

#include "ui/scene/terrain_mesh.h"

namespace defilade::ui {

/// The buildings among `cells`, `height` metres high, and the walls. Each vertex's u is how brightly its face
/// is lit, from 0 to 1. The number of vertices is bounded: past that, the rest lie flat.
LandMesh buildBuildings(const Terrain& terrain, double height, const CellRect& cells);

} // namespace defilade::ui
