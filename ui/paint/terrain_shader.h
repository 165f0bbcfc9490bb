#pragma once

#include "core/terrain/terrain.h"
#include "ui/paint/projection.h"

#include <QImage>

namespace defilade::ui {

/// How many device pixels make one of the pixels in which line widths are given.
using PixelRatio = double;

/// The height between contours, in metres, that suits the relief in a view of `scale` logical pixels for each
/// metre.
double contourInterval(double scale, const Terrain& terrain);

/// Metres of rise for each metre east and north, over `step` metres each way.
Point gradientAt(Point place, const Terrain& terrain, double step);

/// Draws the land as a topographic map into `part` of `image`, which is in Format_ARGB32_Premultiplied and of
/// the view's size. Off the map it is transparent. A part comes out exactly as it would in the whole.
void shadeTerrain(QImage& image, const QRect& part, const Viewport& view, const Terrain& terrain,
                  double contourStrength, PixelRatio ratio);

} // namespace defilade::ui
