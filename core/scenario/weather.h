#pragma once

#include "core/base/clock.h"
#include "core/sight/sight.h"

namespace defilade {

struct Weather {
    /// Seconds from sunset to full dark, and from first light to sunrise.
    static constexpr double twilight = 45 * 60;

    double sunrise = 5 * 3600; ///< Seconds after midnight on the scenario's clock.
    double sunset = 20 * 3600;
    double rain = 0;
    std::optional<double> fog;

    bool operator==(const Weather&) const = default;

    /// From 0 in the dark to 1 by day, in fifths, so that what depends on it changes only now and then. If
    /// the sun rises and sets at the same time, it is always day.
    double lightAt(const ClockTime& time) const;

    /// Seconds until lightAt() is 0: none if it is, and nothing if it never will be.
    std::optional<double> untilDark(const ClockTime& time) const;
};

/// How far eyes and ears reach at one moment.
struct Visibility {
    double light = 1;
    double rain = 0;
    std::optional<double> fog;

    bool operator==(const Visibility&) const = default;

    static Visibility of(const Weather& weather, const ClockTime& time) {
        return {weather.lightAt(time), weather.rain, weather.fog};
    }

    /// Metres at which that sensor can see something with that signature.
    double reach(const Sensor& sensor, double signature) const;

    Viewpoint limited(Viewpoint viewpoint, double signature) const {
        viewpoint.sensor.range = reach(viewpoint.sensor, signature);
        return viewpoint;
    }

    /// Metres at which it can hear what carries `noise` metres in still air.
    double earshot(const Sensor& sensor, double noise) const {
        return noise * sensor.hearing * (1 - rain / 2);
    }
};

} // namespace defilade
