#pragma once

#include "core/base/clock.h"
#include "core/base/geometry.h"

// Where the sun and the moon are, by the leading terms of the series in Meeus, Astronomical Algorithms
// (1998).
namespace defilade {

/// Unit vectors towards their centres, as seen from the ground without refraction.
struct Sky {
    struct Direction {
        double east = 0;
        double north = 0;
        double up = 0;
    };

    /// Degrees of altitude at which the sun or the moon rises and sets, and at which nautical twilight ends.
    static constexpr double horizon = -0.833;
    static constexpr double nightfall = -12;

    Direction sun;
    Direction moon;
    double moonLit = 0; ///< The share of its disc.

    static Sky at(Degrees site, const ClockTime& time);

    /// Quicker, where the moon is not needed.
    static Direction sunAt(Degrees site, const ClockTime& time);
};

struct Weather;

/// The true one; or, where the author sets the hours or the map has no place, a sun that keeps those hours
/// and no moon.
Sky skyUnder(const Weather& weather, const std::optional<Degrees>& site, const ClockTime& time);

/// The minutes by which a clock is ahead of UTC: its own; or else those of the zone of the site's longitude;
/// or none.
int minutesAheadOfUtc(const ClockTime& time, const std::optional<Degrees>& site);

/// One day's times, in seconds after midnight on its clock. Nothing for what does not happen that day.
struct Almanac {
    std::optional<double> firstLight; ///< Nautical twilight begins.
    std::optional<double> sunrise;
    std::optional<double> sunset;
    std::optional<double> lastLight;
    std::optional<double> moonrise;
    std::optional<double> moonset;
    bool sunUpAtNoon = false;
    double moonLit = 0; ///< At noon.

    static Almanac of(Degrees site, const ClockTime& day);

    /// A line for the sun, and one for the moon.
    std::string text() const;
};

/// The almanac of the day on which a run starts, and then a line that says which zone its clock keeps.
std::string skyInWords(Degrees site, const ClockTime& start);

} // namespace defilade
