#include "core/analysis/route_card.h"
#include "core/analysis/story.h"
#include "core/ask/question.h"
#include "core/plans/check_plans.h"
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

Scenario withParty(const std::string& mind = "evader", int size = 5) {
    Scenario scenario = plain(2000);
    addParty(scenario, {.id = {"party"}, .position = {105, 1005}, .goal = Point{1905, 1005}, .mind = mind},
             size);
    return scenario;
}

/// Runs it to its end, and returns the most that the party ever spread.
double runOut(World& world) {
    double widest = 0;
    while (!world.finished()) {
        world.step();
        widest = std::max(widest, extentOf(world, "party"));
    }
    return widest;
}

std::ptrdiff_t countWith(const World& world, Outcome outcome) {
    return std::ranges::count(world.agents(), outcome, &Agent::outcome);
}

TEST(Parties, EveryMindKeepsTogetherAndOnlyTheLeaderPlans) {
    for (const MindKind& kind : mindKinds()) {
        for (const double tick : {0.1, 5.0}) {
            SCOPED_TRACE(kind.name + " at " + std::to_string(tick));
            Scenario scenario = withParty(kind.name);
            scenario.tick = tick;
            scenario.units[0].goal = Point{505, 1105};
            scenario.units[0].waypoints = {{{305, 905}, 30}};
            World world(shared(scenario));
            EXPECT_EQ(world.agents()[1].navigation.main.search(), nullptr);
            EXPECT_LT(runOut(world), 45);
            EXPECT_EQ(countWith(world, Outcome::Arrived), 5);
        }
    }
}

TEST(Parties, CloseUpOnBadGroundAndSoKeepToTheirCard) {
    for (const Formation formation : {Formation::Wedge, Formation::Line}) {
        Scenario scenario = plain(600, 2);
        Random random(1, "", "patches");
        for (int i = 0; i < 900; ++i) {
            const Cell cell{10 + random.below(280), 10 + random.below(280)};
            fill(scenario.terrain, CellRect::of(cell).grown(2), Ground::Marsh);
        }
        addParty(scenario,
                 {.id = {"party"},
                  .position = {101, 301},
                  .goal = Point{501, 321},
                  .groupOrder = {.formation = formation, .spacing = 8}},
                 9);
        const Recording run = runThrough(shared(scenario));
        const double taken = run.tickLength().secondsAt(firstOf(run, {EventKind::Arrived, "party"}).tick);
        EXPECT_NEAR(planRouteCard(shared(scenario), {"party"}).card.legs.back().arrival / taken, 1, 0.05);
    }
}

/// A squad in wedge is to go 400 m, far from a sentry, and nobody can see far.
Scenario squadAndFarSentry(int size) {
    Scenario scenario = plain(1500);
    addParty(scenario,
             {.id = {"squad"},
              .position = {105, 105},
              .goal = Point{505, 105},
              .mind = "drills",
              .groupOrder = {.formation = Formation::Wedge, .spacing = 8}},
             size);
    scenario.units.push_back(
        {.id = {"sentry"}, .side = Side::Red, .position = {1405, 1405}, .mind = "drills"});
    for (Unit& unit : scenario.units) {
        unit.sensor.range = 100;
    }
    return scenario;
}

TEST(Parties, ASquadThatSlipsPastSentriesHoldsItsGoalInFormationAndIsAllCounted) {
    const Scenario scenario = squadAndFarSentry(9);
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(storyOf(run).headline, "Blue: 9 of 9 got through.");
    for (std::size_t i = 0; i < 9; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            EXPECT_GT(distance(run.units[i].poses.back().position, run.units[j].poses.back().position), 5);
        }
    }
    const std::string outcome = questions().at("outcome").ask({shared(scenario), {.trials = 2}}).sentence;
    EXPECT_THAT(outcome, ::testing::HasSubstr("squad reaches its goal or wins in 100%"));
    EXPECT_THAT(outcome, ::testing::Not(::testing::HasSubstr("give up")));
}

TEST(Parties, TheTiredStraggleInFileAndSoKeepTheirLeadersTime) {
    const auto secondsOf = [](int size) {
        Scenario scenario = plain(600, 2);
        for (int column = 40; column < 260; column += 40) {
            fill(scenario.terrain, {column, 0, column + 20, 300}, Ground::Marsh);
        }
        addParty(scenario,
                 {.id = {"party"},
                  .position = {61, 301},
                  .goal = Point{561, 301},
                  .groupOrder = {.formation = Formation::Wedge, .spacing = 8}},
                 size);
        for (Unit& unit : scenario.units) {
            unit.stamina = {.start = 0.95, .rate = 0, .restAt = 1};
        }
        const Recording run = runThrough(shared(scenario));
        return run.tickLength().secondsAt(firstOf(run, {EventKind::Arrived, "party"}).tick);
    };
    EXPECT_NEAR(secondsOf(9) / secondsOf(1), 1, 0.05);
}

TEST(Parties, ASquadThatIsNeverSeenDoesNotWaitForEverOnASentrysRound) {
    Scenario scenario = squadAndFarSentry(4);
    scenario.units.back().patrol = {{1405, 1405}, {1305, 1405}};
    const Recording run = runThrough(shared(scenario));
    EXPECT_LT(run.tickLength().secondsAt(run.end()), 1800);
    const Story story = storyOf(run);
    ASSERT_EQ(story.fates.size(), 1U);
    EXPECT_THAT(story.fates[0].text, ::testing::StartsWith("All 4 of squad got through"));
    EXPECT_LT(run.tickLength().secondsAt(story.fates[0].event.tick), 700);
}

TEST(Parties, GoAtThePaceOfTheSlowest) {
    Scenario scenario = withParty();
    scenario.units[3].speed = 0.7;
    World world(shared(scenario));
    EXPECT_LT(runOut(world), 50);
    Scenario alone = withParty("evader", 1);
    alone.units[0].speed = 0.7;
    World slowest(shared(alone));
    runOut(slowest);
    EXPECT_NEAR(world.seconds() / slowest.seconds(), 1, 0.03);
    EXPECT_NEAR(planRouteCard(shared(scenario), scenario.units[0].id).card.legs.back().arrival /
                    world.seconds(),
                1, 0.03);
}

TEST(Parties, AWedgeOpensInTheOpenAndClosesUpAtAFootbridge) {
    Scenario scenario = withParty("simple");
    scenario.units[0].groupOrder = {.formation = Formation::Wedge, .spacing = 20};
    addWay(scenario, WayKind::River, {{1000, 0}, {1000, 2000}});
    addWay(scenario, WayKind::Footpath, {{960, 1005}, {1040, 1005}}, WayLevel::Bridge);
    scenario.derive();
    World world(shared(scenario));
    double widestBefore = 0;
    while (!world.finished()) {
        world.step();
        for (const Agent& agent : world.agents()) {
            const Point place = agent.body.place();
            widestBefore = std::max(widestBefore, place.x < 800 ? std::abs(place.y - 1005) : 0);
            ASSERT_FALSE(std::abs(place.x - 1000) < 5 && std::abs(place.y - 1005) > 1.5)
                << agent.unit.id.text << " is in the river at " << place;
        }
    }
    EXPECT_GT(widestBefore, 25);
    EXPECT_EQ(countWith(world, Outcome::Arrived), 5);
}

TEST(Parties, GoOnFromWhereALostLeaderHadGotTo) {
    Scenario scenario = withParty("simple");
    scenario.units[0].waypoints = {{{405, 1405}}};
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 3600, [&] { return world.agents()[0].body.position.x > 900; }));
    scenario.hazards.push_back({.id = {"mine"},
                                .position = world.agents()[0].body.position,
                                .radius = 1,
                                .known = false,
                                .detectionRange = 0,
                                .effectChance = 1});
    world.step(shared(scenario));
    const double from = world.agents()[1].body.travelled;
    EXPECT_LT(runOut(world), 50);
    EXPECT_EQ(countWith(world, Outcome::Stopped), 1);
    EXPECT_EQ(countWith(world, Outcome::Arrived), 4);
    EXPECT_LT(world.agents()[1].body.travelled - from, 1200) << "It went back to the waypoint.";
}

Scenario withPatrolComing() {
    Scenario scenario = withParty();
    fill(scenario.terrain, {20, 70, 60, 85}, Ground::Forest);
    scenario.units.push_back({.id = {"patrol"},
                              .side = Side::Red,
                              .position = {1105, 1005},
                              .goal = Point{5, 1005},
                              .weights = distanceOnly,
                              .sensor = {.range = 200}});
    return scenario;
}

TEST(Parties, EvadersHideTogetherAndGoOnTogether) {
    Scenario scenario = withPatrolComing();
    for (const bool commanded : {false, true}) {
        SCOPED_TRACE(commanded ? "under a Move" : "with a goal");
        if (commanded) {
            scenario.units[0].soldiering.team = "blue team";
            order(scenario, "go", "move", {*std::exchange(scenario.units[0].goal, std::nullopt)});
        }
        World world(shared(scenario));
        const auto allLieLow = [&] {
            return std::ranges::count(world.agents(), Gait::Crawl, [](const Agent& agent) {
                       return agent.decision.action == Decision::Action::Hide ? agent.body.gait : Gait::Walk;
                   }) == 5;
        };
        ASSERT_TRUE(stepUntil(world, 900, allLieLow));
        EXPECT_LT(extentOf(world, "party"), 15);
        EXPECT_LT(runOut(world), 60);
        for (int i = 0; i < 5; ++i) {
            EXPECT_GT(world.agents()[i].body.position.x, 1850);
        }
    }
}

TEST(Parties, EvadersWhoAreFallenOnScatterAndMeetAtTheRallyPoint) {
    Scenario scenario = withParty();
    scenario.units[0].groupOrder.rally = Point{505, 1505};
    // It is asleep until they all but tread on it.
    scenario.units.push_back({.id = {"sentry"},
                              .side = Side::Red,
                              .position = {705, 1010},
                              .sensor = {.range = 15},
                              .reaction = Reaction::Hold});
    for (Unit& unit : scenario.units) {
        unit.sensor.range = 15;
    }
    const Recording run = runThrough(shared(scenario));
    EXPECT_TRUE(happened(run, {{EventKind::Seized, "party"},
                               {EventKind::Scattered},
                               {EventKind::Caught, "party"},
                               {EventKind::Rallied}}));
    const Event& rallied = firstOf(run, {EventKind::Rallied});
    EXPECT_EQ(rallied.number, 4);
    EXPECT_EQ(rallied.place, (Point{505, 1505}));
    const Frame apart = frameAt(run, firstOf(run, {EventKind::Scattered}).tick + Tick{100});
    Polyline places;
    for (int i = 1; i < 5; ++i) {
        places.push_back(apart.units[i].pose.position);
    }
    EXPECT_GT(distance(boundsOf(places).low, boundsOf(places).high), 50);
    for (std::size_t i = 1; i < places.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            EXPECT_GT(distance(places[i], places[j]), 30) << "No two run the same way.";
        }
    }
    EXPECT_EQ(countOf(run, {EventKind::Arrived}), 4);
}

TEST(Parties, EvadersUnderAMoveScatterMeetAgainAndCarryItOut) {
    Scenario scenario = withParty();
    scenario.units[0].groupOrder.rally = Point{505, 1505};
    scenario.units[0].soldiering.team = "blue team";
    order(scenario, "go", "move", {std::exchange(scenario.units[0].goal, std::nullopt).value()});
    scenario.units.push_back(
        {.id = {"sentry"}, .side = Side::Red, .position = {705, 1010}, .reaction = Reaction::Hold});
    for (Unit& unit : scenario.units) {
        unit.sensor.range = 15;
    }
    scenario.derive();
    const Recording run = runThrough(shared(scenario));
    ASSERT_TRUE(happened(
        run, {{EventKind::Seized}, {EventKind::Scattered}, {EventKind::Rallied}, {EventKind::CommandDone}}));
    EXPECT_EQ(firstOf(run, {EventKind::Rallied}).number, 4);
    EXPECT_EQ(firstOf(run, {EventKind::Rallied}).place, (Point{505, 1505}));
    EXPECT_GT(run.units[4].poses.back().position.x, 1850);
}

TEST(Parties, EvadersWhoAreChasedFromBehindMeetFartherOnUnlessTheirRallyPointIsTaken) {
    Scenario scenario = withParty();
    scenario.units.push_back({.id = {"hunter"},
                              .side = Side::Red,
                              .position = {15, 1005},
                              .speed = 1.8,
                              .reaction = Reaction::Pursue});
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 600, [&] { return world.agents()[0].following.rally.has_value(); }));
    EXPECT_GT(world.agents()[0].following.rally.value().place.x, world.agents()[0].body.position.x + 400);

    scenario.units[0].groupOrder.rally = Point{55, 1005};
    const Recording run = runThrough(shared(scenario));
    EXPECT_TRUE(happened(run, {{EventKind::Scattered}, says("party*", "does not make for the rally point")}));
    EXPECT_EQ(countOf(run, {EventKind::Rallied}), 0);
}

TEST(Parties, EvadersWhoDespairOfTheRallyPointStillMakeForTheirGoal) {
    Scenario scenario = withParty();
    scenario.rules = R"(
        sp {propose*go (state <s> ^superstate nil ^io.output-link <ol>) -(<ol> ^action)
            --> (<s> ^operator <o>) (<o> ^name go)}
        sp {apply*go (state <s> ^operator.name go ^io.output-link <ol>) --> (<ol> ^action proceed)}
        sp {propose*despair (state <s> ^io <io>) (<io> ^input-link.route.length > 1200 ^output-link.action proceed)
            --> (<s> ^operator <o>) (<o> ^name despair)}
        sp {apply*despair (state <s> ^operator.name despair ^io.output-link <ol>)
            --> (<ol> ^action proceed - give-up)})";
    scenario.units[0].goal = Point{1005, 1005};
    scenario.units[0].groupOrder.rally = Point{1995, 1995};
    scenario.units.push_back(
        {.id = {"sentry"}, .side = Side::Red, .position = {505, 1010}, .reaction = Reaction::Hold});
    for (Unit& unit : scenario.units) {
        unit.sensor.range = 15;
    }
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(countOf(run, {EventKind::Scattered}), 1);
    EXPECT_EQ(countOf(run, {EventKind::GaveUp}), 0);
    EXPECT_EQ(countOf(run, {EventKind::Arrived}), 4);
}

TEST(Parties, EvadersWhoAreAlreadyFleeingFanOutAtOnce) {
    Scenario scenario = withParty();
    scenario.units.push_back({.id = {"hunter"},
                              .side = Side::Red,
                              .position = {5, 1205},
                              .speed = 3,
                              .reaction = Reaction::Pursue});
    World world(shared(scenario));
    const Agent& leader = world.agents()[0];
    ASSERT_TRUE(stepUntil(world, 600, [&] { return leader.decision.action == Decision::Action::Flee; }));
    ASSERT_FALSE(leader.following.rally);
    ASSERT_TRUE(stepUntil(world, 600, [&] { return leader.decision.reason.kind == Cause::BreaksAway; }));
    for (const Agent& agent : std::span(world.agents()).first(5)) {
        EXPECT_EQ(agent.navigation.sentAt, world.seconds()) << agent.unit.id.text;
    }
}

TEST(Parties, OneWhoIsAddedOnTheWayAppearsWithTheGroup) {
    Scenario scenario = withParty();
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 3600, [&] { return world.agents()[0].body.position.x > 900; }));
    scenario.units.push_back({.id = {"late"}, .position = {110, 1010}, .follows = "party"});
    world.step(shared(scenario));
    EXPECT_GT(world.agents().back().body.position.x, 890);
}

TEST(Parties, OneWhoIsChasedNearItsGoalLineRunsOverIt) {
    Scenario scenario = plain(2000);
    scenario.graphics.push_back({.id = {"border"}, .points = {{0, 1200}, {2000, 1200}}});
    scenario.units = {
        {.id = {"runner"}, .position = {1005, 1005}, .mind = "evader"},
        {.id = {"sentry"}, .side = Side::Red, .position = {1005, 935}, .reaction = Reaction::Pursue}};
    scenario.units[0].goalArea = "border";
    scenario.certainSight = true;
    scenario.derive();
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(firstOf(run, {EventKind::Arrived, "runner"}).place.y, 1200);
    EXPECT_LT(firstOf(run, {EventKind::Arrived, "runner"}).metres, 220);
}

TEST(Parties, ASquadClosesWithAnOpponentOnCoarseGround) {
    Scenario scenario = plain(2000, 25);
    addParty(scenario,
             {.id = {"party"}, .position = {505, 1005}, .goal = Point{1905, 1005}, .mind = "drills"}, 4);
    scenario.units.push_back(
        {.id = {"rifleman"}, .side = Side::Red, .position = {1005, 1005}, .mind = "drills"});
    EXPECT_GT(countOf(runThrough(shared(scenario)), {EventKind::Killed}), 0);
}

TEST(Parties, OneWhoCannotJoinTheOthersIsNotWaitedFor) {
    Scenario scenario = withParty("simple", 3);
    fill(scenario.terrain, CellRect::of({10, 10}).grown(2), Ground::Water);
    scenario.terrain.ground.set({10, 10}, Ground::Open);
    scenario.units[2].position = scenario.terrain.grid.centreOf({10, 10});
    World world(shared(scenario));
    runOut(world);
    EXPECT_EQ(countWith(world, Outcome::Arrived), 2);
    EXPECT_EQ(world.agents()[2].outcome(), Outcome::NoRoute);
}

TEST(Parties, AConvoyKeepsItsSpacingOnARoad) {
    Scenario scenario = plain(2000);
    addWay(scenario, WayKind::Road, {{0, 505}, {1000, 505}, {1500, 1505}, {2000, 1505}});
    scenario.derive();
    addParty(
        scenario,
        {.id = {"party"}, .platform = Platform::Wheeled, .position = {105, 505}, .goal = Point{1905, 1505}},
        3);
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 600, [&] { return world.agents()[0].body.position.x > 1300; }));
    EXPECT_NEAR(extentOf(world, "party"), 65, 20);
    runOut(world);
    EXPECT_EQ(countWith(world, Outcome::Arrived), 3);
    EXPECT_LT(world.seconds(), 260);
}

TEST(Parties, AStartFromHereHandsOverFromALostLeader) {
    Scenario scenario = withParty("simple", 3);
    scenario.hazards.push_back({.id = {"mine"},
                                .position = Point{305, 1005},
                                .radius = 2,
                                .known = false,
                                .detectionRange = 0,
                                .effectChance = 1});
    const Recording run = runThrough(shared(scenario), 400);
    const Scenario later = frameAt(run, run.end()).snapshot();
    ASSERT_EQ(later.units.size(), 2);
    EXPECT_EQ(later.units[0].goal, scenario.units[0].goal);
    EXPECT_EQ(later.units[0].follows, "");
    EXPECT_EQ(later.units[1].follows, "party 2");
}

TEST(GoalAreas, AnyPointWillDoAndTheCheapestIsTaken) {
    Scenario scenario = withParty("simple", 2);
    scenario.graphics.push_back({.id = {"border"}, .points = {{1505, 0}, {1505, 2000}}});
    scenario.units[0].goalArea = "border";
    fill(scenario.terrain, {100, 40, 200, 200}, Ground::Water);
    scenario.derive();
    World world(shared(scenario));
    runOut(world);
    EXPECT_EQ(countWith(world, Outcome::Arrived), 2);
    EXPECT_NEAR(world.agents()[1].body.position.x, 1505, 1e-6);
    EXPECT_NEAR(world.agents()[1].body.position.y, 1615, 20);
}

TEST(GoalAreas, EachOfAPartyHasAPlaceOfItsOwnOnTheLine) {
    Scenario scenario = withParty();
    scenario.graphics.push_back({.id = {"border"}, .points = {{505, 0}, {505, 2000}}});
    scenario.units[0].goalArea = "border";
    scenario.derive();
    World world(shared(scenario));
    runOut(world);
    EXPECT_EQ(countWith(world, Outcome::Arrived), 5);
    std::vector<double> along;
    for (const Agent& agent : world.agents()) {
        EXPECT_NEAR(agent.body.position.x, 505, 1e-6);
        along.push_back(agent.body.position.y);
    }
    std::ranges::sort(along);
    EXPECT_EQ(std::ranges::adjacent_find(along, [](double a, double b) { return b - a < 1; }), along.end());
}

TEST(Wariness, KeepsAUnitOffARoadWhereNobodyHasBeenSeen) {
    Scenario scenario = withParty("evader", 1);
    addWay(scenario, WayKind::Road, {{0, 1005}, {2000, 1005}});
    scenario.derive();
    const auto middleOfRoute = [&] {
        const Polyline route = World(shared(scenario)).agents()[0].navigation.main.route()->points;
        return std::abs(placeAlong(route, length(route) / 2).y - 1005);
    };
    EXPECT_LT(middleOfRoute(), 1);
    scenario.units[0].wariness.roads = 100;
    EXPECT_GT(middleOfRoute(), 70);
}

TEST(Gates, OfItsOwnAreNoBarToAMove) {
    Scenario scenario = squad(2);
    fenceAt(scenario, 60);
    order(scenario, "go", "move", {{100, 30}});
    scenario.derive();
    EXPECT_EQ(checkWhole(scenario).size(), 1U);
    scenario.graphics.push_back(
        {.id = {"gate"}, .kind = GraphicKind::Gate, .side = Audience::Blue, .points = {{60, 25}, {60, 35}}});
    scenario.derive();
    EXPECT_EQ(checkWhole(scenario).size(), 0U);
}

TEST(Gates, OpenOnlyToTheirOwners) {
    Scenario scenario = withParty("simple", 2);
    scenario.graphics = {{.id = {"fence"}, .kind = GraphicKind::Fence, .points = {{500, 0}, {500, 2000}}},
                         {.id = {"gate"},
                          .kind = GraphicKind::Gate,
                          .side = Audience::Blue,
                          .points = {{500, 800}, {500, 820}}}};
    scenario.units.push_back(
        {.id = {"stranger"}, .side = Side::Neutral, .position = {105, 805}, .goal = Point{905, 805}});
    scenario.derive();
    World world(shared(scenario));
    runOut(world);
    EXPECT_EQ(countWith(world, Outcome::Arrived), 2);
    EXPECT_EQ(world.agents()[2].outcome(), Outcome::NoRoute);
}

} // namespace

TEST(Parties, OfVehiclesParkInFileAndStayThere) {
    Scenario scenario = plain(1000);
    addWay(scenario, WayKind::Road, {{0, 505}, {1000, 505}});
    addParty(
        scenario,
        {.id = {"convoy"}, .platform = Platform::Wheeled, .position = {200, 505}, .goal = Point{900, 505}},
        4);
    World world(shared(scenario));
    while (!world.finished()) {
        world.step();
    }
    scenario.seed = 7;
    for (const ScenarioPtr& edit : {ScenarioPtr(), shared(scenario), ScenarioPtr()}) {
        world.step(edit);
        for (const Agent& agent : world.agents()) {
            EXPECT_EQ(agent.outcome(), Outcome::Arrived);
            EXPECT_NEAR(agent.body.position.x, 900 - 10 * static_cast<double>(agent.index), 1);
        }
        EXPECT_EQ(std::ranges::count(world.events(), EventKind::Arrived, &Event::kind), 0);
    }
}

} // namespace defilade::testing
