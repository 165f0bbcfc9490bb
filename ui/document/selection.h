#pragma once

#include "core/scenario/scenario.h"

namespace defilade::ui {

/// A unit, a danger area, or one point of either; or else nothing.
struct Selection {
    enum class Part : std::uint8_t { Nothing, Unit, Goal, Waypoint, PatrolPoint, Hazard, Rim, Corner };

    Part part = Part::Nothing;
    std::string name;
    std::size_t index = 0; ///< Of a waypoint, a patrol point or a corner.

    bool operator==(const Selection&) const = default;

    static Selection of(const UnitId& id) { return {Part::Unit, id.text}; }
    static Selection of(const HazardId& id) { return {Part::Hazard, id.text}; }

    /// Empty unless that kind of thing, or a point of one, is selected.
    UnitId unit() const { return {part >= Part::Unit && part <= Part::PatrolPoint ? name : ""}; }
    HazardId hazard() const { return {part >= Part::Hazard ? name : ""}; }

    /// The unit or area that this is a part of.
    Selection whole() const {
        return {part >= Part::Hazard ? Part::Hazard : std::min(part, Part::Unit), name};
    }
};

/// Where the author put it; nothing if it does not exist.
std::optional<Point> placeOf(const Scenario& scenario, const Selection& selection);

/// Every part of every unit and area, in the order in which they are drawn.
std::vector<Selection> partsOf(const Scenario& scenario);

/// The part must exist. A whole area is moved by its centre, and a rim sets the radius.
void movePart(Scenario& scenario, const Selection& selection, Point place);

/// The part must exist. Whatever cannot do without it goes too, such as the waypoints to a goal.
void removePart(Scenario& scenario, const Selection& selection);

} // namespace defilade::ui
