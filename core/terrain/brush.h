#pragma once

#include "core/terrain/terrain.h"

#include <functional>

namespace defilade {

/// Visits, perhaps more than once, the cells whose centres are within `radius` metres of the segment and
/// those that it crosses, so that even the finest stroke is unbroken.
void forEachCellOfStroke(const Grid& grid, Point from, Point to, double radius,
                         const std::function<void(Cell)>& visit);

/// How strongly a brush acts, from 1 to 0, at `out` radii from its middle. It fades over the outer `softness`
/// (0 to 1) of its radius.
double brushFalloff(double out, double softness);

/// A soft brush takes only some of the cells near its rim, always the same ones, so that a wood thins out.
void paintGround(Terrain& terrain, Point from, Point to, double radius, Ground ground, double softness = 0);

enum class Sculpt { Raise, Lower, Smooth, Flatten };

/// One touch of a round brush that changes heights, most at its centre and not at all at its rim.
struct Dab {
    Sculpt mode = Sculpt::Raise;
    Point centre;
    double radius = 0; ///< Metres. The cell under the centre is always reached.
    /// At the centre: metres to raise or lower by, or the share (0 to 1) of the way to smooth or level
    /// ground.
    double amount = 0;
    double level = 0; ///< The height in metres that Flatten tends to.
    double softness = 1;
};

void sculpt(Terrain& terrain, const Dab& dab);

} // namespace defilade
