#include "core/record/frame.h"
#include "core/record/run.h"
#include "core/scenario/check.h"
#include "core/tactics/cover.h"
#include "tests/support/battles.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"
#include "tests/support/ways.h"

namespace defilade::testing {
namespace {

Scenario withCheckpoint(int walkers) {
    Scenario scenario = plain(600);
    addParty(scenario,
             {.id = {"walker"}, .position = {105, 305}, .goal = Point{555, 305}, .weights = distanceOnly},
             walkers);
    scenario.units.push_back(
        {.id = {"guard"}, .side = Side::Red, .position = {305, 320}, .reaction = Reaction::Hold});
    return scenario;
}

TEST(Arrests, TakeTimeAndOccupyTheCaptorWhoKeepsHisPost) {
    const Recording run = runThrough(shared(withCheckpoint(3)));
    EXPECT_EQ(run.tickLength().secondsAt(firstOf(run, {EventKind::Caught}).tick -
                                         firstOf(run, {EventKind::Seized}).tick),
              60);
    EXPECT_EQ(countOf(run, {EventKind::Caught}), 1);
    EXPECT_EQ(countOf(run, {EventKind::Arrived}), 2);
    EXPECT_EQ(run.units[3].poses.back().travelled, 0);
    EXPECT_GT(distance(firstOf(run, {EventKind::Seized}).place, run.units[3].poses.back().position), 10);
    EXPECT_NEAR(distance(firstOf(run, {EventKind::Caught}).place, run.units[3].poses.back().position), 1.5,
                0.01);
}

TEST(Arrests, KeepTheCaptorWithHisCaptiveWhileTheOthersGetAway) {
    Scenario scenario = withCheckpoint(3);
    scenario.units.back().reaction = Reaction::Pursue;
    scenario.units.back().catchRange = 2;
    const Recording run = runThrough(shared(scenario));
    EXPECT_TRUE(happened(
        run,
        {decides("guard", Cause::Pursues), decides("guard", Cause::GuardsCaptive), {EventKind::Caught}}));
    EXPECT_EQ(countOf(run, {EventKind::Caught}), 1);
    EXPECT_EQ(countOf(run, {EventKind::Arrived}), 2);
}

TEST(Arrests, NeedAWayToTheCaptive) {
    Scenario river = withCheckpoint(1);
    addWay(river, WayKind::Canal, {{0, 313}, {600, 313}}).width = 4;
    river.derive();
    Scenario cliff = withCheckpoint(1);
    cliff.units[1].position.y = 315;
    cliff.units[1].catchRange = 40;
    CellRect{0, 0, 60, 29}.forEach([&](Cell cell) { cliff.terrain.elevation.set(cell, 30); });
    for (const Scenario& scenario : {river, cliff}) {
        const Recording run = runThrough(shared(scenario));
        EXPECT_TRUE(happened(run, {{EventKind::Detected, "walker"}, {EventKind::Arrived, "walker"}}));
        EXPECT_EQ(countOf(run, {EventKind::Seized}), 0);
    }
}

TEST(Arrests, ComeToNothingIfTheCaptorIsLost) {
    Scenario scenario = withCheckpoint(1);
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 600, [&] { return world.agents()[0].captive(); }));
    scenario.units.pop_back();
    world.step(shared(scenario));
    EXPECT_EQ(world.events().back().kind, EventKind::Freed);
    EXPECT_TRUE(stepUntil(world, 600, [&] { return world.agents()[0].arrived(); }));
}

/// One walks straight away from a pursuer, who starts 120 m behind.
Scenario sternChase() {
    Scenario scenario = plain(3000);
    scenario.certainSight = true;
    scenario.units = {
        {.id = {"walker"}, .position = {225, 305}, .goal = Point{2955, 305}, .weights = distanceOnly},
        {.id = {"guard"},
         .side = Side::Red,
         .position = {105, 305},
         .reaction = Reaction::Pursue,
         .chaseTime = 20}};
    return scenario;
}

TEST(Chases, GoOnPastTheirTimeOnlyWhileThePursuerIsCloseAndGaining) {
    Scenario scenario = sternChase();
    const Recording gaining = runThrough(shared(scenario), 900);
    EXPECT_EQ(countOf(gaining, decides("guard", Cause::GivesUpChase)), 0);
    EXPECT_GT(gaining.tickLength().secondsAt(firstOf(gaining, {EventKind::Seized}).tick), 40);
    scenario.units[0].speed = scenario.speedOf(scenario.units[1]) * scenario.runningOf(scenario.units[1]);
    EXPECT_GT(countOf(runThrough(shared(scenario), 120), decides("guard", Cause::GivesUpChase)), 0);
}

TEST(Chases, AreNoSlowerForAVehicleThatPatrolsSlowly) {
    Scenario scenario = sternChase();
    Unit& truck = scenario.units[1];
    truck.platform = Platform::Wheeled;
    truck.patrol = {truck.position, {505, 305}};
    const auto secondsToCatch = [&] {
        const Recording run = runThrough(shared(scenario), 900);
        return run.tickLength().secondsAt(firstOf(run, {EventKind::Seized}).tick);
    };
    const double usual = secondsToCatch();
    truck.speed = 3;
    EXPECT_NEAR(secondsToCatch(), usual, 5);
}

TEST(Reactions, TakeAMoment) {
    Scenario scenario = withCheckpoint(1);
    scenario.units[1].position.y = 590;
    scenario.units[1].reaction = Reaction::Pursue;
    scenario.units[1].sensor.range = 1000;
    scenario.units[1].reactionTime = 5;
    for (const bool commanded : {false, true}) {
        if (commanded) {
            scenario.units[1].soldiering.team = "blue team";
            order(scenario, "stand", "guard", {scenario.units[1].position});
        }
        const Recording run = runThrough(shared(scenario));
        EXPECT_EQ(run.tickLength().secondsAt(firstOf(run, decides("guard", Cause::Pursues)).tick -
                                             firstOf(run, {EventKind::Detected, "walker"}).tick),
                  5);
    }
}

/// A post reports someone who stands in a clearing, 600 m from the road.
Scenario withReactionForce() {
    Scenario scenario = plain(2000);
    fill(scenario.terrain, {0, 0, 200, 170}, Ground::Forest);
    fill(scenario.terrain, {140, 110, 160, 125}, Ground::Open);
    addWay(scenario, WayKind::Road, {{0, 205}, {2000, 205}});
    scenario.derive();
    const Soldiering watch{.team = "watch"};
    addParty(scenario,
             {.id = {"truck"},
              .side = Side::Red,
              .position = {105, 205},
              .reaction = Reaction::Respond,
              .searchTime = 300,
              .rides = true,
              .soldiering = watch},
             3)
        .platform = Platform::Wheeled;
    scenario.units[2].position = scenario.units[1].position;
    scenario.units.push_back({.id = {"post"},
                              .side = Side::Red,
                              .position = {1415, 805},
                              .reaction = Reaction::Hold,
                              .soldiering = watch});
    scenario.units.push_back({.id = {"stranger"}, .position = {1505, 805}});
    return scenario;
}

TEST(ReactionForces, DriveThenWalkThenArrestThenReturn) {
    const Recording run = runThrough(shared(withReactionForce()), 4000);
    EXPECT_TRUE(happened(run, {{EventKind::Told, "truck"},
                               decides("truck", Cause::GoesToReport),
                               decides("truck", Cause::DropsOff),
                               {EventKind::Mounted, "truck 2", Cause::GetsOut},
                               {EventKind::Caught, "stranger"},
                               {EventKind::Mounted, "truck 2"},
                               decides("truck", Cause::ReturnsToPost)}));
    EXPECT_NEAR(distance(firstOf(run, decides("truck", Cause::DropsOff)).place, {1505, 205}), 0, 60);
    const Frame end = frameAt(run, run.end());
    EXPECT_EQ(end.units[0].pose.position, (Point{105, 205}));
    EXPECT_EQ(end.units[1].status->aboard.text, "truck");
    EXPECT_EQ(end.units[3].pose.travelled, 0);
}

TEST(ReactionForces, AllGetOutTogetherThoughTheyGaveUpTheLastChaseAtDifferentTimes) {
    Scenario scenario = sampleScenario("border/border");
    for (const std::uint64_t seed : {4U, 6U}) {
        scenario.seed = seed;
        World world(shared(scenario));
        std::map<UnitId, Point> boarded;
        while (world.seconds() < 4.5 * 3600) {
            world.step();
            const bool anyOut = std::ranges::any_of(
                world.events(), [](const Event& event) { return event.cause.kind == Cause::GetsOut; });
            for (const Agent& agent : world.agents()) {
                if (!agent.riding()) {
                    boarded.erase(agent.unit.id);
                    continue;
                }
                const Point where = boarded.try_emplace(agent.unit.id, agent.body.position).first->second;
                ASSERT_FALSE(anyOut && where != agent.body.position) << seed << ", " << world.seconds();
            }
        }
    }
}

TEST(ReactionForces, DriveOnAfterOneWhoKeepsToTheRoadInPlainView) {
    Scenario scenario = withReactionForce();
    fill(scenario.terrain, {0, 15, 200, 26}, Ground::Open);
    scenario.derive();
    scenario.units.erase(scenario.units.begin() + 3);
    scenario.units.back() = {.id = {"stranger"},
                             .position = {505, 205},
                             .speed = 3.5,
                             .goal = Point{1995, 205},
                             .weights = {.exposure = 0, .danger = 0}};
    const Recording run = runThrough(shared(scenario), 600);
    EXPECT_LT(run.tickLength().secondsAt(firstOf(run, {EventKind::Seized, "stranger"}).tick), 120);
}

TEST(ReactionForces, AVehicleWithNoPassengersGivesChaseItself) {
    Scenario scenario = plain(2000);
    scenario.certainSight = true;
    addWay(scenario, WayKind::Road, {{0, 205}, {2000, 205}});
    scenario.units.push_back({.id = {"truck"},
                              .side = Side::Red,
                              .platform = Platform::Wheeled,
                              .position = {105, 205},
                              .reaction = Reaction::Respond});
    scenario.units.push_back({.id = {"stranger"}, .position = {505, 305}});
    EXPECT_TRUE(
        happened(runThrough(shared(scenario), 600),
                 {decides("truck", Cause::Pursues), {EventKind::Caught, "stranger", Cause::None, "truck"}}));
}

TEST(ReactionForces, GuardTheirCaptiveUntilTheyLeadHimAway) {
    const Recording run = runThrough(shared(withReactionForce()), 4000);
    const Event& caught = firstOf(run, {EventKind::Caught, "stranger"});
    const Event& led = firstOf(run, {EventKind::LedAway, "stranger", Cause::None, caught.other.text});
    EXPECT_NEAR(run.tickLength().secondsAt(led.tick - caught.tick), 600, 1);
    const Frame guarded = frameAt(run, led.tick - Tick{1});
    EXPECT_EQ(guarded.find({"stranger"})->status->heldBy, caught.other);
    EXPECT_LT(distance(guarded.find(caught.other)->pose.position, caught.place), 3);
    EXPECT_EQ(frameAt(run, led.tick).find({"stranger"})->status->heldBy, UnitId());
}

TEST(ReactionForces, AreCalledOffByNewsOfTheArrestUnlessAnotherIsAtLarge) {
    Scenario scenario = withReactionForce();
    scenario.units[3].reaction = Reaction::Pursue;
    const Recording run = runThrough(shared(scenario), 1500);
    EXPECT_TRUE(happened(run, {decides("truck", Cause::GoesToReport),
                               {EventKind::Caught, "stranger", Cause::None, "post"},
                               {EventKind::Decided, "truck*", Cause::CalledOff, "stranger"},
                               decides("truck", Cause::ReturnsToPost)}));
    EXPECT_EQ(countOf(run, decides("truck 2", Cause::Searches)), 0);

    scenario.units.push_back({.id = {"another"}, .position = {1565, 805}});
    const Recording two = runThrough(shared(scenario), 4000);
    EXPECT_TRUE(happened(two, {{EventKind::Caught, "stranger"}, {EventKind::Caught, "another"}}));
    EXPECT_GT(firstOf(two, {EventKind::Decided, "truck*", Cause::CalledOff}).tick,
              firstOf(two, {EventKind::Seized, "another"}).tick);
}

TEST(ReactionForces, SearchOutwardIfNobodyIsThere) {
    Scenario scenario = withReactionForce();
    defilade::Run run(shared(scenario));
    while (run.world().seconds() < 60) {
        run.step();
    }
    scenario.units.pop_back();
    run.step(shared(scenario));
    while (run.world().seconds() < 4000) {
        run.step();
    }
    const Recording recording = run.take();
    EXPECT_TRUE(happened(recording, {decides("truck 2", Cause::Searches),
                                     {EventKind::Mounted, "truck 2"},
                                     decides("truck", Cause::ReturnsToPost)}));
    const Frame later =
        frameAt(recording, firstOf(recording, decides("truck 2", Cause::Searches)).tick + Tick{500});
    EXPECT_GT(distance(later.units[1].pose.position, {1505, 805}), 60);
}

TEST(Flight, LeavesEvenGoodCoverWhenAPursuerIsClose) {
    Scenario scenario = plain(1000);
    fill(scenario.terrain, {48, 48, 53, 53}, Ground::Forest);
    scenario.terrain.grid.cells().forEach(
        [&](Cell cell) { scenario.terrain.elevation.set(cell, 7.0F * static_cast<float>(cell.column)); });
    const Point here{505, 495};
    const Point threat{405, 495};
    const std::optional<Point> place =
        findEscape(scenario.bareGraph(Platform::Foot).weighted({1, 0.15, 1, 0, 0, 0}), here, 500,
                   std::array{threat}, {5, 495});
    EXPECT_GE(distance(place.value(), threat), 130);
}

TEST(Edits, ToOneUnitChangeNothingForThoseWhoCannotTell) {
    Scenario scenario = sampleScenario("border/border");
    scenario.units.push_back({.id = {"idler"},
                              .side = Side::Neutral,
                              .position = scenario.units[0].position,
                              .sensor = {.range = 0}});
    World left(shared(scenario));
    World edited = left;
    for (int tick = 1; tick <= 20'000; ++tick) {
        scenario.units.back().weights.slope = tick;
        left.step();
        edited.step(tick % 203 == 0 ? shared(scenario) : nullptr);
    }
    for (std::size_t i = 0; i < scenario.units.size(); ++i) {
        EXPECT_EQ(edited.agents()[i].body.position, left.agents()[i].body.position)
            << scenario.units[i].id.text;
    }
}

TEST(Edits, OfWhatDoesNotYetMatterChangeNothingEvenInAChase) {
    Scenario scenario = sampleScenario("border/border");
    World left(shared(scenario));
    ASSERT_TRUE(
        stepUntil(left, 20'000, [&] { return left.agents()[0].decision.action == Decision::Action::Flee; }));
    World edited = left;
    for (int tick = 1; tick <= 3000; ++tick) {
        scenario.units[0].arrestTime = tick;
        // A chase that was a hair shorter would end a look earlier.
        scenario.find(UnitId{"reaction force 2"})->chaseTime += tick % 2 == 0 ? -0.001 : 0.001;
        left.step();
        edited.step(tick % 203 == 0 ? shared(scenario) : nullptr);
    }
    for (std::size_t i = 0; i < scenario.units.size(); ++i) {
        EXPECT_EQ(edited.agents()[i].body.position, left.agents()[i].body.position)
            << scenario.units[i].id.text;
    }
}

TEST(Flight, IsNeverPastThePursuer) {
    Scenario scenario = plain(1000);
    // All draws it east: the slope, the wood and its goal.
    fill(scenario.terrain, {85, 40, 99, 60}, Ground::Forest);
    scenario.terrain.grid.cells().forEach([&](Cell cell) {
        scenario.terrain.elevation.set(
            cell, 6.0F * static_cast<float>(std::max(0, 50 - cell.column) + std::abs(cell.row - 50)));
    });
    const Point here{505, 495};
    const Point threat{565, 495};
    const Point place = findEscape(scenario.bareGraph(Platform::Foot).weighted({1, 0.15, 1, 0, 0, 0}), here,
                                   500, std::array{threat}, {995, 495})
                            .value();
    EXPECT_GT(distance(threat, nearestOnSegment(threat, here, place)), 50);
}

TEST(Pursuit, IsNotGivenUpWithinSightOfOneWhoHasStopped) {
    Scenario scenario = plain(1000);
    scenario.certainSight = true;
    scenario.units = {{.id = {"idler"}, .position = {505, 505}},
                      {.id = {"guard"},
                       .side = Side::Red,
                       .position = {645, 505},
                       .sensor = {.range = 300},
                       .reaction = Reaction::Pursue,
                       .chaseTime = 10}};
    const Recording run = runThrough(shared(scenario), 300);
    EXPECT_EQ(countOf(run, decides("guard", Cause::GivesUpChase)), 0);
    EXPECT_EQ(countOf(run, {EventKind::Caught, "idler"}), 1);
}

TEST(Hiding, GivesWayToAGoalThatIsAFewStepsOff) {
    Scenario scenario = plain(1000);
    fill(scenario.terrain, {45, 38, 55, 44}, Ground::Forest);
    scenario.certainSight = true;
    scenario.units = {{.id = {"runner"},
                       .position = {505, 505},
                       .goal = Point{575, 505},
                       .sensor = {.range = 600},
                       .mind = "evader"},
                      {.id = {"patrol"},
                       .side = Side::Red,
                       .position = {105, 505},
                       .patrol = {{105, 505}, {905, 505}},
                       .sensor = {.range = 200}}};
    const Recording run = runThrough(shared(scenario), 600);
    EXPECT_TRUE(happened(run, {says("runner", "makes for cover"), {EventKind::Arrived, "runner"}}));
    EXPECT_LT(run.units[0].poses.back().travelled, 80);
}

TEST(Flight, GoesAlongASteepHillsideUnlessAClimbLeadsOutOfTheOpen) {
    Scenario scenario = country(10, [](Point place) { return 0.35 * place.y; });
    const Point here{505, 305};
    const auto climb = [&] {
        const Point place = findEscape(scenario.bareGraph(Platform::Foot).weighted({1, 0.15, 1, 0, 0, 0}),
                                       here, 500, std::array{Point{505, 205}}, {505, 995})
                                .value();
        EXPECT_GT(distance(here, place), 50);
        return 0.35 * (place.y - here.y) / distance(here, place);
    };
    EXPECT_LT(climb(), 0.15);
    fill(scenario.terrain, {48, 55, 54, 61}, Ground::Forest);
    EXPECT_GT(climb(), 0.3);
}

TEST(ReactionForce, ThatCannotDriveAwayFromItsPostIsWarnedOf) {
    Scenario scenario = country(10);
    scenario.units = {{.id = {"force"},
                       .platform = Platform::Wheeled,
                       .position = {505, 505},
                       .reaction = Reaction::Respond}};
    fill(scenario.terrain, {40, 40, 60, 60}, Ground::Forest);
    fill(scenario.terrain, {48, 47, 53, 52}, Ground::Open);
    ASSERT_EQ(checkPlacement(scenario).size(), 1);
    EXPECT_TRUE(checkPlacement(scenario)[0].message.starts_with("It is shut in"));
    addWay(scenario, WayKind::Track, {{505, 505}, {505, 900}});
    scenario.derive();
    EXPECT_TRUE(checkPlacement(scenario).empty());
    scenario.graphics = {{.id = {"gate"}, .kind = GraphicKind::Gate, .points = {{500, 560}, {510, 560}}}};
    scenario.derive();
    EXPECT_EQ(checkPlacement(scenario).size(), 1);
    scenario.graphics[0].side = Audience::Blue;
    EXPECT_TRUE(checkPlacement(scenario).empty());
}

} // namespace

} // namespace defilade::testing
