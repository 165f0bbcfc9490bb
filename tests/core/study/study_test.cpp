#include "core/batch/shard_merge.h"
#include "core/batch/study_folder.h"
#include "core/batch/study_run.h"
#include "core/io/study_file.h"
#include "core/record/run.h"
#include "core/report/study_report.h"
#include "core/report/study_tables.h"
#include "core/study/charts.h"
#include "tests/support/folders.h"
#include "tests/support/maps.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

Scenario studied() {
    Scenario scenario = crossing();
    scenario.tick = 2;
    scenario.units[0].heat = HeatModel::On;
    scenario.hazards.push_back({.id = {"ied"}, .position = Point{505, 505}, .radius = 100});
    return scenario;
}

Study hotAndMild(std::uint64_t trials) {
    return {.trials = trials, .conditions = {{{"mild"}}, {{"hot"}, {{"heat.wbgt_f", 95.0}}}}};
}

StudyPlan planOf(const Study& study, const Scenario& scenario = studied()) {
    Loaded<StudyPlan> plan = StudyPlan::of(study, shared(scenario));
    if (!plan.value) {
        throw Failure(plan.problems.front().text());
    }
    return *plan.value;
}

Findings findingsOf(const StudyPlan& plan, unsigned jobs = 0) {
    std::vector<Trial> trials;
    runTrials(plan, trialsOf(plan), jobs, [&](Trial trial) { trials.push_back(std::move(trial)); });
    return Findings::of(plan, std::move(trials));
}

const MetricFindings& metricOf(const Findings& findings, std::string_view name) {
    return *std::ranges::find(findings.metrics, name,
                              [](const MetricFindings& one) { return one.metric->name; });
}

void expectAsExact(const MetricFindings::Group& group, bool route) {
    const Published& exact = std::ranges::find(group.published, "Exact for the model", [](const auto& one) {
                                 return one.first.source;
                             })->first;
    const statistics::Summary ours = group.summary.value_or(statistics::Summary());
    const double deviation = exact.deviation.value_or(0);
    EXPECT_EQ(ours.count, 10'000);
    EXPECT_NEAR(ours.mean, exact.mean, route ? 0.01 * exact.mean : 4 * deviation / 100);
    EXPECT_NEAR(ours.deviation.value_or(0), deviation,
                route ? 0.03 * deviation : 4 * deviation / std::sqrt(20'000));
}

TEST(HeatStudy, ReproducesTheThesis) {
    const StudyFile file = loadStudy(projectFile("maps/culvert/heat.study.json")).value.value_or(StudyFile());
    Scenario scenario = file.scenario.scenario;
    // The length of a tick has no bearing on these metrics, and a longer one halves the time.
    scenario.tick = 10;
    const Findings findings = findingsOf(planOf(file.study, scenario));
    for (const std::string name : {"accuracy", "standoff_m", "path_length_m"}) {
        SCOPED_TRACE(name);
        const MetricFindings& metric = metricOf(findings, name);
        std::ranges::for_each(metric.groups,
                              [&](const auto& group) { expectAsExact(group, name == "path_length_m"); });
        EXPECT_GT(metric.pairs.at(0).pairedT.value_or(statistics::Test()).statistic, 10);
    }
}

TEST(Studies, SweepEveryCombinationOrOneOfEachStratum) {
    Study study = hotAndMild(1);
    study.sweeps = {{"units.scout.weights.danger", {}, 1, 2, 3},
                    {"units.scout.planner", {"astar", "dstar-lite"}}};
    const StudyPlan factorial = planOf(study);
    ASSERT_EQ(factorial.variants.size(), 12);
    EXPECT_EQ(factorial.variants[8].name, "hot, danger=1.5, planner=astar");
    EXPECT_EQ(factorial.variants[8].scenario->units[0].weights.danger, 1.5);
    EXPECT_EQ(factorial.variants[8].scenario->heat.wbgt, 95);

    study = {.design = Design::LatinHypercube,
             .samples = 10,
             .sweeps = {{"units.scout.speed", {}, 1, 11}, {"hazards.ied.radius", {}, 100, 200}}};
    std::array<std::vector<int>, 2> strata;
    for (const Variant& variant : planOf(study).variants) {
        strata[0].push_back(static_cast<int>(variant.scenario->units[0].speed.value_or(0) - 1));
        strata[1].push_back(static_cast<int>(variant.scenario->hazards[0].radius / 10 - 10));
    }
    EXPECT_NE(strata[0], strata[1]);
    EXPECT_THAT(strata, ::testing::Each(::testing::UnorderedElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)));
}

TEST(Studies, ShareSeedsAndPlacesAcrossConditionsAndEachTrialIsAnExactRun) {
    Study study = hotAndMild(3);
    study.scatters = {{"units.scout.goal", 40}, {"hazards.ied.position", 40}};
    const StudyPlan plan = planOf(study);
    EXPECT_EQ(plan.scenarioOf(0, 2)->units[0].goal, plan.scenarioOf(1, 2)->units[0].goal);
    EXPECT_NE(plan.scenarioOf(0, 1)->hazards[0].position, plan.scenarioOf(0, 2)->hazards[0].position);
    EXPECT_LT(distance(plan.scenarioOf(0, 1)->hazards[0].centre(), {505, 505}), 40);
    EXPECT_EQ(runTrial(plan, {2, 1}).hash, runThrough(plan.scenarioOf(1, 2)).marks.back().hash);

    EXPECT_EQ(trialsOf(plan).at(3), (TrialKey{1, 1}));
    study.paired = false;
    EXPECT_NE(planOf(study).seedOf(0, 2), planOf(study).seedOf(1, 2));
}

TEST(Studies, MeasureWhatHappened) {
    Scenario scenario = crossing();
    scenario.units[0].sensor.range = 0;
    scenario.units.push_back(
        {.id = {"sentry"}, .side = Side::Red, .position = {505, 805}, .sensor = {.range = 500}});
    scenario.hazards.push_back({.id = {"ied"}, .position = Point{505, 255}, .radius = 100});
    const Findings findings = findingsOf(planOf({.trials = 1}, scenario));
    for (const auto& [name, value] : {std::pair{"arrived", 1.0},
                                      {"path_length_m", 900},
                                      {"time_s", 900 / 1.12},
                                      {"closest_approach_m", 250},
                                      {"exposure_s", 800 / 1.12},
                                      {"detections", 1},
                                      {"replans", 0}}) {
        EXPECT_NEAR(metricOf(findings, name).groups[0].values.at(0), value, value * 0.002) << name;
    }
    const RouteDensity density = RouteDensity::of(findings, 0);
    EXPECT_EQ(std::ranges::count(density.shares, 1), 91);
    EXPECT_EQ(density.shares[density.grid.cells().indexOf(density.grid.cellAt({505, 505}))], 1);
}

TEST(Studies, AreRefusedBeforeAnyTrialWithTheCause) {
    const Sweep speeds{"units.scout.speed", {}, 1, 2, 40};
    const std::vector<std::pair<Study, std::string>> cases{
        {{.sweeps = {{"units.scout.sped", {1.0}}}}, R"(no setting called "sped")"},
        {{.sweeps = {{"units.scout.speed"}}}, "This sweep is empty"},
        {{.sweeps = {{"units.scout.speed", {}, 1, 500}}}, "500 is not allowed"},
        {{.sweeps = {speeds, {"tick", {}, 1, 2, 40}}}, "1600 conditions, and the most is 1000"},
        {{.trials = 60'000, .sweeps = {speeds}}, "2400000 trials in all"},
        {{.conditions = {{{"a"}}, {{"a"}}}}, "Two conditions"},
        {{.conditions = {{{"far"}, {{"units.scout.goal", Point{-5, 5}}}}}}, "conditions.far"},
        {{.conditions = hotAndMild(1).conditions, .sweeps = {{"heat.wbgt_c", {20.0}}}}, "also swept"},
        {{.conditions = hotAndMild(1).conditions, .sweeps = {{"heat.humidity", {20.0}}}},
         "no effect while a WBGT is given"},
        {{.scatters = {{"units.ghost.goal"}}}, "units.ghost.goal"},
        {{.metrics = {"standof_m"}}, "standoff_m"}};
    for (const auto& [study, cause] : cases) {
        EXPECT_THAT([&asked = study] { planOf(asked); }, ThrowsMessage<Failure>(HasSubstr(cause)));
    }
}

TEST(Studies, RecordAFailedTrialWithItsSeedAndGoOn) {
    Scenario scenario = studied();
    scenario.rules = "sp {flicker (state <s> -^on) --> (<s> ^on yes)}";
    const StudyPlan plan =
        planOf({.trials = 2, .sweeps = {{"units.scout.mind", {"evader", "simple"}}}}, scenario);
    const Findings findings = findingsOf(plan);
    EXPECT_EQ(findings.failures(), 2);
    EXPECT_EQ(metricOf(findings, "arrived").groups[1].values.size(), 2);
    EXPECT_THAT(trialsCsv(findings),
                AllOf(HasSubstr("mind=evader,1," + std::to_string(plan.seedOf(0, 1)) + ",failed,,"),
                      HasSubstr("flicker")));
}

TEST(Studies, ChartOneSweepWithASeriesForEachValueOfAnother) {
    const Findings findings = findingsOf(planOf(
        {.trials = 1, .sweeps = {{"units.scout.speed", {1.0, 2.0, 3.0}}, {"heat.wbgt_f", {70.0, 95.0}}}}));
    const Chart bySpeed = chartsOf(findings, metricOf(findings, "arrived"), 600).front();
    std::map<int, std::string> key;
    std::set<double> columns;
    for (const Chart::Mark& mark : bySpeed.marks) {
        if (mark.kind == Chart::Mark::Kind::TextFrom) {
            key.emplace(key.size(), mark.words);
        }
    }
    ASSERT_EQ(key, (std::map<int, std::string>{{0, "wbgt_f=70"}, {1, "wbgt_f=95"}}));
    for (const Chart::Mark& mark : bySpeed.marks) {
        if (mark.trial) {
            EXPECT_THAT(mark.words, HasSubstr(key.at(mark.ink)));
            columns.insert(mark.a.x);
        }
    }
    EXPECT_EQ(columns.size(), 6);
}

TEST(Studies, KeepUsersTextAsTextInPagesAndSpreadsheets) {
    const Findings findings = findingsOf(planOf({.name = "</title><script>x</script>",
                                                 .description = "<img src=x>",
                                                 .trials = 3,
                                                 .conditions = {{{R"(=1+1,"<b>")"}}, {{" @sum"}}}}));
    EXPECT_THAT(reportHtml(findings), AllOf(Not(HasSubstr("<script")), Not(HasSubstr("<b>")),
                                            Not(HasSubstr("<img src=x")), HasSubstr("&lt;b&gt;")));
    EXPECT_THAT(trialsCsv(findings),
                AllOf(HasSubstr("\n\"'=1+1,\"\"<b>\"\"\",0,"), HasSubstr("\n' @sum,0,")));
}

TEST(Studies, AreSavedAndOpenedWhole) {
    const ScratchFolder folder;
    Study study = hotAndMild(7);
    study.design = Design::LatinHypercube;
    study.sweeps = {{"tick", {}, 1, 2, 3}, {"units.scout.smooth", {true, false}}};
    study.scatters = {{"units.scout.goal", 40}};
    study.metrics = {"time_s"};
    study.published = {{"hot", "time_s", 12, 3, "A paper"}};
    saveScenario(studied(), folder / "s.json");
    saveStudy(study, folder / "t.json", folder / "s.json");
    EXPECT_TRUE(isStudyFile(folder / "t.json") && !isStudyFile(folder / "s.json"));
    EXPECT_EQ(loadStudy(folder / "t.json").value.value_or(StudyFile()).study, study);
}

class StudyFolders : public ::testing::Test {
protected:
    std::string csvAfterRunning(const std::string& name, unsigned jobs, Shard shard = {}) {
        StudyRun run(plan, folder / name, shard);
        run.run(jobs);
        return trialsCsv(Findings::of(plan, run.trials()));
    }

    std::string csvOfMerging(const std::vector<std::string>& names) {
        std::vector<Path> folders(names.size());
        std::ranges::transform(names, folders.begin(),
                               [&](const std::string& name) { return folder / name; });
        const auto [merged, trials] = mergeShards(folders, folder / "all");
        return trialsCsv(Findings::of(merged, trials));
    }

    ScratchFolder folder;
    StudyPlan plan = planOf(hotAndMild(7));
};

TEST_F(StudyFolders, GiveTheSameForAnyNumberOfJobsOrShards) {
    const std::string alone = csvAfterRunning("one", 1);
    EXPECT_EQ(csvAfterRunning("five", 5), alone);
    for (std::size_t i = 0; i < 3; ++i) {
        csvAfterRunning(std::to_string(i), 2, {i, 3});
    }
    EXPECT_EQ(csvOfMerging({"2", "0", "1"}), alone);
    EXPECT_EQ(summaryJson(Findings::of(plan, trialsIn(folder / "all", plan))), summaryJson(findingsOf(plan)));
}

TEST_F(StudyFolders, GoOnAfterAKillAtAnyPoint) {
    const std::string whole = csvAfterRunning("d", 1);
    const std::string journal = readFile(folder / "d/journal.jsonl");
    for (const std::size_t kept : {std::size_t{0}, std::size_t{20}, journal.size() / 2, journal.size() - 1}) {
        writeFile(folder / "d/journal.jsonl", journal.substr(0, kept));
        const auto lines = std::ranges::count(journal.substr(0, kept), '\n');
        EXPECT_EQ(std::ssize(StudyRun(plan, folder / "d").trials()), std::max<std::ptrdiff_t>(lines - 1, 0));
        EXPECT_EQ(csvAfterRunning("d", 1), whole);
        EXPECT_EQ(readFile(folder / "d/journal.jsonl"), journal);
    }
}

TEST_F(StudyFolders, KnowAStudyByAllThatBearsOnItsTrialsAndNoMore) {
    const auto after = [&](const std::function<void(Scenario&)>& change) {
        Scenario scenario = studied();
        change(scenario);
        return fingerprintOf(planOf(hotAndMild(99), scenario));
    };
    EXPECT_EQ(after([](Scenario& scenario) { scenario.units[0].handling.locked = true; }),
              fingerprintOf(plan));
    EXPECT_NE(after([](Scenario& scenario) { scenario.grounds[Ground::Open].pace = 0.7; }),
              fingerprintOf(plan));
    EXPECT_NE(after([](Scenario& scenario) { scenario.terrain.elevation.set({3, 3}, 1); }),
              fingerprintOf(plan));
    EXPECT_NE(after([](Scenario& scenario) { scenario.units[0].waypoints = {{{100, 100}}}; }),
              fingerprintOf(plan));
}

TEST_F(StudyFolders, RefuseWhatDoesNotBelongByName) {
    csvAfterRunning("a", 1, {0, 3});
    csvAfterRunning("twin", 1, {0, 3});
    const StudyRun begun(plan, folder / "begun", {1, 3});
    EXPECT_THAT([&] { csvAfterRunning("begun", 1, {1, 3}); },
                ThrowsMessage<Failure>(HasSubstr("Another program")));
    EXPECT_THAT([&] { csvAfterRunning("a", 1, {1, 3}); },
                ThrowsMessage<Failure>(HasSubstr("holds shard 0/3")));
    ++plan.study.seed;
    EXPECT_THAT([&] { csvAfterRunning("a", 1, {0, 3}); },
                ThrowsMessage<Failure>(HasSubstr("holds another study")));
    csvAfterRunning("other", 1, {2, 3});
    EXPECT_THAT(([&] { csvOfMerging({"a", "twin", "begun", "other"}); }),
                ThrowsMessage<Failure>(AllOf(HasSubstr("Shard 0/3 is repeated"), HasSubstr("twin"),
                                             HasSubstr("begun (shard 1/3) is unfinished"),
                                             HasSubstr("other (shard 2/3) does not match"),
                                             HasSubstr("Shard 2/3 is missing"))));
    EXPECT_THAT(folder.list(), ElementsAre("a", "begun", "other", "twin"));
}

} // namespace
} // namespace defilade::testing
