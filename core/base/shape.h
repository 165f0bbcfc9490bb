#pragma once

#include "core/base/geometry.h"

#include <optional>
#include <string>

namespace defilade {

/// An area of the map: a point or a polygon (its core), widened by a margin. A circle is a widened point.
class Shape {
public:
    static Shape circle(Point centre, double radius) { return {{centre}, radius}; }

    /// `corners` are three or more, in either direction, without the first repeated at the end.
    static Shape polygon(Polyline corners) { return {std::move(corners), 0}; }

    bool operator==(const Shape&) const = default;

    Shape widened(double metres) const { return {core_, margin_ + metres}; }

    bool isCircle() const { return core_.size() == 1; }
    const Polyline& core() const { return core_; }
    double margin() const { return margin_; }
    const Box& bounds() const { return bounds_; }

    /// Metres from `point` to the edge; negative inside.
    double signedDistance(Point point) const;

    /// Metres from the segment to the core; zero if they meet.
    double distanceToCore(Point a, Point b) const;

    /// True only if the segment is more than that far from the core. It is quick, and false when in doubt.
    bool surelyBeyond(Point a, Point b, double metres) const {
        const double reach = metres + std::abs(b.x - a.x) + std::abs(b.y - a.y) + 1e-3;
        return isCircle() && dot(b - core_.front(), b - core_.front()) > reach * reach;
    }

    /// True if the segment enters the shape. Grazing the rim of the margin is not entering.
    bool enteredBy(Point a, Point b) const;

    bool contains(Point point) const { return enteredBy(point, point); }

private:
    Shape(Polyline core, double margin);

    Polyline core_;
    double margin_;
    Box bounds_;
};

/// Why `corners` do not outline one area, and what to do about it; nothing if they do.
std::optional<std::string> polygonFault(const Polyline& corners);

/// With its ends, and few enough of its other points to come to `most`. It stays as near the line as that
/// allows, and leaves out what makes no difference of a metre.
Polyline simplifiedTo(const Polyline& line, std::size_t most);

} // namespace defilade
