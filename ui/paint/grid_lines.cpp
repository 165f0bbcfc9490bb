#include "ui/paint/grid_lines.h"

#include "core/gis/mgrs_grid.h"
#include "ui/paint/colours.h"
#include "ui/paint/furniture.h"

#include <QPainter>

namespace defilade::ui {
namespace {

/// Its figures go where it first comes into `room`, provided that is across the edge that it runs most
/// squarely from. So eastings are along one edge and northings along another, however the grid is turned.
/// If that place is taken, they go at its other end.
void paintGridLine(QPainter& painter, const QLineF& whole, const QRectF& room, const QString& figures,
                   std::vector<QRectF>& taken) {
    QPainterPath line;
    addClipped(line, whole.p1(), whole.p2(), room);
    if (line.isEmpty()) {
        return;
    }
    painter.strokePath(line, QPen(faded(gridColour, 85), 0.7));
    const QLineF seen(line.elementAt(0), line.currentPosition());
    const bool upright = std::abs(seen.dy()) > std::abs(seen.dx());
    const QFont font = mapFont(10, QFont::Medium);
    QRectF box(0, 0, QFontMetricsF(font).horizontalAdvance(figures) + 6, 12);
    const double inset = ((upright ? box.height() : box.width()) / 2 + 2) / seen.length();
    for (const double along : {inset, 1 - inset}) {
        box.moveCenter(seen.pointAt(along));
        const bool atOwnEdge =
            !room.contains(upright ? box.adjusted(0, -4, 0, 4) : box.adjusted(-4, 0, 4, 0));
        if (!atOwnEdge || !room.contains(box)) {
            return;
        }
        if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); })) {
            taken.push_back(box);
            painter.fillRect(box, colours::halo);
            drawWords(painter, box, figures, font, gridColour, Qt::AlignHCenter);
            return;
        }
    }
}

} // namespace

void paintGrid(QPainter& painter, const Viewport& view, const Box& land, const Locator& locator, Point home,
               LabelLayout& labels) {
    constexpr double closest = 34; // Pixels between lines.
    const QRectF room = view.toScreen(land) & QRectF(QPointF(), view.size());
    const MgrsGrid grid(locator, home);
    const bool mgrs = locator.degreesOf(home).has_value();
    const double decade = std::pow(10, std::ceil(std::log10(closest / view.scale())));
    const double step = std::max(1.0, decade * view.scale() > 7 * closest ? decade / 2 : decade);
    Polyline corners;
    for (const QPointF corner : {room.topLeft(), room.topRight(), room.bottomLeft(), room.bottomRight()}) {
        corners.push_back(grid.metresOf(view.toMap(corner)));
    }
    const Box box = boundsOf(corners).grown(step / 100);

    // The north arrow and the scale bar have their corners.
    std::vector<QRectF> taken{QRectF(0, 0, 64, 64), QRectF(0, view.size().height() - 40, 256, 40)};
    const auto paintLine = [&](double metres, Point from, Point to) {
        // A line carries as many of a reference's figures as tell it from the next: two for a kilometre.
        const QString digits = QString("%1").arg(std::llround(metres) % 100'000, 5, 10, QChar('0'));
        paintGridLine(painter, {view.toScreen(grid.placeOf(from)), view.toScreen(grid.placeOf(to))}, room,
                      mgrs ? digits.left(std::max(2, 5 - static_cast<int>(std::log10(step) + 1e-9)))
                           : QString::number(metres, 'f', 0),
                      taken);
    };
    for (auto i = std::llround(std::ceil(box.low.x / step));
         !room.isEmpty() && static_cast<double>(i) * step < box.high.x; ++i) {
        const double x = static_cast<double>(i) * step;
        paintLine(x, {x, box.low.y}, {x, box.high.y});
    }
    for (auto i = std::llround(std::ceil(box.low.y / step));
         !room.isEmpty() && static_cast<double>(i) * step < box.high.y; ++i) {
        const double y = static_cast<double>(i) * step;
        paintLine(y, {box.low.x, y}, {box.high.x, y});
    }
    std::ranges::for_each(taken, [&](const QRectF& figures) { labels.avoid(figures); });
}

} // namespace defilade::ui
