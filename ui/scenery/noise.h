#pragma once

#include "core/base/grid.h"

#include <QImage>

// Chance that belongs to a place, so that the same land always looks the same.
namespace defilade::ui {

/// Four numbers from 0 to 1, which are other ones for each `purpose`.
std::array<double, 4> lotsFor(std::int64_t column, std::int64_t row, int purpose);

/// Smooth, and from 0 to 1, with blotches about `metres` across.
double noiseAt(Point place, double metres);

/// It tiles. Its red is blotches of every size, and its green is grain.
const QImage& noisePicture();

} // namespace defilade::ui
