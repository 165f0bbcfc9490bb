#include "core/plans/check_plans.h"
#include "core/scenario/check.h"
#include "core/scenario/parameters.h"
#include "tests/support/maps.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using ::testing::HasSubstr;

std::string firstProblem(const Scenario& scenario) {
    const Problems problems = checkWhole(scenario);
    return problems.empty() ? "" : problems.front().text();
}

std::string refusal(const char* setting) {
    Scenario scenario = crossing();
    const std::optional<Problem> problem = applySetting(scenario, setting);
    EXPECT_EQ(scenario, crossing());
    return problem ? problem->text() : "";
}

TEST(Checks, NameTheFieldAndTheCure) {
    Scenario scenario = crossing();
    EXPECT_EQ(firstProblem(scenario), "");
    scenario.terrain.ground.set(scenario.terrain.grid.cellAt({55, 505}), Ground::Water);
    EXPECT_EQ(firstProblem(scenario),
              "units.scout.position: (55, 505) is on ground that cannot be entered (water). "
              "Move it, or paint other ground there.");
    scenario.units[0].position = {-1, 5};
    EXPECT_EQ(firstProblem(scenario),
              "units.scout.position: (-1, 5) is off the map. Move it to between (5, 5) and (995, 995).");
    scenario.units[0].weights.slope = -1;
    EXPECT_EQ(firstProblem(scenario),
              "units.scout.weights.slope: -1 is not allowed here. Use a number from 0 to 1000000.");
}

TEST(Checks, NoticeSwappedAxesAndDegrees) {
    Scenario scenario = crossing();
    scenario.terrain.grid.origin = {500'000, 4'001'000};
    scenario.units[0].position = {4'000'500, 500'500};
    EXPECT_THAT(firstProblem(scenario), HasSubstr("swapped"));
    scenario.units[0].position = {-84.2, 36.5};
    EXPECT_THAT(firstProblem(scenario), HasSubstr("not in degrees"));
}

TEST(Checks, RefuseWhatHasNoMeaning) {
    Scenario twins = crossing();
    twins.units.push_back(twins.units[0]);
    EXPECT_THAT(firstProblem(twins), HasSubstr("Another unit is called \"scout\""));
    Scenario both = crossing();
    both.units[0].patrol = {{5, 5}};
    EXPECT_THAT(firstProblem(both), HasSubstr("both patrol and go to a goal"));
    Scenario nowhere = crossing();
    nowhere.hazards.push_back({.id = {"ied"}});
    EXPECT_THAT(firstProblem(nowhere), HasSubstr("either a position or a polygon"));
    nowhere.hazards[0].polygon = {{0, 0}, {9, 9}, {9, 0}, {0, 5}};
    EXPECT_THAT(firstProblem(nowhere), HasSubstr("hazards.ied.polygon: The outline crosses itself"));
}

TEST(Settings, ReachEveryKindOfParameter) {
    Scenario scenario = crossing();
    scenario.units.push_back({.id = {"scout.2"}});
    scenario.hazards.push_back({.id = {"ied"}});
    for (const char* setting :
         {"units.scout.weights.exposure=3", "units.scout.2.side=Red", "units.scout.goal=[7, 8]",
          "hazards.ied.known=false", "ground.water.passable=true", "seed=9", "name=a=b"}) {
        EXPECT_EQ(applySetting(scenario, setting), std::nullopt) << setting;
    }
    EXPECT_EQ(scenario.units[0].weights.exposure, 3);
    EXPECT_EQ(scenario.units[1].side, Side::Red);
    EXPECT_EQ(scenario.units[0].goal, (Point{7, 8}));
    EXPECT_FALSE(scenario.hazards[0].known);
    EXPECT_TRUE(scenario.grounds[Ground::Water].passable);
    EXPECT_EQ(scenario.seed, 9U);
    EXPECT_EQ(scenario.name, "a=b");
}

TEST(Settings, AFollowersOrdersAreRefusedAsTheyWouldDoNothing) {
    Scenario scenario = crossing();
    scenario.units.push_back({.id = {"second"}, .position = scenario.units[0].position});
    scenario.units[1].follows = "scout";
    const Scenario before = scenario;
    for (const char* setting : {"units.second.weights.exposure=7", "units.second.goal=100,100"}) {
        EXPECT_EQ(applySetting(scenario, setting).value_or(Problem()).message,
                  R"("second" takes this from its leader. Set it for "scout" instead.)");
    }
    EXPECT_EQ(scenario, before);
    for (const char* setting : {"units.second.load_kg=9", "groups.scout.weights.exposure=7",
                                "units.second.follows=", "units.second.weights.exposure=3"}) {
        EXPECT_EQ(applySetting(scenario, setting), std::nullopt) << setting;
    }
    EXPECT_EQ(scenario.units[0].weights.exposure, 7);
    EXPECT_EQ(scenario.units[1].weights.exposure, 3);
}

TEST(Settings, AreRefusedWithTheLikelyCure) {
    EXPECT_THAT(refusal("units.scuot.speed=2"), HasSubstr("Did you mean \"scout\"?"));
    EXPECT_THAT(refusal("units.scout.weights.exposur=2"), HasSubstr("Did you mean \"weights.exposure\"?"));
    EXPECT_THAT(refusal("unit.scout.speed=2"), HasSubstr("Did you mean \"units\"?"));
    EXPECT_THAT(refusal("units.scout.speed=fast"), HasSubstr("Use a number from 0.01 to 100 m/s"));
    EXPECT_THAT(refusal("units.scout.speed"), HasSubstr("PATH=VALUE"));
    EXPECT_THAT(refusal("seed=1.5"), HasSubstr("whole number"));
}

} // namespace
} // namespace defilade::testing
