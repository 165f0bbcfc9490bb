#include "core/base/geometry.h"

#include "core/base/portable_math.h"

#include <algorithm>
#include <numbers>

namespace defilade {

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

} // namespace defilade
