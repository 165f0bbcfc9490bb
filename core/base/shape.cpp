#include "core/base/shape.h"

// Boost.Geometry is slow to compile, so this is the only file that includes it. Its rescaling to integers
// overflows on small shapes at UTM coordinates, and later versions of Boost leave it off.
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

/// Metres from `geometry` to the nearest side of the polygon.
template <class Geometry>
double distanceToSides(const Geometry& geometry, const Polyline& corners) {
    double nearest = std::numeric_limits<double>::infinity();
    Point previous = corners.back();
    for (const Point corner : corners) {
        nearest = std::min(nearest, bg::distance(geometry, Segment(previous, corner)));
        previous = corner;
    }
    return nearest;
}

} // namespace

Shape::Shape(Polyline core, double margin)
    : core_(std::move(core)), margin_(margin), bounds_(boundsOf(core_).grown(margin)) {}

double Shape::signedDistance(Point point) const {
    if (isCircle()) {
        return distance(point, core_.front()) - margin_;
    }
    const double toSides = distanceToSides(point, core_);
    return (bg::covered_by(point, core_) ? -toSides : toSides) - margin_;
}

double Shape::distanceToCore(Point a, Point b) const {
    if (isCircle()) {
        return distance(core_.front(), nearestOnSegment(core_.front(), a, b));
    }
    if (bg::covered_by(a, core_)) {
        return 0;
    }
    return a == b ? distanceToSides(a, core_) : distanceToSides(Segment(a, b), core_);
}

bool Shape::enteredBy(Point a, Point b) const {
    if (!bounds_.overlaps(boundsOf(a, b)) || surelyBeyond(a, b, margin_)) {
        return false;
    }
    constexpr double graze = 1e-6;
    const double gap = distanceToCore(a, b);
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

} // namespace defilade
