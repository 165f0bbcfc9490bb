#pragma once

#include "core/base/shape.h"

#include <QPainterPath>
#include <QPolygonF>
#include <QSize>

namespace defilade::ui {

/// Puts places on the map onto the screen. Whatever is drawn through one serves the 2D map and the 3D scene
/// alike.
class Projection {
public:
    Projection() = default;
    Projection(const Projection&) = default;
    Projection& operator=(const Projection&) = default;
    virtual ~Projection() = default;

    /// Nothing if the place is behind the viewer.
    virtual std::optional<QPointF> project(Point place) const = 0;

    /// Nothing unless it is on the screen.
    std::optional<QPointF> pixelInView(Point place) const {
        const std::optional<QPointF> pixel = project(place);
        return pixel && QRectF(QPointF(), size()).contains(*pixel) ? pixel : std::nullopt;
    }

    /// The place that many metres above the ground there.
    virtual std::optional<QPointF> projectAbove(Point place, double /*metres*/) const {
        return project(place);
    }

    /// False for a view from straight above.
    virtual bool showsHeights() const { return false; }

    /// True if a hill, a building or a wall stands between the viewer and the ground there.
    virtual bool hidden(Point /*place*/) const { return false; }

    /// The parts of a line on the ground that can be seen.
    virtual QPainterPath trace(std::span<const Point> line) const = 0;

    /// The inside of a closed line.
    virtual QPolygonF area(std::span<const Point> ring) const = 0;

    /// In pixels.
    virtual QSize size() const = 0;
};

/// A view from straight above, north up.
class Viewport : public Projection {
public:
    Viewport() = default;
    Viewport(Point centre, double pixelsPerMetre, QSize size)
        : centre_(centre), scale_(pixelsPerMetre), size_(size) {}

    /// The closest view that shows all of `box`, with `margin` pixels to spare.
    static Viewport fitting(const Box& box, QSize size, int margin = 0);

    bool operator==(const Viewport& other) const {
        return centre_ == other.centre_ && scale_ == other.scale_ && size_ == other.size_;
    }

    Point centre() const { return centre_; }
    double scale() const { return scale_; } ///< Pixels for each metre.
    QSize size() const override { return size_; }
    Box visible() const { return boundsOf(toMap({0, 0}), toMap(QPointF(size_.width(), size_.height()))); }

    QPointF toScreen(Point place) const {
        return {size_.width() / 2.0 + (place.x - centre_.x) * scale_,
                size_.height() / 2.0 - (place.y - centre_.y) * scale_};
    }
    QRectF toScreen(const Box& box) const {
        return QRectF(toScreen(box.low), toScreen(box.high)).normalized();
    }
    Point toMap(QPointF pixel) const {
        return centre_ +
               Point{pixel.x() - size_.width() / 2.0, size_.height() / 2.0 - pixel.y()} * (1 / scale_);
    }

    std::optional<QPointF> project(Point place) const override { return toScreen(place); }
    QPainterPath trace(std::span<const Point> line) const override;
    QPolygonF area(std::span<const Point> ring) const override;

private:
    Point centre_;
    double scale_ = 1;
    QSize size_{0, 0};
};

/// A closed line round a circle.
Polyline ringAround(Point centre, double radius);

/// A closed line round a circle, or round a polygon without its margin.
Polyline outlineOf(const Shape& shape);

/// The part of a closed line's area that is in `box`, as a closed line; empty if there is none.
Polyline clippedTo(const Box& box, Polyline ring);

/// Adds the part of a segment that lies in `bounds`. Qt takes an age to dash a line that runs far off the
/// screen.
void addClipped(QPainterPath& path, QPointF from, QPointF to, const QRectF& bounds);

} // namespace defilade::ui
