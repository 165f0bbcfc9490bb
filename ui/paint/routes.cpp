#include "ui/paint/routes.h"

#include "ui/paint/colours.h"

namespace defilade::ui {
namespace {

/// Routes older than this many replans have faded away.
constexpr int earlierRoutesShown = 8;

} // namespace

void paintRoute(QPainter& painter, const Projection& projection, const UnitFrame& unit, Affiliation side,
                bool bold, const Polyline* intended) {
    if (unit.unit->armed() && unit.status->diversion == Diversion::Staying &&
        unit.status->fight.stance != Stance::Patrol) {
        return;
    }
    const auto kept =
        std::ranges::find(unit.routes.rbegin(), unit.routes.rend(), false, &RouteNote::sideTrip);
    if (kept != unit.routes.rbegin() && kept != unit.routes.rend() && !unit.unit->armed() &&
        !outOfAction(unit.status->outcome)) {
        UnitFrame before = unit;
        before.routes = {unit.routes.begin(), kept.base()};
        before.pose.travelled = kept.base()->travelled;
        strokeCased(painter, projection.trace(intended != nullptr ? *intended : before.routeAhead()),
                    linePen(lineOf(side), 2, {1, 2.5}), colours::halo);
    }
    QPen pen = routePen(side);
    pen.setWidthF(bold ? pen.widthF() : 1.4);
    strokeCased(painter, projection.trace(unit.routeAhead()), pen, Qt::white);
}

void paintEarlierRoutes(QPainter& painter, const Projection& projection, const UnitFrame& unit) {
    const double strength = painter.opacity();
    int age = 0;
    bool givenUp = false;
    for (auto route = unit.routes.rbegin(); route != unit.routes.rend() && age < earlierRoutesShown;
         ++route) {
        if (route->sideTrip) {
            continue;
        }
        if (givenUp) {
            painter.setOpacity(strength * (0.95 - 0.09 * age++));
            strokeCased(painter, projection.trace(route->points), earlierRoutePen(),
                        QColor(255, 255, 255, 120));
        }
        givenUp = route->replanned || route->points.empty();
    }
    painter.setOpacity(strength);
}

QPainterPath traceTrack(const Projection& projection, const UnitFrame& unit) {
    // A long run has tens of thousands of poses, nearly all of them on straight stretches.
    QPainterPath path;
    Polyline stretch;
    const auto finish = [&] { path.addPath(projection.trace(std::exchange(stretch, {}))); };
    for (std::size_t i = 0; i < unit.track.size(); ++i) {
        const Pose& pose = unit.track[i];
        const Pose& next = i + 1 < unit.track.size() ? unit.track[i + 1] : unit.pose;
        const Point step = next.position - pose.position;
        const double walked = next.travelled - pose.travelled + 0.01;
        const bool jumps = walked < 0 || dot(step, step) > walked * walked;
        if (stretch.empty() || jumps || next.facing != pose.facing) {
            stretch.push_back(pose.position);
        }
        if (jumps) {
            finish();
        }
    }
    stretch.push_back(unit.pose.position);
    finish();
    return path;
}

QPen routePen(Affiliation side) {
    return linePen(lineOf(side), 3);
}
QPen trackPen(Affiliation side) {
    return linePen(lineOf(side).darker(260), 2.4);
}
QPen earlierRoutePen() {
    return linePen(colours::earlierRoute, 1.4, {3, 3});
}

} // namespace defilade::ui
