#pragma once

#include "core/scenario/scenario.h"

namespace defilade::ui {

/// What still stands of a wall, a fence, a gate or a door.
struct Barrier {
    GraphicKind kind = GraphicKind::Wall;
    double height = 0;
    Polyline line;

    bool operator==(const Barrier&) const = default;
};

/// All that stands still in the 3D view. It owns it all, so that another thread can work on it.
struct Scenery {
    Terrain terrain;
    GroundTable grounds;
    std::vector<Barrier> barriers;
    std::vector<std::size_t> hiddenWays;
    double exaggeration = 1; ///< Of the land's heights, and not of what stands on it.
    double plain = 0;        ///< The height to which the land levels out beyond the map.

    bool operator==(const Scenery&) const = default;

    static Scenery of(const Scenario& scenario, std::span<const Opening> openings = {},
                      double exaggeration = 1);

    /// As it is drawn, on the map or beyond it.
    double heightAt(Point place) const;
    double heightOnLevel(Point place, WayLevel level) const;

    /// Metres from the ground up to the deck of a bridge; 0 where there is none.
    double deckAt(Point place) const;

    /// Metres of rise for each metre east and north, over at least `step` metres each way.
    Point slopeAt(Point place, double step) const;

    /// With the corners of the cells rounded off. A cell's centre always has that cell's cover.
    Ground coverAt(Point place) const;

    /// Of the woods there; 0 if there are none.
    double canopyAt(Point place) const;

    /// Metres; 0 where there is none.
    double buildingAt(Cell cell) const;

    /// True for a road that is painted in cells much wider than a road.
    bool isPaintedTrack(Cell cell) const;
    bool isPaved(Cell cell) const;
};

using SceneryPtr = std::shared_ptr<const Scenery>;

/// Metres by which a bridge's deck is drawn above its level, to be clear of the banks.
inline constexpr double deckThickness = 0.15;

} // namespace defilade::ui
