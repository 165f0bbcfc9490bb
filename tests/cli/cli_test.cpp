// The command line as a script meets it: the names and statuses here are promised to stay.
#include "core/gis/geotiff.h"
#include "core/io/replay_file.h"
#include "core/io/scenario_file.h"
#include "tests/support/folders.h"
#include "tests/support/maps.h"

#include <QImage>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace defilade::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

CommandResult cli(Words words) {
    words.insert(words.begin(), DEFILADE_CLI);
    return runCommand(words);
}

Json answerTo(Words words, int status = 0) {
    words.emplace_back("--json");
    const CommandResult result = cli(words);
    EXPECT_EQ(result.status, status) << result.err;
    return Json::parse(result.out);
}

class Cli : public ::testing::Test {
protected:
    Cli() {
        const Grid grid{200, 200, 10, {500'000, 4'002'000}};
        writeFile(folder / "hills.tif", encodeGeoTiff(grid, "", Raster<float>(grid, 50)));
        writeFile(scenario,
                  R"({"format": "defilade-scenario", "version": 1, "terrain": {"elevation": "hills.tif"},
            "units": [
              {"id": "scout", "side": "blue", "position": [500105, 4000105], "goal": [501905, 4001805],
               "weights": {"distance": 1, "terrain": 0, "slope": 0, "exposure": 0, "danger": 1}},
              {"id": "truck", "side": "red", "position": [501505, 4000505],
               "patrol": [[501505, 4000505], [501505, 4001505]], "sensor": {"range": 200}}],
            "hazards": [{"id": "culvert", "position": [501005, 4001005], "radius": 150}]})");
    }

    ScratchFolder folder;
    std::string scenario = folder / "s.json";
};

TEST_F(Cli, RulesReproducesEveryTraceOfSoarItself) {
    if (!std::filesystem::exists(outsideData("soar"))) {
        GTEST_SKIP() << "The traces are not here. See docs/testing.md.";
    }
    int traces = 0;
    for (const auto& entry : std::filesystem::directory_iterator(outsideData("soar"))) {
        const Path& file = entry.path();
        if (const std::string stem = file.parent_path() / file.stem(); file.extension() == ".soar") {
            EXPECT_EQ(answerTo({"rules", file, "--inputs", stem + ".inputs.json"}),
                      Json::parse(readFile(stem + ".expected.json")))
                << file;
            ++traces;
        }
    }
    EXPECT_GE(traces, 7);
    RecordProperty("figures", "Soar: " + std::to_string(traces) + " traces are the same at every decision");
}

TEST_F(Cli, AScenarioNamesItsOwnRulesWhichAreRefusedWithLineAndColumn) {
    const Words run{"run",   scenario,
                    "--set", "units.scout.mind=evader",
                    "--set", "rules=" + (folder / "own.soar").string()};
    writeFile(folder / "own.soar", "sp {quit (state <s> ^io.output-link <o>) --> (<o> ^action give-up)}");
    EXPECT_EQ(answerTo(run)["units"][0]["outcome"], "gave-up");
    writeFile(folder / "own.soar", "sp {quit\n  (state <s> ^io.output-link <o>) -> (<o> ^action give-up)}");
    for (const CommandResult& refusal : {cli(run), cli({"rules", folder / "own.soar"})}) {
        EXPECT_EQ(refusal.status, 1);
        EXPECT_THAT(refusal.err, HasSubstr("own.soar: line 2, column 3"));
    }
}

TEST_F(Cli, ASaveKeepsTheRuleFileThatTheAuthorNamed) {
    writeFile(folder / "own.soar", "sp {old (state <s>) --> (<s> ^a 1)}");
    writeFile(scenario, readFile(scenario).insert(1, R"("rules": "own.soar", )"));
    const ScenarioFile file = loadScenario(scenario).value.value_or(ScenarioFile());
    Scenario edited = file.scenario;
    edited.rules = "sp {new (state <s>) --> (<s> ^a 2)}";
    EXPECT_EQ(saveScenario(edited, scenario, &file).rules.filename(), "own.soar");
    EXPECT_EQ(readFile(folder / "own.soar"), "sp {new (state <s>) --> (<s> ^a 2)}");
}

TEST_F(Cli, AStudyLosesNoFinishedTrialToAFullDisk) {
    const Words study{"study", projectFile("maps/culvert/heat.study.json"), "--trials", "150", "-o"};
    const auto into = [&](const char* name, Words before = {}) {
        before.emplace_back(DEFILADE_CLI);
        before.insert(before.end(), study.begin(), study.end());
        before.push_back(folder / name);
        return runCommand(before);
    };
    const CommandResult full = into("cramped", {"/usr/bin/prlimit", "--fsize=20000"});
    const auto kept = std::ranges::count(readFile(folder / "cramped/journal.jsonl"), '\n') - 1;
    EXPECT_EQ(full.status, 1);
    EXPECT_GT(kept, 20);
    EXPECT_THAT(full.err, HasSubstr("The " + std::to_string(kept) + " finished trials are safe"));
    EXPECT_THAT(into("cramped").err, HasSubstr(std::to_string(kept) + " of 300 trials"));
    EXPECT_EQ(into("roomy").status, 0);
    for (const char* name : {"trials.csv", "summary.json", "report.html"}) {
        EXPECT_EQ(readFile(folder / "cramped" / name), readFile(folder / "roomy" / name)) << name;
    }
    EXPECT_THAT(readFile(folder / "roomy/trials.csv"), ::testing::StartsWith("condition,trial,seed,"));
    EXPECT_THAT(readFile(folder / "roomy/report.html"),
                AllOf(HasSubstr("193.64 (60.89)"), HasSubstr("data:image/png;base64,iVBOR")));
}

TEST_F(Cli, WhyComparesThePlannedRouteWithPresetsAndOnesOwn) {
    const Json why = answerTo({"why", scenario, "--unit", "scout", "--presets", "--set",
                               "units.scout.own_route=[[500105,4000105],[501905,4001805]]"});
    EXPECT_NEAR(why["planned"]["length_m"].get<double>(),
                answerTo({"route", scenario, "--unit", "scout"})["length_m"].get<double>(), 0.1);
    EXPECT_EQ(why["pinned"].size(), 3);
    EXPECT_THAT(why.dump(), HasSubstr("more for danger"));
}

TEST_F(Cli, CheckSaysWhereAndWhat) {
    EXPECT_EQ(answerTo({"check", scenario}), Json::parse(R"({"ok": true, "problems": []})"));
    std::filesystem::remove(folder / "hills.tif");
    const Json answer = answerTo({"check", scenario}, 1);
    EXPECT_EQ(answer["ok"], false);
    EXPECT_EQ(answer["problems"][0]["where"], "terrain.elevation");
    EXPECT_THAT(answer["problems"][0]["message"].get<std::string>(), HasSubstr("hills.tif"));
}

TEST_F(Cli, RouteGivesTheOctileLengthOnCellCentresAndAStraightLineSmoothed) {
    for (const char* planner : {"astar", "dstar-lite"}) {
        Words words{"route",     scenario,
                    "--unit",    "scout",
                    "--planner", planner,
                    "--set",     "hazards.culvert.known=false",
                    "--set",     "units.scout.weights.exposure=3"};
        const Json smooth = answerTo(words);
        EXPECT_EQ(smooth["points"], Json::parse("[[500105, 4000105], [501905, 4001805]]"));
        words.emplace_back("--no-smooth");
        const Json raw = answerTo(words);
        const double octile = 100 + 1700 * std::numbers::sqrt2;
        EXPECT_EQ(raw["found"], true);
        EXPECT_EQ(raw["points"].size(), 181U);
        EXPECT_GT(raw["expanded"], 180);
        EXPECT_NEAR(raw["length_m"].get<double>(), octile, 1e-6);
        EXPECT_NEAR(raw["factors"]["exposure"].get<double>(), 0.8 * octile, 1e-6);
        EXPECT_NEAR(raw["cost"].get<double>(), (1 + 3 * 0.8) * octile, 1e-6);
    }
}

TEST_F(Cli, NoRouteIsAResultAndNotAnError) {
    Scenario walled = crossing();
    fill(walled.terrain, {50, 0, 51, 100}, Ground::Water);
    saveScenario(walled, scenario);
    EXPECT_EQ(answerTo({"route", scenario, "--unit", "scout"})["found"], false);
    EXPECT_EQ(answerTo({"run", scenario})["units"][0]["outcome"], "no-route");
}

TEST_F(Cli, RunSavesAReplayThatVerifiesUntilItIsAltered) {
    const Json steady = answerTo(
        {"run", scenario, "--set", "platforms.foot.acceleration=0", "--set", "platforms.foot.turning=0"});
    EXPECT_NEAR(steady["units"][0]["distance_m"].get<double>(), steady["time_s"].get<double>() * 1.33 * 0.6,
                0.2);
    const Json run = answerTo({"run", scenario, "--replay", folder / "r.replay"});
    EXPECT_EQ(run["units"][0]["outcome"], "arrived");
    EXPECT_EQ(run["units"][1]["outcome"], "active");
    EXPECT_TRUE(run["units"][0]["replans"].is_number_integer());
    EXPECT_EQ(run["plans"], Json::array());
    EXPECT_EQ(answerTo({"run", scenario, "--jobs", "2"})["hash"], run["hash"]);
    EXPECT_NE(answerTo({"run", scenario, "--seed", "7"})["hash"], run["hash"]);
    EXPECT_EQ(answerTo({"run", scenario, "--until", "12.3"})["time_s"], 12.3);
    EXPECT_EQ(answerTo({"verify", folder / "r.replay"})["first_difference_s"], nullptr);

    Recording altered = loadReplay(folder / "r.replay").value.value();
    altered.marks[30].hash = 0;
    saveReplay(altered, folder / "r.replay");
    const Json verdict = answerTo({"verify", folder / "r.replay"}, 1);
    EXPECT_EQ(verdict["ok"], false);
    EXPECT_EQ(verdict["first_difference_s"], 30);
}

TEST_F(Cli, ViewshedIsOnTheScenariosGrid) {
    answerTo({"viewshed", scenario, "--at", "500505,4001505", "--eye", "2", "--target", "0", "--range", "300",
              "-o", folder / "v.tif"});
    const GeoRaster seen = readGeoTiff(folder / "v.tif");
    EXPECT_EQ(seen.grid, readGeoTiff(folder / "hills.tif").grid);
    seen.grid.cells().forEach([&](Cell cell) {
        const bool inRange = distance(seen.grid.centreOf(cell), {500'505, 4'001'505}) <= 300;
        ASSERT_EQ(seen.values[seen.grid.cells().indexOf(cell)], inRange ? 1 : 0) << cell;
    });
}

TEST_F(Cli, RenderDrawsEachLayerAndAReplayLikeItsScenario) {
    answerTo({"run", scenario, "--replay", folder / "r.replay"});
    const auto picture = [&](const std::string& file, const char* layer) {
        answerTo({"render", file, "--layer", layer, "--at", "600", "--unit", "scout", "--width", "700", "-o",
                  folder / "p.png"});
        return QImage((folder / "p.png").c_str());
    };
    std::vector<QImage> earlier{picture(scenario, "contours")};
    EXPECT_EQ(earlier[0].width(), 700);
    for (const char* layer :
         {"f-cost", "g-cost", "h-cost", "cost-to-goal", "frontier", "danger", "opponent-view", "routes"}) {
        const QImage image = picture(scenario, layer);
        // The map alone, without the legend.
        const auto sameMap = [&](const QImage& other) {
            return other.copy(0, 0, 440, 500) == image.copy(0, 0, 440, 500);
        };
        EXPECT_TRUE(std::ranges::none_of(earlier, sameMap)) << layer;
        earlier.push_back(image);
    }
    EXPECT_EQ(picture(folder / "r.replay", "f-cost"), earlier[1]);
}

TEST_F(Cli, ImportReportsTheMapThatItWrites) {
    const Words words{"import", folder / "hills.tif", "--cell", "20", "--z-unit", "ft",
                      "-o",     folder / "new.json"};
    EXPECT_THAT(cli(words).err, HasSubstr("Say which with --crs"));
    Words placed = words;
    placed.insert(placed.end(), {"--crs", "EPSG:32616"});
    Json answer = answerTo(placed);
    EXPECT_NEAR(answer["min_m"].get<double>(), 15.24, 1e-4);
    EXPECT_EQ(answer["max_m"], answer["min_m"]);
    answer.erase("min_m");
    answer.erase("max_m");
    EXPECT_EQ(
        answer,
        Json::parse(
            R"({"crs": "EPSG:32616", "cell_m": 20, "columns": 100, "rows": 100, "origin": [500000, 4002000],
                "legend": null, "classes": [], "ways": 0, "lists": [], "warnings": []})"));
    EXPECT_EQ(answerTo({"check", folder / "new.json"})["ok"], true);
}

TEST_F(Cli, BenchCountsWrongLengths) {
    writeFile(folder / "m.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
    writeFile(folder / "m.scen",
              "version 1\n0\tm.map\t3\t2\t0\t0\t2\t0\t4\n0\tm.map\t3\t2\t0\t0\t2\t0\t2.83\n");
    const Json answer = answerTo({"bench", "movingai", folder / "m.map", folder / "m.scen"}, 1);
    EXPECT_EQ(answer["problems"], 2);
    EXPECT_EQ(answer["wrong"], 1);
    EXPECT_TRUE(answer["mean_ms"].is_number() && answer["setup_ms"].is_number());
}

TEST_F(Cli, BadInputIsStatusOneAndBadUsageIsTwo) {
    const std::vector<std::tuple<Words, int, std::string>> cases{
        {{"run", scenario, "--set", "units.scout.weights.slope=-1"},
         1,
         "s.json: --set units.scout.weights.slope: -1"},
        {{"run", scenario, "--set", "units.scout.position=[0,0]"},
         1,
         "units.scout.position: (0, 0) is off the map"},
        {{"run", folder / "none.json"}, 1, "none.json: There is no such file"},
        {{"run", scenario, "--replay", folder / "no/r.replay"}, 1, "its folder does not exist"},
        {{"run", scenario, "--replay", scenario}, 1, "one of this command's inputs"},
        {{"viewshed", scenario, "--at", "500505,4001505", "-o", folder / "hills.tif"},
         1,
         "one of this command's inputs"},
        {{"viewshed", scenario, "--at", "-5,5", "-o", folder / "v.tif"}, 1, "off the map"},
        {{"route", scenario, "--unit", "scuot"}, 1, "Did you mean \"scout\"?"},
        {{"route", scenario, "--unit", "truck"}, 1, "has no goal"},
        {{"verify", scenario}, 1, "not a Defilade replay"},
        {{}, 2, "defilade-cli [OPTIONS] [SUBCOMMAND]"},
        {{"fly"}, 2, "fly"},
        {{"route", scenario}, 2, "--unit"},
        {{"run", scenario, "--until", "soon"}, 2, "--until"},
        {{"render", scenario, "--layer", "fcost", "-o", folder / "p.png"}, 2, "Did you mean \"f-cost\"?"},
    };
    for (const auto& [words, status, message] : cases) {
        const CommandResult result = cli(words);
        EXPECT_EQ(result.status, status) << message;
        EXPECT_THAT(result.err, HasSubstr(message));
        EXPECT_EQ(result.out, "");
    }
}

TEST(Manual, ListsTheSettingsAsTheyAre) {
    EXPECT_EQ(readFile(projectFile("docs/settings.md")), cli({"settings"}).out) << "Run: ./dev reference";
}

TEST(Samples, TheRidgeScoutReplansForEachKindOfReasonAndArrives) {
    const std::string ridge = projectFile("maps/ridge/ridge.scenario.json");
    EXPECT_EQ(answerTo({"check", ridge})["problems"], Json::array());
    const Json run = answerTo({"run", ridge});
    EXPECT_EQ(run["units"][0]["outcome"], "arrived");
    EXPECT_NEAR(run["units"][0]["distance_m"].get<double>(), 30'000, 2000);
    EXPECT_THAT(run["events"].dump(),
                AllOf(HasSubstr("because it saw roadblock"), HasSubstr("because it saw road patrol"),
                      HasSubstr("because it found the danger area culvert")));
}

TEST_F(Cli, APackRunsAsItsScenarioDoes) {
    const Path pack = folder / "mail.scenario.zip";
    const Json answer = answerTo({"pack", scenario, "-o", pack});
    EXPECT_EQ(answer["bytes"], std::filesystem::file_size(pack));
    EXPECT_EQ(answerTo({"run", pack})["hash"], answerTo({"run", scenario})["hash"]);
    EXPECT_EQ(cli({"pack", pack, "-o", pack}).status, 1);
}

TEST_F(Cli, GeneratedLandIsReadyToUse) {
    const Path made = folder / "town.json";
    EXPECT_EQ(answerTo({"generate", "town", "--width", "200", "--height", "100", "--cell", "2", "-o",
                        made})["rows"],
              50);
    EXPECT_EQ(answerTo({"check", made})["ok"], true);
    EXPECT_THAT(cli({"generate", "moon", "-o", made}).err,
                HasSubstr("Use flat, hills, island, town or blocks"));
    EXPECT_THAT(cli({"generate", "hills", "--cell", "0.1", "-o", made}).err,
                HasSubstr("30000 by 30000 cells"));
}

TEST_F(Cli, RunSaysHowABattleEndedAndASideIsSetAtOnce) {
    const Path urban = projectFile("maps/urban/urban.scenario.json");
    const Json answer =
        answerTo({"run", urban, "--set", "sides.blue.rounds=0", "--set", "sides.blue.drills.behaviour=base"});
    EXPECT_EQ(answer["battle"], "red-won");
    for (const Json& unit : answer["units"]) {
        EXPECT_EQ(unit["outcome"] == "killed", unit["id"].get<std::string>().starts_with('B'));
    }
    EXPECT_EQ(answer["units"][0]["shots"], 0);
    EXPECT_GT(answer["units"][7]["shots"], 0);
}

TEST_F(Cli, ARouteCardIsOnePageAndGivesAwayNothingUntold) {
    const Path card = folder / "card.pdf";
    const Json answer =
        answerTo({"card", projectFile("maps/ridge/ridge.scenario.json"), "--paper", "letter", "-o", card});
    EXPECT_THAT(runCommand({"pdfinfo", card}).out,
                AllOf(::testing::ContainsRegex("Pages: +1\n"), HasSubstr("letter")));
    const std::string text = runCommand({"pdftotext", "-layout", card, "-"}).out;
    // The scout starts at 743725, 4046775 in UTM zone 16.
    EXPECT_EQ(answer["legs"][0]["from"]["mgrs"], "16S GF 43725 46775");
    for (const Json& leg : answer["legs"]) {
        EXPECT_THAT(text, HasSubstr(leg["to"]["mgrs"]));
    }
    EXPECT_THAT(text, AllOf(HasSubstr("minefield"), Not(HasSubstr("culvert")), Not(HasSubstr("roadblock"))));
    EXPECT_THAT(
        cli({"card", projectFile("maps/ridge/ridge.scenario.json"), "--unit", "roadblock", "-o", card}).err,
        HasSubstr("roadblock has no goal"));
    EXPECT_GT(answerTo({"card", scenario, "--unit", "truck", "-o", card})["length_m"], 0) << "It patrols.";
}

} // namespace
} // namespace defilade::testing
