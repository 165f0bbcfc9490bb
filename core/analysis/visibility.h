#pragma once

#include "core/sight/sight.h"

namespace defilade {

/// For each cell, the square metres within `range` in which something `target` metres high is in line of
/// sight of an eye that high over it. With the two heights changed round, it is the area from which the cell
/// can be seen. It follows 96 rays, and so is near to what a viewshed would count, but not the same. Throws
/// Cancelled.
Raster<float> areaSeenFromEachCell(const Terrain& terrain, const GroundTable& grounds, double range,
                                   double eye, double target, const std::stop_token& stop = {});

/// For each cell, the share of those places that is in line of sight from it; NaN for none. Throws Cancelled.
Raster<float> shareSeenOf(std::span<const Point> places, const Terrain& terrain, const GroundTable& grounds,
                          double range, double eye, double target, const std::stop_token& stop = {});

} // namespace defilade
