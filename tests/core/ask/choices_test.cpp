#include "core/analysis/siting.h"
#include "core/analysis/story.h"
#include "core/analysis/weight_fit.h"
#include "core/ask/question.h"
#include "core/record/run.h"
#include "tests/support/battles.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/parties.h"
#include "tests/support/ways.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

Scenario smallHills(std::uint64_t seed) {
    Random random(seed);
    Scenario scenario = plain(700, 50);
    scenario.terrain = randomLand(random, 14, 14, 0.15);
    const Grid& grid = scenario.terrain.grid;
    fill(scenario.terrain, {0, 6, 2, 9}, Ground::Open);
    fill(scenario.terrain, {12, 6, 14, 9}, Ground::Open);
    scenario.platforms[Platform::Foot].steepest = 90;
    addTraveller(scenario, Platform::Foot, grid.centreOf({0, 7}), grid.centreOf({13, 7}));
    return scenario;
}

TEST(Siting, ComesWithinTwoPercentOfTryingEveryPair) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        const Scenario scenario = smallHills(seed);
        const Unit& unit = scenario.units[0];
        const Infiltration ways(scenario, unit, {});
        Unit post{.side = Side::Red, .sensor = {.range = 7 * scenario.terrain.grid.cellSize}};
        const Polyline places = placesForPosts(scenario, unit, ways, {}, post.sensor.range);
        std::vector<Infiltration::Watch> watches;
        for (const Point place : places) {
            post.position = place;
            watches.push_back(ways.watchFrom(post, {}));
        }
        double best = 0;
        for (std::size_t i = 0; i < places.size(); ++i) {
            for (std::size_t k = 0; k < i; ++k) {
                std::vector<float> rates(ways.size());
                for (const std::size_t one : {i, k}) {
                    std::ranges::for_each(watches[one],
                                          [&](const auto& watch) { rates[watch.first] += watch.second; });
                }
                best = std::max(best, ways.bestRoute(rates).cost);
            }
        }
        const Siting siting = sitePosts(ways, post, places, 2, {}, [](double /*done*/) {}, {});
        EXPECT_GT(best, 1.2 * ways.bestRoute(std::vector<float>(ways.size())).cost) << seed;
        EXPECT_NEAR(siting.after.cost / best, 1, 0.02) << seed;
    }
}

TEST(Siting, KeepsPostsApart) {
    Scenario scenario = plain(1000);
    addTraveller(scenario, Platform::Foot, {55, 505}, {945, 505});
    const Unit& unit = scenario.units[0];
    const Infiltration ways(scenario, unit, {});
    const Unit post{.side = Side::Red, .sensor = {.range = 240}};
    const Polyline places = placesForPosts(scenario, unit, ways, {}, post.sensor.range);
    const auto sited = [&](const SitingRules& rules) {
        return sitePosts(ways, post, places, 4, rules, [](double /*done*/) {}, {}).posts;
    };
    const auto closestOf = [](const Polyline& posts) {
        double least = 1e9;
        for (std::size_t i = 0; i < posts.size(); ++i) {
            for (std::size_t k = 0; k < i; ++k) {
                least = std::min(least, distance(posts[i], posts[k]));
            }
        }
        return least;
    };
    EXPECT_LT(closestOf(sited({})), 250);
    EXPECT_GE(closestOf(sited({.apart = 250})), 250);
}

/// A lake runs from north to south, but for two necks of land.
Scenario twoNecks() {
    Scenario scenario = plain(1000);
    fill(scenario.terrain, {45, 0, 55, 100}, Ground::Water);
    fill(scenario.terrain, {45, 24, 55, 27}, Ground::Open);
    fill(scenario.terrain, {45, 74, 55, 77}, Ground::Open);
    addTraveller(scenario, Platform::Foot, {55, 605}, {945, 605});
    return scenario;
}

TEST(Siting, TheGapIsTheNeckThatNobodyWatchesAndOnePostClosesIt) {
    Scenario scenario = twoNecks();
    scenario.units.push_back(
        {.id = {"north"}, .side = Side::Red, .position = {505, 745}, .sensor = {.range = 100}});
    const Answer gap = questions().at("gap").ask({shared(scenario)});
    EXPECT_LT(gapFrom(gap.lines[0].points, {505, 245}), 15);
    EXPECT_EQ(gap.figures[0].second, 0);
    const Answer posts =
        questions().at("posts").ask({shared(scenario), {.range = 100, .count = 1, .trials = 20}});
    ASSERT_EQ(posts.posts.size(), 1);
    EXPECT_LT(distance(posts.posts[0].position, {500, 245}), 60);
    EXPECT_GT(posts.figures[0].second, 0.99);
    EXPECT_EQ(posts.rows[1][1], (std::pair<std::string, double>{"seen", 1}));
}

TEST(Siting, AUnitWithOnlyAPlanIsTakenToWhereThatSendsIt) {
    Scenario scenario = twoNecks();
    const Point goal = std::exchange(scenario.units[0].goal, std::nullopt).value();
    EXPECT_THROW(questions().at("gap").ask({shared(scenario)}), Failure);
    const Names team{scenario.units[0].id.text};
    scenario.commands = {
        {.id = {"last"}, .kind = "move", .team = team, .points = {goal}},
        {.id = {"first"}, .kind = "move", .team = team, .success = {"last"}, .points = {{200, 600}}}};
    EXPECT_LT(distance(questions().at("gap").ask({shared(scenario)}).lines[0].points.back(), goal), 10);
    EXPECT_FALSE(questions().at("overwatch").ask({shared(scenario)}).views.empty());
}

TEST(Siting, AnOrderByHandOverrulesTheGoal) {
    Scenario scenario = twoNecks();
    const Point ordered{905, 105};
    scenario.commands = {
        {.id = {"turn"}, .kind = "move", .team = {scenario.units[0].id.text}, .points = {ordered}}};
    scenario.commands[0].when = Cue::ByHand;
    EXPECT_LT(distance(questions().at("gap").ask({shared(scenario)}).lines[0].points.back(), ordered), 10);
    EXPECT_THAT(questions().at("reach").ask({shared(scenario)}).sentence,
                ::testing::HasSubstr("to where it is ordered"));
    scenario.commands[0].after = 60;
    const Polyline watched = questions().at("overwatch").ask({shared(scenario)}).lines.at(0).points;
    EXPECT_EQ(watched.front(), scenario.units[0].position);
    EXPECT_EQ(watched.back(), ordered);

    scenario.units[0].deadline = 120;
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(countOf(run, {EventKind::Late}), 0);
    EXPECT_EQ(storyOf(run).fates.at(0).event.kind, EventKind::CommandDone);
}

TEST(Siting, PostsGoWhereAReactionForceCanActOnWhatTheySee) {
    // A causeway runs through woods, but for its last stretch, which is easiest to watch.
    Scenario scenario = plain(6000, 50);
    fill(scenario.terrain, {0, 0, 120, 120}, Ground::Water);
    fill(scenario.terrain, {0, 59, 120, 62}, Ground::Scrub);
    fill(scenario.terrain, {84, 59, 120, 62}, Ground::Open);
    addTraveller(scenario, Platform::Foot, {25, 2975}, {5975, 2975});
    fill(scenario.terrain, {40, 48, 41, 60}, Ground::Open);
    scenario.units.push_back({.id = {"force"},
                              .side = Side::Red,
                              .position = {2025, 3525},
                              .speed = 2,
                              .sensor = {.range = 200},
                              .reaction = Reaction::Respond});
    scenario.units.back().soldiering.team = "watch";
    Polyline shownMeanwhile;
    const auto tell = [&](const Answer& soFar) {
        if (!soFar.posts.empty()) {
            shownMeanwhile.push_back(soFar.posts[0].position);
        }
    };
    const auto postFor = [&](std::size_t trials) {
        return questions()
            .at("posts")
            .ask({shared(scenario), {.range = 400, .count = 1, .trials = trials}, tell})
            .posts.at(0)
            .position;
    };
    EXPECT_GT(postFor(0).x, 4000);
    EXPECT_LT(postFor(1).x, 3000);
    // The first proposal is on show while trials choose between the two.
    EXPECT_EQ(shownMeanwhile.at(0), postFor(0));
}

TEST(Siting, TheGapKeepsOffAPatrolsBeat) {
    Scenario scenario = twoNecks();
    const auto gap = [&] { return questions().at("gap").ask({shared(scenario)}); };
    EXPECT_LT(gapFrom(gap().lines[0].points, {505, 745}), 15);
    scenario.units.push_back({.id = {"patrol"},
                              .side = Side::Red,
                              .position = {305, 745},
                              .patrol = {{305, 745}, {705, 745}},
                              .sensor = {.range = 100}});
    EXPECT_LT(gapFrom(gap().lines[0].points, {505, 245}), 15);
    EXPECT_GT(gap().figures.at(3).second, 0.3);
}

TEST(Siting, KeepsToTheAllowedArea) {
    Scenario scenario = twoNecks();
    scenario.graphics = {
        {.id = {"ours"}, .points = {{700, 100}, {900, 100}, {900, 400}, {700, 400}, {700, 110}}},
        {.id = {"open"}, .points = {{0, 0}, {100, 0}, {200, 10}}}};
    const Answer answer = questions().at("posts").ask(
        {shared(scenario), {.range = 400, .area = "ours", .count = 2, .trials = 0}});
    EXPECT_EQ(std::ranges::count_if(
                  answer.posts,
                  [&](const Unit& post) { return outlineOf(scenario.graphics[0])->contains(post.position); }),
              2);
    EXPECT_THROW(questions().at("posts").ask({shared(scenario), {.area = "open"}}), Failure);
}

TEST(Siting, TheChanceOfTheGapIsThatOfTrialsAlongIt) {
    Scenario scenario = plain(1000);
    fill(scenario.terrain, {0, 0, 100, 100}, Ground::Water);
    fill(scenario.terrain, {0, 49, 100, 50}, Ground::Open);
    addTraveller(scenario, Platform::Foot, {15, 505}, {985, 505});
    scenario.terrain.ground.set({50, 14}, Ground::Open);
    scenario.units.push_back(
        {.id = {"post"}, .side = Side::Red, .position = {505, 855}, .sensor = {.range = 520, .hearing = 0}});
    const double reckoned = questions().at("gap").ask({shared(scenario)}).figures[0].second;
    const Answer tried = questions().at("outcome").ask({shared(scenario), {.trials = 600, .varied = false}});
    EXPECT_NEAR(reckoned, 0.5, 0.35);
    EXPECT_NEAR(std::map(tried.figures.begin(), tried.figures.end()).at("seen"), reckoned, 0.05);
}

TEST(Siting, TheChanceOfMeetingAPatrolIsThatOfRunsWithItAnywhereOnItsRound) {
    for (const Platform platform : {Platform::Foot, Platform::Wheeled}) {
        Scenario scenario = plain(3000, 20);
        scenario.tick = 1;
        fill(scenario.terrain, {0, 0, 150, 150}, Ground::Water);
        fill(scenario.terrain, {0, 74, 150, 75}, Ground::Open);
        fill(scenario.terrain, {75, 0, 76, 150}, Ground::Open);
        addTraveller(scenario, Platform::Foot, {1310, 1510}, {1710, 1510});
        const Point south{1510, 10};
        const Point north{1510, 2990};
        Unit& patrol = scenario.units.emplace_back(Unit{.id = {"patrol"},
                                                        .side = Side::Red,
                                                        .platform = platform,
                                                        .position = south,
                                                        .patrol = {south, north},
                                                        .sensor = {.range = 150, .hearing = 0}});
        scenario.units[0].sensor = {.range = 0, .hearing = 0};
        const double reckoned = questions().at("gap").ask({shared(scenario)}).figures[0].second;
        constexpr int runs = 100;
        int seen = 0;
        for (int i = 0; i < runs; ++i) {
            patrol.position = between(south, north, (i + 0.5) / runs);
            patrol.patrol = {patrol.position, north, south};
            scenario.seed = i;
            seen +=
                countOf(runThrough(shared(scenario)), {EventKind::Detected, scenario.units[0].id.text}) > 0
                    ? 1
                    : 0;
        }
        EXPECT_NEAR(reckoned, 1.0 * seen / runs, 0.05) << static_cast<int>(platform);
    }
}

TEST(Siting, AGapIsJudgedInTheLightInWhichEachPostIsPassed) {
    Scenario scenario = plain(4000, 20);
    fill(scenario.terrain, {0, 0, 200, 200}, Ground::Water);
    fill(scenario.terrain, {0, 99, 200, 100}, Ground::Open);
    addTraveller(scenario, Platform::Foot, {10, 2010}, {3990, 2010});
    scenario.units.push_back({.id = {"post"},
                              .side = Side::Red,
                              .position = {3700, 2250},
                              .sensor = {.range = 520, .hearing = 0}});
    const auto chanceFrom = [&](const char* start) {
        scenario.start = ClockTime::parse(start).value();
        return questions().at("gap").ask({shared(scenario)}).figures[0].second;
    };
    EXPECT_EQ(chanceFrom("2025-06-01T00:30"), 0);
    EXPECT_GT(chanceFrom("2025-06-01T03:00"), 0.5) << "It is dark at half way, and light at the post.";
}

Polyline wobbled(const Polyline& route, double metres, Random& random) {
    Polyline line = evenlyAlong(route, 25);
    std::for_each(line.begin() + 1, line.end() - 1,
                  [&](Point& place) { place = place + random.inDisc() * metres; });
    return line;
}

TEST(WeightFit, FromTwoRoutesCostsAtMostOnePercentMoreOnAThird) {
    Scenario scenario = sampleScenario("border/border");
    scenario.units.resize(1);
    scenario.units[0] = {.id = {"expert"}, .position = {754'425, 4'052'575}};
    scenario.start = ClockTime::parse("2025-06-01T08:00-04:00").value();
    const TerrainGraph graph(scenario.terrain, scenario.grounds, {}, DangerField(scenario.terrain.grid),
                             Heuristic::Octile, {.platform = scenario.platforms[Platform::Foot]});
    const auto routeUnder = [&](const Weights& weights, Point from, Point to) {
        RoutePlanner planner;
        planner.search(Planner::AStar, graph.weighted(weights), from, std::array{to});
        return planner.route(RouteStyle::Smooth);
    };
    Random random(2);
    for (const Weights& hidden : {Weights{1, 0.3, 4, 0.2}, Weights{1, 0.5, 0.4, 5}, Weights{1, 4, 1, 1}}) {
        const std::vector exact{routeUnder(hidden, {754'425, 4'052'575}, {750'625, 4'057'825}).points,
                                routeUnder(hidden, {750'025, 4'054'025}, {756'825, 4'058'525}).points};
        for (const std::vector<Polyline>& routes :
             {exact, {wobbled(exact[0], 80, random), wobbled(exact[1], 80, random)}}) {
            const WeightFit fit =
                fitWeights(shared(scenario), {"expert"}, routes, [](double /*done*/) {}, {});
            const auto third = [&](const Weights& weights) {
                return hidden.costOf(routeUnder(weights, {756'525, 4'053'025}, {751'525, 4'059'525}).factors);
            };
            EXPECT_LT(third(fit.weights) / third(hidden), 1.01) << hidden.terrain;
            EXPECT_GT(fit.journeys[0].agreeing, 0.9);
            EXPECT_GT(third(Weights{1, 0, 0, 0}) / third(hidden), 1.01);
        }
    }
}

TEST(WeightFit, MarksADetourThatNothingExplains) {
    Scenario scenario = plain(2000);
    scenario.units = {{.id = {"expert"}, .position = {105, 105}}};
    const WeightFit fit = fitWeights(shared(scenario), {"expert"},
                                     {{{105, 1005}, {805, 1005}, {1005, 1405}, {1205, 1005}, {1905, 1005}}},
                                     [](double /*done*/) {}, {});
    ASSERT_EQ(fit.journeys[0].unexplained.size(), 1);
    EXPECT_LT(gapFrom(fit.journeys[0].unexplained[0], {1005, 1405}), 15);
    EXPECT_EQ(fit.untold, (Names{"slope", "danger"}));
    EXPECT_EQ(fit.weights.slope, Weights().slope);
}

} // namespace

} // namespace defilade::testing
