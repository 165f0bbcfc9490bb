#pragma once

#include "core/terrain/terrain.h"

#include <memory>

namespace defilade {

/// On WGS 84.
struct Degrees {
    double latitude = 0;
    double longitude = 0;
};

/// Translates between a map's metres and the ways in which people give places. Use each on one thread only.
class Locator {
public:
    explicit Locator(const Terrain& terrain);

    /// Nothing, or empty, for a map that has no place on the earth.
    std::optional<Degrees> degreesOf(Point place) const;
    std::string mgrsOf(Point place) const; ///< To a metre, as in 31T CH 78545 07112.

    /// Unrounded. Nothing for a place that the map's system cannot hold.
    std::optional<Point> placeOf(Degrees degrees) const;

    /// These throw Failure, saying why. A place may be off the map. MGRS names a square, and gives its
    /// middle.
    Point fromDegrees(Degrees degrees) const;
    Point fromMgrs(std::string_view text) const;

    /// MGRS, or latitude and longitude, or the map's own x and y, whichever it is.
    Point parse(std::string_view text) const;

    /// Decimal, or with minutes and seconds, and perhaps a hemisphere: 42.5, -1.25, 42°30'15"N. Throws
    /// Failure.
    static double parseAngle(std::string_view text);

private:
    struct Transforms;

    Grid grid_;
    std::shared_ptr<const Transforms> transforms_;
};

/// These throw Failure. MGRS gives the middle of its square; `zone` is as in 33V.
Degrees degreesOfMgrs(std::string_view text);
Degrees degreesOfUtm(std::string_view zone, Point metres);

/// The well-known text of the UTM zone, or the polar system, of that place.
std::string utmZoneAt(Degrees degrees);

} // namespace defilade
