#include "core/base/neighbour_index.h"

// As in shape.cpp.
#define BOOST_GEOMETRY_NO_ROBUSTNESS
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace defilade {
namespace {

using IndexedPoint = boost::geometry::model::point<double, 2, boost::geometry::cs::cartesian>;
using IndexEntry = std::pair<IndexedPoint, std::size_t>;

constexpr std::size_t fewestForTree = 48;
constexpr std::size_t fewestQuestions = 150;

} // namespace

struct NeighbourIndex::Tree {
    boost::geometry::index::rtree<IndexEntry, boost::geometry::index::linear<16>> entries;
};

NeighbourIndex::NeighbourIndex(Polyline places, std::size_t questions) : places_(std::move(places)) {
    if (places_.size() < fewestForTree || questions < fewestQuestions) {
        return;
    }
    bounds_ = boundsOf(places_);
    std::vector<IndexEntry> entries;
    entries.reserve(places_.size());
    for (const Point place : places_) {
        entries.emplace_back(IndexedPoint(place.x, place.y), entries.size());
    }
    tree_ = std::make_shared<Tree>(Tree{{entries.begin(), entries.end()}});
}

std::vector<std::size_t> NeighbourIndex::within(Point centre, double radius) const {
    std::vector<std::size_t> found;
    forEachWithin(centre, radius, [&](std::size_t number) { found.push_back(number); });
    return found;
}

std::vector<std::size_t> NeighbourIndex::inBox(Point centre, double radius) const {
    const double reach = radius + 1; // So that rounding loses none at the rim.
    const boost::geometry::model::box<IndexedPoint> box({centre.x - reach, centre.y - reach},
                                                        {centre.x + reach, centre.y + reach});
    std::vector<std::size_t> found;
    found.reserve(8);
    tree_->entries.query(boost::geometry::index::intersects(box),
                         boost::make_function_output_iterator(
                             [&](const IndexEntry& entry) { found.push_back(entry.second); }));
    std::ranges::sort(found);
    return found;
}

} // namespace defilade
