#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

struct Whim {
    std::uint64_t number = 0; ///< See Unit.
    Weights weights;
    Point start;
    std::optional<Point> goal;

    bool operator==(const Whim&) const = default;
};

/// `danger` with what a unit's whim adds to each metre: patches of land, each a fraction of its journey
/// across, that it likes or dislikes for no good reason.
Raster<float> withWhim(Raster<float> danger, const Grid& grid, const Whim& whim);

} // namespace defilade
