#include "core/io/gis/globe.h"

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

std::optional<Point> Globe::placeOf(Degrees degrees) const {
    Point place;
    if (anchored_) {
        GeographicLib::AzimuthalEquidistant().Forward(anchor_.latitude, anchor_.longitude, degrees.latitude,
                                                      degrees.longitude, place.x, place.y);
        return middle_ + place;
    }
    return locator_.placeOf(degrees);
}

std::optional<Point> Globe::placeOf(const Geocentric& metres) const {
    return placeOf(defilade::degreesOf(metres));
}

Point Globe::offsetAt(const Geocentric& metres, const Geocentric& offset) const {
    const std::optional<Point> from = placeOf(metres);
    const std::optional<Point> to =
        placeOf(Geocentric{metres[0] + offset[0], metres[1] + offset[1], metres[2] + offset[2]});
    return from && to ? *to - *from : Point();
}

Degrees degreesOf(const Geocentric& metres) {
    Degrees degrees;
    double height = 0;
    GeographicLib::Geocentric::WGS84().Reverse(metres[0], metres[1], metres[2], degrees.latitude,
                                               degrees.longitude, height);
    return degrees;
}

} // namespace defilade
