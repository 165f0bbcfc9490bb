#include "ui/paint/projection.h"

#include <algorithm>

namespace defilade::ui {

Viewport Viewport::fitting(const Box& box, QSize size, int margin) {
    const double scale = std::min(std::max(size.width() - 2 * margin, 1) / box.width(),
                                  std::max(size.height() - 2 * margin, 1) / box.height());
    return {box.centre(), scale, size};
}

QPainterPath Viewport::trace(std::span<const Point> line) const {
    const QRectF bounds = QRectF(QPointF(), size_).adjusted(-20, -20, 20, 20);
    QPainterPath path;
    const QPolygonF pixels = area(line);
    for (qsizetype i = 1; i < pixels.size(); ++i) {
        addClipped(path, pixels[i - 1], pixels[i], bounds);
    }
    return path;
}

QPolygonF Viewport::area(std::span<const Point> ring) const {
    QPolygonF polygon;
    // Each corner is slow to stroke, and those that crowd together cannot be told apart.
    constexpr double nearest = 2;
    for (const Point& place : ring) {
        if (const QPointF pixel = toScreen(place); polygon.isEmpty() || &place == &ring.back() ||
                                                   (pixel - polygon.back()).manhattanLength() >= nearest) {
            polygon << pixel;
        }
    }
    return polygon;
}

Polyline ringAround(Point centre, double radius) {
    Polyline ring;
    for (int bearing = 0; bearing <= 360; bearing += 3) {
        ring.push_back(centre + directionOf(bearing) * radius);
    }
    return ring;
}

Polyline outlineOf(const Shape& shape) {
    if (shape.isCircle()) {
        return ringAround(shape.core().front(), shape.margin());
    }
    Polyline ring = shape.core();
    ring.push_back(shape.core().front());
    return ring;
}

Polyline clippedTo(const Box& box, Polyline ring) {
    // Keeps what is `inwards` of the line through `edge`.
    const auto cut = [&](Point edge, Point inwards) {
        Polyline kept;
        for (std::size_t i = 1; i < ring.size(); ++i) {
            const double from = dot(ring[i - 1] - edge, inwards);
            const double to = dot(ring[i] - edge, inwards);
            if (from >= 0) {
                kept.push_back(ring[i - 1]);
            }
            if ((from >= 0) != (to >= 0)) {
                kept.push_back(between(ring[i - 1], ring[i], from / (from - to)));
            }
        }
        if (!kept.empty()) {
            kept.push_back(kept.front());
        }
        ring = std::move(kept);
    };
    cut(box.low, {1, 0});
    cut(box.low, {0, 1});
    cut(box.high, {-1, 0});
    cut(box.high, {0, -1});
    return ring;
}

void addClipped(QPainterPath& path, QPointF from, QPointF to, const QRectF& bounds) {
    const auto part = defilade::clippedTo({{bounds.left(), bounds.top()}, {bounds.right(), bounds.bottom()}},
                                          {from.x(), from.y()}, {to.x(), to.y()});
    if (!part) {
        return;
    }
    const QPointF start(part->first.x, part->first.y);
    if (path.elementCount() == 0 || (path.currentPosition() - start).manhattanLength() > 1e-3) {
        path.moveTo(start);
    }
    path.lineTo(part->second.x, part->second.y);
}

} // namespace defilade::ui
