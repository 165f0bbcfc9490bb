#include "core/record/frame.h"
#include "core/record/run.h"
#include "tests/support/battles.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"
#include "tests/support/ways.h"

namespace defilade::testing {
namespace {

/// A rifleman in the open fires at a target, and never hits it.
Scenario withGunfire(Unit onlooker) {
    Scenario scenario = plain(1000);
    scenario.certainSight = true;
    scenario.combat.hitRadius = 0;
    scenario.combat.shock = 0;
    scenario.units = {std::move(onlooker),
                      {.id = {"rifleman"},
                       .position = {505, 505},
                       .sensor = {.range = 60},
                       .soldiering = {.weapon = Armament::SmallArms}},
                      {.id = {"target"}, .side = Side::Red, .position = {555, 505}}};
    return scenario;
}

TEST(Gunmen, AreNotRunUpToButArmedGuardsCloseToWithinRange) {
    for (const bool armed : {false, true}) {
        const Recording run = runThrough(
            shared(withGunfire({.id = {"guard"},
                                .side = Side::Red,
                                .position = {205, 505},
                                .reaction = Reaction::Pursue,
                                .soldiering = {.weapon = armed ? Armament::SmallArms : Armament::None}})),
            200);
        EXPECT_TRUE(happened(run, {{EventKind::OpenedFire, "rifleman"}}));
        EXPECT_TRUE(happened(run, {decides("guard", Cause::GetsDown)}));
        EXPECT_NEAR(distance(run.units[0].poses.back().position, {505, 505}), armed ? 68 : 300, 4);
        EXPECT_EQ(countOf(run, {EventKind::OpenedFire, "guard"}), armed ? 1 : 0);
    }
}

TEST(Gunmen, WhoPassByLeaveEachRiflemanAtHisOwnPost) {
    Scenario scenario = plain(1000, 2);
    scenario.certainSight = true;
    scenario.units = {{.id = {"passer"},
                       .position = {301, 201},
                       .goal = Point{951, 51},
                       .sensor = {.range = 10},
                       .mind = "drills"}};
    for (const Point post : {Point{301, 451}, Point{381, 481}}) {
        scenario.units.push_back({.id = {"guard " + std::to_string(scenario.units.size())},
                                  .side = Side::Red,
                                  .position = post,
                                  .sensor = {.range = 300},
                                  .mind = "drills",
                                  .soldiering = {.team = "watch"}});
    }
    const Recording run = runThrough(shared(scenario), 1500);
    ASSERT_TRUE(happened(run, {{EventKind::Detected, "passer"}}));
    EXPECT_LT(distance(run.units[2].poses.back().position, {381, 481}), 25);
    EXPECT_LE(countOf(run, decides("guard 2", Cause::ReturnsToPost)), 1);
}

TEST(Gunmen, WhoAreSeveralKeepALoneGuardAtHisPost) {
    Scenario scenario = withGunfire({.id = {"guard"},
                                     .side = Side::Red,
                                     .position = {205, 505},
                                     .reaction = Reaction::Pursue,
                                     .soldiering = {.weapon = Armament::SmallArms}});
    scenario.units.push_back(
        {.id = {"second"}, .position = {505, 525}, .soldiering = {.weapon = Armament::SmallArms}});
    const Recording run = runThrough(shared(scenario), 200);
    EXPECT_TRUE(happened(run, {decides("guard", Cause::GetsDown)}));
    EXPECT_EQ(run.units[0].poses.back().position, Point(205, 505));
}

TEST(Gunmen, WhoFireOnlyAtTheArmedLeaveTheUnarmedAloneWhateverTheirMinds) {
    for (const char* mind : {"simple", "drills", "goals", "tasks"}) {
        for (const bool armed : {false, true}) {
            Scenario scenario = withGunfire({.id = {"far off"}, .position = {5, 5}});
            scenario.units[1].mind = mind;
            scenario.units[1].soldiering.engagement = Engagement::ArmedOnly;
            scenario.units[2].soldiering = {.weapon = armed ? Armament::SmallArms : Armament::None,
                                            .engagement = Engagement::Hold};
            EXPECT_EQ(countOf(runThrough(shared(scenario), 60), {EventKind::OpenedFire}), armed ? 1 : 0)
                << mind;
        }
    }
}

TEST(Gunmen, SendVillagersRunningToLieLow) {
    const Recording run = runThrough(shared(withGunfire({.id = {"villager"},
                                                         .side = Side::Neutral,
                                                         .position = {505, 445},
                                                         .patrol = {{505, 445}, {505, 565}}})),
                                     280);
    EXPECT_TRUE(happened(run, {{EventKind::Heard, "villager", Cause::Gunfire},
                               decides("villager", Cause::RunsFromFighting),
                               decides("villager", Cause::LiesLow)}));
    EXPECT_EQ(countOf(run, {EventKind::Heard, "villager"}), 1);
    EXPECT_NEAR(distance(run.units[0].poses.back().position, {505, 505}), 205, 10);
}

Scenario range() {
    Scenario scenario = yard(100, 20);
    scenario.units = {dummy("B", {10.5, 10.5}), dummy("R", {40.5, 10.5})};
    scenario.units[0].soldiering.weapon = Armament::SmallArms;
    return scenario;
}

TEST(Fire, ARifleDoesNotStopArmourButArmourDoes) {
    Scenario scenario = range();
    scenario.units[0].mind = "drills";
    scenario.units[1].platform = Platform::Tracked;
    const Recording run = runThrough(shared(scenario), 200);
    EXPECT_EQ(countOf(run, {EventKind::Killed}) + countOf(run, {EventKind::Suppressed}), 0);
    scenario.units[0].platform = Platform::Tracked;
    EXPECT_EQ(countOf(runThrough(shared(scenario), 200), {EventKind::Killed, "R"}), 1);
}

TEST(Fire, GoesThroughAsMuchOfAWoodAsSightDoes) {
    Scenario scenario = plain(200, 2);
    fill(scenario.terrain, {0, 0, 20, 100}, Ground::Forest);
    scenario.units = {{.id = {"B"}, .position = {21, 101}, .soldiering = {.weapon = Armament::SmallArms}},
                      {.id = {"R"}, .side = Side::Red, .position = {61, 101}}};
    EXPECT_TRUE(happened(runThrough(shared(scenario), 600),
                         {{EventKind::OpenedFire, "B"}, {EventKind::Killed, "R"}}));
}

TEST(Fire, NobodyFiresThroughATeamMate) {
    Scenario scenario = range();
    scenario.units.push_back(dummy("B2", {25.5, 10.8}));
    EXPECT_TRUE(runThrough(shared(scenario), 20).units[0].shots.empty());
    scenario.units[2].position.y = 13;
    EXPECT_FALSE(runThrough(shared(scenario), 20).units[0].shots.empty());
}

TEST(Fire, OneWhoLiesDownIsHitLessOften) {
    Scenario scenario = range();
    scenario.combat.range = 30.001; // So that hits do not kill.
    scenario.combat.recovery = 0;
    const auto shareOfHits = [&] {
        const std::vector<Shot> shots = runThrough(shared(scenario), 3000).units[0].shots;
        return static_cast<double>(std::ranges::count(shots, Shot::Result::Hit, &Shot::result)) /
               static_cast<double>(shots.size());
    };
    // The share of the spread's area that the target covers.
    EXPECT_NEAR(shareOfHits(), std::pow(0.56 * 0.4 / 2, 2), 0.006);
    scenario.combat.proneTarget = 1;
    EXPECT_NEAR(shareOfHits(), std::pow(0.56 / 2, 2), 0.015);
}

TEST(Sight, OneWhoLiesBehindALowWallSeesNoMoreThanItShows) {
    Scenario scenario = range();
    scenario.units[0].soldiering.weapon = Armament::None;
    fenceAt(scenario, 38, GraphicKind::Wall).height = 1;
    scenario.raiseWalls();
    Command& creep = order(scenario, "creep", "move", {{40.5, 19.5}});
    creep.team = {"R"};
    scenario.certainSight = false;
    for (const Gait gait : {Gait::Walk, Gait::Crawl}) {
        creep.gait = gait;
        World world(shared(scenario));
        ASSERT_TRUE(stepUntil(world, 60, [&] { return agentOf(world, "R").body.position.y > 19; }));
        for (const auto& [one, other] : {std::pair{"B", "R"}, {"R", "B"}}) {
            const Contact* contact = agentOf(world, one).beliefs.contactWith({other});
            EXPECT_EQ(contact != nullptr && contact->inSight, gait == Gait::Walk) << one;
        }
    }
}

TEST(Arrests, AreNotMadeOfOneWhoIsOnlyPinned) {
    Scenario scenario = range();
    scenario.combat.hitRadius = 0;
    scenario.units[0].reaction = Reaction::Hold;
    scenario.units[0].catchRange = 40;
    scenario.units[1].soldiering.weapon = Armament::SmallArms;
    const Recording run = runThrough(shared(scenario), 120);
    EXPECT_GT(countOf(run, {EventKind::Suppressed, "R"}), 0);
    EXPECT_EQ(countOf(run, {EventKind::Seized}), 0);
}

TEST(Fire, PinsAGuardWhoHasGotDownInTheOpen) {
    Scenario scenario = range();
    scenario.combat.hitRadius = 0;
    scenario.units[1].reaction = Reaction::Hold;
    const Recording run = runThrough(shared(scenario), 60);
    EXPECT_TRUE(happened(run, {decides("R", Cause::GetsDown), {EventKind::Suppressed, "R"}}));
}

TEST(Fire, DoesNotPinAVehicleThatIsDriving) {
    Scenario scenario = range();
    scenario.combat.hitRadius = 0;
    scenario.units[1].platform = Platform::Wheeled;
    scenario.units[1].speed = 1;
    scenario.units[1].goal = Point{90.5, 10.5};
    const Recording run = runThrough(shared(scenario), 40);
    EXPECT_GT(run.units[0].shots.size(), 20);
    EXPECT_EQ(countOf(run, {EventKind::Suppressed}), 0);
}

TEST(Fire, FromATowerBehindAWallCanBeReturned) {
    Scenario scenario = range();
    scenario.combat.hitRadius = 0;
    scenario.combat.shock = 0;
    fenceAt(scenario, 14, GraphicKind::Wall).height = 3;
    scenario.raiseWalls();
    scenario.units[0].sensor.eyeHeight = 8;
    scenario.units[1].soldiering.weapon = Armament::SmallArms;
    scenario.certainSight = false;
    const Recording run = runThrough(shared(scenario), 120);
    ASSERT_FALSE(run.units[0].shots.empty());
    ASSERT_FALSE(run.units[1].shots.empty());
    EXPECT_LT(run.units[0].shots.front().tick, run.units[1].shots.front().tick);
}

} // namespace
} // namespace defilade::testing
