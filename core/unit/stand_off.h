#pragma once

#include "core/scenario/scenario.h"

// How far a unit chooses to keep from a danger area, and what it costs to go near.
namespace defilade {

/// A unit's judgement of one danger area.
struct Judgement {
    HazardId hazard;
    double accuracy = 0;
    double standOff = 0; ///< Metres, to set against the area's size.

    bool operator==(const Judgement&) const = default;

    /// `draw` is from the standard normal distribution.
    static Judgement of(const Hazard& hazard, const Heat& heat, bool hot, double draw);
};

/// The area as one who keeps that stand-off sees it.
Shape shapeWithStandOff(const Hazard& hazard, double standOff);

/// The thesis's charge for a 10 m cell that far from the danger and outside the stand-off, in tenths of a
/// metre.
double outerCharge(const Heat& heat, bool hot, double metres);

/// A danger area that a unit knows of, and the shape that it keeps out of.
struct KeptArea {
    Shape real;
    double size = 0;
    Shape kept;

    bool operator==(const KeptArea&) const = default;
};

/// For DangerField::setAddedDanger(). In each cell, the nearest area governs.
Raster<float> dangerAround(const std::vector<KeptArea>& areas, const Grid& grid, const Heat& heat,
                           HeatModel model, bool hot, const std::stop_token& stop = {});

} // namespace defilade
