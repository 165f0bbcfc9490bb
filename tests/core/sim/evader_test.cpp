#include "core/analysis/route_card.h"
#include "core/mind/evader/evader_mind.h"
#include "core/record/replayer.h"
#include "core/tactics/cover.h"
#include "tests/support/battles.h"
#include "tests/support/evaders.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/ways.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(Evader, RestsWellOffARoadEvenWhereThereIsNoCover) {
    Scenario scenario = plainWithEvader();
    scenario.units[0].speed = 0.7;
    addWay(scenario, WayKind::Road, {{0, 1512.5}, {3000, 1512.5}});
    const Recording run = runThrough(shared(scenario), 3400);
    EXPECT_GT(std::abs(run.units[0].poses.back().position.y - 1512.5), 45);
}

TEST(Evader, DoesNotGoPastAnOpponentToGetToCover) {
    Scenario scenario = plainWithEvader();
    fill(scenario.terrain, {14, 56, 20, 64}, Ground::Forest);
    const TerrainGraph graph = scenario.bareGraph(Platform::Foot);
    const Point here{212.5, 1512.5};
    EXPECT_GT(findCover(graph, here, 500).value().x, 350);
    EXPECT_LT(findCover(graph, here, 500, {}, std::array{Point{300, 1512.5}}).value().x, 250);
}

TEST(Evader, DoesNotFleeByABridgeThatItsPursuerIsOn) {
    Scenario scenario = plainWithEvader();
    fill(scenario.terrain, {12, 0, 13, 120}, Ground::Water);
    fill(scenario.terrain, {13, 0, 120, 120}, Ground::Forest);
    const Point bridge{312.5, 1512.5};
    scenario.terrain.ground.set(scenario.terrain.grid.cellAt(bridge), Ground::Bridge);
    const TerrainGraph graph = scenario.bareGraph(Platform::Foot).weighted({1, 0, 0, 0, 0, 0});
    EXPECT_LT(findEscape(graph, {287.5, 1437.5}, 500, std::array{bridge}, {2300, 1000}).value().x, 300);
}

/// A copse near the scout's way, and a patrol that comes to meet it.
Scenario meeting() {
    Scenario scenario = plainWithEvader();
    fill(scenario.terrain, {14, 50, 24, 56}, Ground::Forest);
    scenario.units[0].weights.exposure = 0;
    scenario.units.push_back(patrolAlong("patrol", {{1300, 1500}, {20, 1500}, {20, 20}, {2980, 20}}));
    return scenario;
}

Outcome endOf(const Recording& run) {

    return run.units.front().statuses.back().outcome;
}

template <class Done>
bool runUntil(World& world, Done done) {
    while (!done() && !world.finished()) {
        world.step();
    }
    return done();
}

std::string rulesWith(const std::string& old, const std::string& fresh) {
    std::string text(standardRules());
    return text.replace(text.find(old), old.size(), fresh);
}

TEST(Evading, MoreWeightOnExposureNeverRaisesTheFirstRoutesExposure) {
    int lowered = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Random random(seed);
        Scenario scenario{.terrain = randomLand(random, 30, 30, 0.35)};
        fill(scenario.terrain, {0, 0, 30, 1}, Ground::Road);
        scenario.units.push_back({.id = {"scout"},
                                  .position = {5, 295},
                                  .goal = Point{295, 295},
                                  .weights = randomWeights(random),
                                  .mind = "evader"});
        double last = std::numeric_limits<double>::max();
        for (const double weight : {0.0, 0.3, 1.0, 3.0, 10.0, 100.0}) {
            scenario.units[0].weights.exposure = weight;
            RoutePlanner planner;
            ASSERT_TRUE(planner
                            .search(Planner::DStarLite,
                                    World::agentAtStart(shared(scenario), {"scout"}).graph(scenario),
                                    {5, 295}, scenario.units[0].itinerary())
                            .found());
            const double exposure = planner.route(RouteStyle::CellCentres).factors.exposure;
            EXPECT_LE(exposure, last + 1e-3) << "seed " << seed << ", weight " << weight;
            if (weight > 0 && exposure < last - 1) {
                ++lowered;
            }
            last = exposure;
        }
    }
    EXPECT_GT(lowered, 20);
}

TEST(Evading, AnUnseenOpponentHasNoEffectOnTheRoute) {
    Scenario scenario = plainWithEvader();
    scenario.units[0].sensor.range = 300;
    const Recording alone = runThrough(shared(scenario));
    scenario.units.push_back(postAt({1500, 1900}, 1000));
    const Recording watched = runThrough(shared(scenario));
    EXPECT_EQ(countOf(watched, {EventKind::Detected}), 1);
    EXPECT_EQ(watched.units[0].routes, alone.units[0].routes);
    EXPECT_EQ(watched.units[0].poses.back(), alone.units[0].poses.back());

    scenario.units[0].sensor.range = 900;
    EXPECT_GT(countOf(runThrough(shared(scenario)), {EventKind::Replanned}), 0);
}

TEST(Evading, ALostPatrolsZoneGrowsAndThinsButARoadblocksStays) {
    const Scenario scenario = plainWithEvader();
    for (const bool moving : {true, false}) {
        Beliefs beliefs;
        const Sighting sighting{
            {"foe"}, {{1500, 1500}, {1, 0}, {.range = 300}}, moving, 1.7, 1, {moving ? 1.2 : 0, 0}};
        beliefs.absorb({.sightings = {sighting}}, 0, 1800);
        const auto zoneAt = [&](double seconds) {
            beliefs.absorb({}, seconds, 1800);
            DangerMap danger;
            Commons commons;
            danger.update(scenario, scenario.units[0], beliefs, Visibility(), commons, {});
            const std::vector<std::uint8_t> levels =
                danger.field().seen().read(scenario.terrain.grid.cells());
            return std::pair{std::ssize(levels) - std::ranges::count(levels, 0),
                             int{std::ranges::max(levels)}};
        };
        const std::array zones{zoneAt(1), zoneAt(400), zoneAt(1000)};
        for (std::size_t i = 1; i < zones.size(); ++i) {
            EXPECT_TRUE(moving ? zones[i].first > zones[i - 1].first && zones[i].second < zones[i - 1].second
                               : zones[i] == zones[0])
                << moving << i;
        }
        EXPECT_EQ(zoneAt(2000).first, moving ? 0 : zones[0].first);
    }
}

TEST(Evading, APostIsStillFearedAfterItsSentryHasGivenChase) {
    Beliefs beliefs;
    beliefs.absorb({.sightings = {{{"foe"}, {{1500, 1500}}}}}, 0, 60);
    beliefs.absorb({.sightings = {{{"foe"}, {{900, 1500}}, true, 1.7, 1, {-2, 0}}}}, 300, 60);
    beliefs.absorb({}, 9000, 60);
    ASSERT_EQ(beliefs.contacts().size(), 1);
    EXPECT_EQ(beliefs.contacts()[0].feared.position, (Point{1500, 1500}));
    beliefs.absorb({.missing = {{"foe"}}}, 9001, 60);
    EXPECT_TRUE(beliefs.contacts().empty());
}

TEST(Evading, HideReachesCoverAndLetsThePatrolGoBy) {
    const ScenarioPtr scenario = shared(meeting());
    World world(scenario);
    const Agent& scout = world.agents()[0];
    ASSERT_TRUE(runUntil(world, [&] { return scout.navigation.sideTrip == SideTrip::There; }));
    EXPECT_EQ(scenario->terrain.groundAt(scout.body.position), Ground::Forest);

    const Recording run = runThrough(scenario);
    EXPECT_TRUE(happened(run, {says("scout", "makes for cover, as patrol"), says("scout", "lies low"),
                               says("scout", "sets out again")}));
    EXPECT_EQ(countOf(run, {EventKind::Detected}), 0);
    EXPECT_EQ(endOf(run), Outcome::Arrived);
    EXPECT_EQ(verify(run), std::nullopt);
}

TEST(Evading, OneWhoIsFarFromCoverChoosesAgainWhenAnotherComesIntoSight) {
    Scenario scenario = plainWithEvader();
    scenario.certainSight = false;
    scenario.units[0].sensor.model = SensorModel::Certain;
    fill(scenario.terrain, {6, 76, 14, 82}, Ground::Forest);
    scenario.units.push_back(patrolAlong("first", {{1062.5, 1512.5}, {12.5, 1512.5}}));
    scenario.units.back().sensor.model = SensorModel::Certain;
    scenario.units.push_back(patrolAlong("second", {{212.5, 547.5}, {212.5, 2000}}, 2000));
    scenario.units.back().speed = 8;
    World world(shared(scenario));
    const Agent& scout = world.agents()[0];
    const auto makesForTheWood = [&] {
        const Navigator& way = scout.navigation.side;
        return way.underWay() && scenario.terrain.groundAt(way.targets().back()) == Ground::Forest;
    };
    ASSERT_TRUE(runUntil(world, makesForTheWood));
    ASSERT_TRUE(runUntil(world, [&] { return !makesForTheWood(); }));
    EXPECT_EQ(scout.decision.action, Decision::Action::Hide);
    EXPECT_LT(scout.body.position.y, 1800);
}

TEST(Evading, EditingTheRulesChangesTheBehaviourEvenInMidRun) {
    Scenario reckless = meeting();
    reckless.rules = rulesWith("^upon-us-in < 420", "^upon-us-in < -1");
    EXPECT_EQ(countOf(runThrough(shared(reckless)), says("scout", "makes for cover")), 0);

    World world(shared(meeting()));
    ASSERT_TRUE(runUntil(world, [&] { return world.agents()[0].navigation.sideTrip == SideTrip::There; }));
    world.step(shared(reckless));
    EXPECT_EQ(world.agents()[0].decision.action, Decision::Action::FollowRoute);
    EXPECT_TRUE((Expected{EventKind::Edited, "", {}, "the rules"}.matches(world.events().at(0))));
}

TEST(Evading, CautionFollowsTheNumberOfKnownOpponents) {
    Scenario scenario = plainWithEvader();
    scenario.units.push_back(postAt({1500, 1900}));
    World world(shared(scenario));
    const Agent& scout = world.agents()[0];
    EXPECT_EQ(scout.weights(), scout.unit.weights);
    ASSERT_TRUE(runUntil(world, [&] { return !scout.beliefs.contacts().empty(); }));
    EXPECT_DOUBLE_EQ(scout.weights().exposure, 0.5 + 0.6);
    EXPECT_DOUBLE_EQ(scout.weights().danger, 1.5);
}

TEST(Evading, AUnitBetweenTwoPatrolsDoesNotDitherForEver) {
    // Two gaps in a river, each with a patrol that it forgets as soon as it turns for the other.
    for (const char* mind : {"simple", "evader"}) {
        Scenario scenario = plainWithEvader();
        fill(scenario.terrain, {60, 0, 62, 120}, Ground::Water);
        fill(scenario.terrain, {60, 28, 62, 32}, Ground::Open);
        fill(scenario.terrain, {60, 88, 62, 92}, Ground::Open);
        scenario.timeLimit = 86'400;
        scenario.units[0].mind = mind;
        scenario.units[0].memory = 120;
        scenario.units[0].sensor.range = 450;
        scenario.units.push_back(patrolAlong("north", {{1600, 2230}, {1600, 2270}}));
        scenario.units.push_back(patrolAlong("south", {{1600, 730}, {1600, 770}}));
        const Recording run = runThrough(shared(scenario));
        EXPECT_TRUE(std::ranges::any_of(run.events, &Event::turnedBack));
        EXPECT_NE(endOf(run), Outcome::Active);
        EXPECT_LT(run.tickLength().secondsAt(run.end()), 5 * 3600);
    }
}

/// The only way over the river is held.
Scenario heldBridge() {
    Scenario scenario = plainWithEvader();
    fill(scenario.terrain, {60, 0, 62, 120}, Ground::Water);
    fill(scenario.terrain, {60, 59, 62, 60}, Ground::Bridge);
    scenario.units.push_back(postAt({1562, 1512}));
    return scenario;
}

TEST(Evading, ItDoesNotGiveUpForAPostThatCanOnlyWatchFromAfar) {
    Scenario scenario = heldBridge();
    scenario.units[0].sensor.range = 3000;
    scenario.units.back() = postAt({1700, 2100}, 3000);
    const Recording run = runThrough(shared(scenario));
    EXPECT_TRUE(happened(run, {says("scout", "takes more risks, as it cannot stay unseen by post")}));
    EXPECT_EQ(endOf(run), Outcome::Arrived);
}

TEST(Evading, ItsCardIsOfTheRouteThatItSetsOutOn) {
    Scenario scenario = plainWithEvader();
    fill(scenario.terrain, {10, 35, 110, 45}, Ground::Forest);
    scenario.grounds[Ground::Forest].exposure = 0;
    scenario.units[0].weights.exposure = 0;
    for (const double x : {500.0, 1500.0, 2500.0}) {
        Unit& post = scenario.units.emplace_back(postAt({x, 50}, 50));
        post.id.text += std::to_string(scenario.units.size());
        post.known = true;
    }
    const double metres = length(World(shared(scenario)).agents()[0].navigation.main.route()->points);
    EXPECT_GT(metres, 2800);
    double onCard = 0;
    const SetCard set = planRouteCard(shared(scenario), {"scout"});
    for (const RouteCard::Leg& leg : set.card.legs) {
        onCard += leg.metres;
    }
    EXPECT_NEAR(onCard, metres, 1);
}

TEST(Evading, APursuerWithNoWayToItSaysThatItWatches) {
    Scenario scenario = heldBridge();
    fill(scenario.terrain, {60, 59, 62, 60}, Ground::Water);
    scenario.units[0].goal = Point{1412.5, 2812.5};
    scenario.units[0].position = {1412.5, 1412.5};
    scenario.units[0].mind = "simple";
    scenario.units[0].weights.danger = 0;
    scenario.units.back().position = {1700, 1512};
    scenario.units.back().reaction = Reaction::Pursue;
    EXPECT_TRUE(happened(runThrough(shared(scenario), 600), {decides("post", Cause::Watches)}));
}

TEST(Evading, ItLeavesARoadToRest) {
    Scenario scenario = plainWithEvader();
    fill(scenario.terrain, {0, 59, 120, 60}, Ground::Road);
    fill(scenario.terrain, {0, 52, 120, 56}, Ground::Forest);
    scenario.units[0].weights.exposure = 0;
    scenario.units[0].stamina.march = 900;
    World world(shared(scenario));
    while (world.seconds() < 1300) {
        world.step();
    }
    EXPECT_EQ(scenario.terrain.groundAt(world.agents()[0].body.position), Ground::Forest);
    EXPECT_EQ(endOf(runThrough(shared(scenario))), Outcome::Arrived);
}

TEST(Evading, WhileItIsHuntedItGoesWithoutItsHaltAndRestsOnlyInCoverIfItMust) {
    Scenario scenario = plainWithEvader();
    scenario.units[0].stamina.march = 300;
    EXPECT_TRUE(happened(runThrough(shared(scenario), 400), {says("scout", "rests")}));
    scenario.units.push_back(patrolAlong("searcher", {{500, 900}, {500, 100}}, 50));
    scenario.units.back().speed = 0.2;
    EXPECT_EQ(countOf(runThrough(shared(scenario), 400), says("scout", "rests")), 0);
    scenario.units[0].stamina.start = 0.9;
    EXPECT_TRUE(happened(runThrough(shared(scenario), 400), {says("scout", "has to rest")}));
}

TEST(Evading, WithNowhereBetterToRunItLiesLowUntilItsPursuerIsClose) {
    Scenario scenario = plainWithEvader();
    const Point pit{1512.5, 1512.5};
    scenario.terrain.grid.cells().forEach([&](Cell cell) {
        scenario.terrain.elevation.set(
            cell, static_cast<float>(0.7 * distance(pit, scenario.terrain.grid.centreOf(cell))));
    });
    scenario.units[0].position = pit;
    scenario.units.push_back(postAt({1512.5, 2212.5}, 900));
    scenario.units.back().reaction = Reaction::Pursue;
    scenario.units.back().chaseTime = 3600;
    scenario.derive();
    const Recording run = runThrough(shared(scenario), 1800);
    EXPECT_TRUE(happened(run, {says("scout", "has nowhere better"), says("scout", "flees from post")}));
    EXPECT_EQ(countOf(run, says("scout", "flees")), 2);
}

TEST(Evading, ItGivesUpWhereThereIsNoWayPastButTakesRisksWhenLate) {
    Scenario scenario = heldBridge();
    const Recording barred = runThrough(shared(scenario));
    EXPECT_EQ(endOf(barred), Outcome::GaveUp);
    EXPECT_TRUE(happened(
        barred, {{EventKind::GaveUp, "scout", Cause::Stated, "gives up, as it sees no way past post"}}));

    scenario.units[0].deadline = 1200;
    const Recording late = runThrough(shared(scenario));
    EXPECT_TRUE(happened(late, {says("scout", "takes more risks, as it is late")}));
    EXPECT_EQ(endOf(late), Outcome::Arrived);
}

TEST(Evading, HoweverLateItIsItGetsDownForAPatrolThatIsUponIt) {
    Scenario scenario = meeting();
    scenario.units[0].deadline = 60;
    scenario.units[0].weights.danger = 0;
    const Recording run = runThrough(shared(scenario));
    EXPECT_TRUE(happened(run, {says("scout", "takes more risks"), says("scout", "makes for cover, as patrol"),
                               says("scout", "sets out again")}));
    EXPECT_EQ(endOf(run), Outcome::Arrived);
}

TEST(Evading, HoweverLateItIsItKeepsItsCautionWhileASearcherCouldSeeIt) {
    Scenario scenario = plainWithEvader();
    scenario.units[0].deadline = 60;
    scenario.units.push_back(patrolAlong("searcher", {{1500, 1400}, {1500, 1600}}));
    World world(shared(scenario));
    const Agent& scout = world.agents()[0];
    const double ordered = scenario.units[0].weights.danger;
    ASSERT_TRUE(stepUntil(world, 60, [&] { return scout.weights().danger < ordered; }));
    double nearest = 1e9;
    while (!world.finished()) {
        world.step();
        const double gap = distance(scout.body.position, world.agents()[1].body.position);
        nearest = std::min(nearest, gap);
        EXPECT_TRUE(gap > 800 || scout.weights().danger >= ordered) << gap;
    }
    EXPECT_LT(nearest, 800);
    EXPECT_EQ(scout.outcome(), Outcome::Arrived);
}

TEST(Evading, ItDoesNotChangeItsMindEachTimeThatASearcherCrossesOneRange) {
    Scenario scenario = plainWithEvader();
    scenario.units[0].deadline = 1;
    scenario.units[0].speed = 0.02;
    const Point start = scenario.units[0].position;
    scenario.units[0].goal = start + Point{0, 20};
    scenario.units.push_back(patrolAlong("searcher", {start + Point{1040, 0}, start + Point{960, 0}}));
    scenario.units[0].sensor = {.range = 2000, .model = SensorModel::Certain};
    scenario.units[1].sensor.range = 50;
    World world(shared(scenario));
    const Agent& scout = world.agents()[0];
    int changes = 0;
    for (bool bold = false; world.seconds() < 900; world.step()) {
        if (bold != (scout.weights().danger < scenario.units[0].weights.danger)) {
            bold = !bold;
            ++changes;
        }
    }
    EXPECT_EQ(changes, 2);
}

TEST(Evading, ItWaitsForDarkOrCrawlsToCrossWatchedGround) {
    Scenario scenario = plainWithEvader();
    fill(scenario.terrain, {55, 0, 65, 56}, Ground::Water);
    fill(scenario.terrain, {55, 64, 65, 120}, Ground::Water);
    scenario.units[0].sensor.range = 2000;
    scenario.units.push_back(postAt({1800, 2000}, 800));
    scenario.start = scenario.start.after(12.5 * 3600);
    const Recording evening = runThrough(shared(scenario));
    EXPECT_TRUE(happened(evening, {says("scout", "waits in cover for dark")}));
    EXPECT_EQ(countOf(evening, {EventKind::Detected}), 0);
    EXPECT_EQ(endOf(evening), Outcome::Arrived);

    scenario.start = Scenario().start;
    scenario.units[1] = postAt({1500, 1950}, 540);
    const Recording morning = runThrough(shared(scenario));
    EXPECT_EQ(endOf(morning), Outcome::Arrived);
    EXPECT_TRUE(happened(morning, {says("scout", "crawls")}));
    EXPECT_EQ(countOf(morning, {EventKind::Detected}), 0);
}

TEST(Evading, RulesThatRunAwayOrGiveAWrongCommandStopOnlyTheirUnit) {
    Scenario scenario = plainWithEvader();
    scenario.rules = "sp {flicker (state <s> -^on) --> (<s> ^on yes)}";
    const Recording looping = runThrough(shared(scenario));
    EXPECT_EQ(endOf(looping), Outcome::RuleError);
    EXPECT_THAT(looping.events.back().cause.subject, HasSubstr("flicker"));
    scenario.rules = "sp {offer (state <s> ^superstate nil -^on) --> (<s> ^operator <o> +)} sp {flip (state "
                     "<s> ^operator -^on) --> (<s> ^on yes)}"
                     " sp {again (state <s> ^on yes) --> (<s> ^operator <o> +) (<o> ^off yes)} sp {flop "
                     "(state <s> ^operator.off) --> (<s> ^on yes -)}";
    EXPECT_THAT(runThrough(shared(scenario)).events.back().cause.subject,
                AllOf(HasSubstr("1000 decisions"), HasSubstr("flip")));
    scenario.rules = "sp {typo (state <s> ^io.output-link <o>) --> (<o> ^action procede)}";
    EXPECT_THAT(runThrough(shared(scenario)).events.back().cause.subject,
                AllOf(HasSubstr("typo (line 1)"), HasSubstr("proceed")));
}

TEST(Evading, ATieThatNoRuleResolvesIsReported) {
    Scenario scenario = plainWithEvader();
    scenario.rules = "sp {two (state <s> ^superstate nil) --> (<s> ^operator <a> + <b> +) (<a> ^name go) "
                     "(<b> ^name stay)}";
    const Recording run = runThrough(shared(scenario), 5);
    EXPECT_THAT(firstOf(run, {EventKind::RuleRemark}).cause.subject,
                HasSubstr("cannot choose between go and stay"));
}

TEST(Reacting, AnOpponentHoldsPursuesOrInterceptsAndCatches) {
    std::map<Reaction, Recording> runs;
    for (const Reaction reaction :
         {Reaction::Ignore, Reaction::Hold, Reaction::Pursue, Reaction::Intercept}) {
        Scenario scenario = plainWithEvader();
        scenario.units[0].mind = "simple"; // It does not run for its goal when it hears them.
        scenario.units[0].sensor.range = 0;
        scenario.units.push_back(patrolAlong("patrol", {{900, 2300}, {900, 2900}}, 2500));
        scenario.units[1].reaction = reaction;
        scenario.units[1].chaseTime = 3600;
        runs[reaction] = runThrough(shared(scenario));
    }
    EXPECT_EQ(endOf(runs[Reaction::Ignore]), Outcome::Arrived);
    EXPECT_EQ(endOf(runs[Reaction::Hold]), Outcome::Arrived);
    EXPECT_LT(runs[Reaction::Hold].units[1].poses.back().travelled, 2);
    EXPECT_EQ(endOf(runs[Reaction::Pursue]), Outcome::Caught);
    EXPECT_EQ(endOf(runs[Reaction::Intercept]), Outcome::Caught);
    EXPECT_LT(runs[Reaction::Intercept].end(), runs[Reaction::Pursue].end());
    EXPECT_EQ(meetingPlace({0, 0}, 5, {0, 40}, {3, 0}), (Point{30, 40}));
    EXPECT_EQ(meetingPlace({0, 0}, 1, {0, 40}, {0, 3}), std::nullopt);
}

TEST(Reacting, AnEvaderThatIsChasedFleesAndAChaseEnds) {
    for (const Platform platform : {Platform::Foot, Platform::Wheeled}) {
        Scenario scenario = plainWithEvader();
        scenario.units[0].position = {1000, 1500};
        scenario.units[0].platform = platform;
        scenario.units.push_back(postAt({1350, 1500}, 400));
        scenario.units[1].reaction = Reaction::Pursue;
        scenario.units[1].chaseTime = 240;
        const Recording run = runThrough(shared(scenario));
        EXPECT_TRUE(happened(run, {says("scout", "flees from post"), decides("post", Cause::ReturnsToPost)}));
        EXPECT_LT(countOf(run, {EventKind::Decided}), 16) << "It keeps changing its mind.";
        EXPECT_EQ(endOf(run), Outcome::Arrived);
    }
}

} // namespace
} // namespace defilade::testing
