#include "core/scenario/weather.h"

namespace defilade {
namespace {

constexpr double dayLength = 86'400;

/// Seconds from one time of day on to another.
double onwards(double from, double to) {
    const double gap = std::fmod(to - from, dayLength);
    return gap < 0 ? gap + dayLength : gap;
}

} // namespace

double Weather::lightAt(const ClockTime& time) const {
    const double night = onwards(sunset, sunrise);
    const double sinceSunset = onwards(sunset, static_cast<double>(time.seconds));
    const double intoNight = std::min(sinceSunset, night - sinceSunset);
    return std::ceil(5 * std::clamp(1 - intoNight / twilight, 0.0, 1.0)) / 5;
}

std::optional<double> Weather::untilDark(const ClockTime& time) const {
    if (onwards(sunset, sunrise) <= 2 * twilight) {
        return std::nullopt;
    }
    return lightAt(time) == 0 ? 0 : onwards(static_cast<double>(time.seconds), sunset + twilight);
}

double Visibility::reach(const Sensor& sensor, double signature) const {
    const double clear = sensor.range * signature * (1 - (1 - light) * (1 - sensor.night)) * (1 - rain / 2);
    return std::min(clear, fog.value_or(clear));
}

} // namespace defilade
