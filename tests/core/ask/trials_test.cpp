#include "core/ask/question.h"
#include "core/base/cancel.h"
#include "core/io/scenario_file.h"
#include "core/record/run.h"
#include "core/study/morris.h"
#include "tests/support/battles.h"
#include "tests/support/events.h"
#include "tests/support/folders.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"
#include "tests/support/ways.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

std::map<std::string, double> figuresOf(const Answer::Figures& figures) {
    return {figures.begin(), figures.end()};
}

/// A party of three goes north or south of a lake. A checkpoint that they do not know of stands in the north.
Scenario roundTheLake() {
    Scenario scenario = plain(1000);
    fill(scenario.terrain, {0, 0, 100, 100}, Ground::Water);
    fill(scenario.terrain, {0, 29, 100, 72}, Ground::Open);
    fill(scenario.terrain, {30, 32, 70, 69}, Ground::Water);
    addParty(scenario,
             {.id = {"party"},
              .position = {55, 495},
              .goal = Point{945, 495},
              .sensor = {.range = 0, .hearing = 0}},
             3);
    scenario.units.push_back({.id = {"guard"},
                              .side = Side::Red,
                              .position = {505, 695},
                              .sensor = {.range = 60},
                              .reaction = Reaction::Hold,
                              .arrestTime = 0});
    return scenario;
}

TEST(Outcome, PeopleWhoDifferFindBothCorridorsAndThoseOfOneAreCaught) {
    const Answer answer = questions().at("outcome").ask({shared(roundTheLake()), {.trials = 40}});
    ASSERT_EQ(answer.lines.size(), 2);
    const std::size_t north = gapFrom(answer.lines[0].points, {505, 695}) < 50 ? 0 : 1;
    const double share = figuresOf(answer.rows[north]).at("share");
    EXPECT_NEAR(share, 0.5, 0.25);
    EXPECT_EQ(figuresOf(answer.rows[north]).at("success"), 0);
    EXPECT_EQ(figuresOf(answer.rows[1 - north]).at("success"), 1);
    EXPECT_DOUBLE_EQ(figuresOf(answer.figures).at("caught"), share);
    EXPECT_NE(answer.sentence.find("at least one of party gets through"), std::string::npos);
    EXPECT_NE(answer.sentence.find(std::to_string(std::lround(120 * share)) + " by guard"), std::string::npos)
        << answer.sentence;
    EXPECT_EQ(answer.views[0].field.values.at({5, 50}), 40);
    EXPECT_EQ(
        questions().at("outcome").ask({shared(roundTheLake()), {.trials = 10, .varied = false}}).lines.size(),
        1);
}

TEST(Outcome, AHotSpotOpensATrialThatWasCaughtThere) {
    const Answer answer = questions().at("outcome").ask({shared(roundTheLake()), {.trials = 12}});
    const Answer::View& caught = answer.views[2];
    EXPECT_EQ(caught.trialThrough({505, 295}), nullptr);
    const ScenarioPtr trial = caught.trialThrough({490, 695});
    ASSERT_NE(trial, nullptr);
    EXPECT_LT(distance(firstOf(runThrough(trial), {EventKind::Caught}).place, {490, 695}), 35);
}

TEST(Outcome, WhereTheyAreFollowsTheTimeline) {
    Scenario scenario = plain(1000);
    const Unit& unit = addTraveller(scenario, Platform::Foot, {55, 505}, {945, 505});
    Answer answer = questions().at("outcome").ask({shared(scenario), {.trials = 3, .varied = false}});
    answer.moveTo(answer, 300);
    World world(shared(scenario));
    stepUntil(world, 300, [] { return false; });
    const Raster<float>& now = answer.views.back().field.values;
    EXPECT_EQ(now.at(scenario.terrain.grid.cellAt(world.find(unit.id)->body.position)), 3);
    EXPECT_TRUE(std::isnan(now.at(scenario.terrain.grid.cellAt(unit.position))));
}

TEST(Outcome, FillsInAsTrialsFinishAndCanBeCancelled) {
    const std::stop_source stop;
    std::vector<double> trials;
    const auto note = [&](const Answer& soFar) {
        trials.push_back(figuresOf(soFar.figures).at("trials"));
        if (trials.size() == 3) {
            stop.request_stop();
        }
    };
    EXPECT_THROW(
        questions().at("outcome").ask({shared(roundTheLake()), {.trials = 50}, note, stop.get_token()}),
        Cancelled);
    trials.resize(3);
    EXPECT_EQ(trials, (std::vector<double>{1, 2, 3}));
}

TEST(Outcome, IsOfAPlanOrABattleWhereNobodyHasAGoal) {
    Scenario planned = squad(2);
    order(planned, "go", "move", {{60.5, 30.5}});
    EXPECT_NE(questions()
                  .at("outcome")
                  .ask({shared(planned), {.trials = 2}})
                  .sentence.find("blue's plan succeeds in 100%"),
              std::string::npos);
    const Answer battle = questions().at("outcome").ask(
        {shared(sampleScenario("urban/urban")), {.wholeSide = true, .trials = 2}});
    EXPECT_NE(battle.sentence.find("blue wins in"), std::string::npos);
    EXPECT_GT(std::map(battle.figures.begin(), battle.figures.end()).at("mean_lost"), 0);
    EXPECT_NE(battle.sentence.find("are killed or hurt"), std::string::npos);
}

TEST(Outcome, CountsAllOfAGroupThatIsOrderedElsewhereAndWhatItSetsOff) {
    Scenario scenario = plain(1000);
    addParty(scenario, {.id = {"party"}, .position = {105, 505}, .goal = Point{905, 905}}, 3)
        .soldiering.team = "blue team";
    for (Unit& unit : scenario.units) {
        unit.groupOrder.spacing = 30;
    }
    Command& turn = order(scenario, "turn", "move", {{905, 505}});
    turn.when = Cue::ByHand;
    turn.spacing = 30;
    scenario.hazards = {{.id = {"IED"}, .position = Point{505, 505}, .radius = 50, .known = false}};
    scenario.hazards[0].detectionChance = 0;
    scenario.hazards[0].effectChance = 1;
    const Answer answer = questions().at("outcome").ask({shared(scenario), {.trials = 2, .varied = false}});
    EXPECT_THAT(answer.sentence, ::testing::AllOf(::testing::HasSubstr("where it was ordered in 100%"),
                                                  ::testing::HasSubstr("all 3 in 0%"),
                                                  ::testing::HasSubstr("They set off IED in 100%")));
    EXPECT_THAT(answer.lines, ::testing::IsEmpty());
}

TEST(Alternatives, AreSavedAndComparedOnTheSameSeeds) {
    Scenario scenario = roundTheLake();
    scenario.keepAs("north");
    scenario.units.back().position = {505, 295};
    scenario.keepAs("south");
    const ScratchFolder folder;
    saveScenario(scenario, folder / "a.json");
    const Scenario loaded = loadScenario(folder / "a.json").value.value().scenario;
    EXPECT_EQ(loaded.alternatives, scenario.alternatives);
    const Answer answer = questions().at("alternatives").ask({shared(loaded), {.trials = 20}});
    ASSERT_EQ(answer.rows.size(), 2);
    // Each trial takes the same side of the lake in both, and so is caught in just one.
    EXPECT_DOUBLE_EQ(figuresOf(answer.rows[0]).at("caught") + figuresOf(answer.rows[1]).at("caught"), 1);
    const Raster<float>& visits = answer.views[0].field.values;
    visits.forEachDifference({scenario.terrain.grid, noValue},
                             [&](Cell cell) { EXPECT_GT(cell.column, 45); });
    EXPECT_FALSE(visits.untouched());
}

TEST(Alternatives, AFaultInOneIsLocated) {
    const ScratchFolder folder;
    Scenario scenario = roundTheLake();
    scenario.keepAs("north");
    scenario.alternatives[0].units[0].height = -1;
    saveScenario(scenario, folder / "a.json");
    EXPECT_EQ(loadScenario(folder / "a.json").problems.at(0).where, "alternatives[0].units.party.height");
}

TEST(CellLists, GiveBackTheirCells) {
    EXPECT_EQ(CellList::of({67'108'863, 0, 26, 25, 26, 702}).places(),
              (std::vector<std::size_t>{0, 25, 26, 702, 67'108'863}));
}

std::vector<Morris::Effect> effectsOf(std::size_t settings,
                                      const std::function<double(const std::vector<double>&)>& function) {
    const Morris design(settings, 20'000, 1);
    std::vector<double> outcomes;
    std::ranges::transform(design.points(), std::back_inserter(outcomes), function);
    return design.effects(outcomes);
}

// The figures are those of SALib 1.5, from 20,000 paths of its own.
TEST(Morris, AgreesWithSALibOnIshigamisFunctionAndSobolsG) {
    const std::vector<Morris::Effect> ishigami = effectsOf(3, [](const std::vector<double>& levels) {
        const auto angle = [&](std::size_t i) { return std::numbers::pi * (2 * levels[i] - 1); };
        return std::sin(angle(0)) * (1 + 0.1 * std::pow(angle(2), 4)) + 7 * std::pow(std::sin(angle(1)), 2);
    });
    const std::array<std::array<double, 2>, 3> published{{{7.658, 6.249}, {7.875, 7.875}, {6.259, 8.844}}};
    for (std::size_t i = 0; i < published.size(); ++i) {
        EXPECT_NEAR(ishigami[i].size / published.at(i)[0], 1, 0.03);
        EXPECT_NEAR(ishigami[i].deviation / published.at(i)[1], 1, 0.03);
    }
    const std::array shapes{0.0, 1.0, 4.5, 9.0, 99.0, 99.0};
    const std::vector<Morris::Effect> sobol =
        effectsOf(shapes.size(), [&](const std::vector<double>& levels) {
            double product = 1;
            for (std::size_t i = 0; i < shapes.size(); ++i) {
                product *= (std::abs(4 * levels[i] - 2) + shapes.at(i)) / (1 + shapes.at(i));
            }
            return product;
        });
    const std::array sizes{2.583, 1.48, 0.5907, 0.3336, 0.03394, 0.03404};
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        EXPECT_NEAR(sobol[i].size / sizes.at(i), 1, 0.03);
    }
}

TEST(Morris, RanksWhatDecidesARunAboveWhatDoesNot) {
    const Answer answer =
        questions()
            .at("sensitivity")
            .ask({shared(roundTheLake()),
                  {.trials = 80,
                   .ranges = {{"units.guard.facing", 0, 90}, {"units.guard.reaction.catch", 0, 30}}}});
    EXPECT_EQ(answer.table[1][0], "units.guard.reaction.catch");
    EXPECT_EQ(answer.table[1][2], "hinders");
    EXPECT_EQ(figuresOf(answer.rows[2]).at("mu_star"), 0);
}

} // namespace

} // namespace defilade::testing
