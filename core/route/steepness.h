#pragma once

#include "core/terrain/terrain.h"

namespace defilade {

/// Rise over run, from the centre of a cell to that of its neighbour.
double gradientAlong(const Terrain& terrain, Cell from, Cell to);

/// The size of the gradient at right angles to that step, at its middle. It is the gentler of those on the
/// two sides, so that a crest, a ledge and the foot of a cliff are level, and a face is not.
double gradientAcross(const Terrain& terrain, Cell from, Cell to);

/// Bit i is set if the step along neighbourSteps[i] from the middle of this block of 3×3 is steeper, along
/// and across together. The whole block must be on the map.
unsigned stepsSteeperThan(double gradient, const std::array<float, 9>& heights, double cellSize);

/// No step at a cell is on ground steeper than this many times the greatest rise to a neighbour, over the
/// size of a cell.
inline constexpr double steepnessBound = 1.9;

/// The size of the gradient at a cell, taking the gentler side in each direction as gradientAcross() does.
double steepnessAt(const Terrain& terrain, Cell cell);

} // namespace defilade
