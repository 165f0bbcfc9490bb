#pragma once

#include "core/base/raster.h"
#include "core/terrain/ground.h"
#include "core/terrain/way_heights.h"

#include <memory>
#include <string>

namespace defilade {

/// A straight stretch of wall or fence.
struct Wall {
    Point from;
    Point to;
    double height = 0; ///< Metres above bare ground up to which it blocks sight.

    bool operator==(const Wall&) const = default;
};

/// What follows from the rest of a value, and so is left out when two are compared.
template <class T>
struct Derived {
    T value;

    bool operator==(const Derived& /*other*/) const { return true; }
};

/// The ways of a terrain. Copies share them.
struct LaidWays {
    std::shared_ptr<const WayNetwork> network; ///< Null if there are none.
    std::shared_ptr<const WayHeights> heights;

    bool operator==(const LaidWays& other) const {
        return network == other.network ||
               (network && other.network && network->ways() == other.network->ways());
    }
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
    std::string crs;                      ///< Well-known text, or empty for a plain grid of metres.
    Raster<float> elevation;              ///< Metres, of the bare ground at each cell's centre.
    Raster<Ground> ground;                ///< As it is beneath the ways.
    Raster<std::uint8_t> buildingHeights; ///< Metres, where a building stands; 0 for what is usual.
    /// The sides of each cell that cannot be crossed. A barrier closes sides and not cells, so that it can be
    /// thinner than a cell.
    Raster<std::uint8_t> closedSides;
    std::vector<Wall> walls; ///< Change them with setWalls().
    Derived<std::shared_ptr<const SegmentIndex>> wallIndex;
    LaidWays laid;                        ///< Change them with setWays().
    Derived<std::optional<Degrees>> site; ///< Where its middle is on the earth, if that is known.

    bool operator==(const Terrain&) const = default;

    /// True if one is a copy of the other, and neither has since been changed. It reads no cells.
    bool sameAs(const Terrain& other) const {
        return elevation.sameAs(other.elevation) && ground.sameAs(other.ground) &&
               closedSides.sameAs(other.closedSides) && buildingHeights.sameAs(other.buildingHeights) &&
               wallIndex.value == other.wallIndex.value && laid.heights == other.laid.heights &&
               grid == other.grid;
    }

    static Terrain flat(const Grid& grid, float height = 0);

    /// Interpolated between cell centres. Off the map, the height of the nearest edge.
    double heightAt(Point point) const;

    /// With any road that covers the whole cell.
    Ground groundOf(Cell cell) const {
        const Ground own = ground.at(cell);
        return ways().hasPaving() && own != Ground::Building && ways().marked(cell, WayNetwork::paved)
                   ? Ground::Road
                   : own;
    }

    /// The same, but Unknown off the map.
    Ground groundAt(Point point) const {
        const Cell cell = grid.cellAt(point);
        return grid.contains(cell) ? groundOf(cell) : Ground::Unknown;
    }

    /// Metres above the bare ground up to which what stands on a cell blocks sight.
    double standingAt(Cell cell, const GroundTable& grounds) const {
        const Ground own = ground.at(cell);
        const double usual = grounds[own].height;
        if (usual == 0 ||
            ways().marked(cell, own == Ground::Building ? WayNetwork::opened : WayNetwork::felled)) {
            return 0;
        }
        return own == Ground::Building && buildingHeights.at(cell) > 0 ? buildingHeights.at(cell) : usual;
    }

    const WayNetwork& ways() const { return laid.network ? *laid.network : noWays; }

    /// Call it after changing the ways or the elevation. It works out again only what has changed.
    void setWays(std::span<const Way> ways);

    /// The height of a piece of a way, where it is nearest to that place.
    double heightOn(const WayPiece& piece, Point place) const;

    /// Of the deck or the floor, if the place is beside a way on that level; or else of the ground.
    double heightOnLevel(Point place, WayLevel level) const;

    /// Metres climbed in going straight between two near places: along a way, if both are on one piece of it.
    double riseBetween(Point a, Point b) const;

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

private:
    static const WayNetwork noWays;
};

} // namespace defilade
