#include "core/analysis/infiltration.h"
#include "core/analysis/route_card.h"
#include "core/analysis/story.h"
#include "core/ask/question.h"
#include "core/record/frame.h"
#include "core/record/run.h"
#include "core/scenario/check.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

/// A walker lies 60 m off the line that a team is to search.
Scenario lostWalker(const std::string& mind = "simple", int size = 3) {
    Scenario scenario = plain(1500);
    scenario.timeLimit = 3 * 3600;
    addParty(scenario,
             {.id = {"team"},
              .position = {105, 705},
              .patrol = {{105, 705}, {1405, 705}},
              .sensor = {.range = 400},
              .mind = mind},
             size)
        .soldiering.team = "blue team";
    scenario.units.push_back(
        {.id = {"walker"}, .side = Side::Neutral, .position = {905, 765}, .missing = true});
    return scenario;
}

TEST(Rescue, EndsWhenAnyKindOfSearcherHasRescuedTheMissing) {
    for (const char* mind : {"simple", "evader", "drills", "goals", "tasks"}) {
        for (const auto& [size, ordered] : {std::pair{1, false}, {3, false}, {3, true}}) {

            SCOPED_TRACE(std::string(mind) + " " + std::to_string(size) + (ordered ? " under a Move" : ""));
            Scenario scenario = lostWalker(mind, size);
            scenario.units.back().sensor.range = 0; // And so it never calls out.
            if (ordered) {
                order(scenario, "go", "move", {std::exchange(scenario.units[0].patrol, {}).back()});
            }
            const Recording run = runThrough(shared(scenario));
            EXPECT_TRUE(happened(run, {{EventKind::Sighted, "team*", Cause::None, "walker"},
                                       decides("team*", Cause::GoesToHelp),
                                       {EventKind::Caught, "walker"}}));
            EXPECT_EQ(run.end(), firstOf(run, {EventKind::Caught}).tick);
            EXPECT_THAT(storyOf(run).headline, ::testing::HasSubstr("1 of 1 was rescued"));
        }
    }
}

TEST(Rescue, OneWhoCannotBeReachedOnFootIsFetchedWithRopesOrABoat) {
    Scenario scenario = lostWalker();
    scenario.timeLimit = 6 * 3600;
    scenario.tick = 1;
    const Cell islet = scenario.terrain.grid.cellAt(scenario.units.back().position);
    fill(scenario.terrain, CellRect::of(islet).grown(4), Ground::Water);
    scenario.terrain.ground.set(islet, Ground::Open);
    const Recording run = runThrough(shared(scenario));
    const Tick called = firstOf(run, decides("team", Cause::GoesToHelp)).tick;
    EXPECT_NEAR(run.tickLength().secondsAt(firstOf(run, {EventKind::Caught}).tick - called), 7500, 300);
}

TEST(Rescue, ATeamThatSeesOneWhomItCannotReachGoesAsNearAsItCanAndStays) {
    Scenario scenario = lostWalker();
    scenario.certainSight = true;
    scenario.timeLimit = 6 * 3600;
    scenario.tick = 1;
    for (Unit& unit : scenario.units) {
        unit.reaction = unit.missing ? Reaction::Ignore : Reaction::Respond;
        unit.sensor.range = 2000;
    }
    const Point islet = scenario.units.back().position = {1305, 1305};
    fill(scenario.terrain, CellRect::of(scenario.terrain.grid.cellAt(islet)).grown(4), Ground::Water);
    scenario.terrain.ground.set(scenario.terrain.grid.cellAt(islet), Ground::Open);
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(countOf(run, decides("team*", Cause::GivesUpChase)), 0);
    const UnitId rescuer = firstOf(run, {EventKind::Caught}).other;
    EXPECT_LT(distance(run.find(rescuer)->poses.back().position, islet), 100);
}

Scenario fromTheAfternoon() {
    Scenario scenario = lostWalker();
    scenario.tick = 1;
    scenario.timeLimit = 48 * 3600;
    scenario.start = ClockTime::parse("2025-06-01T14:00").value();
    scenario.weather.sunrise = 6 * 3600;
    scenario.weather.sunset = 20 * 3600;
    scenario.units.back().position = {905, 1495};
    return scenario;
}

TEST(Rescue, ACardHasTheSearchersSleepAndAnOrderWakesThem) {
    Scenario scenario = fromTheAfternoon();
    scenario.timeLimit = 12 * 3600;
    scenario.units[0].patrol.clear();
    Polyline sweeps;
    for (int i = 0; i < 24; ++i) {
        sweeps.push_back({i % 2 == 0 ? 1405.0 : 105.0, 700.0 - 20 * i});
    }
    order(scenario, "look", "search", sweeps);
    Command& recall = order(scenario, "recall", "move", {{705, 105}});
    recall.plan = {"orders"};
    recall.when = Cue::ByHand;
    recall.after = 11 * 3600;
    const Recording run = runThrough(shared(scenario));
    const double slept = run.tickLength().secondsAt(firstOf(run, decides("team", Cause::Sleeps)).tick);
    const RouteCard card = cardsOfOrders(run, {"team"}, run.end()).at(0).card;
    const auto night =
        std::ranges::find_if(card.legs, [](const RouteCard::Leg& leg) { return leg.sleepsAt.has_value(); });
    ASSERT_NE(night, card.legs.end());
    EXPECT_NEAR(night->sleepsAt.value_or(0), slept, 600);

    const Frame asleep = frameAt(run, run.tickLength().ticksIn(10.5 * 3600));
    EXPECT_EQ(asleep.units[2].status->diversion, Diversion::Resting);
    EXPECT_GT(frameAt(run, run.tickLength().ticksIn(11.1 * 3600)).units[0].pose.travelled,
              asleep.units[0].pose.travelled + 50);
}

TEST(Rescue, ANightOnStandByCountsAsSleepOnACardToo) {
    Scenario scenario = fromTheAfternoon();
    scenario.units.pop_back();
    scenario.units[0].patrol.clear();
    scenario.units[0].speed = 0.1;
    scenario.start = ClockTime::parse("2025-06-01T18:00").value();
    order(scenario, "stand by", "wait", {}).duration = 12 * 3600;
    order(scenario, "go", "move", {{1405, 1405}, {105, 1405}, {105, 805}});
    scenario.commands[0].success = {"go"};
    const Recording run = runThrough(shared(scenario));
    const double taken = run.tickLength().secondsAt(run.end()) - 12 * 3600;
    ASSERT_GT(taken, 9 * 3600);
    EXPECT_NEAR(cardsOfOrders(run, {"team"}, run.end()).at(0).card.legs.back().arrival / taken, 1, 0.05);
}

TEST(Rescue, OneWhoSeesSearchersCallsOutAndIsHeardThoughNotSeen) {
    Scenario scenario = lostWalker();
    scenario.timeLimit = 1800;
    for (Unit& unit : scenario.units) {
        unit.sensor = {.range = unit.missing ? 400.0 : 20.0};
    }
    EXPECT_TRUE(
        happened(runThrough(shared(scenario)), {{EventKind::Heard, "team*"}, {EventKind::Caught, "walker"}}));
    scenario.units.back().sensor.range = 0;
    EXPECT_EQ(countOf(runThrough(shared(scenario)), {EventKind::Caught}), 0);
}

TEST(Rescue, NobodyLiesDownToSleepWithinAFewHundredMetresOfTheEnd) {
    Scenario scenario = fromTheAfternoon();
    scenario.timeLimit = 12 * 3600;
    scenario.units[0].patrol.clear();
    Polyline& sweeps = order(scenario, "look", "search").points;
    for (int i = 0; i < 24; ++i) {
        sweeps.push_back({i % 2 == 0 ? 1405.0 : 105.0, 700.0 - 20 * i});
    }
    const Recording whole = runThrough(shared(scenario));
    const Tick slept = firstOf(whole, decides("team", Cause::Sleeps)).tick;
    const double metres = frameAt(whole, slept).units[0].pose.travelled;
    const auto passed = static_cast<std::size_t>((metres + 450) / 1300);
    const Point end =
        placeAlong(Polyline{sweeps.at(passed - 1), sweeps.at(passed)}, std::fmod(metres + 450, 1300));
    sweeps.resize(passed);
    sweeps.push_back(end);
    EXPECT_LT(firstOf(runThrough(shared(scenario)), {EventKind::CommandDone}).tick, slept + Tick{3600});
}

TEST(Rescue, SearchersWhoSetOutInTheAfternoonSleepThroughTheNight) {
    const Recording run = runThrough(shared(fromTheAfternoon()));
    const auto metresBy = [&](double hours) {
        return frameAt(run, run.tickLength().ticksIn(3600 * hours)).units[0].pose.travelled;
    };
    for (const double midnight : {10, 34}) {
        EXPECT_EQ(metresBy(midnight - 1), metresBy(midnight + 4));
    }
    for (int hour = 17; hour < 29; ++hour) {
        EXPECT_GT(metresBy(hour + 1), metresBy(hour) + 1000) << hour;
    }
}

TEST(Rescue, TheChanceThatGroundWasSearchedIsThatOfFindingSomeoneOnIt) {
    Scenario scenario = lostWalker("simple", 1);
    scenario.certainSight = false;
    scenario.tick = 1;
    scenario.timeLimit = 900;
    scenario.units.back().position = {905, 1495};
    scenario.units.back().sensor.range = 0; // And so it never calls out.
    const Answer answer = questions().at("searched").ask({shared(scenario), {.unit = {"walker"}}});
    const Raster<float>& chances = answer.views.front().field.values;
    EXPECT_TRUE(std::isnan(chances.at(scenario.terrain.grid.cellAt({905, 1495}))));
    constexpr int trials = 200;
    for (const double aside : {100, 150, 230}) {
        const Point place = scenario.units.back().position = {555, 705 + aside};
        int found = 0;
        for (scenario.seed = 1; scenario.seed <= trials; ++scenario.seed) {
            found +=
                happened(runThrough(shared(scenario)), {{EventKind::Sighted, "team", Cause::None, "walker"}})
                    ? 1
                    : 0;
        }
        EXPECT_NEAR(chances.at(scenario.terrain.grid.cellAt(place)), found / double{trials}, 0.1) << aside;
    }
}

TEST(Rescue, APatrolThatIsRedrawnGetsACardFromThatMoment) {
    Scenario scenario = lostWalker();
    scenario.units.back().position = {905, 1495};
    defilade::Run run(shared(scenario));
    while (run.world().seconds() < 60) {
        run.step();
    }
    scenario.units[0].patrol.back() = {105, 205};
    run.step(shared(scenario));
    const Recording whole = run.take();
    const std::vector<SetCard> cards = cardsOfOrders(whole, {"team"}, whole.end());
    ASSERT_EQ(cards.size(), 1);
    EXPECT_NEAR(length(cards[0].card.route), 500, 20);
    EXPECT_EQ(cards[0].scenario->start, scenario.start.after(60));
}

TEST(Rescue, IsMadeInAnyPartOfALargeCell) {
    Scenario scenario = lostWalker();
    scenario.terrain = plain(1500, 100).terrain;
    scenario.units.back().position = {905, 795};
    EXPECT_EQ(countOf(runThrough(shared(scenario), 1800), {EventKind::Caught, "walker"}), 1);
}

TEST(Rescue, ArmedSearchersHoldTheirFire) {
    Scenario scenario = lostWalker();
    for (Unit& unit : std::span(scenario.units).first(3)) {
        unit.soldiering.weapon = Armament::SmallArms;
    }
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(countOf(run, {EventKind::OpenedFire}), 0);
    EXPECT_EQ(countOf(run, {EventKind::Caught, "walker"}), 1);
}

TEST(Rescue, GoesOnAfterASupportingVehicleHasArrived) {
    Scenario scenario = lostWalker();
    scenario.units.push_back(
        {.id = {"truck"}, .platform = Platform::Wheeled, .position = {105, 105}, .goal = Point{205, 105}});
    EXPECT_TRUE(happened(runThrough(shared(scenario)),
                         {{EventKind::Arrived, "truck"}, {EventKind::Caught, "walker"}}));
}

TEST(Rescue, OneWhoIsNotFoundIsStillMissingWhenTheTimeIsUp) {
    Scenario scenario = lostWalker();
    scenario.units.back().position = {905, 1405};
    scenario.timeLimit = 600;
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(countOf(run, {EventKind::TimeUp}), 1);
    EXPECT_THAT(storyOf(run).headline, ::testing::HasSubstr("1 of 1 is still missing"));
}

TEST(Rescue, TrialsSayHowOftenAndHowSoon) {
    const Answer answer = questions().at("outcome").ask({shared(lostWalker()), {.trials = 2}});
    const std::map figures(answer.figures.begin(), answer.figures.end());
    EXPECT_EQ(figures.at("success"), 1);
    EXPECT_EQ(figures.at("seen"), 1);
    EXPECT_THAT(answer.sentence, ::testing::HasSubstr("is rescued in 100% (34–100%), on average after"));
}

TEST(Rescue, OnlyANeutralCanBeMissing) {
    Scenario scenario = lostWalker("simple", 1);
    EXPECT_THAT(checkPlacement(scenario), ::testing::IsEmpty());
    scenario.units[1].side = Side::Red;
    ASSERT_EQ(checkPlacement(scenario).size(), 1);
    EXPECT_EQ(checkPlacement(scenario)[0].where, "units.walker.missing");
}

TEST(Rescue, OneWhoWandersToItsGoalIsStillMissingThere) {
    Scenario scenario = lostWalker();
    scenario.units.back().goal = std::exchange(scenario.units.back().position, {905, 865});
    scenario.units.back().sensor.range = 0;
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(countOf(run, {EventKind::Arrived}), 0);
    EXPECT_EQ(firstOf(run, {EventKind::Seized, "walker"}).place, Point(905, 765));
}

TEST(Rescue, ATruckUnderOrdersStopsForOneWhomItPasses) {
    Scenario scenario = lostWalker();
    scenario.units[0].patrol.clear();
    for (Unit& unit : std::span(scenario.units).first(3)) {
        unit.soldiering.team.clear();
    }
    scenario.units.push_back({.id = {"truck"}, .platform = Platform::Wheeled, .position = {115, 705}});
    Command& mount = order(scenario, "mount", "mount", {}, {"drive"});
    mount.team = {"team"};
    mount.subject = "truck";
    order(scenario, "drive", "move", {{1405, 705}}).team = {"team"};
    const Recording run = runThrough(shared(scenario));
    EXPECT_TRUE(happened(run, {{EventKind::Mounted, "team 3"},
                               {EventKind::CommandBegun, "", Cause::None, "drive"},
                               {EventKind::Caught, "walker"}}))
        << "A leader brings its followers aboard.";
    EXPECT_LT(run.find({"truck"})->poses.back().position.x, 1000);
}

TEST(Rescue, AFindIsRadioedToTheWholeSide) {
    Scenario scenario = lostWalker("simple", 1);
    scenario.units[0].patrol.clear();
    scenario.units[0].sensor.range = 0;
    scenario.units[0].reaction = Reaction::Respond;
    scenario.units[0].position = {105, 1405};
    scenario.units.push_back({.id = {"post"}, .position = {905, 665}, .reaction = Reaction::Hold});
    EXPECT_TRUE(happened(runThrough(shared(scenario), 60),
                         {{EventKind::Told, "team"}, decides("team", Cause::GoesToReport)}));
}

TEST(Rescue, ALeaderGoesAllTheWayWithItsTeam) {
    Scenario scenario = lostWalker();
    for (Unit& unit : std::span(scenario.units).first(3)) {
        unit.reaction = Reaction::Respond;
        unit.chaseTime = 30;
        unit.sensor = {.range = 1400, .model = SensorModel::Certain};
    }
    scenario.units.back().position = {1405, 765};
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(countOf(run, decides("team*", Cause::GivesUpChase)), 0);
    EXPECT_LT(distance(run.units[0].poses.back().position, {1405, 765}), 50);
}

TEST(Rescue, APatrolHasACardForOneRound) {
    Scenario scenario = lostWalker();
    scenario.units[0].patrol = {{105, 705}, {505, 705}, {505, 405}};
    scenario.units[0].patrolMode = PatrolMode::Loop;
    const RouteCard card = planRouteCard(shared(scenario), {"team"}).card;
    ASSERT_EQ(card.legs.size(), 3);
    EXPECT_NEAR(length(card.route), 400 + 300 + 500, 5);
    EXPECT_EQ(card.legs.back().to, Point(105, 705));
}

TEST(Rescue, TheCardOfASearchHasItsPace) {
    Scenario scenario = lostWalker();
    scenario.units.pop_back();
    order(scenario, "look", "search", {std::exchange(scenario.units[0].patrol, {}).back()});
    const Recording run = runThrough(shared(scenario));
    const double taken = run.tickLength().secondsAt(firstOf(run, {EventKind::CommandDone}).tick);
    EXPECT_NEAR(cardsOfOrders(run, {"team"}, run.end()).at(0).card.legs.back().arrival / taken, 1, 0.05);
    EXPECT_NEAR(planRouteCard(shared(scenario), {"team"}).card.legs.back().arrival / taken, 1, 0.05);
}

TEST(Rescue, SearchersKeepTheirLineThroughAMarsh) {
    Scenario scenario = lostWalker();
    scenario.units.pop_back();
    fill(scenario.terrain, {30, 0, 80, 70}, Ground::Marsh);
    fill(scenario.terrain, {30, 71, 80, 150}, Ground::Marsh);
    Command& search = order(scenario, "look", "search", {std::exchange(scenario.units[0].patrol, {}).back()});
    search.formation = Formation::Line;
    search.spacing = 30;
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 7200, [&] { return world.agents()[0].body.position.x > 600; }));
    EXPECT_GT(distance(world.agents()[1].body.position, world.agents()[2].body.position), 55);
}

TEST(Rescue, PostsThatLookForTheMissingAreTheSearchers) {
    Scenario scenario = lostWalker();
    scenario.units.back().goal = Point{105, 1405};
    const Answer proposed =
        questions().at("posts").ask({shared(scenario), {.range = 300, .count = 1, .trials = 0}});
    EXPECT_EQ(proposed.posts.at(0).side, Side::Blue);
    EXPECT_EQ(proposed.posts.at(0).soldiering.team, "blue team");
    scenario.units.push_back(proposed.posts.at(0));
    EXPECT_EQ(postsAgainst(scenario, *scenario.find(UnitId{"walker"})),
              std::vector<const Unit*>{&scenario.units.back()});
}

TEST(Rescue, PostsForTheMissingStandByItsWayAndItHasNoGap) {
    Scenario scenario = lostWalker();
    scenario.units.back().goal = Point{105, 1405};
    const Asking asking{shared(scenario), {.range = 150, .count = 1, .trials = 0}};
    const Point post = questions().at("posts").ask(asking).posts.at(0).position;
    EXPECT_LT(distance(post, nearestOnSegment(post, {905, 765}, {105, 1405})), 150);
    EXPECT_THROW(questions().at("gap").ask(asking), Failure);
}

TEST(Rescue, OneWhoIsLostStopsOnSeeingAnyone) {
    Scenario scenario = lostWalker();
    scenario.certainSight = true;
    scenario.units.back().goal = Point{1405, 1405};
    const Recording run = runThrough(shared(scenario));
    EXPECT_TRUE(happened(run, {{EventKind::Caught, "walker"}}));
    EXPECT_LT(run.find({"walker"})->poses.back().travelled, 20);
}

TEST(Rescue, ATeamThatHasFinishedItsRouteStillGoesToAFind) {
    Scenario scenario = lostWalker("simple", 1);
    scenario.certainSight = true;
    scenario.units[0].reaction = Reaction::Hold;
    scenario.units.push_back({.id = {"far team"},
                              .position = {105, 105},
                              .goal = Point{125, 105},
                              .sensor = {.range = 100},
                              .reaction = Reaction::Respond});
    EXPECT_TRUE(
        happened(runThrough(shared(scenario)), {{EventKind::Caught, "walker", Cause::None, "far team"}}));
}

Scenario truckAtTheEdgeOfAMarsh() {
    Scenario scenario = lostWalker("simple", 1);
    scenario.units[0].platform = Platform::Wheeled;
    scenario.units.back().position = {905, 905};
    scenario.certainSight = true;
    fill(scenario.terrain, {0, 0, 150, 76}, Ground::Marsh);
    return scenario;
}

TEST(Rescue, TheCrewGoesThoughItCannotSeeThemFromWhereItHasParked) {
    Scenario scenario = truckAtTheEdgeOfAMarsh();
    fill(scenario.terrain, {84, 66, 97, 68}, Ground::Building);
    EXPECT_TRUE(happened(runThrough(shared(scenario)), {{EventKind::Caught, "walker"}}));
}

TEST(Rescue, TheCrewOfALoneVehicleWalksWhereItCannotDrive) {
    const Recording run = runThrough(shared(truckAtTheEdgeOfAMarsh()));
    const Tick setOut = firstOf(run, decides("team", Cause::Stated)).tick;
    const Tick reached = firstOf(run, {EventKind::Seized}).tick;
    EXPECT_GT(run.tickLength().secondsAt(reached - setOut), 150 / 1.4);
    EXPECT_GT(run.tickLength().secondsAt(firstOf(run, {EventKind::Caught, "walker"}).tick - reached),
              150 / 1.4);
    EXPECT_EQ(frameAt(run, setOut).units[0].pose.position, frameAt(run, run.end()).units[0].pose.position);
}

} // namespace
} // namespace defilade::testing
