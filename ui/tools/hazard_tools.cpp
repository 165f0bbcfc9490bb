#include "ui/tools/hazard_tools.h"

namespace defilade::ui {
namespace {

Hazard& addHazard(Scenario& scenario) {
    return scenario.hazards.emplace_back(Hazard{.id = {freshName("IED", namesOf(scenario.hazards))}});
}

/// A device is set off only within a few metres, so one that is put down beside a road or a path is taken to
/// be on it.
Point ontoWay(const WayNetwork& ways, const Pointer& pointer) {
    constexpr double pixels = 6;
    constexpr double farthest = 500;
    std::pair nearest{pixels, pointer.place};
    if (ways.empty()) {
        return pointer.place;
    }
    ways.forEachPieceNear(pointer.place, farthest, [&](const WayPiece& piece) {
        const Point place = ways.nearestOn(piece, pointer.place);
        const std::optional<QPointF> pixel = pointer.projection->project(place);
        if (pixel && ways.wayOf(piece).level != WayLevel::Tunnel &&
            QLineF(*pixel, pointer.pixel).length() < nearest.first) {
            nearest = {QLineF(*pixel, pointer.pixel).length(), place};
        }
    });
    return nearest.second;
}

} // namespace

bool CircleTool::pressed(const Pointer& pointer) {
    Scenario next = scenario();
    Hazard& hazard = addHazard(next);
    hazard.position = onMap(ontoWay(next.terrain.ways(), pointer));
    hazard.radius = std::min(hazard.radius, roundNumberBelow(next.terrain.grid.bounds().width() / 10));
    const Selection added = Selection::of(hazard.id);
    return edit("Add Danger Area", std::move(next), added);
}

void CircleTool::dragged(const Pointer& pointer) {
    if (const Selection rim{Selection::Part::Rim, document().selection().hazard().text};
        placeOf(scenario(), rim)) {
        Scenario next = scenario();
        movePart(next, rim, pointer.place);
        edit({}, std::move(next));
    }
}

void CircleTool::released(const Pointer& /*pointer*/) {
    finish();
    Q_EMIT handOver("select");
}

QString PolygonTool::hint() const {
    return "Click each corner of the danger area. Double-click or press Enter to finish, or Escape to "
           "cancel.";
}

QString PolygonTool::complete(const Polyline& points) {
    Scenario next = scenario();
    Hazard& hazard = addHazard(next);
    hazard.polygon = points;
    const Selection added = Selection::of(hazard.id);
    return edit("Add Danger Area", std::move(next), added) ? "select" : "";
}

} // namespace defilade::ui
