#include "core/base/geometry.h"

#include "core/base/portable_math.h"

#include <algorithm>
#include <numbers>

namespace defilade {
namespace {

using Shares = std::pair<double, double>;

/// Narrows `shares` to where `start + share × change` is from `low` to `high`.
void narrow(Shares& shares, double start, double change, double low, double high) {
    if (change != 0) {
        const double one = (low - start) / change;
        const double other = (high - start) / change;
        shares = {std::max(shares.first, std::min(one, other)),
                  std::min(shares.second, std::max(one, other))};
    } else if (start < low || start > high) {
        shares = {1, 0};
    }
}

} // namespace

double length(std::span<const Point> line) {
    double total = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        total += distance(line[i - 1], line[i]);
    }
    return total;
}

Point placeAlong(std::span<const Point> line, double metres) {
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double stretch = distance(line[i - 1], line[i]);
        if (stretch > metres) {
            return between(line[i - 1], line[i], metres / stretch);
        }
        metres -= stretch;
    }
    return line.back();
}

Point directionOf(double bearing) {
    return {portable::sinDegrees(bearing), portable::cosDegrees(bearing)};
}

double bearingOf(Point direction) {
    return std::fmod(std::atan2(direction.x, direction.y) * 180 / std::numbers::pi + 360, 360);
}

Box boundsOf(std::span<const Point> points) {
    Box box{points.front(), points.front()};
    for (const Point point : points) {
        box = {boundsOf(box.low, point).low, boundsOf(box.high, point).high};
    }
    return box;
}

std::optional<std::pair<Point, Point>> clippedTo(const Box& box, Point a, Point b) {
    Shares shares{0, 1};
    narrow(shares, a.x, b.x - a.x, box.low.x, box.high.x);
    narrow(shares, a.y, b.y - a.y, box.low.y, box.high.y);
    if (shares.first > shares.second) {
        return std::nullopt;
    }
    return std::pair{between(a, b, shares.first), shares.second == 1 ? b : between(a, b, shares.second)};
}

std::vector<Polyline> partsWithin(const Box& box, std::span<const Point> line) {
    std::vector<Polyline> parts;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const std::optional<std::pair<Point, Point>> part = clippedTo(box, line[i - 1], line[i]);
        if (!part || part->first == part->second) {
            continue;
        }
        if (parts.empty() || parts.back().back() != part->first) {
            parts.push_back({part->first});
        }
        parts.back().push_back(part->second);
    }
    return parts;
}

// The ground near a segment is a rectangle and two discs. It is convex, so the three stretches make one.
std::optional<std::pair<double, double>> stretchNear(Point a, Point b, Point c, Point d, double radius) {
    const Point step = b - a;
    const double squared = dot(step, step);
    if (squared == 0) {
        return distance(a, nearestOnSegment(a, c, d)) <= radius ? std::optional(Shares{0, 1}) : std::nullopt;
    }
    Shares whole{1, 0};
    const auto include = [&](Shares part) {
        if (part.first <= part.second) {
            whole = {std::min(whole.first, part.first), std::max(whole.second, part.second)};
        }
    };
    for (const Point centre : {c, d}) {
        const double middle = dot(centre - a, step) / squared;
        const double aside = cross(step, centre - a);
        if (const double room = radius * radius * squared - aside * aside; room >= 0) {
            const double half = std::sqrt(room) / squared;
            include({std::max(0.0, middle - half), std::min(1.0, middle + half)});
        }
    }
    if (const double span = distance(c, d); span > 0) {
        const Point along = (d - c) * (1 / span);
        Shares shares{0, 1};
        narrow(shares, dot(a - c, along), dot(step, along), 0, span);
        narrow(shares, cross(along, a - c), cross(along, step), -radius, radius);
        include(shares);
    }
    return whole.first <= whole.second ? std::optional(whole) : std::nullopt;
}

Polyline evenlyAlong(std::span<const Point> line, int count) {
    const double step = length(line) / (count - 1);
    Polyline places;
    for (int i = 0; i < count; ++i) {
        places.push_back(placeAlong(line, step * i));
    }
    return places;
}

} // namespace defilade
