#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

/// The map as a unit's group crosses it by the quickest way, in one light. Its own gates are open, and its
/// no-go areas and the live danger areas that it knows of are closed.
struct QuickestGoing {
    /// How much of such an area is closed: its whole stand-off, or only where it would do harm.
    enum class Berth : std::uint8_t { StandOff, Harm };

    QuickestGoing(const Scenario& scenario, const Unit& unit, double light, Berth berth = Berth::Harm);

    /// With the stand-offs closed, if that leaves a way to its goal.
    static QuickestGoing toGoal(const Scenario& scenario, const Unit& unit, double light,
                                const std::stop_token& stop);

    TerrainGraph graph;
    double secondsPerCost = 0; ///< At the pace of its slowest.
};

/// For each cell, the seconds of movement by the quickest way from any of those places, setting out that long
/// after the start; NaN where there is no way. The light changes meanwhile, but nobody halts or tires. It
/// cuts into a stand-off only where that holds its goal, or bars the way. Throws Cancelled.
Raster<float> travelTimes(const Scenario& scenario, const Unit& unit, std::span<const Point> from,
                          double setsOut = 0, const std::stop_token& stop = {});

/// The same from where a reaction force stands, if it drives as far as is worth while and then walks.
Raster<float> responseTimes(const Scenario& scenario, const Unit& force, const std::stop_token& stop);

} // namespace defilade
