#include "core/gis/globe.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/gis/gdal.h"

#include <GeographicLib/AzimuthalEquidistant.hpp>
#include <GeographicLib/Geocentric.hpp>

namespace defilade {

class Globe::Geoid {
public:
    Geoid() {
        const gis::QuietGdal quiet;
        const std::unique_ptr<OGRCoordinateTransformationOptions,
                              gis::Releasing<OCTDestroyCoordinateTransformationOptions>>
            options(OCTNewCoordinateTransformationOptions());
        // Named outright, as PROJ would otherwise do without a grid that it lacks, and say nothing.
        OCTCoordinateTransformationOptionsSetOperation(
            options.get(),
            "+proj=pipeline +step +proj=unitconvert +xy_in=deg +xy_out=rad "
            "+step +proj=vgridshift +grids=us_nga_egm96_15.tif +multiplier=1",
            FALSE);
        shift_.reset(OCTNewCoordinateTransformationEx(nullptr, nullptr, options.get()));
    }

    /// Metres above the ellipsoid.
    double heightAt(Degrees place) const {
        const gis::QuietGdal quiet;
        double height = 0;
        if (!shift_ || OCTTransform(shift_.get(), 1, &place.longitude, &place.latitude, &height) == 0) {
            throw Failure("DIS needs the EGM96 geoid, which PROJ cannot find. Install the package proj-data, "
                          "from Debian or from conda-forge.");
        }
        return height;
    }

private:
    std::unique_ptr<void, gis::Releasing<OCTDestroyCoordinateTransformation>> shift_;
};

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
    if (!geoid_) {
        geoid_ = std::make_shared<Geoid>();
    }
    Geocentric metres{};
    GeographicLib::Geocentric::WGS84().Forward(degrees.latitude, degrees.longitude,
                                               height + geoid_->heightAt(degrees), metres[0], metres[1],
                                               metres[2]);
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
