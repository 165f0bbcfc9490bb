// What docs/limits.md states.
#include "core/gis/list_file.h"
#include "core/interop/msdl/msdl.h"
#include "core/io/replay_file.h"
#include "core/io/scenario_json.h"
#include "core/io/study_file.h"
#include "core/record/frame.h"
#include "core/record/run.h"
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

TEST(Limits, TwentyThousandUnitsOpenAndOneMoreIsRefusedByName) {
    Scenario scenario = parseScenario(scenarioWithUnits(20'000)).value.value().scenario;
    EXPECT_THAT(parseScenario(scenarioWithUnits(20'001)).problems.at(0).message,
                HasSubstr("\"units\" has more than 20000 entries"));
    scenario.units.push_back({.id = {"one more"}});
    EXPECT_THAT(checkValues(scenario).at(0).message, HasSubstr("at most 20000 units"));
}

TEST(Limits, AListCannotTakeAScenarioPastThem) {
    const ScratchFolder folder;
    writeFile(folder / "a.csv", "x,y\r\n5,5\r\n15,5\r\n");
    Scenario scenario = crossing();
    scenario.units.resize(19'998);
    EXPECT_EQ(withListAdded(scenario, folder / "a.csv").value.value().units.size(), 20'000);
    scenario.units.resize(19'999);
    EXPECT_THAT(withListAdded(scenario, folder / "a.csv").problems.at(0).message,
                HasSubstr("more than 20000 units"));
}

TEST(Limits, AFreshNameIsTheFirstThatIsFree) {
    EXPECT_EQ(freshName("a", {"a 2", "a 1"}), "a");
    EXPECT_EQ(freshName("a", {"a", "a 02", "a 2x", "a ", "a 99", "ab 2"}), "a 2");
    EXPECT_EQ(freshName("a", {"a 3", "a", "a 2"}), "a 4");
}

TEST(Limits, EachOfACrowdIsFoundInAFrame) {
    Scenario scenario = crossing();
    for (int i = 0; i < 300; ++i) {
        scenario.units.push_back({.id = {std::to_string(i)}, .position = {5, 5}});
    }
    const Recording run = runThrough(shared(scenario), 0);
    const Frame frame = frameAt(run, {});
    for (const UnitFrame& unit : frame.units) {
        EXPECT_EQ(frame.find(unit.unit->id), &unit);
    }
    EXPECT_EQ(frame.find({"3000"}), nullptr);
}

TEST(Limits, DeepBracketsAndVastGroupsAreRefusedBeforeTheirEnd) {
    EXPECT_THAT(parseScenario(std::string(100'000, '[')).problems.at(0).message,
                HasSubstr("more than 64 deep"));
    std::string keys = "{";
    for (int i = 0; i < 40'000; ++i) {
        keys += '"' + std::to_string(i) + "\": 1,";
    }
    EXPECT_THAT(parseScenario(keys).problems.at(0).message, HasSubstr("more than 20000 entries"));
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
