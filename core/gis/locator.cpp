#include "core/gis/locator.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/gis/gdal.h"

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

bool isDigitAt(std::string_view text, std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

/// Turns 42 30 15 into 42:30:15.
std::string withColonsForSpaces(std::string_view text) {
    std::string angle(trimmed(text));
    for (std::size_t i = 1; i < angle.size(); ++i) {
        if (angle[i] == ' ' && isDigitAt(angle, i - 1) && isDigitAt(angle, angle.find_first_not_of(' ', i))) {
            angle[i] = ':';
        }
    }
    return angle;
}

/// Turns 5130N into 51:30N, and 0031500.5W into 003:15:00.5W, as aviation and GPS receivers pack them.
std::string unpacked(std::string angle) {
    const std::size_t first = std::min(angle.find_first_of("0123456789"), angle.size());
    const std::size_t end = std::min(angle.find_first_not_of("0123456789", first), angle.size());
    if (end - first < 4 || end - first > 7 || angle.find_first_of("NSEWnsew") == std::string::npos) {
        return angle;
    }
    angle.insert(end - 2, ":");
    if (end - first > 5) {
        angle.insert(end - 4, ":");
    }
    return angle;
}

/// False if the easting and the northing are written apart, and have not as many digits.
bool hasEvenGroups(std::string_view mgrs) {
    std::vector<std::string_view> groups = split(mgrs.substr(mgrs.find_last_not_of("0123456789 ") + 1), ' ');
    std::erase(groups, "");
    return groups.size() < 2 || (groups.size() == 2 && groups[0].size() == groups[1].size());
}

/// Parts "46 57 32 N 9 00 18 E" and "N46 57.5 E9 00.3" at their hemispheres, and anything else at its spaces.
std::vector<std::string_view> halvesOf(std::string_view place) {
    const std::size_t first = place.find_first_of("NSEWnsew");
    const std::size_t second = place.find_first_of("NSEWnsew", first + 1);
    if (place.find(',') == std::string_view::npos && first != std::string_view::npos &&
        second != std::string_view::npos) {
        const std::size_t cut = first == 0 ? second : first + 1;
        return {place.substr(0, cut), place.substr(cut)};
    }
    std::vector<std::string_view> halves =
        split(place, place.find(',') != std::string_view::npos ? ',' : ' ');
    std::erase(halves, "");
    return halves;
}

Degrees transformedToWgs84(Point place, const std::string& crs) {
    const Polyline moved = gis::Transform(crs, "EPSG:4326")({place});
    if (moved.empty()) {
        throw Failure(formatPoint(place) + " has no place on WGS 84. Check its datum.");
    }
    return {moved[0].y, moved[0].x};
}

Degrees degreesOfGrid(int zone, bool north, Point metres, const std::string& datum) {
    Degrees degrees;
    geo::UTMUPS::Reverse(zone, north, metres.x, metres.y, degrees.latitude, degrees.longitude);
    if (datum.empty() || zone == geo::UTMUPS::UPS) {
        return onWgs84(degrees, datum);
    }
    const gis::QuietGdal quiet;
    const gis::Reference grid = gis::referenceFrom(datum);
    OSRSetUTM(grid.get(), zone, north ? TRUE : FALSE);
    return transformedToWgs84(metres, gis::wktOf(grid.get()));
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
            const char mark = pastDegrees ? '\'' : 'd';
            pastDegrees = true;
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
    return toCentimetres(*place);
}

Point Locator::fromMgrs(std::string_view text) const {
    return fromDegrees(degreesOfMgrs(text));
}

const Locator& LocatorCache::of(const Terrain& terrain) {
    if (!locator_ || crs_ != terrain.crs || grid_ != terrain.grid) {
        crs_ = terrain.crs;
        grid_ = terrain.grid;
        locator_.emplace(terrain);
    }
    return *locator_;
}

Degrees onWgs84(Degrees degrees, const std::string& datum) {
    const gis::QuietGdal quiet;
    return datum.empty() ? degrees : transformedToWgs84({degrees.longitude, degrees.latitude}, datum);
}

Degrees degreesOfMgrs(std::string_view text, const std::string& datum) {
    if (!hasEvenGroups(trimmed(text))) {
        throw Failure(inQuotes(text) +
                      " is not an MGRS reference: its easting and its northing must have as many "
                      "digits. A spreadsheet may have dropped zeros from the front of one.");
    }
    int zone = 0;
    int precision = 0;
    bool north = true;
    Point metres;
    Degrees degrees;
    try {
        geo::MGRS::Reverse(withoutSpaces(text), zone, north, metres.x, metres.y, precision);
        degrees = degreesOfGrid(zone, north, metres, datum);
    } catch (const geo::GeographicErr&) {
        precision = 0;
    }
    if (precision < 1) {
        throw Failure(inQuotes(text) + " is not an MGRS reference. Write one as in 31T CH 78545 07112.");
    }
    return degrees;
}

Degrees degreesOfUtm(std::string_view zone, Point metres, const std::string& datum) {
    Degrees degrees;
    try {
        int number = 0;
        int precision = 0;
        bool north = true;
        Point middle;
        geo::MGRS::Reverse(withoutSpaces(zone), number, north, middle.x, middle.y, precision);
        degrees = degreesOfGrid(number, north, metres, datum);
    } catch (const geo::GeographicErr&) {
        throw Failure(fmt::format("{} in the zone {} is no place in UTM. Write the zone as in 33V.",
                                  formatPoint(metres), inQuotes(zone)));
    }
    return degrees;
}

bool isGeographicSystem(const std::string& crs) {
    const gis::QuietGdal quiet;
    const gis::Reference reference = gis::referenceFrom(crs);
    return reference && OSRIsGeographic(reference.get()) != 0;
}

std::string utmZoneAt(Degrees degrees) {
    const gis::QuietGdal quiet;
    const int zone = geo::UTMUPS::StandardZone(degrees.latitude, degrees.longitude);
    const bool polar = zone == geo::UTMUPS::UPS;
    return gis::wktOf(gis::referenceFrom(fmt::format("EPSG:{}", (degrees.latitude >= 0 ? 32600 : 32700) +
                                                                    (polar ? 61 : zone)))
                          .get());
}

double Locator::parseAngle(std::string_view text, std::string_view hemispheres) {
    for (const char letter : std::string_view("NSEW")) {
        if (hemispheres.find(letter) == std::string_view::npos &&
            text.find(letter) != std::string_view::npos) {
            throw Failure(fmt::format(
                "{} has {} where {} or {} belongs. Check that latitude and longitude are not swapped.",
                inQuotes(text), letter, hemispheres.front(), hemispheres.back()));
        }
    }
    try {
        geo::DMS::flag hemisphere = geo::DMS::NONE;
        if (const double angle = geo::DMS::Decode(
                withMarksForSeparators(unpacked(withoutSpaces(withColonsForSpaces(text)))), hemisphere);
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
    const std::vector<std::string_view> halves = halvesOf(trimmed(list));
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

std::optional<Degrees> siteOf(const Terrain& terrain) {
    const std::optional<Degrees> middle =
        terrain.crs.empty() ? std::nullopt : Locator(terrain).degreesOf(terrain.grid.bounds().centre());
    if (!middle) {
        return std::nullopt;
    }
    return Degrees{std::round(middle->latitude * 1000) / 1000, std::round(middle->longitude * 1000) / 1000};
}

} // namespace defilade
