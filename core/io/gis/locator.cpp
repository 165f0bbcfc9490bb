#include "core/io/gis/locator.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/io/gis/gdal.h"

#include <GeographicLib/DMS.hpp>
#include <GeographicLib/MGRS.hpp>
#include <GeographicLib/UTMUPS.hpp>
#include <fmt/format.h>

#include <utility>

namespace defilade {
namespace {

namespace geo = GeographicLib;

std::string withoutSpaces(std::string_view text) {
    std::string bare(trimmed(text));
    std::erase(bare, ' ');
    // GeographicLib finds a zero byte in every one of its alphabets, one place past the end.
    std::ranges::replace(bare, '\0', '?');
    return bare;
}

/// Turns 42:30:15 and 42-30-15 into 42d30'15. GeographicLib 2.1 overruns an array at a colon after the
/// seconds, and takes the dashes for subtraction.
std::string withMarksForSeparators(std::string angle) {
    for (const std::string_view dash : {"‐", "‑", "–", "—", "−"}) {
        for (std::size_t at = angle.find(dash); at != std::string::npos; at = angle.find(dash)) {
            angle.replace(at, dash.size(), "-");
        }
    }
    const std::size_t firstDigit = angle.find_first_of("0123456789");
    bool pastDegrees = angle.find_first_of("dD") != std::string::npos || angle.find("°") != std::string::npos;
    for (std::size_t i = 0; i < angle.size(); ++i) {
        if (angle[i] == ':' || (angle[i] == '-' && i > firstDigit)) {
            const char mark = std::exchange(pastDegrees, true) ? '\'' : 'd';
            const bool beforeDigit = i + 1 < angle.size() && angle[i + 1] >= '0' && angle[i + 1] <= '9';
            angle[i] = beforeDigit ? mark : '?';
        } else if (angle[i] == '+' && i > firstDigit) {
            angle[i] = '?';
        }
    }
    return angle;
}

} // namespace

struct Locator::Transforms {
    gis::Transform toDegrees;
    gis::Transform toMap;
};

Locator::Locator(const Terrain& terrain) : grid_(terrain.grid) {
    const gis::QuietGdal quiet;
    const gis::Reference reference = gis::referenceFrom(terrain.crs);
    if (reference && OSRIsProjected(reference.get()) != 0) {
        try {
            transforms_ = std::make_shared<Transforms>(
                Transforms{{terrain.crs, "EPSG:4326"}, {"EPSG:4326", terrain.crs}});
        } catch (const Failure&) {
            // Such as a map of another planet, whose metres still serve.
            transforms_ = nullptr;
        }
    }
}

std::optional<Degrees> Locator::degreesOf(Point place) const {
    const gis::QuietGdal quiet;
    const Polyline moved = transforms_ ? transforms_->toDegrees({place}) : Polyline();
    return moved.empty() ? std::nullopt : std::optional(Degrees{moved[0].y, moved[0].x});
}

std::string Locator::mgrsOf(Point place) const {
    const std::optional<Degrees> degrees = degreesOf(place);
    if (!degrees || std::abs(degrees->latitude) > 90) {
        return {};
    }
    int zone = 0;
    bool north = true;
    Point metres;
    std::string text;
    geo::UTMUPS::Forward(degrees->latitude, degrees->longitude, zone, north, metres.x, metres.y);
    // MGRS rounds down, and a whole metre must not come back as the one below.
    geo::MGRS::Forward(zone, north, metres.x + 1e-4, metres.y + 1e-4, degrees->latitude, 5, text);
    const std::size_t size = text.size();
    return text.insert(size - 5, " ").insert(size - 10, " ").insert(size - 12, " ");
}

std::optional<Point> Locator::placeOf(Degrees degrees) const {
    const gis::QuietGdal quiet;
    const Polyline moved = transforms_ && std::abs(degrees.latitude) <= 90
                               ? transforms_->toMap({{degrees.longitude, degrees.latitude}})
                               : Polyline();
    return moved.empty() ? std::nullopt : std::optional(moved[0]);
}

Point Locator::fromDegrees(Degrees degrees) const {
    if (!transforms_) {
        throw Failure("This map has no place on the earth. Give x and y in its metres.");
    }
    const std::optional<Point> place = placeOf(degrees);
    if (!place) {
        throw Failure(fmt::format(
            "Latitude {:g}, longitude {:g} is nowhere near the map. Check that they are not swapped.",
            degrees.latitude, degrees.longitude));
    }
    return {std::round(place->x * 100) / 100, std::round(place->y * 100) / 100};
}

Point Locator::fromMgrs(std::string_view text) const {
    return fromDegrees(degreesOfMgrs(text));
}

Degrees degreesOfMgrs(std::string_view text) {
    int zone = 0;
    int precision = 0;
    bool north = true;
    Point metres;
    Degrees degrees;
    try {
        geo::MGRS::Reverse(withoutSpaces(text), zone, north, metres.x, metres.y, precision);
        geo::UTMUPS::Reverse(zone, north, metres.x, metres.y, degrees.latitude, degrees.longitude);
    } catch (const geo::GeographicErr&) {
        precision = 0;
    }
    if (precision < 1) {
        throw Failure(inQuotes(text) + " is not an MGRS reference. Write one as in 31T CH 78545 07112.");
    }
    return degrees;
}

Degrees degreesOfUtm(std::string_view zone, Point metres) {
    Degrees degrees;
    try {
        int number = 0;
        int precision = 0;
        bool north = true;
        Point middle;
        geo::MGRS::Reverse(withoutSpaces(zone), number, north, middle.x, middle.y, precision);
        geo::UTMUPS::Reverse(number, north, metres.x, metres.y, degrees.latitude, degrees.longitude);
    } catch (const geo::GeographicErr&) {
        throw Failure(fmt::format("{} in the zone {} is no place in UTM. Write the zone as in 33V.",
                                  formatPoint(metres), inQuotes(zone)));
    }
    return degrees;
}

std::string utmZoneAt(Degrees degrees) {
    const gis::QuietGdal quiet;
    const int zone = (static_cast<int>(std::floor((degrees.longitude + 180) / 6)) % 60 + 60) % 60 + 1;
    const bool polar = degrees.latitude > 84 || degrees.latitude < -80;
    return gis::wktOf(gis::referenceFrom(fmt::format("EPSG:{}", (degrees.latitude >= 0 ? 32600 : 32700) +
                                                                    (polar ? 61 : zone)))
                          .get());
}

double Locator::parseAngle(std::string_view text) {
    try {
        geo::DMS::flag hemisphere = geo::DMS::NONE;
        if (const double angle = geo::DMS::Decode(withMarksForSeparators(withoutSpaces(text)), hemisphere);
            std::isfinite(angle)) {
            return angle;
        }
    } catch (const geo::GeographicErr&) {
        text = trimmed(text);
    }
    throw Failure(inQuotes(text) + " is not an angle. Write one as in 42.5042 or 42°30'15\"N.");
}

Point Locator::parse(std::string_view text) const {
    const std::string bare = lowered(withoutSpaces(text));
    const auto isLetter = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    if (!std::ranges::search_n(bare, 3, true, {}, isLetter).empty()) {
        return fromMgrs(text);
    }
    std::string list(text);
    std::erase_if(
        list, [](char letter) { return letter == '[' || letter == ']' || letter == '(' || letter == ')'; });
    std::vector<std::string_view> halves =
        split(trimmed(list), list.find(',') != std::string::npos ? ',' : ' ');
    std::erase(halves, "");
    if (halves.size() != 2) {
        throw Failure(inQuotes(text) +
                      " is not a place. Use MGRS; or latitude, longitude; or x, y in the map's metres.");
    }
    const std::optional<double> x = parseNumber(halves[0]);
    const std::optional<double> y = parseNumber(halves[1]);
    if (x && y &&
        (!transforms_ || grid_.contains(Point{*x, *y}) || std::abs(*x) > 90 || std::abs(*y) > 180)) {
        return {*x, *y};
    }
    const bool longitudeFirst = halves[0].find_first_of("EeWw") != std::string_view::npos;
    return fromDegrees(
        {parseAngle(halves[longitudeFirst ? 1 : 0]), parseAngle(halves[longitudeFirst ? 0 : 1])});
}

} // namespace defilade
