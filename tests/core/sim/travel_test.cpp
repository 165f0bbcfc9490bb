// Units of every kind, on ways, by day and by night.
#include "core/analysis/patrol_routes.h"
#include "core/analysis/route_card.h"
#include "core/plans/check_plans.h"
#include "core/record/run.h"
#include "core/scenario/check.h"
#include "tests/support/events.h"
#include "tests/support/ways.h"

namespace defilade::testing {
namespace {

const Polyline throughTheHill{{100, 500}, {300, 500}, {500, 540}, {700, 500}, {900, 500}};

/// A road through a hill that nobody can climb.
Scenario tunnelled() {
    Scenario scenario =
        country(20, [](Point place) { return std::max(0.0, 200 - 2 * std::abs(place.x - 500)); });
    addWay(scenario, WayKind::Road, {throughTheHill[0], throughTheHill[1]});
    addWay(scenario, WayKind::Road, {throughTheHill.begin() + 1, throughTheHill.end() - 1}, WayLevel::Tunnel);
    addWay(scenario, WayKind::Road, {throughTheHill[3], throughTheHill[4]});
    return scenario;
}

double secondsToArrive(const Scenario& scenario) {
    const Recording run = runThrough(shared(scenario));
    return run.tickLength().secondsAt(firstOf(run, {EventKind::Arrived}).tick);
}

TEST(Travel, EveryMindGoesThroughATunnelAloneOrUnderCommand) {
    for (const char* mind : {"simple", "evader", "drills", "goals", "tasks"}) {
        for (const Platform platform : {Platform::Foot, Platform::Wheeled}) {
            for (const int count : {1, 3}) {
                Scenario scenario = tunnelled();
                scenario.tick = 0.5;
                scenario.timeLimit = 2000;
                for (int i = 0; i < count; ++i) {
                    Unit& unit = addTraveller(scenario, platform, {160.0 - 20 * i, 500}, {880, 500});
                    unit.mind = mind;
                    unit.soldiering.team = "team";
                    if (count > 1) {
                        unit.goal.reset();
                    }
                }
                // So that nobody steps aside, off the very line.
                for (const Platform each : allPlatforms) {
                    scenario.platforms[each].width = 0;
                }
                if (count > 1) {
                    scenario.commands.push_back(
                        {.id = {"go"}, .kind = "move", .team = {"team"}, .points = {{880, 500}}});
                }
                const Recording run = runThrough(shared(scenario));
                for (const UnitRecord& unit : run.units) {
                    EXPECT_GT(unit.poses.back().position.x, 800) << mind << count;
                    for (const Pose& pose : unit.poses) {
                        if (std::abs(pose.position.x - 500) < 100) {
                            ASSERT_EQ(pose.level, WayLevel::Tunnel) << mind << count;
                            ASSERT_LT(gapFrom(throughTheHill, pose.position), 0.01);
                        }
                    }
                }
            }
        }
    }
}

TEST(Travel, ATunnelHidesThoseInsideFromWatchersAndDangerAreasAbove) {
    Scenario scenario = tunnelled();
    addTraveller(scenario, Platform::Foot, {100, 500}, {900, 500});
    scenario.units.push_back({.id = {"sentry"},
                              .side = Side::Red,
                              .position = {500, 545},
                              .sensor = {.range = 90},
                              .reaction = Reaction::Hold});
    scenario.hazards.push_back({.id = {"mine"},
                                .position = Point{500, 540},
                                .radius = 50,
                                .known = false,
                                .laidBy = LaidBy::Red,
                                .detectionRange = 50,
                                .effectChance = 1});
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(countOf(run, {EventKind::Arrived}), 1);
    EXPECT_EQ(countOf(run, {EventKind::Detected}), 0);
    EXPECT_EQ(countOf(run, {EventKind::Sighted, "sentry"}), 0);
    EXPECT_EQ(countOf(run, {EventKind::HazardFound, "unit"}), 0);
    EXPECT_EQ(countOf(run, {EventKind::HazardEntered, "unit"}), 0);
}

TEST(Travel, OneWhoReplansOnABridgeStaysOnItAndOneUnderItStaysUnder) {
    Scenario scenario = country(10, [](Point place) { return std::min(50.0, std::abs(place.x - 500) / 2); });
    addWay(scenario, WayKind::Road, {{300, 500}, {700, 500}}, WayLevel::Bridge);
    addTraveller(scenario, Platform::Foot, {480, 501}, {800, 500});
    addTraveller(scenario, Platform::Foot, {500, 480}, {500, 600});
    World world(shared(scenario));
    for (int tick = 0; tick < 400; ++tick) {
        std::ranges::for_each(scenario.units, [&](Unit& unit) { unit.goal = *unit.goal + Point{0.01, 0}; });
        world.step(shared(scenario));
        ASSERT_GT(world.agents()[0].body.aloft, 30) << tick;
        ASSERT_EQ(world.agents()[1].body.level, WayLevel::Ground) << tick;
    }
    EXPECT_GT(world.agents()[0].body.position.x, 520);
    EXPECT_GT(world.agents()[1].body.position.y, 505);
}

TEST(Travel, APatrolKeepsToItsRoadAndTakesTheWayThatIsShown) {
    for (const Platform platform : allPlatforms) {
        Scenario scenario = country(20);
        fill(scenario.terrain, scenario.terrain.grid.cells(), Ground::Forest);
        const Polyline road{{100, 100}, {300, 180}, {330, 400}, {600, 420}, {640, 700}};
        addWay(scenario, WayKind::Road, road);
        scenario.units.push_back({.id = {"patrol"},
                                  .platform = platform,
                                  .position = road[0],
                                  .patrol = {road[0], {322, 409}, {650, 695}},
                                  .patrolMode = PatrolMode::BackAndForth});
        ASSERT_EQ(checkWhole(scenario), Problems());
        const PatrolRoutes shown(shared(scenario), 1, {});
        Polyline preview;
        for (const auto& [from, to] : PatrolRoutes::legsOf(scenario.units[0])) {
            std::ranges::copy(*shown.find(scenario.units[0], from, to), std::back_inserter(preview));
        }
        const Recording run = runThrough(shared(scenario), 1500);
        EXPECT_GT(run.units[0].poses.back().travelled, 1900);
        for (const Pose& pose : run.units[0].poses) {
            ASSERT_LT(gapFrom(road, pose.position), 0.01);
            ASSERT_LT(gapFrom(preview, pose.position), 0.01);
        }
    }
}

TEST(Travel, AConvoyInFileKeepsToTheRoadAtRoadSpeed) {
    Scenario scenario = country(20);
    const Polyline road{{20, 100}, {300, 100}, {420, 300}, {430, 600}, {700, 800}, {980, 800}};
    addWay(scenario, WayKind::Road, road);
    for (int i = 0; i < 3; ++i) {
        Unit& truck = addTraveller(scenario, Platform::Wheeled, {100.0 - 30 * i, 100}, {});
        truck.goal.reset();
        truck.facing = 90;
        truck.soldiering.team = "convoy";
    }
    scenario.commands.push_back({.id = {"go"},
                                 .kind = "move",
                                 .team = {"convoy"},
                                 .points = {road.back()},
                                 .formation = Formation::File,
                                 .spacing = 30});
    const Recording run = runThrough(shared(scenario), 600);
    EXPECT_LT(run.tickLength().secondsAt(firstOf(run, {EventKind::CommandDone}).tick), 2 * length(road) / 14);
    for (const UnitRecord& truck : run.units) {
        for (const Pose& pose : truck.poses) {
            ASSERT_LT(gapFrom(road, pose.position), 3) << truck.id.text << pose.position;
        }
    }
}

// With a halt of ten minutes in each hour, these are the march tables' 4, 3.2, 2.4 and 1.6 km/h.
TEST(Travel, PaceOnRoadsAndAcrossCountryIsThatOfTheMarchTables) {
    for (const auto& [onRoad, night, tabled] :
         {std::tuple{true, false, 4.0}, {true, true, 3.2}, {false, false, 2.4}, {false, true, 1.6}}) {
        Scenario scenario = country(20);
        scenario.start = scenario.start.after(night ? 11 * 3600 : 0);
        if (onRoad) {
            addWay(scenario, WayKind::Road, {{0, 500}, {1000, 500}});
        }
        addTraveller(scenario, Platform::Foot, {50, 500}, {950, 500});
        EXPECT_NEAR(900 / secondsToArrive(scenario) * 3.6 * 50 / 60, tabled, 0.03);
    }
}

TEST(Travel, TheCostTheProfileTheCardAndTheRunAgreeOnTheTime) {
    Scenario scenario = country(20, [](Point place) { return 60 * std::sin(place.x / 170) + place.y / 8; });
    addWay(scenario, WayKind::Footpath, {{100, 100}, {400, 150}, {600, 500}});
    addWay(scenario, WayKind::Stream, {{750, 0}, {700, 1000}});
    addWay(scenario, WayKind::Stream, {{250, 0}, {200, 1000}});
    scenario.platforms[Platform::Foot].leaving = 0;
    addTraveller(scenario, Platform::Foot, {100, 100}, {900, 700});
    const double taken = secondsToArrive(scenario);
    const RouteProfile::Step total = World(shared(scenario)).agents()[0].navigation.profile->total();
    EXPECT_NEAR(total.seconds / taken, 1, 0.005);
    EXPECT_NEAR((total.factors.distance + total.factors.terrain + total.factors.slope) / 1.33 / taken, 1,
                0.02);
    const RouteCard card = planRouteCard(shared(scenario), {"unit"}).card;
    EXPECT_NEAR(card.legs.back().arrival / taken, 1, 0.005);
    EXPECT_LT(card.band().soonest, 0.9 * taken);
    EXPECT_GT(card.band().latest, 1.1 * taken);
}

TEST(Travel, TheNightsBestRouteLeavesTheWoodsForTheRoad) {
    Scenario scenario = country(20);
    fill(scenario.terrain, {0, 10, 50, 22}, Ground::Forest);
    addWay(scenario, WayKind::Road, {{0, 500}, {1000, 500}});
    addTraveller(scenario, Platform::Foot, {50, 500}, {950, 500}).weights.exposure = 3;
    const auto northmost = [&] {
        return boundsOf(World(shared(scenario)).agents()[0].navigation.main.route()->points).high.y;
    };
    EXPECT_GT(northmost(), 560);
    scenario.start = scenario.start.after(11 * 3600);
    EXPECT_LT(northmost(), 501);
}

TEST(Travel, WithNoRouteTheEventSaysWhatIsInTheWayAndAnEditOpensIt) {
    Scenario scenario = country(20);
    addWay(scenario, WayKind::River, {{300, 0}, {300, 1000}});
    addTraveller(scenario, Platform::Foot, {100, 500}, {900, 500});
    defilade::Run run(shared(scenario));
    scenario.ways[0].id = {"Wye"};
    run.step(shared(scenario));
    EXPECT_FALSE(run.world().state().edited);
    scenario.ways[0].depth = 0.5;
    scenario.derive();
    run.step(shared(scenario));
    const Recording recording = run.take();
    EXPECT_TRUE(happened(
        recording, {{EventKind::NoRoute, "unit", Cause::ShutInByWay, "river"}, {EventKind::RouteFound}}));
    EXPECT_FALSE(firstOf(recording, {EventKind::NoRoute}).atGoal);
}

TEST(Travel, APlaceInARiverIsRefusedAndOneOnItsBridgeIsNot) {
    Scenario scenario = country(20);
    addWay(scenario, WayKind::River, {{300, 0}, {300, 1000}});
    addWay(scenario, WayKind::Road, {{0, 500}, {1000, 500}});
    addTraveller(scenario, Platform::Wheeled, {300, 501}, {302, 700});
    const Problems problems = checkWhole(scenario);
    ASSERT_EQ(problems.size(), 1);
    EXPECT_EQ(problems[0].where, "units.unit.goal");
}

TEST(Patrols, PassAsNearAsTheyCanToAPointThatIsJustOutOfReach) {
    Scenario scenario = country(10, [](Point place) { return std::max(0.0, place.y - 520); });
    scenario.units.push_back({.id = {"truck"},
                              .platform = Platform::Wheeled,
                              .position = {105, 495},
                              .patrol = {{105, 495}, {905, 565}}});
    const Recording run = runThrough(shared(scenario), 600);
    EXPECT_EQ(countOf(run, {EventKind::NoRoute}), 0);
    EXPECT_GT(run.units[0].poses.back().travelled, 1600);

    // The map, the gap and the exports have the leg that goes on from there too.
    scenario.units[0].patrol.push_back({505, 105});
    const Route round = roundOf(scenario, scenario.units[0], {});
    ASSERT_EQ(round.stops.size(), 3);
    EXPECT_LT(distance(round.points[round.stops[0]], round.points[round.stops[0] + 1]), 15);
}

TEST(Travel, OneWhoSetsOutAtDuskPlansForTheDark) {
    Scenario scenario = country(10);
    addTraveller(scenario, Platform::Foot, {105, 105}, {905, 905}).speed = 0.1;
    const auto lightPlannedFor = [&](int hours) {
        Scenario later = scenario;
        later.start = later.start.after(hours * 3600);
        return World(shared(later)).agents()[0].navigation.mobility.light;
    };
    EXPECT_EQ(lightPlannedFor(0), 1);
    EXPECT_EQ(lightPlannedFor(8), 0) << "The sun is only just setting.";
}

TEST(Moving, AccelerationAndTurningTakeTheTimeThatTheyShould) {
    Scenario scenario = crossing();
    fill(scenario.terrain, scenario.terrain.grid.cells(), Ground::Road);
    scenario.units[0].platform = Platform::Wheeled;
    scenario.units[0].facing = 90;
    const auto seconds = [&] { return static_cast<double>(runThrough(shared(scenario)).end().count) / 10; };
    EXPECT_NEAR(seconds(), 900 / 14.0, 0.2);
    scenario.platforms[Platform::Wheeled].acceleration = 2;
    EXPECT_NEAR(seconds(), 900 / 14.0 + 14 / 2.0, 0.5);
    const double straight = seconds();
    scenario.units[0].facing = 270;
    scenario.platforms[Platform::Wheeled].turning = 10;
    EXPECT_GT(seconds(), straight + 5);
    EXPECT_LT(seconds(), straight + 18.5);
}

} // namespace
} // namespace defilade::testing
