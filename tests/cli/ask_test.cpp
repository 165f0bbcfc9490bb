#include "core/gis/geotiff.h"
#include "core/io/scenario_file.h"
#include "tests/support/folders.h"
#include "tests/support/parties.h"
#include "tests/support/ways.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace defilade::testing {
namespace {

class Questions : public ::testing::Test {
protected:
    Questions() {
        Scenario scenario = plain(1000);
        addTraveller(scenario, Platform::Foot, {55, 505}, {945, 505}).id = {"walker"};
        scenario.units.push_back({.id = {"guard"},
                                  .side = Side::Red,
                                  .position = {505, 495},
                                  .sensor = {.range = 60},
                                  .reaction = Reaction::Hold});
        scenario.units[0].sensor = {.range = 0, .hearing = 0};
        saveScenario(scenario, folder / "s.json");
    }

    static nlohmann::json ask(std::vector<std::string> words) {
        words.insert(words.begin(), DEFILADE_CLI);
        words.emplace_back("--json");
        const CommandResult result = runCommand(words);
        EXPECT_EQ(result.status, 0) << result.err;
        return nlohmann::json::parse(result.out);
    }

    ScratchFolder folder;
};

TEST_F(Questions, ReachAndVisibilityAreRastersOnTheScenariosGrid) {
    const double seconds = ask({"reach", folder / "s.json", "--unit", "walker", "-o", folder / "r.tif",
                                "--set", "units.walker.speed=2"})["goal_s"];
    const GeoRaster times = readGeoTiff(folder / "r.tif");
    EXPECT_EQ(times.grid, plain(1000).terrain.grid);
    EXPECT_EQ(times.values[49 * 100 + 94], seconds);
    EXPECT_NEAR(seconds, 890 / (2 * GroundTable()[Ground::Open].pace), 1);
    ask({"visibility", folder / "s.json", "--range", "200", "--eye", "2", "--target", "0", "-o",
         folder / "v.tif"});
    EXPECT_NEAR(readGeoTiff(folder / "v.tif").values[5050], std::numbers::pi * 200 * 200, 200);
}

TEST_F(Questions, PostsAreAddedToAScenarioThatRuns) {
    const nlohmann::json posts = ask({"posts", folder / "s.json", "--unit", "walker", "--count", "2",
                                      "--range", "500", "-o", folder / "p.json"})["posts"];
    const Scenario next = loadScenario(folder / "p.json").value.value().scenario;
    ASSERT_EQ(next.units.size(), 4);
    EXPECT_EQ(next.units[3].position, (Point{posts[1]["position"][0], posts[1]["position"][1]}));
    EXPECT_EQ(next.units[3].sensor.range, 500);
    EXPECT_EQ(next.units[3].side, Side::Red);
    EXPECT_THAT(runCommand({DEFILADE_CLI, "run", folder / "p.json"}).out,
                ::testing::HasSubstr("walker is seen by post"));
}

TEST_F(Questions, FitReadsLinesAndSaysWhenThereAreNone) {
    const auto lineTo = [&](const char* end) {
        writeFile(folder / "r.geojson",
                  std::string(
                      R"({"type":"Feature","properties":{},"geometry":{"type":"LineString","coordinates":)") +
                      end + "}}");
    };
    lineTo("[[105,105],[905,305]]");
    EXPECT_EQ(ask({"fit", folder / "s.json", "--unit", "walker", "--routes",
                   folder / "r.geojson"})["weights"]["distance"],
              1);
    EXPECT_THAT(runCommand({DEFILADE_CLI, "fit", folder / "s.json", "--routes", folder / "r.geojson", "-o",
                            folder / "w.tif"})
                    .err,
                ::testing::HasSubstr("has no map"));
    lineTo("[[5000,105],[9050,305]]");
    const CommandResult refused =
        runCommand({DEFILADE_CLI, "fit", folder / "s.json", "--routes", folder / "r.geojson"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, ::testing::HasSubstr("r.geojson"));
}

TEST_F(Questions, AStudysMapsCountTrialsAndMergeExactlyAcrossShards) {
    writeFile(folder / "a.study.json",
              R"({"format": "defilade-study", "version": 1, "scenario": "s.json", "trials": 12,
        "scatter": [{"path": "units.walker.goal", "radius": 50}], "conditions": [{"name": "near"}, {"name": "../far", "set": {"units.guard.position": [505, 905]}}]})");
    ask({"study", folder / "a.study.json", "-o", folder / "whole"});
    ask({"study", folder / "a.study.json", "-o", folder / "0", "--shard", "0/2"});
    ask({"study", folder / "a.study.json", "-o", folder / "1", "--shard", "1/2"});
    ask({"merge", folder / "0", folder / "1", "-o", folder / "merged"});
    const auto total = [&](const std::string& map) {
        const std::vector<float> counts = readGeoTiff(folder / ("whole/maps/" + map)).values;
        EXPECT_EQ(counts, readGeoTiff(folder / ("merged/maps/" + map)).values) << map;
        return std::accumulate(counts.begin(), counts.end(), 0.0);
    };
    EXPECT_EQ(readGeoTiff(folder / "whole/maps/near/visits.tif").values[49 * 100 + 5], 12);
    EXPECT_GT(total("_.._far/visits.tif"), total("near/visits.tif"));
    EXPECT_GE(total("near/seen.tif"), total("near/caught.tif"));
    EXPECT_GT(total("near/caught.tif"), 6);
    EXPECT_EQ(total("_.._far/seen.tif") + total("_.._far/caught.tif"), 0);
}

} // namespace

} // namespace defilade::testing
