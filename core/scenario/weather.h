#pragma once

#include "core/base/clock.h"
#include "core/sight/sight.h"

namespace defilade {

struct Weather {
    /// Seconds after midnight on the scenario's clock. With neither, light follows the date and the place.
    std::optional<double> sunrise;
    std::optional<double> sunset;
    double rain = 0;
    std::optional<double> fog;

    bool operator==(const Weather&) const = default;

    /// `site` is where the map is, if that is known.
    bool followsSky(const std::optional<Degrees>& site) const { return site && !sunrise && !sunset; }

    /// The sun's alone: 1 while it is up, and 0 after twilight. If it rises and sets at the same time, it is
    /// always day.
    double daylightAt(const std::optional<Degrees>& site, const ClockTime& time) const;

    /// Seconds until that is 0: none if it is, and nothing if it will not be within a day.
    std::optional<double> untilDark(const std::optional<Degrees>& site, const ClockTime& time) const;
};

/// How far eyes and ears reach at one moment.
struct Visibility {
    double light = 1; ///< Of the sun and the moon, from 0 to 1 in hundredths.
    double rain = 0;
    std::optional<double> fog;
    double daylight = 1;

    bool operator==(const Visibility&) const = default;

    static Visibility of(const Weather& weather, const std::optional<Degrees>& site, const ClockTime& time);

    /// "day", "twilight" or "night".
    std::string_view partOfDay() const;

    // Plans are made by these, which change only now and then.

    /// With the light rounded up to a tenth.
    Visibility cautious() const { return {std::ceil(light * 10 - 1e-9) / 10, rain, fog}; }

    /// 0, ½ or 1.
    double roughLight() const { return std::round(light * 2) / 2; }

    /// Metres at which that sensor can see something with that signature.
    double reach(const Sensor& sensor, double signature) const;

    Viewpoint limited(Viewpoint viewpoint, double signature) const {
        viewpoint.sensor.range = reach(viewpoint.sensor, signature);
        viewpoint.gloom = 1 / std::sqrt(std::max(lightFor(viewpoint.sensor), 0.01));
        return viewpoint;
    }

    /// The share of its range that the light leaves it.
    double lightFor(const Sensor& sensor) const;

    /// Metres at which it can hear what carries `noise` metres in still air.
    double earshot(const Sensor& sensor, double noise) const {
        return noise * sensor.hearing * (1 - rain / 2);
    }
};

} // namespace defilade
