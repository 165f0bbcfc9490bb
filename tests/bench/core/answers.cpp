#include "core/analysis/reach.h"
#include "core/analysis/visibility.h"
#include "core/ask/question.h"
#include "core/base/text.h"
#include "tests/bench/measure.h"
#include "tests/support/battles.h"
#include "tests/support/folders.h"

namespace defilade::bench {
namespace {

/// Of its second search, on costs that follow the ridge's slopes.
double scikitImageMilliseconds() {
    const testing::CommandResult result =
        testing::runCommand({"/usr/bin/python3", "-c", R"(
import sys, time, numpy
from osgeo import gdal
from skimage.graph import MCP_Geometric
costs = 1 + 4 * numpy.hypot(*numpy.gradient(gdal.Open(sys.argv[1]).ReadAsArray().astype(float), 50))
for _ in range(2):
    began = time.perf_counter()
    MCP_Geometric(costs).find_costs([(100, 100)])
print(1000 * (time.perf_counter() - began)))",
                             testing::projectFile("maps/ridge/elevation.tif")});
    require(result.status == 0, "scikit-image ran");
    return parseNumber(trimmed(result.out)).value();
}

} // namespace

void addAnswers() {
    add("ask/reach", [](benchmark::State& state) {
        const Scenario ridge = testing::sampleScenario("ridge/ridge");
        const auto ours = [&] {
            benchmark::DoNotOptimize(travelTimes(ridge, ridge.units[0], std::array{ridge.units[0].position}));
        };
        state.counters["first_ms"] = millisecondsOf(ours);
        race(state, 5,
             {{"ours", [&] { return millisecondsOf(ours); }}, {"skimage", scikitImageMilliseconds}});
    });
    add("ask/visibility", [](benchmark::State& state) {
        const Scenario ridge = testing::sampleScenario("ridge/ridge");
        state.counters["ms"] = millisecondsOf([&] {
            benchmark::DoNotOptimize(areaSeenFromEachCell(ridge.terrain, ridge.grounds, 3000, 1.7, 1.7));
        });
    });
    add("ask/posts", [](benchmark::State& state) {
        const Asking asking{testing::shared(testing::sampleScenario("ridge/ridge")),
                            {.count = 10, .trials = 0}};
        state.counters["ms"] =
            millisecondsOf([&] { benchmark::DoNotOptimize(questions().at("posts").ask(asking)); });
    });
}

} // namespace defilade::bench
