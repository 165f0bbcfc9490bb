// Every release must open what is in tests/stored. Add to it with each new format version, and never change
// it.
#include "core/analysis/recall.h"
#include "core/batch/shard_merge.h"
#include "core/batch/study_folder.h"
#include "core/batch/study_run.h"
#include "core/io/replay_blocks.h"
#include "core/io/replay_file.h"
#include "core/io/retired_defaults.h"
#include "core/io/scenario_json.h"
#include "core/io/schema.h"
#include "core/io/study_file.h"
#include "core/record/replayer.h"
#include "core/record/run.h"
#include "tests/support/folders.h"
#include "tests/support/maps.h"
#include "tests/support/runs.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <regex>

namespace defilade::testing {
namespace {

std::vector<Path> storedFiles(std::string_view ending) {
    std::vector<Path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(projectFile("tests/stored"))) {
        if (entry.path().string().ends_with(ending)) {
            files.push_back(entry.path());
        }
    }
    return files;
}

/// Each file keeps every value through `resave`, and there is one of each version up to that which is now
/// written.
void expectAllKept(std::string_view ending,
                   const std::function<std::string(const Path&, const nlohmann::json&)>& resave) {
    std::set<int> versions;
    int written = 1;
    for (const Path& file : storedFiles(ending)) {
        const auto stored = nlohmann::json::parse(readFile(file));
        const auto saved = nlohmann::json::parse(resave(file, stored)).flatten();
        const auto values = stored.flatten();
        for (const auto& [where, value] : values.items()) {
            EXPECT_TRUE(where == "/version" || where == "/checksum" || value.is_null() ||
                        saved.value(where, nlohmann::json()) == value)
                << file << where;
        }
        versions.insert(stored.at("version").get<int>());
        written = saved.at("/version");
    }
    EXPECT_EQ(std::ssize(versions), written);
}

TEST(StoredFiles, ScenariosOfEachVersionKeepEveryValue) {
    expectAllKept(".scenario.json", [](const Path& file, const nlohmann::json& stored) {
        const Problems problems = loadScenario(file).problems;
        const nlohmann::json flat = stored.flatten();
        const bool climbs = stored.at("version") == 1 && flat.value("/platforms/foot/steepest", 0.0) == 90;
        EXPECT_EQ(problems.size(), climbs ? 1 : 0) << file;
        for (const Problem& problem : problems) {
            EXPECT_EQ(problem.severity, Severity::Warning);
            EXPECT_THAT(problem.message,
                        ::testing::HasSubstr(
                            "today's: platforms.foot.steepest, platforms.foot.speed, ground.open.pace"));
        }
        const ScenarioText text = parseScenario(readFile(file), Defaults::OfItsRelease).value.value();
        EXPECT_EQ(parseScenario(formatScenario(text)).value.value().scenario, text.scenario) << file;
        return formatScenarioInFull(text);
    });
}

TEST(StoredFiles, StudiesOfEachVersionKeepEveryValue) {
    expectAllKept("study.json", [](const Path& file, const nlohmann::json& stored) {
        const StudyFile loaded = loadStudy(file).value.value();
        EXPECT_TRUE(StudyPlan::of(loaded.study, shared(loaded.scenario.scenario)).value);
        return formatStudy(loaded.study, stored.at("scenario"));
    });
}

TEST(StoredFiles, ReplaysOfEachVersionKeepAllThatHappened) {
    const ScratchFolder folder;
    std::set<char> versions;
    for (const Path& file : storedFiles(".replay")) {
        const Loaded<Recording> stored = loadReplay(file);
        EXPECT_THAT(stored.problems, ::testing::IsEmpty()) << file;
        saveReplay(stored.value.value(), folder / "again.replay");
        const Recording again = loadReplay(folder / "again.replay").value.value();
        EXPECT_EQ(firstDifference(stored.value.value(), again), std::nullopt) << file;
        EXPECT_EQ(stored.value.value().notes, again.notes) << file;
        versions.insert(readFile(file).at(std::string_view("defilade-replay\n").size()));
    }
    EXPECT_EQ(versions.size(), replayVersion);
}

TEST(EarlierVersions, TheirStudiesAndTiredReplaysOpenWhole) {
    const StudyFile file = loadStudy(projectFile("tests/stored/v2/study.json")).value.value();
    const StudyPlan plan = StudyPlan::of(file.study, shared(file.scenario.scenario)).value.value();
    EXPECT_EQ(trialsIn(projectFile("tests/stored/v2"), plan).size(), 4);
    const Recording stored = loadReplay(projectFile("tests/stored/v2/tired.replay")).value.value();
    EXPECT_EQ(stored.units.at(0).statuses.front().tiredness, 79);
    EXPECT_EQ(stored.units.at(0).statuses.front().judgements.at(0).hazard.text, "culvert");
}

TEST(EarlierVersions, TheirBattlesOpenWhole) {
    const Recording stored = loadReplay(projectFile("tests/stored/v3/battle.replay")).value.value();
    EXPECT_EQ(stored.end(), Tick{520});
    EXPECT_EQ(std::ranges::count(stored.units.at(0).shots, Shot::Result::Killed, &Shot::result), 2);
    EXPECT_EQ(stored.units.at(5).statuses.back().outcome, Outcome::Killed);
    EXPECT_TRUE(stored.units.at(7).statuses.back().fight.leads);
}

TEST(EarlierVersions, TheirPlansOpenWhole) {
    const Recording stored = loadReplay(projectFile("tests/stored/v4/raid.replay")).value.value();
    EXPECT_EQ(stored.orders.front().scenario->commands.size(), 17);
    EXPECT_EQ(stored.openings.at(1).barrier.text, "yard wall");
    EXPECT_EQ(stored.milestones.front().command.text, "approach");
    EXPECT_EQ(stored.find({"R1"})->statuses.back().aboard.text, "truck");
}

TEST(EarlierVersions, TheirScenariosAndReplaysOpenWhole) {
    Scenario scenario =
        loadScenario(projectFile("tests/stored/v1/small.scenario.json")).value.value().scenario;
    const Recording stored = loadReplay(projectFile("tests/stored/v1/small.replay")).value.value();
    // What the file leaves out has today's default. The replay keeps what was run.
    EXPECT_TRUE(std::exchange(scenario.units.at(0).stamina, {.tires = false, .normalSpeed = 1.2}).tires);
    EXPECT_EQ(std::exchange(scenario.hazards.at(0).effectChance, 0), 1);
    scenario.hazards.at(0).detectionRange = 200;
    EXPECT_EQ(stored.marks.back().hash, 0xc4ea5015a8022eefU);
    EXPECT_EQ(stored.orders.front().scenario->units.at(0), scenario.units.at(0));
    EXPECT_EQ(stored.orders.front().scenario->hazards, scenario.hazards);
    EXPECT_EQ(stored.orders.front().scenario->terrain.ground.read(scenario.terrain.grid.cells()),
              scenario.terrain.ground.read(scenario.terrain.grid.cells()));
    EXPECT_EQ(stored.events.back().text, "scout arrives after 631 m.");
    EXPECT_EQ(stored.model(), 1);
    EXPECT_NE(verify(stored), std::nullopt);
    // The models have changed since, but not in how a unit first plans.
    const Recording today = runThrough(shared(scenario));
    EXPECT_EQ(today.units.at(0).routes.front().points, stored.units.at(0).routes.front().points);
    EXPECT_EQ(today.events.back().kind, stored.events.back().kind);
}

Path released(const std::string& name) {
    return projectFile("tests/stored/3956884/" + name);
}

TEST(Release3956884, ItsScenarioPackReplayAndTemplatesOpenWhole) {
    const Scenario scenario = loadScenario(released("each.scenario.json")).value.value().scenario;
    EXPECT_EQ(scenario.units.size(), 6);
    EXPECT_EQ(loadScenario(released("each.scenario.zip")).value.value().scenario, scenario);
    const Recording replay = loadReplay(released("each.replay")).value.value();
    EXPECT_EQ(replay.notes.size(), 1);
    EXPECT_EQ(namesOf(replay.orders.front().scenario->units), namesOf(scenario.units));
    // The replay keeps the defaults that it was run with.
    std::vector<Command> asRun = scenario.commands;
    for (Command& command : asRun) {
        EXPECT_EQ(std::exchange(command.formation, Formation::File), Formation::Group);
        EXPECT_EQ(std::exchange(command.spacing, 4), std::nullopt);
    }
    EXPECT_EQ(replay.orders.front().scenario->commands, asRun);
    EXPECT_EQ(replay.events.back().text, "R2 advances.");
    EXPECT_EQ(parseClipping(readFile(released("templates.json"))).value.value().units.at(0).weights.exposure,
              3);
}

TEST(Release3956884, ItsReplayStillHasCostLayers) {
    const Recording replay = loadReplay(released("each.replay")).value.value();
    const Frame frame = frameAt(replay, {});
    const UnitFrame& scout = *frame.find({"scout"});
    const SimState state = stateFromBeliefs(*frame.scenario, {"scout"}, beliefsOf(frame, scout).value(), 0);
    EXPECT_NEAR(state.agents.at(0).navigation.main.route()->factors.distance,
                scout.routes.back().factors.distance, 5);
}

TEST(Release3956884, ItsTrialsAreReadAndMergedButNeverAddedTo) {
    const ScratchFolder folder;
    std::filesystem::copy(released("results"), folder / "old");
    const StudyPlan plan = planIn(folder / "old");
    EXPECT_EQ(trialsIn(folder / "old", plan).size(), 4);
    StudyPlan longer = plan;
    longer.study.trials += 5;
    const auto refused = ::testing::ThrowsMessage<Failure>(::testing::HasSubstr("model"));
    EXPECT_THAT([&] { StudyRun(longer, folder / "old"); }, refused);
    StudyRun(plan, folder / "new").run(1, {});
    EXPECT_THAT([&] { mergeShards({folder / "new"}, folder / "old"); }, refused);
    EXPECT_THAT([&] { mergeShards({folder / "old"}, folder / "new"); }, refused);
    EXPECT_THAT([&] { mergeShards({folder / "old", folder / "new"}, folder / "both"); }, refused);
    for (const char* name : {"journal.jsonl", "study.json"}) {
        EXPECT_EQ(readFile(folder / "old" / name), readFile(released("results") / name));
    }
    EXPECT_EQ(mergeShards({folder / "old"}, folder / "merged").second.size(), 4);
    EXPECT_EQ(readJournal(folder / "merged").model, 1);
}

TEST(Release3956884, EachDefaultThatHasChangedSinceIsListedAsRetired) {
    const Json then = Json::parse(readFile(released("defaults.json")));
    const Json now = Json::parse(scenarioSchema());
    ASSERT_GT(then.size(), 200);
    std::map<std::string, Json> changed;
    for (const auto& [pointer, value] : then.items()) {
        if (now.value(Json::json_pointer(pointer + "/default"), Json()) != value) {
            changed[std::regex_replace(pointer, std::regex("(/items)?/properties/"), ".").substr(1)] = value;
        }
    }
    std::map<std::string, Json> listed;
    for (const RetiredDefault& setting : retiredDefaults()) {
        listed[(setting.list.empty() ? "" : std::string(setting.list) + '.') + std::string(setting.key)] =
            setting.value;
    }
    EXPECT_EQ(changed, listed);
}

TEST(RetiredDefaults, LeaveADangerAreaTheChanceThatItsFileSpellsOut) {
    Json file = Json::parse(R"({"hazards": [{"effect": {"chance": 0}}]})");
    EXPECT_THAT(adoptCurrentDefaults(file), ::testing::IsEmpty());
    EXPECT_EQ(file["hazards"][0]["effect"]["chance"], 0);
}

TEST(RetiredDefaults, GiveWayToTodaysButWhatTheAuthorChangedIsKept) {
    const std::vector<RetiredDefault> retired{
        {"units", "sensor.range", 3000}, {"", "weather.sunrise", 21'600}, {"", "tick", 0.1}};
    Json root = Json::parse(
        R"({"weather": {"sunrise": 21600.0}, "units": [{"sensor": {"range": 3000}}, {"sensor": {"range": 800}}, {"sensor": 5}, {}]})");
    const Problems said = adoptCurrentDefaults(root, retired);
    EXPECT_EQ(
        root,
        Json::parse(
            R"({"weather": {}, "units": [{"sensor": {}}, {"sensor": {"range": 800}}, {"sensor": 5}, {}]})"));
    ASSERT_EQ(said.size(), 1);
    EXPECT_THAT(said[0].message, ::testing::HasSubstr("sensor.range and weather.sunrise."));
    EXPECT_THAT(adoptCurrentDefaults(root, retired), ::testing::IsEmpty());
    keepRetiredDefaults(root, retired);
    EXPECT_EQ(root["units"][3]["sensor"]["range"], 3000);
    EXPECT_EQ(root["units"][1]["sensor"]["range"], 800);
    EXPECT_EQ(root["tick"], 0.1);
}

TEST(SavedScenarios, HoldOnlyWhatTheAuthorChanged) {
    Scenario scenario;
    scenario.units = {{.id = {"scout"}, .position = {5, 5}, .sensor = {.range = 800}}};
    scenario.grounds[Ground::Forest].height = 20;
    EXPECT_EQ(nlohmann::json::parse(formatScenario({scenario, "e.tif"})),
              nlohmann::json::parse(R"({"format": "defilade-scenario", "version": 2,
"terrain": {"elevation": "e.tif"}, "ground": {"forest": {"height": 20}}, "hazards": [],
"units": [{"id": "scout", "position": [5, 5], "sensor": {"range": 800}}]})"));
}

TEST(Replays, KeepTheBeliefsFromWhichEachReplanCanBeMadeAgain) {
    const ScratchFolder folder;
    const ScenarioPtr scenario = shared(busyScenario());
    saveReplay(runThrough(scenario), folder / "busy.replay");
    const Recording run = loadReplay(folder / "busy.replay").value.value();
    ASSERT_GT(run.units.at(0).beliefs.size(), 3);
    World world(scenario);
    for (const BeliefNote& note : run.units.at(0).beliefs) {
        while (world.now() < note.tick) {
            world.step();
        }
        const Navigation& live = world.agents()[0].navigation;
        const Navigation recalled =
            stateFromBeliefs(*scenario, {"scout"}, note, world.seconds()).agents[0].navigation;
        EXPECT_TRUE(recalled.danger.field().seen() == live.danger.field().seen()) << note.tick.count;
        EXPECT_EQ(recalled.danger.field().standOffs(), live.danger.field().standOffs());
        EXPECT_EQ(recalled.main.search()->lastResult().cost, live.main.search()->lastResult().cost)
            << note.tick.count;
    }
}

} // namespace
} // namespace defilade::testing
