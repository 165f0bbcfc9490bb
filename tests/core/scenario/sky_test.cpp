#include "core/scenario/sky.h"
#include "core/scenario/weather.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

namespace defilade::testing {
namespace {

/// From PyEphem 4.1, without refraction but with the usual 34′ at the horizon.
struct Ephemeris {
    Degrees site;
    const char* time;
    std::array<double, 4> angles; ///< The altitude and azimuth of the sun, and of the moon.
    double moonLit;
    std::array<double, 6> seconds; ///< In the order of an Almanac; −1 for none.
};

constexpr std::array<Ephemeris, 6> ephemerides{{
    {{42.5, 1.52},
     "2025-06-21T22:30+02:00",
     {-8.79, 313.43, -29.52, 1.81},
     0.18,
     {17791, 22604, 77689, 82501, 10108, 62316}},
    {{42.5, 1.52},
     "2025-12-05T03:00+01:00",
     {-55.40, 65.23, 59.04, 251.24},
     1.00,
     {25272, 29283, 62457, 66468, 63097, 32406}},
    {{-33.9, 151.2},
     "2031-03-09T19:45+11:00",
     {-5.57, 260.75, 7.46, 85.13},
     1.00,
     {21264, 24549, 69721, 72997, 68648, 23767}},
    {{36.6, -84.2},
     "1999-09-28T05:10-05:00",
     {-16.65, 79.72, 51.63, 236.14},
     0.88,
     {20007, 23353, 66312, 69652, 75488, 35492}},
    {{0.3, 6.6},
     "2026-01-26T15:00+00:00",
     {38.81, 245.56, 44.86, 61.25},
     0.55,
     {17746, 20577, 64157, 66986, 41754, -1}},
    {{64.1, -21.9},
     "2027-02-14T18:20+00:00",
     {-3.00, 246.15, 48.55, 151.19},
     0.55,
     {27557, 34010, 64669, 71137, 31724, 19924}},
}};

ClockTime clockOf(const char* text) {
    return ClockTime::parse(text).value();
}

TEST(Sky, AgreesWithAnEphemeris) {
    double degreesOut = 0;
    double secondsOut = 0;
    for (const Ephemeris& known : ephemerides) {
        const Sky sky = Sky::at(known.site, clockOf(known.time));
        const auto altitudeOf = [](const Sky::Direction& way) {
            return std::asin(way.up) * 180 / std::numbers::pi;
        };
        const std::array angles{altitudeOf(sky.sun), bearingOf({sky.sun.east, sky.sun.north}),
                                altitudeOf(sky.moon), bearingOf({sky.moon.east, sky.moon.north})};
        EXPECT_THAT(angles, ::testing::Pointwise(::testing::DoubleNear(0.3), known.angles)) << known.time;
        EXPECT_NEAR(sky.moonLit, known.moonLit, 0.01);
        const Almanac day = Almanac::of(known.site, clockOf(known.time));
        const std::array seconds{day.firstLight.value_or(-1), day.sunrise.value_or(-1),
                                 day.sunset.value_or(-1),     day.lastLight.value_or(-1),
                                 day.moonrise.value_or(-1),   day.moonset.value_or(-1)};
        EXPECT_THAT(seconds, ::testing::Pointwise(::testing::DoubleNear(60), known.seconds)) << known.time;
        for (std::size_t i = 0; i < seconds.size(); ++i) {
            degreesOut = std::max(degreesOut, std::abs(angles.at(i % 4) - known.angles.at(i % 4)));
            secondsOut = std::max(secondsOut, std::abs(seconds.at(i) - known.seconds.at(i)));
        }
    }
    RecordProperty("figures", fmt::format("Sun and moon: at most {:.2f} degrees and {:.0f} s from PyEphem",
                                          degreesOut, secondsOut));
}

TEST(Sky, PolarDayHasNoDarkAndPolarNightNoDay) {
    constexpr Degrees svalbard{78.2, 15.6};
    const Weather weather;
    for (int hour = 0; hour < 24; ++hour) {
        EXPECT_EQ(weather.daylightAt(svalbard, clockOf("2025-06-21T00:00").after(3600 * hour)), 1);
        EXPECT_LT(weather.daylightAt(svalbard, clockOf("2025-12-21T00:00").after(3600 * hour)), 0.05);
    }
    EXPECT_EQ(weather.untilDark(svalbard, clockOf("2025-06-21T00:00")), std::nullopt);
    EXPECT_THAT(Almanac::of(svalbard, clockOf("2025-06-21T00:00")).text(),
                ::testing::HasSubstr("does not set"));
    EXPECT_THAT(Almanac::of(svalbard, clockOf("2025-12-21T00:00")).text(),
                ::testing::HasSubstr("does not rise"));
}

TEST(Sky, AnEveningsBriefingHasTheMoonsetThatIsToCome) {
    constexpr Degrees andorra{42.5, 1.52};
    const auto moonsetOn = [&](const char* day) {
        return ClockTime()
            .after(Almanac::of(andorra, clockOf(day)).moonset.value() + 30)
            .timeOfDay()
            .substr(0, 5);
    };
    EXPECT_THAT(skyInWords(andorra, clockOf("2025-10-06T21:00")),
                ::testing::HasSubstr("It sets at " + moonsetOn("2025-10-07T12:00") + " the next day."));
    EXPECT_THAT(skyInWords(andorra, clockOf("2025-10-06T01:00")),
                ::testing::HasSubstr("It sets at " + moonsetOn("2025-10-06T12:00") + '.'));
}

TEST(Sky, AStartWithNoOffsetIsLocalAndAnAuthorsHoursOverruleTheSky) {
    constexpr Degrees sydney{-33.9, 151.2};
    EXPECT_EQ(Almanac::of(sydney, clockOf("2025-06-01T12:00")).sunset,
              Almanac::of(sydney, clockOf("2025-06-01T12:00+10:00")).sunset);
    const ClockTime evening = clockOf("2025-06-01T19:00");
    EXPECT_EQ(Weather().daylightAt(sydney, evening), 0);
    EXPECT_EQ(Weather{.sunset = 21 * 3600}.daylightAt(sydney, evening), 1);
    EXPECT_EQ(Weather().daylightAt(std::nullopt, evening), 1);
}

TEST(Sky, LightChangesSmoothlyAndAFullMoonGivesSome) {
    constexpr Degrees andorra{42.5, 1.52};
    const auto lightAt = [&](const char* day, int second) {
        return Visibility::of({}, andorra, clockOf(day).after(second)).light;
    };
    for (int second = 0; second < 86'400; second += 20) {
        ASSERT_NEAR(lightAt("2025-12-05T00:00", second), lightAt("2025-12-05T00:00", second + 20), 0.011)
            << second;
    }
    EXPECT_GT(lightAt("2025-12-05T00:00", 0), 0.2);
    EXPECT_EQ(lightAt("2025-12-20T00:00", 0), 0);
    const ClockTime noon = clockOf("2025-12-20T12:00");
    EXPECT_NEAR(Weather().untilDark(andorra, noon).value() + 43'200,
                Almanac::of(andorra, noon).lastLight.value(), 3);
}

} // namespace
} // namespace defilade::testing
