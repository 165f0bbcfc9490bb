#include "core/analysis/explanation.h"
#include "core/record/run.h"
#include "tests/support/battles.h"
#include "tests/support/evaders.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(Explaining, ARouteThatSkirtsDangerIsNotExposed) {
    Scenario scenario = plainWithEvader();
    scenario.units[0].sensor.range = 3000;
    scenario.units.push_back(postAt({1500, 1500}, 500));
    const RouteProfile::Step total =
        explainRoute(scenario, World(shared(scenario)).agents()[0], {}).planned.route->total();

    EXPECT_EQ(total.exposedSeconds, 0);
    EXPECT_EQ(total.exposedMetres, 0);
    EXPECT_EQ(countOf(runThrough(shared(scenario)), says("scout", "crawls")), 0);
}

TEST(Explaining, ARouteIsExposedWhereverItMightBeSeenHoweverSmallTheChance) {
    Scenario scenario = plainWithEvader();
    scenario.certainSight = false;
    scenario.units[0].weights = {1, 0, 0, 0, 0};
    scenario.units.push_back(postAt({1512.5, 2112.5}, 1000));
    scenario.units.back().known = true;
    const Explanation::Entry planned =
        explainRoute(scenario, World(shared(scenario)).agents()[0], {}).planned;
    const RouteProfile::Step& total = planned.route->total();
    EXPECT_LT(total.exposedMetres, 800) << "Little of it is so well seen that the scout would crawl.";
    // A line 600 m from the post runs for 1,600 m within its range.
    EXPECT_NEAR(total.exposedSeconds / total.seconds, 1600.0 / 2600, 0.03);
}

TEST(Explaining, ADrawnRouteLosesByTheFactorThatItPaysMostFor) {
    Scenario scenario = crossing();
    fill(scenario.terrain, {0, 10, 100, 30}, Ground::Forest);
    scenario.hazards.push_back({.id = {"ied"}, .position = Point{505, 505}, .radius = 50});
    const World world(shared(scenario));
    const Explanation why = explainRoute(scenario, world.agents()[0], {{{55, 505}, {955, 505}}, presets()});
    EXPECT_THAT(detourOf(scenario, world.agents()[0]), HasSubstr("It keeps clear of ied, which adds"));
    const Explanation::Contest contest = why.contest.value_or(Explanation::Contest());
    ASSERT_TRUE(contest.own.route);
    EXPECT_NEAR(contest.own.route->total().factors.danger, 100 * DangerField::standOffCharge,
                20 * DangerField::standOffCharge);
    EXPECT_THAT(contest.verdict, AllOf(HasSubstr("Your route loses by"), HasSubstr("more for danger")));
    EXPECT_NEAR(why.planned.route->total().seconds,
                static_cast<double>(runThrough(shared(scenario)).end().count) / 10, 1);
    const Factors& fastest = why.pinned.at(0).route->total().factors;
    const Factors& covert = why.pinned.at(2).route->total().factors;
    EXPECT_LT(fastest.distance, covert.distance);
    EXPECT_GT(fastest.exposure, covert.exposure);
}

TEST(Explaining, SaysInASentenceWhatARouteIsLike) {
    const auto gistAt = [](const Factors& total) {
        return summaryOf({.points = {{0, 0}, {60, 80}}, .steps = {{}, {.factors = total}}},
                         {.exposure = 0.5});
    };
    EXPECT_EQ(gistAt({.distance = 101}), "It goes nearly straight. Only its length costs much.");
    EXPECT_EQ(gistAt({.distance = 120, .slope = 50, .exposure = 60}),
              "It goes 20% farther than a straight line. Apart from distance, it pays most for slope: 25% of "
              "the cost.");
    EXPECT_THAT(gistAt({.distance = 250}), HasSubstr("2.5 times as far"));
}

} // namespace
} // namespace defilade::testing
