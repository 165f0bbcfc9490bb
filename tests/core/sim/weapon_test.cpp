#include "core/scenario/check.h"
#include "tests/support/battles.h"
#include "tests/support/events.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using Result = Shot::Result;

/// B1 stands and fires north at R1, who is unarmed.
Scenario rifleRange(double metres) {
    Scenario scenario = yard(21, 125);
    scenario.combat.proneTarget = 1;
    scenario.units = {soldier("B1", {10.5, 2.5}), dummy("R1", {10.5, 2.5 + metres})};
    return scenario;
}

std::vector<Shot> shotsIn(const Scenario& scenario, double seconds) {
    return runThrough(shared(scenario), seconds).units.at(0).shots;
}

TEST(Weapon, LandsEvenlyWithinTwoMetresAboutOnceASecond) {
    Scenario scenario = rifleRange(30);
    scenario.combat.hitRadius = 0;
    const std::vector<Shot> shots = shotsIn(scenario, 2000);
    EXPECT_NEAR(static_cast<double>(shots.size()), 2000, 50);
    const auto shareWithin = [&](double metres) {
        return static_cast<double>(std::ranges::count_if(
                   shots, [&](const Shot& shot) { return distance(shot.to, {10.5, 32.5}) <= metres; })) /
               static_cast<double>(shots.size());
    };
    EXPECT_EQ(shareWithin(2.001), 1);
    EXPECT_NEAR(shareWithin(1.9), 0.9025, 0.025);
    EXPECT_NEAR(shareWithin(1), 0.25, 0.03);
}

TEST(Weapon, DoesNotMissAtArmsLength) {
    EXPECT_NE(shotsIn(rifleRange(2), 10).at(0).result, Result::Missed);
}

TEST(Weapon, HitsWithinASquareMetreAndKillsByDistance) {
    for (const double metres : {20.0, 75.0}) {
        Scenario scenario = rifleRange(metres);
        scenario.combat.interval = 0.2;
        std::map<Result, double> counts;
        for (scenario.seed = 1; scenario.seed <= 400; ++scenario.seed) {
            const std::vector<Shot> shots = runThrough(shared(scenario)).units.at(0).shots;
            for (const Shot& shot : shots) {
                ++counts[shot.result];
                const double miss = distance(shot.to, scenario.units[1].position);
                EXPECT_TRUE(shot.result >= Result::Hit ? miss < 0.562 : miss > 0.558) << miss;
            }
        }
        EXPECT_EQ(counts[Result::Killed], 400);
        EXPECT_NEAR(400 / (400 + counts[Result::Hit]), 1 - metres / 100, 0.05);
    }
}

TEST(Weapon, TakesFiveTimesAsManyHitsToStopATruck) {
    Scenario scenario = rifleRange(20);
    scenario.combat.interval = 0.2;
    scenario.units[1].platform = Platform::Wheeled;
    double hits = 0;
    for (scenario.seed = 1; scenario.seed <= 200; ++scenario.seed) {
        const Recording run = runThrough(shared(scenario));
        ASSERT_EQ(countOf(run, {EventKind::Killed}), 1);
        hits += static_cast<double>(std::ranges::count_if(
            run.units[0].shots, [](const Shot& shot) { return shot.result >= Result::Hit; }));
    }
    EXPECT_NEAR(200 / hits, 0.8 / 5, 0.03);
}

TEST(Weapon, IsNotFiredFromBeyondItsRangeOrWithNoRoundsLeft) {
    EXPECT_THAT(shotsIn(rifleRange(101), 30), ::testing::IsEmpty());
    Scenario scenario = rifleRange(30);
    scenario.combat.hitRadius = 0;
    scenario.units[0].soldiering.rounds = 7;
    const Recording run = runThrough(shared(scenario), 30);
    EXPECT_EQ(run.units[0].shots.size(), 7);
    EXPECT_EQ(countOf(run, {EventKind::OutOfRounds, "B1"}), 1);
}

TEST(Weapon, LosesAShotWhoseLandingPlaceCannotBeSeen) {
    Scenario scenario = rifleRange(30);
    scenario.combat.hitRadius = 0;
    build(scenario, {11, 28}, {20, 30});
    int lost = 0;
    const std::vector<Shot> shots = shotsIn(scenario, 400);
    for (const Shot& shot : shots) {
        if (shot.result == Result::Lost) {
            ++lost;
        }
        EXPECT_TRUE(shot.result == Result::Lost ? shot.to.y < 30.1 : shot.to.x < 12.01) << shot.to;
    }
    // The part of the disc that is over half a metre east of its centre.
    EXPECT_NEAR(1.0 * lost / static_cast<double>(shots.size()), 0.34, 0.08);
}

/// R1's level just after the first shot that lands.
double firstShock(Scenario scenario) {
    scenario.combat.hitRadius = 0;
    World world(shared(scenario));
    stepUntil(world, 20, [&] { return world.agents()[1].body.suppression.level > 0; });
    return world.agents()[1].body.suppression.level;
}

TEST(Weapon, SuppressesThoseItLandsNearButLessInCover) {
    Scenario scenario = rifleRange(30);
    EXPECT_EQ(firstShock(scenario), 4);
    scenario.combat.near = 0.01;
    EXPECT_EQ(firstShock(scenario), 0);
    scenario = rifleRange(30);
    build(scenario, {11, 30}, {20, 32});
    EXPECT_DOUBLE_EQ(firstShock(scenario), 0.4);
}

TEST(Weapon, PinsAUnitOfAnyMindWhichLiesDownTakesLessAndRecovers) {
    Scenario scenario = rifleRange(30);
    scenario.combat.hitRadius = 0;
    scenario.units[1].goal = Point{10.5, 120.5};
    for (const char* mind : {"simple", "evader", "drills", "goals"}) {
        scenario.units[1].mind = mind;
        scenario.units[1].soldiering.rounds = 0;
        World world(shared(scenario));
        const Body& body = world.agents()[1].body;
        ASSERT_TRUE(
            stepUntil(world, 20, [&] { return body.suppression.pinned && body.gait == Gait::Crawl; }));
        const Point place = body.position;
        double level = body.suppression.level;
        EXPECT_TRUE(stepUntil(world, 20, [&] {
            EXPECT_LT(body.suppression.level - std::exchange(level, body.suppression.level), 0.41);
            EXPECT_EQ(body.position, place);
            return !body.suppression.pinned;
        }));
        EXPECT_NEAR(level, 1, 0.41);
    }
}

TEST(Weapon, TheKilledAreNoLongerSeenOrShotAt) {
    const Recording run = runThrough(shared(rifleRange(10)), 200);
    EXPECT_EQ(run.units[1].statuses.back().outcome, Outcome::Killed);
    EXPECT_EQ(run.units[0].shots.back().result, Result::Killed);
    EXPECT_THAT(run.units[0].statuses.back().contacts, ::testing::IsEmpty());
}

TEST(Weapon, WarnsOfCellsOverTwoMetres) {
    Scenario scenario = rifleRange(30);
    scenario.terrain = flatLand(50, 50, 2);
    EXPECT_THAT(checkPlacement(scenario), ::testing::IsEmpty());
    scenario.terrain = flatLand(50, 50, 2.5);
    EXPECT_THAT(checkPlacement(scenario), ::testing::IsEmpty()) << "Nobody takes cover from the unarmed.";
    scenario.units[1].soldiering.weapon = Armament::SmallArms;
    EXPECT_THAT(checkPlacement(scenario).at(0).text(), ::testing::HasSubstr("cells of 2.5 m"));
}

} // namespace
} // namespace defilade::testing
