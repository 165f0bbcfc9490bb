#pragma once

#include "core/sim/world.h"

namespace defilade {

/// Some cells of a map, each once, in about two letters a cell.
struct CellList {
    std::string text;

    static CellList of(std::vector<std::size_t> places);

    /// Their places among the grid's, in order.
    std::vector<std::size_t> places() const;

    bool operator==(const CellList&) const = default;
};

/// Where some units went in one trial, were seen by an opponent, and were caught.
using Footprint = std::array<CellList, 3>;
inline constexpr std::array footprintNames{"visits", "seen", "caught"};

/// Adds 1 at each.
void countCells(const CellList& cells, Raster<float>& counts);

class FootprintObserver {
public:
    /// Of that unit's group; or, with none named, of all of that side.
    FootprintObserver(const World& world, const UnitId& unit, Side side = Side::Blue);

    /// Call at tick 0, and after each step of a run that is not edited.
    void observe(const World& world);

    Footprint footprint() const;

    /// Their places among the units.
    const std::vector<std::size_t>& members() const { return members_; }

private:
    void note(std::size_t kind, const Grid& grid, Cell cell);
    void noteSightings(const World& world);

    std::vector<std::size_t> members_;
    std::vector<std::pair<Point, Cell>> last_; ///< Of each.
    std::vector<std::size_t> opponents_;
    std::array<std::vector<std::size_t>, 3> cells_;
};

} // namespace defilade
