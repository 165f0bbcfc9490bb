#include "core/analysis/reach.h"
#include "core/analysis/visibility.h"
#include "core/ask/question.h"
#include "core/record/run.h"
#include "tests/support/battles.h"
#include "tests/support/events.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"
#include "tests/support/ways.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

double figureOf(const Answer& answer, const std::string& name) {
    return std::map(answer.figures.begin(), answer.figures.end()).at(name);
}

TEST(Reach, OnTheFlatIsTheStraightLineInEveryDirection) {
    Scenario scenario = plain(2000);
    const Unit& unit = addTraveller(scenario, Platform::Foot, {1005, 1005}, {1905, 1005});
    const Raster<float> times = travelTimes(scenario, unit, std::array{unit.position});
    const Grid& grid = scenario.terrain.grid;
    const double perMetre = 1 / (scenario.speedOf(unit) * scenario.grounds[Ground::Open].pace);
    for (int bearing = 0; bearing < 360; bearing += 7) {
        const Cell cell = grid.cellAt(unit.position + directionOf(bearing) * 900);
        EXPECT_NEAR(times.at(cell) / (distance(grid.centreOf(cell), unit.position) * perMetre), 1, 0.01)
            << bearing;
    }
}

TEST(Reach, AgreesWithRunsOnRealGroundThroughDuskAndUnderLoad) {
    Scenario scenario = sampleScenario("border/border");
    scenario.start = ClockTime::parse("2025-10-06T18:30-04:00").value();
    const Grid& grid = scenario.terrain.grid;
    Random random(4);
    for (int i = 0; i < 6; ++i) {
        const auto anywhere = [&] {
            return grid.centreOf(grid.cellAt(Point{753'000, 4'055'500} + random.inDisc() * 1500));
        };
        scenario.units = {
            {.id = {"walker"}, .position = anywhere(), .goal = anywhere(), .weights = {.exposure = 0}}};
        scenario.units[0].stamina.load = 12.0 * (i % 3);
        scenario.units[0].stamina.halt = 0;
        const Recording run = runThrough(shared(scenario));
        const double taken = run.tickLength().secondsAt(firstOf(run, {EventKind::Arrived}).tick);
        EXPECT_NEAR(figureOf(questions().at("reach").ask({shared(scenario)}), "goal_s") / taken, 1, 0.05)
            << i;
    }
}

TEST(Reach, AgreesWithRunsOfASquadInAnyFormationOnBrokenGround) {
    for (const Formation formation : {Formation::File, Formation::Wedge, Formation::Line}) {
        for (const bool commanded : {false, true}) {
            Scenario scenario = plain(800, 4);
            Random random(2, "", "patches");
            for (int i = 0; i < 300; ++i) {
                const Cell cell{10 + random.below(180), 10 + random.below(180)};
                fill(scenario.terrain, CellRect::of(cell).grown(2),
                     i % 2 == 0 ? Ground::Marsh : Ground::Forest);
            }
            const Point goal{702, 422};
            addParty(scenario,
                     {.id = {"squad"},
                      .position = {102, 402},
                      .goal = goal,
                      .weights = {.exposure = 0},
                      .groupOrder = {.formation = formation, .spacing = 8}},
                     9);
            const double foretold = figureOf(questions().at("reach").ask({shared(scenario)}), "goal_s");
            if (commanded) {
                scenario.units[0].goal.reset();
                order(scenario, "go", "move", {goal}).team = {"squad"};
            }
            const Recording run = runThrough(shared(scenario));
            const Event end = firstOf(run, {commanded ? EventKind::CommandDone : EventKind::Arrived});
            EXPECT_NEAR(foretold / run.tickLength().secondsAt(end.tick), 1, 0.05) << commanded;
        }
    }
}

TEST(Reach, StopsAtAFenceButNotAtTheOwnersGateAndKeepsToTheSlowest) {
    Scenario scenario = squad(1);
    fenceAt(scenario, 60);
    const auto timeBeyond = [&] {
        return travelTimes(scenario, scenario.units[0], std::array{scenario.units[0].position}).at({100, 29});
    };
    EXPECT_TRUE(std::isnan(timeBeyond()));
    scenario.graphics.push_back(
        {.id = {"gate"}, .kind = GraphicKind::Gate, .side = Audience::Blue, .points = {{60, 27}, {60, 34}}});
    scenario.derive();
    const float alone = timeBeyond();
    scenario.units.push_back({.id = {"slow"},
                              .position = {18.5, 30.5},
                              .speed = scenario.speedOf(scenario.units[0]) / 2,
                              .follows = "B1"});
    EXPECT_NEAR(timeBeyond() / alone, 2, 0.01);
}

TEST(Reach, GoesRoundAKnownDevicesStandOffAsARunDoesButCutsItInADefile) {
    Scenario scenario = plain(2000);
    addTraveller(scenario, Platform::Foot, {505, 1005}, {1505, 1005});
    scenario.hazards.push_back({.id = {"device"}, .position = Point{1005, 1005}, .radius = 300});
    const auto reach = [&] { return figureOf(questions().at("reach").ask({shared(scenario)}), "goal_s"); };
    const auto nearestOfGap = [&] {
        const Polyline way = questions().at("gap").ask({shared(scenario)}).lines.at(0).points;
        double nearest = 1000;
        for (const Point place : evenlyAlong(way, 500)) {
            nearest = std::min(nearest, distance(place, {1005, 1005}));
        }
        return nearest;
    };
    const Recording run = runThrough(shared(scenario));
    EXPECT_NEAR(reach() / run.tickLength().secondsAt(firstOf(run, {EventKind::Arrived}).tick), 1, 0.05);
    EXPECT_GT(nearestOfGap(), 290);
    fill(scenario.terrain, {95, 0, 105, 85}, Ground::Water);
    fill(scenario.terrain, {95, 115, 105, 200}, Ground::Water);
    EXPECT_GT(reach(), 0);
    EXPECT_LT(nearestOfGap(), 150);
}

TEST(Gaps, AreMappedAlongAPatrolToo) {
    Scenario scenario = plain(2000);
    addTraveller(scenario, Platform::Foot, {505, 1005}, {1505, 1005});
    scenario.units.push_back({.id = {"patrol"},
                              .side = Side::Red,
                              .position = {1005, 205},
                              .patrol = {{1005, 205}, {1005, 1805}},
                              .sensor = {.range = 300}});
    const Raster<float> chance = questions().at("gap").ask({shared(scenario)}).views.at(0).field.values;
    EXPECT_GT(chance.at({100, 150}), 0);
    EXPECT_TRUE(std::isnan(chance.at({20, 150})));
}

TEST(Reach, FollowsTheTimelineFromALastKnownPlace) {
    Scenario scenario = plain(2000);
    const Unit& unit = addTraveller(scenario, Platform::Foot, {105, 105}, {1905, 105});
    Answer answer =
        questions().at("reach").ask({shared(scenario), {.from = Point{1005, 1005}, .seconds = 100}});
    EXPECT_EQ(answer.views[0].field.values.at({100, 99}), 0);
    answer.moveTo(answer, 600);
    EXPECT_EQ(answer.views[0].upTo, 500);
    const double metres = 500 * scenario.speedOf(unit) * scenario.grounds[Ground::Open].pace;
    EXPECT_NE(answer.sentence.find(formatArea(std::numbers::pi * metres * metres * 0.99)), std::string::npos)
        << answer.sentence;
}

TEST(Reach, TheQuickerSideGetsFirstToMoreOfTheLand) {
    Scenario scenario = plain(1000);
    scenario.units = {{.id = {"blue"}, .position = {105, 505}},
                      {.id = {"red"}, .side = Side::Red, .position = {895, 505}}};
    const Answer even = questions().at("first").ask({shared(scenario)});
    EXPECT_NEAR(figureOf(even, "blue_first_m2"), 5e5, 1e4);
    scenario.units[1].speed = 3 * scenario.speedOf(scenario.units[0]);
    // The circle of Apollonius, of radius 3/8 of their distance, which the map's west edge cuts nearly in
    // half.
    EXPECT_NEAR(figureOf(questions().at("first").ask({shared(scenario)}), "blue_first_m2"), 141'600, 5000);
}

TEST(Visibility, OnTheFlatIsTheDiscThatIsOnTheMap) {
    const Terrain land = flatLand(101, 101);
    const Raster<float> areas = areaSeenFromEachCell(land, {}, 300, 1.7, 1.7);
    EXPECT_NEAR(areas.at({50, 50}) / (std::numbers::pi * 300 * 300), 1, 0.001);
    EXPECT_NEAR(areas.at({0, 50}) / (std::numbers::pi * 300 * 300 / 2 + 5 * 600), 1,
                0.015); // Rays are 5° apart.
}

TEST(Visibility, CorrelatesWithExactViewshedsAmongWoodsAndHills) {
    const Scenario scenario = sampleScenario("border/border");
    const Terrain& land = scenario.terrain;
    const Raster<float> areas = areaSeenFromEachCell(land, scenario.grounds, 3000, 5, 1);
    Random random(1);
    constexpr int count = 400;
    std::array<double, 5> sums{};
    for (int i = 0; i < count; ++i) {
        const Cell cell = randomCell(random, land.grid);
        const Viewshed exact = computeViewshed(
            land, scenario.grounds, {.position = land.grid.centreOf(cell), .sensor = {.eyeHeight = 5}}, 1);
        const double x =
            static_cast<double>(std::ranges::count(exact.seen, 1)) * land.grid.cellSize * land.grid.cellSize;
        const double y = areas.at(cell);
        sums = {sums[0] + x, sums[1] + y, sums[2] + x * x, sums[3] + y * y, sums[4] + x * y};
    }
    const auto [x, y, xx, yy, xy] = sums;
    EXPECT_GT((count * xy - x * y) / std::sqrt((count * xx - x * x) * (count * yy - y * y)), 0.98);
    EXPECT_NEAR(y / x, 1, 0.05);
}

TEST(Visibility, AWallMakesDeadGroundAndHidesHalfOfALine) {
    Scenario scenario = plain(1000);
    scenario.certainSight = true;
    scenario.units = {{.id = {"walker"}, .position = {5, 5}},
                      {.id = {"post"}, .side = Side::Red, .position = {495, 505}, .sensor = {.range = 400}}};
    scenario.graphics = {{.id = {"wall"}, .kind = GraphicKind::Wall, .points = {{500, 0}, {500, 1000}}},
                         {.id = {"road"}, .points = {{200, 505}, {800, 505}}}};
    scenario.derive();
    const Answer dead = questions().at("dead-ground").ask({shared(scenario)});
    EXPECT_NEAR(figureOf(dead, "dead_m2") / figureOf(dead, "in_range_m2"), 0.49, 0.01);
    EXPECT_NEAR(figureOf(questions().at("overwatch").ask({shared(scenario), {.area = "road"}}), "best_share"),
                0.5, 0.01);
    scenario.units.push_back(
        {.id = {"other"}, .side = Side::Red, .position = {505, 505}, .sensor = {.range = 400}});
    EXPECT_EQ(figureOf(questions().at("dead-ground").ask({shared(scenario)}), "dead_m2"), 0);
}

} // namespace

} // namespace defilade::testing
