#include "ui/tools/hazard_tools.h"

#include "ui/paint/symbols.h"

namespace defilade::ui {
namespace {

Hazard& addHazard(Scenario& scenario) {
    return scenario.hazards.emplace_back(
        Hazard{.id = {freshName("IED", namesOf(scenario.hazards))}, .effectChance = 0.5});
}

} // namespace

bool CircleTool::pressed(const Pointer& pointer) {
    Scenario next = scenario();
    Hazard& hazard = addHazard(next);
    hazard.position = onMap(pointer.place);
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

bool PolygonTool::pressed(const Pointer& pointer) {
    const auto near = [&](Point corner) {
        const std::optional<QPointF> pixel = pointer.projection->project(corner);
        return pixel && QLineF(*pixel, pointer.pixel).length() <= 8;
    };
    if (corners_.size() >= 3 && near(corners_.front())) {
        finish();
    } else if (corners_.empty() || !near(corners_.back())) {
        corners_.push_back(onMap(pointer.place));
    }
    return true;
}

void PolygonTool::finish() {
    const Polyline corners = std::exchange(corners_, {});
    bool added = false;
    if (underWay() && !corners.empty()) {
        Scenario next = scenario();
        Hazard& hazard = addHazard(next);
        hazard.polygon = corners;
        const Selection selection = Selection::of(hazard.id);
        added = edit("Add Danger Area", std::move(next), selection);
    }
    Tool::finish();
    if (added) {
        Q_EMIT handOver("select");
    }
}

void PolygonTool::paintFeedback(QPainter& painter, const Projection& projection) const {
    if (!corners_.empty()) {
        Polyline ring = corners_;
        ring.push_back(hover().value_or(ring.front()));
        ring.push_back(corners_.front());
        strokeCased(painter, projection.trace(ring), hazardPen(false), colours::halo);
    }
}

} // namespace defilade::ui
