#include "core/record/frame.h"
#include "core/record/run.h"
#include "tests/support/battles.h"
#include "tests/support/evaders.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"
#include "tests/support/ways.h"

#include <fmt/format.h>

namespace defilade::testing {
namespace {

/// Where the first unit was when it first saw the second; nothing if it never did.
std::optional<double> rangeOfSighting(Scenario scenario, std::uint64_t seed, double seconds) {
    scenario.seed = seed;
    World world(shared(std::move(scenario)));
    const auto sees = [&] { return !world.agents()[0].beliefs.contacts().empty(); };
    if (!sees() && !stepUntil(world, seconds, sees)) {
        return std::nullopt;
    }
    return world.agents()[0].beliefs.contacts().front().last.range;
}

double shareSeen(const Scenario& scenario, int trials, double seconds) {
    int seen = 0;
    for (int seed = 0; seed < trials; ++seed) {
        seen += rangeOfSighting(scenario, seed, seconds) ? 1 : 0;
    }
    return 1.0 * seen / trials;
}

/// A post, and a deaf and blind walker who is briefed of it and passes it by regardless.
Scenario passing(double cellSize = 20) {
    Scenario scenario = plain(600, cellSize);
    scenario.tick = 1;
    scenario.units = {
        {.id = {"post"}, .side = Side::Red, .position = {300, 500}, .sensor = {.range = 350}, .known = true},
        {.id = {"walker"},
         .position = {100, 210},
         .facing = 90,
         .goal = Point{500, 210},
         .weights = distanceOnly,
         .sensor = {.range = 0, .hearing = 0}}};
    return scenario;
}

TEST(Noticing, ARoutesChanceIsWhatTrialsGive) {
    Scenario scenario = passing();
    for (const Ground ground : {Ground::Open, Ground::Scrub}) {
        fill(scenario.terrain, {0, 19, 30, 20}, ground);
        const Recording run = runThrough(shared(scenario));
        const double predicted = run.units[1].routes.front().chanceSeen.value();
        const double measured = shareSeen(scenario, 3000, run.tickLength().secondsAt(run.end()));
        RecordProperty(std::string(nameOf(ground)),
                       std::to_string(predicted) + " " + std::to_string(measured));
        EXPECT_GT(predicted, 0.05);
        EXPECT_LT(predicted, 0.9);
        EXPECT_NEAR(measured, predicted, 0.03);
    }
}

TEST(Noticing, TheChanceHangsOnNeitherTickNorLooksNorCells) {
    const double usual = shareSeen(passing(), 300, 450);
    EXPECT_GT(usual, 0.2);
    EXPECT_LT(usual, 0.9);
    for (const double tick : {0.25, 10.0}) {
        Scenario scenario = passing();
        scenario.tick = tick;
        EXPECT_NEAR(shareSeen(scenario, 300, 450), usual, 0.03) << tick;
    }
    Scenario seldom = passing();
    seldom.units[0].lookInterval = 30;
    EXPECT_NEAR(shareSeen(seldom, 300, 450), usual, 0.03);
    EXPECT_NEAR(shareSeen(passing(10), 300, 450), usual, 0.03);
}

// As in the field trials of Koester and others (2014): a searcher walks past someone who keeps still.
TEST(Noticing, SweepWidthIsAsInFieldTrials) {
    std::string figures = "Sweep width over mean detection range:";
    for (const auto& [ground, range] :
         {std::pair{Ground::Forest, 3000.0}, {Ground::Open, 120.0}, {Ground::Open, 400.0}}) {
        const double farthest = ground == Ground::Forest ? 80 : range;
        Scenario scenario = plain(3 * farthest, farthest / 8);
        scenario.tick = 2;
        fill(scenario.terrain, scenario.terrain.grid.cells(), ground);
        const double middle = 1.5 * farthest + farthest / 16;
        scenario.units = {{.id = {"searcher"},
                           .position = {0.3 * farthest, middle},
                           .facing = 90,
                           .goal = Point{2.7 * farthest, middle},
                           .weights = distanceOnly,
                           .sensor = {.range = range}},
                          {.id = {"lost"}, .side = Side::Red, .sensor = {.range = 0, .hearing = 0}}};
        constexpr int trials = 300;
        int found = 0;
        double ranges = 0;
        for (int i = 0; i < trials; ++i) {
            scenario.units[1].position = {middle, middle + farthest * (i + 0.5) / trials};
            if (const std::optional<double> metres =
                    rangeOfSighting(scenario, i, 2.4 * farthest / (ground == Ground::Forest ? 0.5 : 0.8))) {
                ++found;
                ranges += *metres;
            }
        }
        const double ratio = (2 * farthest * found / trials) / (ranges / found);
        figures += fmt::format(" {:.2f} in {}, to {} m;", ratio, nameOf(ground), farthest);
        RecordProperty("figures", figures);
        EXPECT_GE(ratio, 1.1) << range;
        EXPECT_LE(ratio, 1.8) << range;
    }
}

TEST(Noticing, WoodsThinSightAndDoNotEndIt) {
    Scenario scenario = plain(600, 5);
    fill(scenario.terrain, {0, 0, 60, 120}, Ground::Forest);
    const auto share = [&](double post, double other) {
        scenario.units = {{.id = {"post"}, .side = Side::Red, .position = {post, 302}},
                          {.id = {"other"}, .position = {other, 302}}};
        return shareSeen(scenario, 20, 60);
    };
    EXPECT_GT(share(100, 120), 0.8);
    EXPECT_EQ(share(100, 200), 0);
    EXPECT_GT(share(285, 400), 0.6) << "A post just inside a treeline sees out.";
    EXPECT_GT(share(100, 140), 0.2);
    scenario.start = scenario.start.after(12 * 3600);
    EXPECT_EQ(share(100, 140), 0) << "Woods hide more in the dark.";
    EXPECT_GT(share(100, 108), 0.8);
}

TEST(Noticing, DarknessHidesButNotFromAThermalSight) {
    Scenario scenario = passing();
    scenario.units[0].sensor.range = 1000;
    const double byDay = shareSeen(scenario, 40, 100);
    scenario.start = scenario.start.after(12 * 3600);
    EXPECT_GT(byDay, 0.6);
    EXPECT_EQ(shareSeen(scenario, 40, 100), 0);
    scenario.units[0].sensor.kind = SensorKind::Thermal;
    EXPECT_GE(shareSeen(scenario, 40, 100), byDay);
}

TEST(Noticing, AWalkerIsHeardCloseBy) {
    Scenario scenario = passing();
    scenario.units[0].sensor.range = 0;
    scenario.units[0].position.y = 225;
    EXPECT_EQ(countOf(runThrough(shared(scenario)), {EventKind::Heard, "post"}), 1);
    scenario.units[0].position.y = 235;
    EXPECT_EQ(countOf(runThrough(shared(scenario)), {EventKind::Heard, "post"}), 0);
}

TEST(Briefings, AWrongOneIsBelievedUntilThePlaceIsSeenToBeEmpty) {
    Scenario scenario = passing();
    scenario.units[0].knownAt = Point{400, 230};
    scenario.units[0].position = {10, 590};
    scenario.units[1].sensor.range = 200;
    World world(shared(scenario));
    const Beliefs& beliefs = world.agents()[1].beliefs;
    EXPECT_EQ(beliefs.contacts().at(0).place(), (Point{400, 230}));
    ASSERT_TRUE(stepUntil(world, 400, [&] { return beliefs.contacts().empty(); }));
    EXPECT_GT(world.agents()[1].body.position.x, 200);
}

TEST(Sensing, FogRainNightAndSignatureShortenSight) {
    const auto seenAt = [](double gap, const std::function<void(Scenario&)>& change) {
        Scenario scenario = plainWithEvader();
        scenario.units[0].sensor.range = 1000;
        scenario.units.push_back(postAt(scenario.units[0].position + Point{gap, 0}, 0));
        change(scenario);
        return !World(shared(scenario)).agents()[0].beliefs.contacts().empty();
    };
    const std::vector<std::pair<double, std::function<void(Scenario&)>>> cases{
        {1000, [](Scenario& /*unchanged*/) {}},
        {300, [](Scenario& scenario) { scenario.weather.fog = 300; }},
        {500, [](Scenario& scenario) { scenario.weather.rain = 1; }},
        {1000 * Sensor().night, [](Scenario& scenario) { scenario.start = scenario.start.after(-4 * 3600); }},
        {1500, [](Scenario& scenario) { scenario.units[1].platform = Platform::Wheeled; }}};
    for (const auto& [reach, change] : cases) {
        EXPECT_TRUE(seenAt(reach - 10, change)) << reach;
        EXPECT_FALSE(seenAt(reach + 10, change)) << reach;
    }
}

TEST(Sensing, VehiclesAndExplosionsAreHeardWithoutBeingSeen) {
    Scenario scenario = plainWithEvader();
    scenario.units[0].sensor.range = 0;
    scenario.units.push_back(patrolAlong("tank", {{1200, 2400}, {1200, 2900}}));
    EXPECT_EQ(countOf(runThrough(shared(scenario), 60), {EventKind::Heard}), 0);
    scenario.units[1].platform = Platform::Tracked;
    scenario.hazards.push_back({.id = {"mine"},
                                .position = Point{1200, 2600},
                                .radius = 20,
                                .known = false,
                                .detectionChance = 0,
                                .effectChance = 1});
    const Recording run = runThrough(shared(scenario), 60);
    EXPECT_TRUE(happened(run, {{EventKind::Heard, "scout", {}, "tank"}}));
    EXPECT_TRUE(happened(run, {{EventKind::Heard, "scout", Cause::Explosion, "mine"}}));
}

} // namespace

} // namespace defilade::testing
