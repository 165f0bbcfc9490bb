#pragma once

#include "core/terrain/terrain.h"

#include <functional>

// Lines and areas of ground, from a GIS or from the editor. Any part of them may be off the map.
namespace defilade {

/// Visits, perhaps more than once, the cells of a line `width` metres wide, which are never less than an
/// unbroken chain.
void forEachCellOfLine(const Grid& grid, std::span<const Point> line, double width,
                       const std::function<void(Cell)>& visit);

/// Visits each stretch of a row whose centres are inside an odd number of `rings`.
void forEachRunOfArea(const Grid& grid, std::span<const Polyline> rings,
                      const std::function<void(const CellRect&)>& visit);

void drawLine(Terrain& terrain, std::span<const Point> line, double width, Ground ground);

void fillArea(Terrain& terrain, std::span<const Polyline> rings, Ground ground);

/// Fills the stretch of like ground that `place` is in.
void floodFill(Terrain& terrain, Point place, Ground ground);

/// Fills a cell wherever the area passes between two that fillArea() has left out, so that however narrow it
/// is, nobody can cross it.
void sealArea(Terrain& terrain, std::span<const Polyline> rings, Ground ground);

/// Calls `visit(left, right, nearer)` for each two cells that share a side and whose centres the line passes
/// between: the one on its left, the one on its right, and whichever it is nearer to.
void forEachPartedPair(const Grid& grid, std::span<const Point> line,
                       const std::function<void(Cell, Cell, Cell)>& visit);

/// The ground as other programs are given it: with rivers and canals as water, and roads, tracks and paths as
/// roads.
Raster<Ground> groundWithWays(const Terrain& terrain);

} // namespace defilade
