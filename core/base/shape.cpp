#include "core/base/shape.h"

// Boost.Geometry is slow to compile, so only this file and the neighbour index include it. Its rescaling to
// integers overflows on small shapes at UTM coordinates, and later versions of Boost leave it off.
#define BOOST_GEOMETRY_NO_ROBUSTNESS
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/geometries/register/ring.hpp>

BOOST_GEOMETRY_REGISTER_POINT_2D(defilade::Point, double, boost::geometry::cs::cartesian, x, y)
BOOST_GEOMETRY_REGISTER_RING(defilade::Polyline)

/// Our rings do not repeat their first corner.
template <>
struct boost::geometry::traits::closure<defilade::Polyline> {
    static constexpr closure_selector value = open;
};

namespace defilade {
namespace {

namespace bg = boost::geometry;
using Segment = bg::model::segment<Point>;

// An imported outline can have thousands of sides, and is asked about at every tick. So Boost is given only
// those that could matter, judged with this many metres to spare.
constexpr double slack = 1e-3;

/// Calls `visit` with the ends of each side whose bounds overlap `box`.
void forEachSideIn(const Box& box, const Polyline& corners, const auto& visit) {
    Point previous = corners.back();
    for (const Point corner : corners) {
        if (box.overlaps({{std::min(previous.x, corner.x), std::min(previous.y, corner.y)},
                          {std::max(previous.x, corner.x), std::max(previous.y, corner.y)}})) {
            visit(previous, corner);
        }
        previous = corner;
    }
}

/// Metres from the segment to the nearest side of the polygon; or, if that is over `reach`, any figure that
/// is.
double distanceToSides(Point a, Point b, const Polyline& corners, double reach) {
    double nearest = std::numeric_limits<double>::infinity();
    forEachSideIn(boundsOf(a, b).grown(reach + slack), corners, [&](Point from, Point to) {
        const Segment side(from, to);
        nearest = std::min(nearest, a == b ? bg::distance(a, side) : bg::distance(Segment(a, b), side));
    });
    return nearest;
}

double distanceToSides(Point a, Point b, const Polyline& corners) {
    double squared = std::numeric_limits<double>::infinity();
    for (const Point corner : corners) {
        squared = std::min(squared, dot(corner - a, corner - a));
    }
    return distanceToSides(a, b, corners, std::sqrt(squared));
}

/// True inside, and on a side. Only the sides due north and south of `point` wind round it.
bool covers(const Polyline& corners, Point point) {
    using Winding = bg::strategy::within::cartesian_winding<Point>;
    constexpr double endless = std::numeric_limits<double>::infinity();
    Winding::state_type state;
    forEachSideIn({{point.x - slack, -endless}, {point.x + slack, endless}}, corners,
                  [&](Point from, Point to) { Winding::apply(point, from, to, state); });
    return Winding::result(state) >= 0;
}

} // namespace

Shape::Shape(Polyline core, double margin)
    : core_(std::move(core)), margin_(margin), bounds_(boundsOf(core_).grown(margin)) {}

double Shape::signedDistance(Point point) const {
    if (isCircle()) {
        return distance(point, core_.front()) - margin_;
    }
    const double toSides = distanceToSides(point, point, core_);
    return (covers(core_, point) ? -toSides : toSides) - margin_;
}

double Shape::distanceToCore(Point a, Point b) const {
    if (isCircle()) {
        return distance(core_.front(), nearestOnSegment(core_.front(), a, b));
    }
    return covers(core_, a) ? 0 : distanceToSides(a, b, core_);
}

bool Shape::enteredBy(Point a, Point b) const {
    if (!bounds_.overlaps(boundsOf(a, b)) || surelyBeyond(a, b, margin_)) {
        return false;
    }
    if (!isCircle() && covers(core_, a)) {
        return true;
    }
    constexpr double graze = 1e-6;
    const double gap =
        isCircle() ? distanceToCore(a, b) : distanceToSides(a, b, core_, std::max(margin_, 0.0));
    return gap == 0 || gap < margin_ - graze;
}

std::optional<std::string> polygonFault(const Polyline& corners) {
    if (corners.size() < 3) {
        return "A polygon needs at least three corners. Add more.";
    }
    Polyline ring = corners;
    if (bg::area(ring) < 0) {
        std::ranges::reverse(ring);
    }
    if (!bg::is_valid(ring)) {
        return "The outline crosses itself or encloses nothing. Move its corners until it goes once round an "
               "area.";
    }
    return std::nullopt;
}

Polyline simplifiedTo(const Polyline& line, std::size_t most) {
    const bg::model::linestring<Point> whole(line.begin(), line.end());
    bg::model::linestring<Point> kept;
    double tolerance = 1;
    do {
        kept.clear();
        bg::simplify(whole, kept, tolerance);
        tolerance *= 1.3;
    } while (kept.size() > most);
    // Boost makes one point of a loop that is within the tolerance.
    return kept.size() < 2 && line.size() > 1 ? Polyline{line.front(), line.back()}
                                              : Polyline(kept.begin(), kept.end());
}

} // namespace defilade
