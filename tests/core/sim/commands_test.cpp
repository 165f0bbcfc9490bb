// What each kind of command does.
#include "core/sight/sight.h"
#include "tests/support/events.h"
#include "tests/support/plans.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

Point placeOf(const World& world, const std::string& name) {
    return agentOf(world, name).body.position;
}

Scenario breaching(int count, const std::string& kind = "mechanical-breach") {
    Scenario scenario = squad(count);
    fenceAt(scenario, 40);
    order(scenario, "cut", kind, {{40, 30}}).barrier = "fence";
    return scenario;
}

TEST(Commands, ATeamKeepsItsFormationAndSpacing) {
    const double half = 6 / std::numbers::sqrt2;
    for (const auto& [formation, second, third] : {std::tuple{Formation::File, Point{-6, 0}, Point{-12, 0}},
                                                   {Formation::Wedge, {-half, -half}, {-half, half}},
                                                   {Formation::Line, {0, -6}, {0, 6}}}) {
        Scenario scenario = squad(3);
        Command& move = order(scenario, "go", "move", {{110.5, 30.5}});
        move.formation = formation;
        move.spacing = 6;
        World world(shared(scenario));
        ASSERT_TRUE(stepUntil(world, 200, [&] { return placeOf(world, "B1").x > 80; }));
        EXPECT_LT(distance(placeOf(world, "B2") - placeOf(world, "B1"), second), 1.5);
        EXPECT_LT(distance(placeOf(world, "B3") - placeOf(world, "B1"), third), 1.5);
        ASSERT_TRUE(stepUntilIt(world, "go", Progress::Succeeded));
        EXPECT_LT(distance(placeOf(world, "B3"), Point{110.5, 30.5} + third), 0.31);
    }
}

TEST(Commands, AGroupKeepsItsOwnFormationUnlessItIsGivenAnother) {
    for (const bool byTeam : {false, true}) {
        Scenario scenario = squad(3);
        scenario.units[0].groupOrder = {.formation = Formation::Line, .spacing = 9};
        scenario.units[1].follows = scenario.units[2].follows = "B1";
        Command& move = order(scenario, "go", "move", {{110.5, 30.5}});
        move.team = byTeam ? move.team : Names{"B1"};
        const auto offsetOfThird = [&] {
            World world(shared(scenario));
            EXPECT_TRUE(stepUntil(world, 200, [&] { return placeOf(world, "B1").x > 80; }));
            return placeOf(world, "B3") - placeOf(world, "B1");
        };
        EXPECT_LT(distance(offsetOfThird(), {0, 9}), 1.5);
        move.formation = Formation::File;
        move.spacing = 6;
        EXPECT_LT(distance(offsetOfThird(), {-12, 0}), 1.5);
    }
}

/// Four men, who are to work at the far end of 300 m of open ground.
Scenario farFromItsPosts(const std::string& kind) {
    Scenario scenario = squad(4);
    scenario.terrain = yard(320, 60).terrain;
    scenario.units[2].speed = 1;
    fenceAt(scenario, 300);
    Command& command = order(scenario, "work", kind, {{kind == "mechanical-breach" ? 300 : 280.5, 30.5}});
    command.barrier = kind == "mechanical-breach" ? "fence" : "";
    if (kind == "guard") {
        command.duration = 500;
    }
    return scenario;
}

TEST(Commands, ATeamKeepsTogetherUntilItIsNearItsPosts) {
    for (const char* kind : {"mechanical-breach", "guard", "engage"}) {
        SCOPED_TRACE(kind);
        const Scenario scenario = farFromItsPosts(kind);
        World world(shared(scenario));
        ASSERT_TRUE(stepUntil(world, 400, [&] { return placeOf(world, "B1").x > 220; }));
        for (const char* name : {"B2", "B3", "B4"}) {
            EXPECT_EQ(agentOf(world, name).orders.task->orders().role, "follower");
            EXPECT_LT(distance(placeOf(world, name), placeOf(world, "B1")), 20);
        }
        ASSERT_TRUE(stepUntilIt(world, "work", Progress::Succeeded));
        EXPECT_NE(agentOf(world, "B2").orders.task.value_or(tasks::TaskRunner()).orders().role, "follower");
        EXPECT_GT(placeOf(world, "B4").x, 270);
    }
}

TEST(Commands, ATeamThatCannotGetAtAGunmanGoesOn) {
    Scenario scenario = squad(2);
    scenario.combat.hitRadius = scenario.combat.shock = 0;
    // The gunman is behind a wall, and fires at one who is not of the team.
    scenario.graphics.push_back({.id = {"wall"}, .kind = GraphicKind::Wall, .points = {{-1, 45}, {121, 45}}});
    scenario.raiseWalls();
    scenario.units.push_back(soldier("R", {30.5, 55.5}));
    scenario.units.push_back(dummy("bait", {50.5, 50.5}));
    scenario.units.back().soldiering.team = "blue team";
    for (Unit& unit : std::span(scenario.units).first(2)) {
        unit.soldiering.weapon = Armament::SmallArms;
    }
    order(scenario, "go", "move", {{110.5, 30.5}}).team = {"B1", "B2"};
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 30, [&] { return agentOf(world, "B1").weapon.provoked; }));
    EXPECT_TRUE(stepUntilIt(world, "go", Progress::Succeeded, 200));
}

TEST(Commands, AnAttackIsNotOverWhileAGunmanNearByIsUnaccountedFor) {
    Scenario scenario = squad(2);
    build(scenario, {60, 34}, {110, 38});
    scenario.units.push_back(dummy("R", {80.5, 40.5}));
    for (Unit& unit : scenario.units) {
        unit.soldiering.weapon = Armament::SmallArms;
    }
    scenario.units.back().known = true;
    scenario.units.back().soldiering.engagement = Engagement::Hold;
    order(scenario, "attack", "engage", {{80.5, 28.5}});
    EXPECT_TRUE(
        happened(runThrough(shared(scenario), 600), {{EventKind::Killed, "R"}, {EventKind::CommandDone}}));
}

TEST(Commands, ATeamOnItsWayFollowsItsCommandWhenThatIsMoved) {
    Scenario scenario = farFromItsPosts("guard");
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 400, [&] { return placeOf(world, "B1").x > 180; }));
    scenario.commands[0].points = {{20.5, 30.5}};
    world.step(shared(scenario));
    ASSERT_TRUE(stepUntilIt(world, "work", Progress::Succeeded));
    EXPECT_LT(placeOf(world, "B1").x, 30);
}

TEST(Commands, AFileThatIsFiredOnFromAheadSpreadsOutToFireBack) {
    Scenario scenario = squad(5);
    scenario.combat.hitRadius = 0;
    scenario.combat.shock = 0;
    scenario.units.push_back({.id = {"R1"},
                              .side = Side::Red,
                              .position = {85.5, scenario.units[0].position.y},
                              .soldiering = {.weapon = Armament::SmallArms}});
    order(scenario, "go", "move", {{110.5, scenario.units[0].position.y}});
    World world(shared(scenario));
    stepUntil(world, 120, [] { return false; });
    for (const Agent& agent : std::span(world.agents()).first(5)) {
        EXPECT_GT(agent.weapon.shotsFired, 20) << agent.unit.id.text;
    }
}

TEST(Commands, TakeTheirRedArrowAsSoonAsTheyHaveLostTooManyAndTheNextStartsAfresh) {
    Scenario scenario = squad(3);
    order(scenario, "go", "move", {{110.5, 30.5}}).failure = {"withdraw"};
    order(scenario, "withdraw", "move", {{5.5, 30.5}});
    scenario.hazards = {{.id = {"IED"}, .position = Point{50.5, 30.5}, .radius = 20, .known = false}};
    scenario.hazards[0].detectionChance = 0;
    scenario.hazards[0].effectChance = 1;
    scenario.commands[0].spacing = 8;
    scenario.units[2].aidTime = 0;
    World world(shared(scenario));
    ASSERT_TRUE(stepUntilIt(world, "go", Progress::Failed));
    ASSERT_TRUE(agentOf(world, "B2").ending);
    EXPECT_LT(placeOf(world, "B3").x, 50);
    EXPECT_TRUE(stepUntilIt(world, "withdraw", Progress::Succeeded));
}

TEST(Commands, ATeamGoesAtItsSlowestMembersPace) {
    Scenario scenario = squad(3);
    order(scenario, "go", "move", {{110.5, 30.5}});
    const auto pace = [&] {
        World world(shared(scenario));
        stepUntil(world, 200, [&] { return placeOf(world, "B1").x > 50; });
        const Point from = placeOf(world, "B1");
        stepUntil(world, 20, [] { return false; });
        return distance(from, placeOf(world, "B1")) / 20;
    };
    const double open = scenario.grounds[Ground::Open].pace;
    EXPECT_NEAR(pace(), 1.4 * open, 0.03);
    scenario.units[2].speed = 0.7;
    EXPECT_NEAR(pace(), 0.7 * open, 0.03);
}

TEST(Commands, ALineClosesUpThroughAGapAndNobodyCrossesTheFence) {
    Scenario scenario = breaching(5);
    scenario.commands[0].success = {"go"};
    order(scenario, "go", "move", {{100.5, 30.5}}).formation = Formation::Line;
    World world(shared(scenario));
    Polyline last(5);
    std::ranges::transform(scenario.units, last.begin(), &Unit::position);
    ASSERT_TRUE(stepUntil(world, 150, [&] {
        for (std::size_t i = 0; i < last.size(); ++i) {
            const Point now = world.agents()[i].body.position;
            EXPECT_FALSE(world.scenario()->terrain.wallBetween(std::exchange(last[i], now), now))
                << i << " at " << world.seconds();
        }
        return progressOf(world, "go") == Progress::Succeeded;
    }));
    EXPECT_NEAR(std::abs(placeOf(world, "B5").y - placeOf(world, "B4").y), 16, 1);
}

TEST(Commands, ANewLeaderGoesOnFromWhereTheLastFell) {
    Scenario scenario = squad(3);
    order(scenario, "go", "move", {{40.5, 30.5}, {100.5, 30.5}});
    scenario.hazards.push_back({.id = {"mine"},
                                .position = Point{60.5, 30.5},
                                .radius = 1,
                                .known = false,
                                .detectionChance = 0,
                                .effectChance = 1});
    scenario.units[1].sensor.hearing = scenario.units[2].sensor.hearing = 1;
    const Recording run = runThrough(shared(scenario));
    EXPECT_TRUE(happened(run, {{EventKind::Stopped, "B1", {}, "mine"},
                               {EventKind::RoleTaken, "B2", {}, "leader"},
                               {EventKind::PlanSucceeded}}));
    EXPECT_LT(run.find({"B2"})->poses.back().travelled, 95);
}

TEST(Commands, ABreachMakesOneMemberTheBreacherAndTheRestCover) {
    World world(shared(breaching(3)));
    Names roles;
    std::ranges::transform(world.agents(), std::back_inserter(roles),
                           [](const Agent& agent) { return agent.orders.task->orders().role; });
    EXPECT_THAT(roles, ::testing::ElementsAre("cover", "cover", "breacher"));
}

TEST(Commands, MechanicalAndExplosiveBreachesDifferInDelayAndNoise) {
    for (const auto& [kind, delay, farHears] :
         {std::tuple{"mechanical-breach", 10.0, false}, {"explosive-breach", 4.0, true}}) {
        Scenario scenario = breaching(1, kind);
        scenario.units[0].soldiering.engagement = Engagement::Hold;
        for (const auto& [name, x] : {std::pair{"R near", 70.5}, {"R far", 110.5}}) {
            scenario.units.emplace_back(dummy(name, {x, 30.5})).sensor = {.range = 1};
        }
        World world(shared(scenario));
        ASSERT_TRUE(stepUntil(world, 60, [&] { return agentOf(world, "B1").orders.working; }));
        const double begun = world.seconds();
        ASSERT_TRUE(stepUntil(world, 60, [&] { return !world.openings().empty(); }));
        // Whoever has laid a charge first gets clear of it.
        const double toGetClear = farHears ? agentOf(world, "B1").body.position.y - 30.5 : 0;
        EXPECT_EQ(std::abs(toGetClear) > 10, farHears);
        EXPECT_GE(world.seconds() - begun, delay - 0.11);
        EXPECT_LE(world.seconds() - begun, delay + 0.11 + std::abs(toGetClear));
        world.step();
        EXPECT_TRUE(agentOf(world, "R near").beliefs.lastNoise());
        EXPECT_EQ(agentOf(world, "R far").beliefs.lastNoise().has_value(), farHears);
    }
}

TEST(Commands, NobodyStandsInFrontOfACharge) {
    Scenario scenario = breaching(4, "explosive-breach");
    scenario.graphics[0].delays[1] = 30;
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 120, [&] { return !world.openings().empty(); }));
    for (const Agent& agent : world.agents()) {
        EXPECT_GT(distance(agent.body.position, world.openings()[0].place), 10) << agent.unit.id.text;
    }
}

TEST(Commands, ATeamThatCannotSeeItsOwnChargeGoOffKnowsOfTheGap) {
    Scenario scenario = breaching(4, "explosive-breach");
    scenario.graphics[0].delays[1] = 30;
    scenario.commands[0].success = {"go"};
    order(scenario, "go", "move", {{70.5, 30.5}});
    for (Unit& unit : scenario.units) {
        unit.sensor.range = 5;
        unit.sensor.hearing = 1;
    }
    EXPECT_TRUE(happened(runThrough(shared(scenario), 400), {{EventKind::PlanSucceeded}}));
}

TEST(Commands, AKilledBreacherIsReplaced) {
    Scenario scenario = breaching(3);
    scenario.combat.spread = 0;
    scenario.combat.range = 2000;
    Unit& gunman = scenario.units.emplace_back(soldier("R1", {42.5, 30.5}));
    gunman.sensor.range = 4;
    gunman.soldiering.rounds = 1;
    std::ranges::for_each(std::span(scenario.units).first(3),
                          [](Unit& unit) { unit.soldiering.engagement = Engagement::Hold; });
    EXPECT_TRUE(happened(runThrough(shared(scenario), 90), {{EventKind::Killed, "B3"},
                                                            {EventKind::RoleTaken, "B2", {}, "breacher"},
                                                            {EventKind::Breached, "B2", {}, "fence"},
                                                            {EventKind::PlanSucceeded}}));
}

TEST(Commands, CoveringMembersKeepEngagingAfterTheirMoveEnds) {
    Scenario scenario = breaching(2);
    scenario.graphics[0].delays[0] = 100;
    scenario.combat.hitRadius = 0;
    scenario.units.push_back(dummy("R1", {100.5, 30.5}));
    World world(shared(scenario));
    const Agent& cover = agentOf(world, "B1");
    ASSERT_TRUE(stepUntil(world, 60,
                          [&] { return cover.orders.task->result() == tasks::TaskRunner::Result::Success; }));
    const int shots = cover.weapon.shotsFired;
    stepUntil(world, 20, [] { return false; });
    EXPECT_GT(cover.weapon.shotsFired, shots + 10);
    EXPECT_EQ(agentOf(world, "B2").weapon.shotsFired, 0) << "The breacher's hands are busy.";
}

TEST(Commands, ABreachFinishesBeforeAllItsMembersDo) {
    Scenario scenario = breaching(2);
    scenario.units[0].speed = 0.1;
    scenario.commands[0].success = {"pause"};
    order(scenario, "pause", "wait").duration = 10;
    World world(shared(scenario));
    ASSERT_TRUE(stepUntilIt(world, "cut", Progress::Succeeded, 60));
    EXPECT_EQ(stateOf(agentOf(world, "B1"), "move"), "travel");
}

TEST(Commands, ABreachReopensARouteByRepairingTheSearch) {
    Scenario scenario = breaching(1);
    scenario.graphics[0].points.back().y = 55;
    scenario.raiseWalls();
    Unit& runner = scenario.units.emplace_back(dummy("runner", {10.5, 28.5}));
    runner.goal = Point{70.5, 30.5};
    runner.speed = 0.2;
    World world(shared(scenario));
    const Navigator& navigator = agentOf(world, "runner").navigation.main;
    EXPECT_GT(navigator.route()->factors.distance, 75);
    ASSERT_TRUE(stepUntilIt(world, "cut", Progress::Succeeded));
    stepUntil(world, 1, [] { return false; }); // Until it has looked round.
    EXPECT_EQ(agentOf(world, "runner").navigation.replans, 1);
    EXPECT_LT(navigator.route()->factors.distance, 60);
    EXPECT_TRUE(navigator.search()->repaired());
}

TEST(Barriers, AllBlockMovementButOnlySolidOnesSightUntilBreached) {
    for (const GraphicKind kind :
         {GraphicKind::Wall, GraphicKind::Fence, GraphicKind::Gate, GraphicKind::Door}) {
        Scenario scenario = breaching(1);
        scenario.graphics[0].kind = kind;
        scenario.raiseWalls();
        World world(shared(scenario));
        const auto seen = [&] {
            return sees(world.scenario()->terrain, scenario.grounds, {.position = {20.5, 30}}, {60.5, 30},
                        1.7);
        };
        const auto open = [&] {
            return agentOf(world, "B1")
                .plainGraph(*world.scenario())
                .factorsAlong({20.5, 30.5}, {60.5, 30.5})
                .has_value();
        };
        EXPECT_EQ(seen(), kind == GraphicKind::Fence);
        EXPECT_FALSE(open());
        ASSERT_TRUE(stepUntilIt(world, "cut", Progress::Succeeded));
        EXPECT_TRUE(seen() && open());
        EXPECT_EQ(world.scenario()->terrain.wallBetween({20, 10}, {60, 10}),
                  !scenario.graphics[0].isEntrance());
    }
}

TEST(Barriers, ADoorDrawnOverAWallOpensThatToo) {
    Scenario scenario = squad(1);
    fenceAt(scenario, 40, GraphicKind::Wall);
    scenario.graphics.push_back(
        {.id = {"door"}, .kind = GraphicKind::Door, .points = {{40.2, 44}, {39.9, 45}}});
    scenario.raiseWalls();
    order(scenario, "open", "explosive-breach", {}, {"go"}).barrier = "door";
    order(scenario, "go", "move", {{60.5, 30.5}});
    World world(shared(scenario));
    EXPECT_TRUE(stepUntilIt(world, "go", Progress::Succeeded));
}

TEST(Commands, APatrolGoesRoundUntilItsTimeIsUp) {
    Scenario scenario = squad(2);
    order(scenario, "rounds", "patrol", {{40.5, 30.5}, {40.5, 50.5}, {20.5, 30.5}}).duration = 200;
    World world(shared(scenario));
    int visits = 0;
    bool near = false;
    stepUntil(world, 300, [&] {
        if (!std::exchange(near, distance(placeOf(world, "B1"), {40.5, 50.5}) < 2) && near) {
            ++visits;
        }
        return world.finished();
    });
    EXPECT_EQ(visits, 3);
    EXPECT_EQ(world.seconds(), 200);
}

TEST(Commands, GuardsTakeAPostEachAndFaceOutwards) {
    Scenario scenario = squad(2);
    order(scenario, "watch", "guard", {{40.5, 10.5}, {40.5, 50.5}}).duration = 60;
    World world(shared(scenario));
    ASSERT_TRUE(stepUntilIt(world, "watch", Progress::Succeeded));
    EXPECT_EQ(placeOf(world, "B1"), (Point{40.5, 10.5}));
    EXPECT_EQ(agentOf(world, "B2").body.facing, (Point{0, 1}));
}

TEST(Commands, EngageBoundsForwardUntilItsQuarryIsOut) {
    Scenario scenario = squad(3);
    scenario.combat.range = 60;
    scenario.units.push_back(dummy("R1", {110.5, 30.5}));
    order(scenario, "attack", "engage").subject = "R1";
    EXPECT_TRUE(
        happened(runThrough(shared(scenario)),
                 {decides("", Cause::Bounds), {EventKind::Killed, "R1"}, {EventKind::PlanSucceeded}}));
}

TEST(Commands, ATeamMountsRidesUnseenAndDismounts) {
    Scenario scenario = squad(2);
    scenario.units.emplace_back(dummy("truck", {30.5, 40.5})).platform = Platform::Wheeled;
    scenario.units.push_back(dummy("R1", {60.5, 5.5}));
    scenario.units[0].soldiering.engagement = scenario.units[1].soldiering.engagement = Engagement::Hold;
    order(scenario, "in", "mount", {}, {"drive"}).subject = "truck";
    order(scenario, "drive", "move", {{100.5, 40.5}}, {"out"});
    order(scenario, "out", "dismount");
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 90, [&] { return placeOf(world, "truck").x > 60; }));
    EXPECT_EQ(placeOf(world, "B2"), placeOf(world, "truck"));
    EXPECT_EQ(std::ranges::count(agentOf(world, "R1").beliefs.contacts(), true, &Contact::inSight), 1);
    ASSERT_TRUE(stepUntilIt(world, "out", Progress::Succeeded));
    EXPECT_FALSE(agentOf(world, "B1").riding());
    EXPECT_NEAR(distance(placeOf(world, "B1"), {100.5, 40.5}), 4, 1e-6);
}

TEST(Commands, RulesOfEngagementDecideWhoFires) {
    for (const auto& [rule, provoked, fires] : {std::tuple{Engagement::Hold, true, false},
                                                {Engagement::ReturnFire, false, false},
                                                {Engagement::ReturnFire, true, true},
                                                {Engagement::Free, false, true}}) {
        Scenario scenario = squad(1);
        scenario.combat.hitRadius = scenario.combat.shock = 0;
        scenario.units.push_back(provoked ? soldier("R1", {60.5, 30.5}) : dummy("R1", {60.5, 30.5}));
        order(scenario, "rules", "set-rules").engagement = rule;
        World world(shared(scenario));
        EXPECT_EQ(stepUntil(world, 20, [&] { return agentOf(world, "B1").weapon.shotsFired > 0; }), fires);
    }
}

TEST(Commands, AnyMindCanBeCommandedAndGoesBackToItsOwnGoal) {
    for (const char* mind : {"simple", "evader", "drills", "goals", "tasks"}) {
        Scenario scenario = squad(1);
        scenario.units[0].mind = mind;
        scenario.units[0].goal = Point{60.5, 30.5};
        order(scenario, "detour", "move", {{20.5, 50.5}});
        const Recording run = runThrough(shared(scenario));
        EXPECT_TRUE(happened(run, {{EventKind::PlanSucceeded}, {EventKind::Arrived, "B1"}})) << mind;
        EXPECT_TRUE(std::ranges::none_of(run.events, isVerdict, &Event::kind)) << mind;
    }
}

} // namespace
} // namespace defilade::testing
