#pragma once

#include "core/base/grid.h"

#include <array>

namespace defilade {

/// The steps to a cell's neighbours: first the four that share a side, then the four diagonals.
inline constexpr std::array<Cell, 8> neighbourSteps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

} // namespace defilade
