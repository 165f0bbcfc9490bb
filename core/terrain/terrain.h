#pragma once

#include "core/base/raster.h"
#include "core/terrain/ground.h"

#include <string>

namespace defilade {

/// A straight stretch of wall or fence.
struct Wall {
    Point from;
    Point to;
    double height = 0; ///< Metres above bare ground up to which it blocks sight.

    bool operator==(const Wall&) const = default;
};

/// Elevation and ground class on a georeferenced metric grid. Copies are cheap (see Raster).
struct Terrain {
    /// Heights outside this range, in metres, are taken for missing data.
    static constexpr float lowestHeight = -12'000;
    static constexpr float highestHeight = 12'000;

    /// Bits of `closedSides`.
    static constexpr std::uint8_t eastSide = 1;
    static constexpr std::uint8_t southSide = 2;

    Grid grid;
    std::string crs;         ///< Well-known text, or empty for a plain grid of metres.
    Raster<float> elevation; ///< Metres, of the bare ground at each cell's centre.
    Raster<Ground> ground;
    /// The sides of each cell that cannot be crossed. A barrier closes sides and not cells, so that it can be
    /// thinner than a cell.
    Raster<std::uint8_t> closedSides;
    std::vector<Wall> walls; ///< Change them with setWalls().

    bool operator==(const Terrain&) const = default;

    static Terrain flat(const Grid& grid, float height = 0);

    /// Interpolated between cell centres. Off the map, the height of the nearest edge.
    double heightAt(Point point) const;

    /// Unknown off the map.
    Ground groundAt(Point point) const;

    /// Closes the sides between cells whose centres these walls part, and opens all others.
    void setWalls(std::vector<Wall> raised);

    /// True if the straight line crosses a wall where it truly stands.
    bool wallBetween(Point a, Point b) const;

    /// Closes or opens the side that two cells share.
    void setSideClosed(Cell a, Cell b, bool closed);

    /// True if a barrier lies between two neighbouring cells, or touches the corner that they share.
    bool barrierBetween(Cell a, Cell b) const;

    /// The smallest block outside which `other`, on the same grid, is the same.
    CellRect differenceFrom(const Terrain& other) const;

    /// The lowest and the highest cell, in metres.
    std::pair<float, float> heightRange() const;
};

} // namespace defilade
