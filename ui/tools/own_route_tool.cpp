#include "ui/tools/own_route_tool.h"

#include "ui/paint/reasoning.h"

namespace defilade::ui {

QString OwnRouteTool::hint() const {
    return wholeRoute({}).empty() ? "Give a unit a goal first."
                                  : QString("Click the places that you would take %1 through. Double-click "
                                            "or press Enter to finish.")
                                        .arg(QString::fromStdString(workspace().focus().text));
}

void OwnRouteTool::paintFeedback(QPainter& painter, const Projection& projection) const {
    Polyline through = points();
    if (const std::optional<Point> mouse = hover()) {
        through.push_back(*mouse);
    }
    strokeCased(painter, projection.trace(wholeRoute(through)), ownRoutePen(), colours::halo);
}

QString OwnRouteTool::complete(const Polyline& points) {
    Scenario next = scenario();
    Unit* unit = next.find(workspace().focus());
    if (unit == nullptr || !unit->goal) {
        tell(hint());
        return {};
    }
    unit->inquiry.ownRoute = wholeRoute(points);
    if (!edit("Draw Own Route", std::move(next))) {
        return {};
    }
    Q_EMIT workspace().wantsComparison();
    return "select";
}

Polyline OwnRouteTool::wholeRoute(Polyline points) const {
    const Unit* unit = scenario().find(workspace().focus());
    if (unit == nullptr || !unit->goal) {
        return {};
    }
    const Point here = workspace().overlayContent().placeOf(*unit);
    points.insert(points.begin(),
                  here == *unit->goal || distance(here, *unit->goal) < 1 ? unit->position : onMap(here));
    points.push_back(*unit->goal);
    return points;
}

} // namespace defilade::ui
