// Testing every cell's own line of sight takes time in the cube of the range. Instead each octant is swept
// outwards, keeping for each thin wedge of directions a bound on the horizon from below and one from above.
// Nearly every cell is clearly under the one or over the other; only the rest have their line followed.
#include "core/base/cancel.h"
#include "core/sight/octant.h"

namespace defilade {
namespace {

using detail::Octant;

/// Bounds on the horizon of each wedge, as height over the eye for each cell outwards.
class Horizon {
public:
    /// With as many wedges as columns, no wedge is ever wider than a cell.
    explicit Horizon(int wedges) : wedges_(wedges), lower_(wedges, -1e18), upper_(wedges, -1e18) {}

    enum class Verdict { Hidden, Seen, Unsure };

    Verdict judge(int out, int aside, double overEye) const {
        constexpr double doubt = 1e-6;
        const int wedge = std::min(aside * wedges_ / out, wedges_ - 1);
        const double rise = overEye / out;
        if (rise < lower_[wedge] - doubt) {
            return Verdict::Hidden;
        }
        return rise > upper_[wedge] + doubt ? Verdict::Seen : Verdict::Unsure;
    }

    /// `column` holds rows 0 to `out` + 1, or as many of them as matter.
    void raise(int out, const std::vector<Octant::Surface>& column, double eye) {
        constexpr double slack = 1e-9;
        const int lastRow = static_cast<int>(column.size()) - 1;
        const auto rowAt = [&](double place) { return std::clamp(static_cast<int>(place), 0, lastRow); };
        const auto groundAt = [&](double place) {
            const int row = rowAt(place);
            const double near = column[row].ground;
            return near + (column[std::min(row + 1, lastRow)].ground - near) * (place - row);
        };
        const double perWedge = 1.0 / wedges_;
        const double perCell = 1.0 / out;
        for (int wedge = 0; wedge < wedges_ && wedge * perWedge * out <= lastRow; ++wedge) {
            const double low = wedge * perWedge;
            const double high = (wedge + 1) * perWedge;
            const double first = groundAt(low * out);
            const double last = groundAt(high * out);
            const double kink = rowAt(high * out) > low * out ? column[rowAt(high * out)].ground : first;

            double most = std::max({first, last, kink});
            for (int row = rowAt(low * (out - 0.5) + 0.5 - slack);
                 row <= rowAt(high * (out + 0.5) + 0.5 + slack); ++row) {
                most = std::max(most, column[row].top);
            }
            const double sureTop =
                std::min(column[rowAt(low * out + 0.5)].top, column[rowAt(high * out + 0.5)].top);
            const double least = std::max(std::min({first, last, kink}), sureTop);
            lower_[wedge] = std::max(lower_[wedge], (least - eye) * perCell);
            upper_[wedge] = std::max(upper_[wedge], (most - eye) * perCell);
        }
    }

private:
    int wedges_;
    std::vector<double> lower_;
    std::vector<double> upper_;
};

/// How many cells lie between `from` and the edge of `window`, going in the direction of `step`.
int cellsToEdge(const CellRect& window, Cell from, Cell step) {
    if (step.column != 0) {
        return step.column > 0 ? window.right - 1 - from.column : from.column - window.left;
    }
    return step.row > 0 ? window.bottom - 1 - from.row : from.row - window.top;
}

struct Sweep {
    const Grid* grid;
    detail::Sector sector;
    double eye;
    double targetHeight;
    std::stop_token stop;

    void run(const Octant& octant, int farthest, int widest, Viewshed& viewshed) const {
        Horizon horizon(farthest);
        std::vector<Octant::Surface> column;
        for (int out = 1; out <= farthest; ++out) {
            throwIfCancelled(stop);
            column.resize(static_cast<std::size_t>(std::min(out + 1, widest + 2)) + 1);
            for (std::size_t aside = 0; aside < column.size(); ++aside) {
                column[aside] = octant.surfaceAt(out, static_cast<int>(aside));
            }
            for (int aside = 0; aside <= std::min(out, widest); ++aside) {
                const double target = column[aside].ground + targetHeight;
                const Horizon::Verdict verdict = horizon.judge(out, aside, target - eye);
                const Cell cell = octant.cellAt(out, aside);
                if (verdict != Horizon::Verdict::Hidden && sector.contains(grid->centreOf(cell)) &&
                    (verdict == Horizon::Verdict::Seen || octant.clear(eye, out, aside, target))) {
                    viewshed.seen[viewshed.window.indexOf(cell)] = 1;
                }
            }
            horizon.raise(out, column, eye);
        }
    }
};

} // namespace

Viewshed computeViewshed(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& viewpoint,
                         double targetHeight, const std::stop_token& stop) {
    const Grid& grid = terrain.grid;
    const Cell observer = grid.cellAt(viewpoint.position);
    if (!grid.contains(observer)) {
        return {};
    }
    Viewshed viewshed;
    viewshed.window =
        grid.cellsUnder(Box{viewpoint.position, viewpoint.position}.grown(viewpoint.sensor.range));
    viewshed.seen.resize(viewshed.window.count());
    viewshed.seen[viewshed.window.indexOf(observer)] = 1;

    const Sweep sweep{&grid, detail::Sector(viewpoint),
                      terrain.elevation.at(observer) + viewpoint.sensor.eyeHeight, targetHeight, stop};
    for (const Cell outward : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
        for (const Cell sideways : {Cell{outward.row, outward.column}, Cell{-outward.row, -outward.column}}) {
            sweep.run(Octant(terrain, grounds, observer, outward, sideways),
                      cellsToEdge(viewshed.window, observer, outward),
                      cellsToEdge(viewshed.window, observer, sideways), viewshed);
        }
    }
    for (const Wall& wall : terrain.walls) {
        if (wall.height > 0 && boundsOf(wall.from, wall.to).overlaps(grid.boundsOf(viewshed.window))) {
            throwIfCancelled(stop);
            viewshed.window.forEach([&](Cell cell) {
                std::uint8_t& seen = viewshed.seen[viewshed.window.indexOf(cell)];
                seen = seen != 0 && !detail::screenedBy(wall, terrain, observer, viewpoint.sensor.eyeHeight,
                                                        cell, targetHeight)
                           ? 1
                           : 0;
            });
        }
    }
    return viewshed;
}

} // namespace defilade
