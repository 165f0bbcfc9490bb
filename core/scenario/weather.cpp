#include "core/scenario/weather.h"

#include "core/base/portable_math.h"
#include "core/scenario/sky.h"

namespace defilade {
namespace {

constexpr double dayLength = 86'400;

// Where the author sets the hours, or the map has no place on the earth.
constexpr double usualSunrise = 5 * 3600;
constexpr double usualSunset = 20 * 3600;
constexpr double twilight = 45 * 60;

/// The light of a full moon overhead in a clear sky.
constexpr double brightestMoon = 0.24;

/// Seconds from one time of day on to another.
double onwards(double from, double to) {
    const double gap = std::fmod(to - from, dayLength);
    return gap < 0 ? gap + dayLength : gap;
}

} // namespace

double Weather::daylightAt(const std::optional<Degrees>& site, const ClockTime& time) const {
    if (followsSky(site)) {
        static const double dark = portable::sinDegrees(Sky::nightfall);
        static const double day = portable::sinDegrees(Sky::horizon);
        return std::clamp((Sky::sunAt(site.value(), time).up - dark) / (day - dark), 0.0, 1.0);
    }
    const double night = onwards(sunset.value_or(usualSunset), sunrise.value_or(usualSunrise));
    const double sinceSunset = onwards(sunset.value_or(usualSunset), static_cast<double>(time.seconds));
    return std::clamp(1 - std::min(sinceSunset, night - sinceSunset) / twilight, 0.0, 1.0);
}

Sky skyUnder(const Weather& weather, const std::optional<Degrees>& site, const ClockTime& time) {
    constexpr double noonAltitude = 60;
    if (weather.followsSky(site)) {
        return Sky::at(site.value(), time);
    }
    const double rise = weather.sunrise.value_or(usualSunrise);
    const double night = onwards(weather.sunset.value_or(usualSunset), rise);
    const double sinceRise = onwards(rise, static_cast<double>(time.seconds));
    const double share = night == 0 ? 0.5 : sinceRise / (dayLength - night);
    double altitude = noonAltitude * portable::sinDegrees(180 * share);
    double bearing = 90 + 180 * share;
    if (share > 1) {
        altitude = Sky::nightfall * (1 - weather.daylightAt(site, time));
        bearing = 90 - 180 * (dayLength - sinceRise) / night;
    }
    const Point level = directionOf(bearing) * portable::cosDegrees(altitude);
    return {{level.x, level.y, portable::sinDegrees(altitude)}, {0, 0, -1}};
}

std::optional<double> Weather::untilDark(const std::optional<Degrees>& site, const ClockTime& time) const {
    constexpr int step = 512;
    const auto darkAfter = [&](int seconds) { return daylightAt(site, time.after(seconds)) == 0; };
    int seconds = 0;
    while (!darkAfter(seconds)) {
        seconds += step;
        if (seconds > dayLength) {
            return std::nullopt;
        }
    }
    for (int back = step / 2; back > 0 && seconds > 0; back /= 2) {
        if (darkAfter(seconds - back)) {
            seconds -= back;
        }
    }
    return seconds;
}

Visibility Visibility::of(const Weather& weather, const std::optional<Degrees>& site, const ClockTime& time) {
    const double daylight = weather.daylightAt(site, time);
    double moonlight = 0;
    if (daylight < 1 && weather.followsSky(site)) {
        const Sky sky = Sky::at(site.value(), time);
        moonlight = brightestMoon * sky.moonLit * sky.moonLit * std::sqrt(std::max(sky.moon.up, 0.0)) *
                    (1 - weather.rain);
    }
    return {std::round(100 * (daylight + (1 - daylight) * moonlight)) / 100, weather.rain, weather.fog,
            daylight};
}

std::string_view Visibility::partOfDay() const {
    if (daylight == 1) {
        return "day";
    }
    return daylight > 0 ? "twilight" : "night";
}

double Visibility::lightFor(const Sensor& sensor) const {
    constexpr double ofNightSight = 0.5;
    double inTheDark = sensor.kind == SensorKind::Thermal ? 1 : sensor.night;
    if (sensor.kind == SensorKind::NightSight) {
        inTheDark = std::max(inTheDark, ofNightSight);
    }
    return 1 - (1 - light) * (1 - inTheDark);
}

double Visibility::reach(const Sensor& sensor, double signature) const {
    const double clear = sensor.farthest() * signature * lightFor(sensor) * (1 - rain / 2);
    return fog ? std::min(clear, *fog * (sensor.kind == SensorKind::Thermal ? 2 : 1)) : clear;
}

} // namespace defilade
