// What a team under orders does about those who watch it or fire on it.
#include "core/record/run.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

/// Four are to pass a rifleman, near the end of his range.
Scenario passingARifleman() {
    Scenario scenario = squad(4);
    scenario.terrain = yard(200, 140).terrain;

    Unit& rifleman = scenario.units.emplace_back(dummy("R", {90.5, 122.5}));
    rifleman.soldiering.weapon = Armament::SmallArms;
    rifleman.reaction = Reaction::Hold;
    order(scenario, "go", "move", {{190.5, 30.5}});
    return scenario;
}

TEST(UnderFire, ATeamOnTheMoveFightsItOutAndThenGoesOn) {
    int wins = 0;
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Scenario scenario = passingARifleman();
        scenario.seed = seed;
        const Recording run = runThrough(shared(scenario));
        EXPECT_GT(countOf(run, decides("B*", Cause::Bounds)), 0) << seed;
        wins += happened(run, {{EventKind::Killed, "R"}, {EventKind::CommandDone}}) ? 1 : 0;
    }
    EXPECT_GE(wins, 4);
}

TEST(UnderFire, ATeamThatCannotCloseAndCanHardlyHitGetsOnWithItsOrders) {
    Scenario scenario = passingARifleman();
    fill(scenario.terrain, {0, 30, 200, 60}, Ground::Water);
    scenario.units.back().position = {90.5, 120.5};
    scenario.timeLimit = 900;
    for (scenario.seed = 1; scenario.seed <= 3; ++scenario.seed) {
        EXPECT_TRUE(
            happened(runThrough(shared(scenario)), {{EventKind::OpenedFire, "R"}, {EventKind::CommandDone}}))
            << scenario.seed;
    }
}

TEST(UnderFire, ATeamInAYardGoesOutByTheGapBehindItToClose) {
    Scenario scenario = squad(4);
    scenario.terrain = yard(200, 140).terrain;
    scenario.certainSight = true;
    fill(scenario.terrain, {34, 56, 46, 64}, Ground::Building);
    scenario.graphics.push_back({.id = {"yard"},
                                 .kind = GraphicKind::Wall,
                                 .points = {{30, 62}, {30, 50}, {80, 50}, {80, 90}, {30, 90}, {30, 66}}});
    scenario.derive();
    for (Unit& unit : scenario.units) {
        unit.position = unit.position + Point{40, 35};
    }
    Unit& post = scenario.units.emplace_back(dummy("R", {150.5, 62.5}));
    post.height = 20;
    order(scenario, "attack", "engage").subject = "R";
    EXPECT_LT(firstOf(runThrough(shared(scenario), 900), {EventKind::Killed, "R"}).metres, 80);
}

TEST(UnderFire, ATeamThatIsStillClosingIsInNoStalemate) {
    Scenario scenario = squad(2);
    scenario.certainSight = true;
    scenario.combat.stalemate = 40;
    scenario.combat.hitRadius = 0;
    scenario.units.push_back(soldier("R", {112.5, 30.5}));
    scenario.units.back().soldiering.engagement = Engagement::Hold;
    order(scenario, "attack", "engage").subject = "R";
    const Recording run = runThrough(shared(scenario), 1800);
    EXPECT_TRUE(happened(run, {{EventKind::Drawn}}));
    EXPECT_GT(run.units[0].poses.back().position.x, 95);
}

TEST(UnderFire, AGuardWaitsInPositionForThoseWhoAreOutOfRange) {
    Scenario scenario = squad(0);
    scenario.terrain = yard(200, 140).terrain;
    for (const int x : {20, 40, 60}) {
        fill(scenario.terrain, {x, 60, x + 6, 66}, Ground::Building);
    }
    scenario.certainSight = true;
    scenario.units.push_back(
        {.id = {"guard"}, .position = {12.5, 72.5}, .sensor = {.range = 400}, .mind = "drills"});
    scenario.units.emplace_back(dummy("R", {165.5, 20.5}));
    const auto bounds = [&] {
        return countOf(runThrough(shared(scenario), 120), decides("guard", Cause::Bounds));
    };
    EXPECT_EQ(bounds(), 0);
    EXPECT_LT(runThrough(shared(scenario), 120).units[0].poses.back().travelled, 20);
    scenario.units[0].goal = Point{195.5, 70.5};
    EXPECT_GT(bounds(), 0);
}

TEST(UnderFire, AfterALossTheRestSpreadOutToFireAndDoNotFollowHimRoundTheCorner) {
    Scenario scenario = squad(5);
    scenario.terrain = yard(200, 140).terrain;
    fill(scenario.terrain, {50, 40, 80, 100}, Ground::Building);
    for (std::size_t i = 0; i < 5; ++i) {
        scenario.units[i].position = {44.5, 70.5 - 4.0 * static_cast<double>(i)};
    }
    Unit& rifleman = scenario.units.emplace_back(dummy("R", {68.5, 36.5}));
    rifleman.soldiering.weapon = Armament::SmallArms;
    rifleman.reaction = Reaction::Hold;
    order(scenario, "go", "move", {{190.5, 30.5}});
    int losses = 0;
    int deployments = 0;
    for (scenario.seed = 1; scenario.seed <= 48; ++scenario.seed) {
        World world(shared(scenario));
        if (!stepUntil(world, 300, [&] { return !world.state().groups[0].losses.empty(); })) {
            continue;
        }
        ++losses;
        const Point body = world.state().groups[0].losses[0];
        const double fell = world.seconds();
        for (; !world.finished() && world.seconds() < fell + 60 && !world.find({"R"})->ending; world.step()) {
            for (const Agent& agent : world.agents()) {
                EXPECT_FALSE(!agent.ending && world.seconds() > fell + 15 &&
                             agent.decision.action == Decision::Action::Bound)
                    << scenario.seed;
                if (agent.decision.action == Decision::Action::Deploy && agent.navigation.side.underWay()) {
                    ++deployments;
                    EXPECT_GE(distance(agent.navigation.side.route()->points.back(), body), 8);
                }
            }
        }
    }
    EXPECT_GE(losses, 3);
    EXPECT_GT(deployments, 0);
}

TEST(UnderFire, ThoseWhoSeeNothingFromTheGroundGetUpToFire) {
    Scenario scenario = passingARifleman();
    scenario.combat.hitRadius = 0;
    scenario.combat.near = 0;
    scenario.combat.bound = 1;
    scenario.certainSight = false;
    scenario.combat.fireMemory = 60;
    scenario.units.back().position = {60.5, 100.5};
    scenario.graphics.push_back(
        {.id = {"low wall"}, .kind = GraphicKind::Wall, .points = {{0, 40}, {200, 40}}, .height = 1});
    scenario.derive();
    const Recording run = runThrough(shared(scenario), 60);
    for (const char* name : {"B1", "B2", "B3", "B4"}) {
        EXPECT_GT(run.find({name})->shots.size(), 15) << name;
    }
}

TEST(Engaging, BeginsAtOnceWhenTheCommandBeforeItGivesLeaveToFire) {
    for (const char* mind : {"tasks", "drills", "evader", "simple"}) {
        Scenario scenario = squad(2);
        for (Unit& unit : scenario.units) {
            unit.mind = mind;
            unit.soldiering.weapon = Armament::SmallArms;
        }
        scenario.units.push_back(dummy("R", {90.5, 30.5}));
        order(scenario, "quiet", "set-rules", {}, {"go"}).engagement = Engagement::Hold;
        order(scenario, "go", "move", {{30.5, 30.5}}, {"loud"});
        order(scenario, "loud", "set-rules", {}, {"attack"}).engagement = Engagement::Free;
        order(scenario, "attack", "engage").subject = "R";
        const Recording run = runThrough(shared(scenario), 400);
        EXPECT_EQ(countOf(run, {EventKind::CommandFailed}), 0) << mind;
        EXPECT_EQ(countOf(run, {EventKind::Killed, "R"}), 1) << mind;

        scenario.commands[2].engagement = Engagement::Hold;
        scenario.commands[3].success = {"back"};
        order(scenario, "back", "move", {{10.5, 30.5}});
        EXPECT_THAT(firstOf(runThrough(shared(scenario), 400), {EventKind::PlanSucceeded}).text,
                    ::testing::HasSubstr("though “attack” failed"));
    }
}

TEST(UnderFire, OneWhoMayNotFireBackGoesOnByRushes) {
    Scenario scenario = passingARifleman();
    scenario.units.erase(scenario.units.begin() + 1, scenario.units.begin() + 4);
    scenario.units[0].soldiering.engagement = Engagement::Hold;
    scenario.combat.hitRadius = scenario.combat.shock = 0;
    scenario.combat.interval = 6;
    World world(shared(scenario));
    int rushes = 0;
    int toldOfCover = 0;
    for (Gait before = Gait::Walk; !world.finished(); world.step()) {
        const Gait gait = world.agents()[0].decision.gait;
        rushes += gait == Gait::Run && before != gait &&
                          world.agents()[0].decision.action == Decision::Action::FollowRoute
                      ? 1
                      : 0;
        before = gait;
        toldOfCover += static_cast<int>(std::ranges::count_if(
            world.events(), [](const Event& event) { return event.cause.kind == Cause::MakesForCover; }));
    }
    EXPECT_EQ(progressOf(world, "go"), Progress::Succeeded);
    EXPECT_GE(rushes, 2);
    EXPECT_EQ(toldOfCover, 1);
}

TEST(UnderFire, AGunmanComesBeforeAnUnarmedQuarry) {
    Scenario scenario = passingARifleman();
    scenario.units.back().position = {60.5, 50.5};
    scenario.units.push_back(dummy("R truck", {40.5, 30.5}));
    scenario.commands.clear();
    order(scenario, "attack", "engage").subject = "R truck";
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 30, [&] { return !world.agents()[0].decision.fireAt.text.empty(); }));
    EXPECT_EQ(world.agents()[0].decision.fireAt.text, "R");
}

TEST(UnderFire, ASoldierWhoHoldsHisFireUntilFiredOnIsNotArrested) {
    Scenario scenario = squad(1);
    scenario.units[0].soldiering.engagement = Engagement::ReturnFire;
    scenario.units.push_back(
        {.id = {"R"}, .side = Side::Red, .position = {40.5, 32.5}, .reaction = Reaction::Hold});
    order(scenario, "go", "move", {{100.5, 30.5}});
    EXPECT_EQ(countOf(runThrough(shared(scenario), 120), {EventKind::Seized}), 0);
    scenario.units[0].soldiering.engagement = Engagement::Hold;
    EXPECT_EQ(countOf(runThrough(shared(scenario), 120), {EventKind::Seized}), 1);
}

TEST(Briefing, OfAnOpponentRaisesNoAlarm) {
    Scenario scenario = squad(1);
    scenario.units[0].sensor.range = 10;
    scenario.units.push_back(dummy("R", {110.5, 50.5}));
    scenario.units.back().known = true;
    Command& stand = order(scenario, "stand to", "move", {{30.5, 30.5}});
    stand.when = Cue::Alarm;
    stand.watchers = {"blue team"};
    World world(shared(scenario));
    EXPECT_FALSE(stepUntilIt(world, "stand to", Progress::Running, 20));
}

TEST(Briefing, OfAFarPostKeepsASoldierOutOfItsView) {
    Scenario scenario = plain(1000);
    scenario.certainSight = true;
    scenario.units = {soldier("B", {55, 505}), dummy("R", {505, 255})};
    scenario.units[0].goal = Point{955, 505};
    scenario.units[1].sensor.range = 350;
    scenario.units[0].sensor.range = 50;
    EXPECT_GT(countOf(runThrough(shared(scenario)), {EventKind::Detected, "B"}), 0);
    scenario.units[1].known = true;
    EXPECT_EQ(countOf(runThrough(shared(scenario)), {EventKind::Detected, "B"}), 0);
}

TEST(UnderFire, AtNightAGuardFiresAtTheFlashOfOneWhomHeCouldNotSee) {
    Scenario scenario = yard(300, 40);
    scenario.certainSight = false;
    scenario.start = scenario.start.after(12 * 3600);
    scenario.combat.hitRadius = scenario.combat.near = 0;
    scenario.units = {dummy("B", {150.5, 20.5}), dummy("R", {70.5, 20.5})};
    for (Unit& unit : scenario.units) {
        unit.soldiering.weapon = Armament::SmallArms;
    }
    scenario.units[0].sensor = {.range = 2000, .kind = SensorKind::Thermal};
    scenario.units[1].sensor = {.range = 200, .night = 0.1};
    EXPECT_TRUE(happened(runThrough(shared(scenario), 30),
                         {{EventKind::OpenedFire, "B"}, {EventKind::OpenedFire, "R"}}));
    scenario.units[0].soldiering.engagement = Engagement::Hold;
    EXPECT_EQ(countOf(runThrough(shared(scenario), 30), {EventKind::OpenedFire}), 0);
}

TEST(UnderFire, AGuardWhoOnlyReturnsFireDefendsAnother) {
    Scenario scenario = yard(300, 40);
    scenario.combat.hitRadius = 0;
    scenario.units = {soldier("B", {150.5, 20.5}), dummy("R victim", {90.5, 20.5}),
                      dummy("R guard", {240.5, 20.5})};
    scenario.units[0].sensor.range = 70;
    scenario.units[2].soldiering.weapon = Armament::SmallArms;
    scenario.units[2].soldiering.engagement = Engagement::ReturnFire;
    EXPECT_EQ(countOf(runThrough(shared(scenario), 30), {EventKind::OpenedFire, "R guard"}), 1);
    scenario.units[0].soldiering.engagement = Engagement::Hold;
    EXPECT_EQ(countOf(runThrough(shared(scenario), 30), {EventKind::OpenedFire, "R guard"}), 0);
}

} // namespace
} // namespace defilade::testing
