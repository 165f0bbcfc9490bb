#include "core/base/text.h"
#include "core/gis/locator.h"
#include "core/gis/walk_file.h"
#include "core/record/run.h"
#include "tests/support/events.h"
#include "tests/support/folders.h"
#include "tests/support/ways.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>

namespace defilade::testing {
namespace {

/// Not counting its halts, as the recorded walks do not.
double secondsTaken(const Scenario& scenario) {
    World world(shared(scenario));
    double resting = 0;
    while (!world.finished()) {
        const double before = world.seconds();
        world.step();
        resting += world.agents()[0].decision.action == Decision::Action::Rest ? world.seconds() - before : 0;
    }
    return world.seconds() - resting;
}

/// A slope of one in ten that rises to the east, with a path up it.
Scenario hillside() {
    Scenario scenario = country(10, [](Point place) { return place.x / 10; });
    scenario.terrain.grid.origin = {500'000, 5'201'000};
    scenario.terrain.crs = "EPSG:32632";
    addWay(scenario, WayKind::Footpath, {{500'050, 5'200'500}, {500'950, 5'200'500}});
    scenario.units.push_back({.id = {"walker"}, .position = {500'100, 5'200'100}});
    return scenario;
}

/// 800 m up that slope in 1,600 s, with a stop of ten minutes half way, and with a receiver's wandering.
std::string gpxOf(const Terrain& terrain, Point start, bool timed = true) {
    Random random(4);
    const Locator locator(terrain);
    std::string text =
        R"(<?xml version="1.0"?><gpx version="1.1" creator="test" xmlns="http://www.topografix.com/GPX/1/1"><trk><trkseg>)";
    for (int second = 0; second <= 2200; second += 5) {
        const double metres = (second - std::clamp(second - 800, 0, 600)) / 2.0;
        const Degrees place = locator.degreesOf(start + Point{metres, 0} + random.inDisc() * 1.5).value();
        text += fmt::format(R"(<trkpt lat="{:.7f}" lon="{:.7f}"><ele>{}</ele>{}</trkpt>)", place.latitude,
                            place.longitude, metres / 10,
                            timed ? "<time>" + ClockTime{1'750'000'000 + second, 0}.iso() + "</time>" : "");
    }
    return text + "</trkseg></trk></gpx>";
}

TEST(Walks, AUnitThatIsFittedToOneTakesAsLongOverItLeavingOutStops) {
    const ScratchFolder folder;
    Scenario scenario = hillside();
    Unit far = scenario.units[0];
    writeFile(folder / "here.gpx", gpxOf(scenario.terrain, {500'100, 5'200'500}));
    const PaceFit fit =
        fitPace(Scenario(scenario), readWalk(folder / "here.gpx", scenario.terrain), scenario.units[0]);
    EXPECT_NEAR(fit.movingSeconds, 1600, 20);
    EXPECT_NEAR(secondsTaken(scenario), 1600, 30);
    const Inquiry& kept = scenario.units[0].inquiry;
    EXPECT_LT(distance(kept.recordedWalk.at(static_cast<std::size_t>(1200 / kept.walkInterval)),
                       {500'700, 5'200'500}),
              15);

    writeFile(folder / "far.gpx", gpxOf(scenario.terrain, {600'100, 5'100'500}));
    EXPECT_NEAR(fitPace(scenario, readWalk(folder / "far.gpx", scenario.terrain), far).speed, fit.speed,
                0.02);
    EXPECT_EQ(far.inquiry, Inquiry());
    EXPECT_EQ(far.goal, std::nullopt);
}

TEST(Walks, JitterAndSharedTimesAddNoTimeOnTheMove) {
    const Scenario scenario = hillside();
    Random random(2);
    RecordedWalk walk;
    for (int half = 0; half <= 2800; ++half) {
        const double metres = (half - std::clamp(half - 800, 0, 1200)) / 2.0;
        walk.fixes.push_back(
            {Point{metres, 0} + Point{random.normal(), random.normal()} * 5, std::floor(half / 2.0)});
    }
    Unit unit = scenario.units[0];
    EXPECT_NEAR(fitPace(scenario, walk, unit).movingSeconds, 800, 30);
    for (RecordedWalk::Fix& fix : walk.fixes) {
        fix.seconds /= 20;
    }
    EXPECT_THAT([&] { fitPace(scenario, walk, unit); },
                ::testing::ThrowsMessage<Failure>(::testing::HasSubstr("nobody does on foot")));
}

TEST(Walks, OneWithNoTimesOrCutShortIsRefusedByName) {
    const ScratchFolder folder;
    const Terrain terrain = hillside().terrain;
    const auto read = [&] { readWalk(folder / "walk.gpx", terrain); };
    writeFile(folder / "walk.gpx", gpxOf(terrain, {500'100, 5'200'500}, false));
    EXPECT_THAT(read, ::testing::ThrowsMessage<Failure>(
                          ::testing::HasSubstr("walk.gpx: It has no track with times")));
    writeFile(folder / "walk.gpx", gpxOf(terrain, {500'100, 5'200'500}).substr(0, 20'000));
    EXPECT_THAT(read, ::testing::ThrowsMessage<Failure>(::testing::HasSubstr("walk.gpx")));
}

struct RealWalk {
    Polyline profile{{0, 0}}; ///< Metres along it, and up.
    double seconds = 0;
};

/// A straight path over land with that profile.
Scenario pathOver(const Polyline& profile) {
    constexpr double cell = 5;
    const double metres = profile.back().x;
    Scenario scenario{.tick = 1, .terrain = flatLand(static_cast<int>(metres / cell) + 3, 1, cell)};
    scenario.weather.sunrise = scenario.weather.sunset = 0;
    scenario.terrain.grid.cells().forEach([&](Cell one) {
        const double along = std::clamp(cell * (one.column - 0.5), 0.0, metres);
        const auto after =
            std::ranges::lower_bound(profile.begin() + 1, profile.end() - 1, along, {}, &Point::x);
        const Point before = *(after - 1);
        scenario.terrain.elevation.set(
            one, static_cast<float>(between(before, *after, (along - before.x) / (after->x - before.x)).y));
    });
    addWay(scenario, WayKind::Footpath, {{cell, 2}, {cell + metres, 2}});
    addTraveller(scenario, Platform::Foot, {cell, 2}, {cell + metres, 2});
    return scenario;
}

TEST(Walks, TheUsualPaceMatchesRecordedWalksThroughTheSimulator) {
    const Path file = outsideData("walks/sections.csv");
    if (!std::filesystem::exists(file)) {
        GTEST_SKIP() << file << " is absent; see docs/testing.md.";
    }
    std::map<std::string, RealWalk> walks;
    const std::string text = readFile(file);
    for (const std::string_view line : split(text, '\n')) {
        if (const std::vector<std::string_view> row = split(trimmed(line), ',');
            row.size() == 5 && parseNumber(row[2])) {
            RealWalk& walk = walks[fmt::format("{} {}", row[0], row[1])];
            walk.profile.push_back(walk.profile.back() +
                                   Point{1, parseNumber(row[4]).value()} * parseNumber(row[2]).value());
            walk.seconds += parseNumber(row[3]).value();
        }
    }
    std::vector<double> errors;
    double within = 0;
    for (const auto& [name, walk] : walks) {
        const double predicted = secondsTaken(pathOver(walk.profile));
        errors.push_back(predicted / walk.seconds - 1);
        within += static_cast<double>(walk.seconds >= TimeBand::of(predicted).soonest &&
                                      walk.seconds <= TimeBand::of(predicted).latest);
    }
    std::ranges::sort(errors);
    const double bias = errors[errors.size() / 2];
    EXPECT_NEAR(bias, 0, 0.05);
    std::ranges::sort(errors, {}, [](double error) { return std::abs(error); });
    EXPECT_LT(std::abs(errors[errors.size() / 2]), 0.115);
    EXPECT_NEAR(within / static_cast<double>(errors.size()), 0.8, 0.05);
    RecordProperty(
        "figures",
        fmt::format("{} walks: median bias {:+.1f}%, median error {:.1f}%, {:.0f}% within the band",
                    errors.size(), 100 * bias, 100 * std::abs(errors[errors.size() / 2]),
                    100 * within / static_cast<double>(errors.size())));
}

} // namespace
} // namespace defilade::testing
