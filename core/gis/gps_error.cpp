#include "core/gis/gps_error.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <set>

namespace defilade {
namespace {

/// Metres. A receiver among buildings can be out by this much.
constexpr double greatestGpsError = 40;

/// Square metres. Less open ground than this, with no way out, is a yard.
constexpr double largestYard = 2500;

/// Finds ground that a unit can stand on and walk away from.
class Footing {
public:
    Footing(const Unit& unit, const Scenario& scenario)
        : scenario_(&scenario), graph_(scenario.bareGraph(unit.platform)) {}

    bool isOpen(Cell cell) const {
        const Point centre = graph_.grid().centreOf(cell);
        return graph_.passable(cell) && !graph_.parts(centre, centre);
    }

    /// The place itself, if it will do. Nothing if no place near it will.
    std::optional<Point> nearest(Point place) const {
        const Grid& grid = scenario_->terrain.grid;
        const std::optional<Point> foothold = graph_.footholdOf(place);
        if (foothold && (graph_.onWay(*foothold) || leadsOut(grid.cellAt(*foothold)))) {
            return place;
        }
        const double reach = std::max(greatestGpsError, 1.5 * grid.cellSize);
        std::vector<std::pair<double, Cell>> near;
        grid.cellsUnder(Box{place, place}.grown(reach)).forEach([&](Cell cell) {
            if (const double away = distance(grid.centreOf(cell), place); away <= reach && isOpen(cell)) {
                near.emplace_back(away, cell);
            }
        });
        std::ranges::stable_sort(near, {}, &std::pair<double, Cell>::first);
        for (const auto& [away, cell] : near) {
            if (leadsOut(cell)) {
                return grid.centreOf(cell);
            }
        }
        return graph_.admits(place) ? std::optional(place) : std::nullopt;
    }

private:
    /// True if more ground than a yard, or the map's edge, can be reached from the cell.
    bool leadsOut(Cell from) const {
        if (!isOpen(from)) {
            return false;
        }
        const Grid& grid = scenario_->terrain.grid;
        const double enough = std::clamp(largestYard / (grid.cellSize * grid.cellSize), 1.0, 2500.0);
        std::set<std::size_t> met{grid.cells().indexOf(from)};
        std::vector reached{from};
        for (std::size_t next = 0; next < reached.size(); ++next) {
            for (const Cell step : fourSteps) {
                const Cell cell = reached[next] + step;
                if (!grid.cells().contains(cell) || static_cast<double>(reached.size()) > enough) {
                    return true;
                }
                if (isOpen(cell) && met.insert(grid.cells().indexOf(cell)).second) {
                    reached.push_back(cell);
                }
            }
        }
        return false;
    }

    const Scenario* scenario_;
    TerrainGraph graph_;
};

} // namespace

std::string mendGpsError(Unit& unit, const Scenario& scenario) {
    const Footing footing(unit, scenario);
    std::size_t moved = 0;
    double farthest = 0;
    const auto mend = [&](Point& place) {
        const std::optional<Point> firm = footing.nearest(place);
        if (firm && *firm != place) {
            ++moved;
            farthest = std::max(farthest, distance(*firm, place));
            place = *firm;
        }
        return firm.has_value();
    };
    std::vector<Waypoint> waypoints;
    for (Waypoint waypoint : unit.waypoints) {
        if (mend(waypoint.position)) {
            waypoints.push_back(waypoint);
        }
    }
    Polyline patrol;
    for (Point place : unit.patrol) {
        if (mend(place)) {
            patrol.push_back(place);
        }
    }
    const std::size_t lost = unit.waypoints.size() - waypoints.size() + unit.patrol.size() - patrol.size();
    unit.waypoints = std::move(waypoints);
    unit.patrol = std::move(patrol);
    if (unit.patrol.empty()) {
        mend(unit.position);
    } else {
        unit.position = unit.patrol.front();
    }
    if (unit.goal) {
        mend(*unit.goal);
    }
    if (moved + lost == 0) {
        return {};
    }
    std::string words =
        fmt::format("Points of {} lie on ground that it cannot enter or leave.", inQuotes(unit.id.text));
    if (moved > 0) {
        words += fmt::format(" Moved off it, by up to {}: {}.", formatDistance(farthest), moved);
    }
    if (lost > 0) {
        words += fmt::format(" Left out, as they are too far in: {}.", lost);
    }
    return words;
}

} // namespace defilade
