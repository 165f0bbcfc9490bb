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
    EXPECT_TRUE(checkPlacement(scenario)[0].message.ends_with("Move it onto a road."));
    addWay(scenario, WayKind::Track, {{505, 505}, {505, 900}});
    scenario.derive();
    EXPECT_TRUE(checkPlacement(scenario).empty());
}

} // namespace

} // namespace defilade::testing
