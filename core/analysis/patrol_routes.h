#pragma once

#include "core/route/route_planner.h"
#include "core/scenario/scenario.h"

#include <map>

namespace defilade {

/// The way that each patrol will really take between its points.
class PatrolRoutes {
public:
    /// From one point to the next, in the order of travel. Those of a patrol that goes back and forth are
    /// given only one way.
    static std::vector<std::pair<Point, Point>> legsOf(const Unit& unit);

    PatrolRoutes() = default;

    /// What `earlier` has of the same land is not planned again. Throws Cancelled.
    PatrolRoutes(ScenarioPtr scenario, double light, const PatrolRoutes& earlier,
                 const std::stop_token& stop = {});

    bool isOf(const ScenarioPtr& scenario, double light) const {
        return scenario == scenario_ && light == light_;
    }

    /// Null if that leg has not been planned, and empty if there is no way.
    const Polyline* find(const Unit& unit, Point from, Point to) const;

private:
    using Key = std::tuple<Platform, Side, PatrolLegs, std::array<double, 4>>;

    static Key keyOf(const Unit& unit, Point from, Point to) {
        return {unit.platform, unit.side, unit.patrolLegs, {from.x, from.y, to.x, to.y}};
    }

    ScenarioPtr scenario_;
    double light_ = 1;
    std::map<Key, Polyline> legs_;
};

/// One round of a patrol, from its first point, with a stop at each of the others. It has no points if there
/// is no way round. Throws Cancelled.
Route roundOf(const Scenario& scenario, const Unit& unit, const std::stop_token& stop = {});

} // namespace defilade
