#pragma once

#include "core/base/raster.h"

namespace defilade {

/// Where one side has been told to go, and not to go, as the planner meets it. Copies are cheap.
class ZoneField {
public:
    enum class Mark : std::uint8_t { Plain, Corridor, NoGo };

    /// The zones factor of one metre off the corridors, if there are any, and of one metre in a no-go area.
    /// No route enters such an area, but a unit that finds itself in one may leave.
    static constexpr double strayCharge = 1;
    static constexpr double trespassCharge = 100;

    ZoneField() = default;
    explicit ZoneField(const Grid& grid) : grid_(grid), marks_(grid, Mark::Plain) {}

    /// `width` is in metres. However narrow it is, the corridor is an unbroken chain of cells.
    void addCorridor(std::span<const Point> line, double width);

    /// Takes every cell that the outline or its inside touches, so that no route clips a corner of it.
    void addNoGo(const Polyline& outline);

    bool empty() const { return marks_.untouched(); }
    bool hasCorridors() const { return hasCorridors_; }
    const Raster<Mark>& marks() const { return marks_; }

    bool forbids(Cell cell) const { return !empty() && marks_.at(cell) == Mark::NoGo; }

    double chargeFor(Mark mark) const {
        if (mark == Mark::NoGo) {
            return trespassCharge;
        }
        return hasCorridors_ && mark == Mark::Plain ? strayCharge : 0;
    }

private:
    Grid grid_;
    Raster<Mark> marks_;
    bool hasCorridors_ = false;
};

} // namespace defilade
