#pragma once

#include "core/terrain/terrain.h"

// Lines and areas of ground, from a GIS or from the editor. Any part of them may be off the map.
namespace defilade {

/// Draws a line `width` metres wide, and never less than an unbroken chain of cells. Where a road meets
/// water, or water a road, there is a bridge, so that neither is cut.
void drawLine(Terrain& terrain, std::span<const Point> line, double width, Ground ground);

/// Fills the cells whose centres are inside an odd number of `rings`, and says how many there were.
std::size_t fillArea(Terrain& terrain, std::span<const Polyline> rings, Ground ground);

/// Fills the stretch of like ground that `place` is in.
void floodFill(Terrain& terrain, Point place, Ground ground);

} // namespace defilade
