// What docs/limits.md states.
#include "core/io/list_file.h"
#include "core/io/msdl/msdl.h"
#include "core/io/replay_file.h"
#include "core/io/scenario_json.h"
#include "core/io/study_file.h"
#include "core/scenario/check.h"
#include "tests/support/folders.h"
#include "tests/support/maps.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using ::testing::HasSubstr;

std::string scenarioWithUnits(std::size_t count) {
    std::string text =
        R"({"format": "defilade-scenario", "version": 1, "terrain": {"elevation": "a.tif"}, "units": [)";
    for (std::size_t i = 0; i < count; ++i) {
        text += R"({"position": [5, 5], "id": ")" + std::to_string(i) + (i + 1 < count ? "\"}," : "\"}");
    }
    return text + "]}";
}

TEST(Limits, TenThousandUnitsOpenAndOneMoreIsRefusedByName) {
    Scenario scenario = parseScenario(scenarioWithUnits(10'000)).value.value().scenario;
    EXPECT_THAT(parseScenario(scenarioWithUnits(10'001)).problems.at(0).message,
                HasSubstr("\"units\" has more than 10000 entries"));
    scenario.units.push_back({.id = {"one more"}});
    EXPECT_THAT(checkValues(scenario).at(0).message, HasSubstr("at most 10000 units"));
}

TEST(Limits, DeepBracketsAndVastGroupsAreRefusedBeforeTheirEnd) {
    EXPECT_THAT(parseScenario(std::string(100'000, '[')).problems.at(0).message,
                HasSubstr("more than 64 deep"));
    std::string keys = "{";
    for (int i = 0; i < 20'000; ++i) {
        keys += '"' + std::to_string(i) + "\": 1,";
    }
    EXPECT_THAT(parseScenario(keys).problems.at(0).message, HasSubstr("more than 10000 entries"));
}

TEST(Limits, AFileThatIsTooLargeIsRefusedWithBothSizes) {
    const ScratchFolder folder;
    const Path file = folder / "vast";
    writeFile(file, "{");
    std::filesystem::resize_file(file, 3'000'000'000);
    for (const Problems& problems : {loadScenario(file).problems, loadStudy(file).problems,
                                     loadMsdl(file).problems, withListAdded(crossing(), file).problems}) {
        EXPECT_THAT(problems.at(0).message,
                    HasSubstr("is of 3.00 GB, and one of this kind can be at most 200.0 MB"));
    }
    EXPECT_THAT(loadReplay(file).problems.at(0).message, HasSubstr("at most 2.00 GB"));
}

} // namespace
} // namespace defilade::testing
