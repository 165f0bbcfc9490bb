#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

/// The map as a unit's group crosses it by the quickest way, in one light. Its own gates are open, and its
/// no-go areas and the live danger areas that it knows of are closed.
struct QuickestGoing {
    QuickestGoing(const Scenario& scenario, const Unit& unit, double light);

    TerrainGraph graph;
    double secondsPerCost = 0; ///< At the pace of its slowest.
};

/// For each cell, the seconds of movement by the quickest way from any of those places, setting out that long
/// after the start; NaN where there is no way. The light changes meanwhile, but nobody halts or tires. Throws
/// Cancelled.
Raster<float> travelTimes(const Scenario& scenario, const Unit& unit, std::span<const Point> from,
                          double setsOut = 0, const std::stop_token& stop = {});

/// The same from where a reaction force stands, if it drives as far as is worth while and then walks.
Raster<float> responseTimes(const Scenario& scenario, const Unit& force, const std::stop_token& stop);

} // namespace defilade
