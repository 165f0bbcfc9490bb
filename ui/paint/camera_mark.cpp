#include "ui/paint/camera_mark.h"

#include "ui/paint/colours.h"
#include "ui/paint/symbols.h"

#include <QPainter>

namespace defilade::ui {

void paintCameraMark(QPainter& painter, const Viewport& view, const CameraMark& camera) {
    constexpr double leastPixels = 110;
    const double reach = std::max(camera.reach, leastPixels / view.scale());
    const Point left = camera.place + directionOf(camera.heading - camera.breadth / 2) * reach;
    const Point right = camera.place + directionOf(camera.heading + camera.breadth / 2) * reach;
    const QPointF eye = view.toScreen(camera.place);
    QLinearGradient wash(eye, view.toScreen(between(left, right, 0.5)));
    // A camera that takes in much of the map would otherwise veil it.
    wash.setColorAt(
        0, faded(Qt::white, qRound(170 * std::clamp(2 * leastPixels / (reach * view.scale()), 0.25, 1.0))));
    wash.setColorAt(1, faded(Qt::white, 0));
    painter.setPen(Qt::NoPen);
    painter.setBrush(wash);
    painter.drawPolygon(view.area(clippedTo(view.visible(), {left, camera.place, right, left})));
    strokeCased(painter, view.trace(Polyline{left, camera.place, right}), linePen(colours::ink, 1.2, {4, 3}),
                colours::halo);
    painter.setPen(QPen(Qt::white, 2));
    painter.setBrush(colours::ink);
    painter.drawEllipse(eye, 5, 5);
}

} // namespace defilade::ui
