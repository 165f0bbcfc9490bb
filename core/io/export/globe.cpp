#include "core/io/export/globe.h"

#include "core/base/problem.h"
#include "core/base/text.h"

#include <GeographicLib/AzimuthalEquidistant.hpp>
#include <GeographicLib/Geocentric.hpp>

namespace defilade {

Globe::Globe(const Terrain& terrain, Degrees anchor)
    : locator_(terrain),
      middle_(terrain.grid.bounds().centre()),
      anchor_(anchor),
      anchored_(!locator_.degreesOf(middle_)) {}

Degrees Globe::degreesOf(Point place) const {
    if (anchored_) {
        Degrees degrees;
        GeographicLib::AzimuthalEquidistant().Reverse(anchor_.latitude, anchor_.longitude,
                                                      place.x - middle_.x, place.y - middle_.y,
                                                      degrees.latitude, degrees.longitude);
        return degrees;
    }
    if (const std::optional<Degrees> degrees = locator_.degreesOf(place)) {
        return *degrees;
    }
    throw Failure(formatPoint(place) + " has no latitude and longitude. Move what is there onto the map.");
}

Geocentric Globe::geocentricOf(Point place, double height) const {
    const Degrees degrees = degreesOf(place);
    Geocentric metres{};
    GeographicLib::Geocentric::WGS84().Forward(degrees.latitude, degrees.longitude, height, metres[0],
                                               metres[1], metres[2]);
    return metres;
}

} // namespace defilade
