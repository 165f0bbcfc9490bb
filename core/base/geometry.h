#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

namespace defilade {

/// A position or an offset in the terrain's coordinate system: metres east and north.
struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

using Polyline = std::vector<Point>;

constexpr Point operator+(Point a, Point b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Point operator-(Point a, Point b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Point operator*(Point a, double factor) {
    return {a.x * factor, a.y * factor};
}
constexpr double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}
constexpr double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}
constexpr Point between(Point a, Point b, double share) {
    return a + (b - a) * share;
}

/// Unlike std::hypot, a square root is rounded alike by every maths library.
inline double length(Point offset) {
    return std::sqrt(dot(offset, offset));
}
inline double distance(Point a, Point b) {
    return length(b - a);
}

double length(std::span<const Point> line);

/// The place that far along a line, which must not be empty, or its end.
Point placeAlong(std::span<const Point> line, double metres);

/// That many places, two or more, evenly spaced from one end of a line to the other.
Polyline evenlyAlong(std::span<const Point> line, int count);

/// The point of the segment from `a` to `b` that is nearest to `point`.
inline Point nearestOnSegment(Point point, Point a, Point b) {
    const Point along = b - a;
    const double squared = dot(along, along);
    return squared == 0 ? a : between(a, b, std::clamp(dot(point - a, along) / squared, 0.0, 1.0));
}

/// How far along the segment from `a` to `b`, from 0 to 1, the one from `c` to `d` crosses it, if it does.
inline std::optional<double> crossingOf(Point a, Point b, Point c, Point d) {
    const double before = cross(d - c, a - c);
    const double after = cross(d - c, b - c);
    const bool crossed =
        (before < 0) != (after < 0) && (cross(b - a, c - a) < 0) != (cross(b - a, d - a) < 0);
    return crossed ? std::optional(before / (before - after)) : std::nullopt;
}

/// The unit vector for a bearing in degrees clockwise from grid north.
Point directionOf(double bearing);

/// Degrees clockwise from grid north, in [0, 360). For display only: it is not rounded alike everywhere.
double bearingOf(Point direction);

/// A rectangle aligned with the axes.
struct Box {
    Point low;
    Point high;

    bool operator==(const Box&) const = default;

    double width() const { return high.x - low.x; }
    double height() const { return high.y - low.y; }
    Point centre() const { return between(low, high, 0.5); }
    Box grown(double margin) const { return {low - Point{margin, margin}, high + Point{margin, margin}}; }
    bool overlaps(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
};

/// Degrees between one place and the next, which spreads any number of them evenly round a point.
inline constexpr double goldenAngle = 137.5;

/// Rounded as places are stored.
inline Point toCentimetres(Point place) {
    return {std::round(place.x * 100) / 100, std::round(place.y * 100) / 100};
}

/// Rounded as places that are pointed at are.
inline Point toDecimetres(Point place) {
    return {std::round(place.x * 10) / 10, std::round(place.y * 10) / 10};
}

/// The smallest box that holds both points.
inline Box boundsOf(Point a, Point b) {
    return {{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y}, {a.x < b.x ? b.x : a.x, a.y < b.y ? b.y : a.y}};
}

/// The smallest box that holds all the points, of which there must be at least one.
Box boundsOf(std::span<const Point> points);

/// The part of the segment from `a` to `b` that is in the box. An end that is in the box stays as it is.
std::optional<std::pair<Point, Point>> clippedTo(const Box& box, Point a, Point b);

/// The parts of a line that are in the box.
std::vector<Polyline> partsWithin(const Box& box, std::span<const Point> line);

/// From where to where along the segment from `a` to `b`, from 0 to 1, it is within `radius` of the one from
/// `c` to `d`.
std::optional<std::pair<double, double>> stretchNear(Point a, Point b, Point c, Point d, double radius);

/// A place on the earth, on WGS 84.
struct Degrees {
    double latitude = 0;
    double longitude = 0;

    bool operator==(const Degrees&) const = default;
};

} // namespace defilade
