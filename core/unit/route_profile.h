#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

/// What a route is like along its length, as its unit believes, in steps of about a cell.
struct RouteProfile {
    /// Ground counts as watched from this level of DangerField::seen(): all that a fresh contact can see and
    /// the inner part of the margin beyond, and less and less of what a lost one could.
    static constexpr std::uint8_t watchedLevel = 133;

    /// Each figure is the total from the start of the route.
    struct Step {
        Point place;
        Factors factors;
        double seconds = 0; ///< At a walk, without waits.
        double climb = 0;
        double height = 0;         ///< There, and so not a total.
        double exposedMetres = 0;  ///< On ground that is watched.
        double exposedSeconds = 0; ///< Only withTimeInView() fills it in.
    };

    Polyline points;
    double setsOut = 0;      ///< Seconds after the start.
    std::vector<Step> steps; ///< The first is the start, and every point of the route is one.

    /// `points` must not be empty. The unit sets out that many `seconds` after the scenario's start.
    static RouteProfile of(Polyline points, const TerrainGraph& graph, const Scenario& scenario,
                           const Unit& unit, double seconds);

    const Step& total() const { return steps.back(); }

    /// The place among `steps` of the last that is no more than that far along.
    std::size_t stepAt(double metres) const;
};

} // namespace defilade
