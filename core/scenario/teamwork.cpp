// What a unit takes from its leader, and from its goal area.
#include "core/scenario/group_orders.h"
#include "core/scenario/scenario.h"

#include <map>

namespace defilade {
namespace {

/// Its own place, if it starts inside an outline.
Point nearestPointOf(const Graphic& area, const Unit& unit, const Grid& grid) {
    const Polyline edge = area.edge();
    const Point from = unit.waypoints.empty() ? unit.position : unit.waypoints.back().position;
    if (edge.size() > 3 && edge.front() == edge.back() &&
        Shape::polygon({edge.begin(), edge.end() - 1}).contains(from)) {
        return from;
    }
    std::optional<Point> nearest;
    for (const Polyline& part : partsWithin(grid.bounds().grown(-grid.cellSize / 100), edge)) {
        for (std::size_t i = 1; i < part.size(); ++i) {
            const Point place = nearestOnSegment(from, part[i - 1], part[i]);
            if (!nearest || distance(from, place) < distance(from, *nearest)) {
                nearest = place;
            }
        }
    }
    return nearest.value_or(edge.front());
}

} // namespace

Polyline Graphic::edge() const {
    Polyline line = points;
    if (isOutline() && !line.empty()) {
        line.push_back(line.front());
    }
    return line;
}

const Unit& Scenario::leaderOf(const Unit& unit) const {
    const Unit* head = &unit;
    for (std::size_t steps = 0; !head->follows.empty(); ++steps) {
        head = find(UnitId{head->follows});
        if (head == nullptr || head->side != unit.side || head->id == unit.id || steps > units.size()) {
            head = &unit;
            break;
        }
    }
    return *head;
}

std::vector<const Unit*> Scenario::followersOf(const Unit& leader) const {
    std::vector<const Unit*> followers;
    for (const Unit& unit : units) {
        if (!unit.follows.empty() && unit.id != leader.id && leaderOf(unit).id == leader.id) {
            followers.push_back(&unit);
        }
    }
    return followers;
}

Unit Scenario::asRun(const Unit& unit) const {
    Unit run = unit;
    if (certainSight) {
        run.sensor.model = SensorModel::Certain;
    }
    const Unit& leader = leaderOf(unit);
    if (leader.id == unit.id) {
        run.follows.clear();
        return run;
    }

    ordersOf(run) = ordersOf(leader);
    run.follows = leader.id.text;
    return run;
}

void Scenario::handOver(const Scenario& before, std::span<const UnitId> lost) {
    const auto isLost = [&](const UnitId& id) { return std::ranges::count(lost, id) > 0; };
    std::map<UnitId, UnitId> heirs;
    for (Unit& unit : units) {
        const Unit* former = unit.follows.empty() ? nullptr : before.find(unit.id);
        if (former == nullptr) {
            continue;
        }
        const Unit& leader = before.leaderOf(*former);
        if (isLost(leader.id)) {
            const UnitId& heir = heirs.try_emplace(leader.id, unit.id).first->second;
            unit.follows = heir == unit.id ? "" : heir.text;
            if (heir == unit.id) {
                ordersOf(unit) = ordersOf(leader);
            }
        } else if (isLost({unit.follows})) {
            unit.follows = leader.id.text;
        }
    }
}

const Graphic* Scenario::goalAreaOf(const Unit& unit) const {
    const Graphic* area = unit.goalArea.empty() ? nullptr : find(GraphicId{unit.goalArea});
    return area != nullptr && area->points.size() >= 2 ? area : nullptr;
}

void Scenario::derive() {
    raiseWalls();
    terrain.setWays(ways);
    for (Unit& unit : units) {
        if (const Graphic* area = goalAreaOf(unit)) {
            unit.goal = nearestPointOf(*area, unit, terrain.grid);
        }
    }
}

} // namespace defilade
