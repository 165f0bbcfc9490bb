#include "core/scenario/scenario.h"

namespace defilade {
namespace {

template <class Items, class Key>
auto findById(Items& items, const Key& id) -> decltype(items.data()) {
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.id == id; });
    return found == items.end() ? nullptr : &*found;
}

} // namespace

Polyline Unit::itinerary() const {
    if (!goal) {
        return {};
    }
    Polyline places = waypoints;
    places.push_back(*goal);
    return places;
}

Shape Hazard::shape() const {
    return polygon.size() >= 3 ? Shape::polygon(polygon) : Shape::circle(position.value_or(Point{}), radius);
}

const Unit* Scenario::find(const UnitId& id) const {
    return findById(units, id);
}
Unit* Scenario::find(const UnitId& id) {
    return findById(units, id);
}
const Hazard* Scenario::find(const HazardId& id) const {
    return findById(hazards, id);
}
Hazard* Scenario::find(const HazardId& id) {
    return findById(hazards, id);
}

} // namespace defilade
