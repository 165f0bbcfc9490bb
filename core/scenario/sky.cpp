#include "core/scenario/sky.h"

#include "core/base/portable_math.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <array>
#include <functional>

namespace defilade {
namespace {

using portable::cosDegrees;
using portable::sinDegrees;

/// Since noon UTC on 1 January 2000.
double daysAt(Degrees site, const ClockTime& time) {
    return static_cast<double>(time.seconds - std::int64_t{60} * minutesAheadOfUtc(time, site) -
                               946'728'000) /
           86'400;
}

double sunAnomaly(double days) {
    return 357.529 + 0.98560028 * days;
}

Sky::Direction fromEcliptic(double longitude, double latitude, Degrees site, double days) {
    const double tilt = 23.439 - 3.6e-7 * days;
    const double x = cosDegrees(latitude) * cosDegrees(longitude);
    const double inPlane = cosDegrees(latitude) * sinDegrees(longitude);
    const double y = inPlane * cosDegrees(tilt) - sinDegrees(latitude) * sinDegrees(tilt);
    const double z = inPlane * sinDegrees(tilt) + sinDegrees(latitude) * cosDegrees(tilt);
    const double sidereal = 280.46062 + 360.985647366 * days + site.longitude;
    const double meridian = x * cosDegrees(sidereal) + y * sinDegrees(sidereal);
    return {y * cosDegrees(sidereal) - x * sinDegrees(sidereal),
            z * cosDegrees(site.latitude) - meridian * sinDegrees(site.latitude),
            z * sinDegrees(site.latitude) + meridian * cosDegrees(site.latitude)};
}

/// Degrees, times the sine of so many of each of the moon's elongation, the sun's anomaly, the moon's anomaly
/// and its distance from its node.
struct LunarTerm {
    double size;
    std::array<int, 4> multiples;
};

constexpr std::array<LunarTerm, 14> longitudeTerms{{{6.2888, {0, 0, 1, 0}},
                                                    {1.274, {2, 0, -1, 0}},
                                                    {0.6583, {2, 0, 0, 0}},
                                                    {0.2136, {0, 0, 2, 0}},
                                                    {-0.1851, {0, 1, 0, 0}},
                                                    {-0.1143, {0, 0, 0, 2}},
                                                    {0.0588, {2, 0, -2, 0}},
                                                    {0.0571, {2, -1, -1, 0}},
                                                    {0.0533, {2, 0, 1, 0}},
                                                    {0.0458, {2, -1, 0, 0}},
                                                    {-0.0409, {0, 1, -1, 0}},
                                                    {-0.0347, {1, 0, 0, 0}},
                                                    {-0.0304, {0, 1, 1, 0}},
                                                    {0.0153, {2, 0, 0, -2}}}};
constexpr std::array<LunarTerm, 8> latitudeTerms{{{5.1281, {0, 0, 0, 1}},
                                                  {0.2806, {0, 0, 1, 1}},
                                                  {0.2777, {0, 0, 1, -1}},
                                                  {0.1732, {2, 0, 0, -1}},
                                                  {0.0554, {2, 0, -1, 1}},
                                                  {0.0463, {2, 0, -1, -1}},
                                                  {0.0326, {2, 0, 0, 1}},
                                                  {0.0172, {0, 0, 2, 1}}}};

/// When in the day something first rises through that altitude, and when it first sinks through it.
std::pair<std::optional<double>, std::optional<double>> passagesOf(const std::function<double(double)>& upAt,
                                                                   double altitude) {
    constexpr int step = 300;
    const double level = sinDegrees(altitude);
    std::pair<std::optional<double>, std::optional<double>> times;
    double before = upAt(0) - level;
    for (int second = step; second <= 86'400; second += step) {
        const double after = upAt(second) - level;
        if (std::optional<double>& time = after >= 0 ? times.first : times.second;
            (before < 0) != (after < 0) && !time) {
            time = second - step * after / (after - before);
        }
        before = after;
    }
    return times;
}

} // namespace

int minutesAheadOfUtc(const ClockTime& time, const std::optional<Degrees>& site) {
    return time.utcOffsetMinutes.value_or(site ? 60 * static_cast<int>(std::lround(site->longitude / 15))
                                               : 0);
}

Sky::Direction Sky::sunAt(Degrees site, const ClockTime& time) {
    const double days = daysAt(site, time);
    const double anomaly = sunAnomaly(days);
    return fromEcliptic(280.459 + 0.98564736 * days + 1.915 * sinDegrees(anomaly) +
                            0.02 * sinDegrees(2 * anomaly),
                        0, site, days);
}

Sky Sky::at(Degrees site, const ClockTime& time) {
    const double days = daysAt(site, time);
    const std::array angles{297.8502 + 12.19074912 * days, sunAnomaly(days), 134.9634 + 13.06499295 * days,
                            93.2721 + 13.22935024 * days};
    const auto sumOf = [&](std::span<const LunarTerm> terms) {
        double sum = 0;
        for (const auto& [size, times] : terms) {
            sum += size * sinDegrees(times[0] * angles[0] + times[1] * angles[1] + times[2] * angles[2] +
                                     times[3] * angles[3]);
        }
        return sum;
    };
    const Direction sun = sunAt(site, time);
    const Direction moon =
        fromEcliptic(218.3165 + 13.17639648 * days + sumOf(longitudeTerms), sumOf(latitudeTerms), site, days);
    // It is so near that from the ground it stands lower than from the earth's centre.
    const double up = moon.up - sinDegrees(0.9508 + 0.0518 * cosDegrees(angles[2]) +
                                           0.0095 * cosDegrees(2 * angles[0] - angles[2]));
    const double size = std::sqrt(moon.east * moon.east + moon.north * moon.north + up * up);
    return {sun,
            {moon.east / size, moon.north / size, up / size},
            (1 - sun.east * moon.east - sun.north * moon.north - sun.up * moon.up) / 2};
}

Almanac Almanac::of(Degrees site, const ClockTime& day) {
    const ClockTime midnight{day.seconds - (day.seconds % 86'400 + 86'400) % 86'400, day.utcOffsetMinutes};
    const auto sun = [&](double second) { return Sky::sunAt(site, midnight.after(second)).up; };
    const auto moon = [&](double second) { return Sky::at(site, midnight.after(second)).moon.up; };
    const Sky noon = Sky::at(site, midnight.after(43'200));
    Almanac almanac{.sunUpAtNoon = noon.sun.up > sinDegrees(Sky::horizon), .moonLit = noon.moonLit};
    std::tie(almanac.firstLight, almanac.lastLight) = passagesOf(sun, Sky::nightfall);
    std::tie(almanac.sunrise, almanac.sunset) = passagesOf(sun, Sky::horizon);
    std::tie(almanac.moonrise, almanac.moonset) = passagesOf(moon, Sky::horizon);
    return almanac;
}

std::string skyInWords(Degrees site, const ClockTime& start) {
    const ClockTime local{start.seconds, minutesAheadOfUtc(start, site)};
    Almanac today = Almanac::of(site, local);
    // A night's run goes on past midnight, and that morning's moonset is of no use to it.
    const ClockTime sets = ClockTime().after(today.moonset.value_or(0));
    if (today.moonset && today.moonset < today.moonrise && sets.timeOfDay() < local.timeOfDay()) {
        today.moonset.reset();
    }
    std::string words = today.text();
    if (const Almanac next = Almanac::of(site, local.after(86'400)); !today.moonset && next.moonset) {
        words += " It sets at " + ClockTime().after(*next.moonset + 30).timeOfDay().substr(0, 5) +
                 " the next day.";
    }
    return words + "\nTimes are UTC" + replaceAll(local.iso().substr(19), "Z", "") + '.';
}

std::string Almanac::text() const {
    const auto timed = [](std::string_view what, std::optional<double> second) {
        return second ? fmt::format(" {} {}.", what, ClockTime().after(*second + 30).timeOfDay().substr(0, 5))
                      : std::string();
    };
    std::string sun = timed("First light", firstLight) + timed("Sunrise", sunrise) + timed("Sunset", sunset) +
                      timed("Last light", lastLight);
    if (!sunrise && !sunset) {
        sun += sunUpAtNoon ? " The sun does not set." : " The sun does not rise.";
    }
    return fmt::format("{}\nThe moon is {:.0f}% lit.{}{}", sun.substr(1), 100 * moonLit,
                       timed("It rises at", moonrise), timed("It sets at", moonset));
}

} // namespace defilade
