// Each sample does what its description says.
#include "core/analysis/explanation.h"
#include "core/record/frame.h"
#include "tests/support/battles.h"
#include "tests/support/events.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

ScenarioPtr sample(const std::string& name) {
    return shared(sampleScenario(name));
}

/// The share of its length that a route spends on that ground.
double shareOn(const Explanation::Entry& entry, const Terrain& terrain, Ground ground) {
    const auto there = std::ranges::count(entry.route->steps, ground, [&](const RouteProfile::Step& step) {
        return terrain.ways().pieceJoining(step.place, step.place) != nullptr ? Ground::Road
                                                                              : terrain.groundAt(step.place);
    });
    return static_cast<double>(there) / static_cast<double>(entry.route->steps.size());
}

TEST(Samples, TheIslandersAllGetThroughUnseen) {
    const Recording run = runThrough(sample("evader/island"));
    EXPECT_TRUE(firstOf(run, {EventKind::Replanned, "courier", Cause::Saw, "roadblock"}).turnedBack);
    EXPECT_TRUE(happened(run, {says("guide", "lies low")}));
    EXPECT_EQ(countOf(run, {EventKind::Arrived}), 3);
    EXPECT_EQ(countOf(run, {EventKind::Detected}), 0);
}

TEST(Samples, InlandTheyDoubleBackHideAndWaitForDark) {
    const Recording run = runThrough(sample("evader/inland"));
    EXPECT_TRUE(firstOf(run, {EventKind::Replanned, "runner", Cause::Saw, "bridge guard"}).turnedBack);
    EXPECT_TRUE(happened(run, {{EventKind::Heard, "forager", {}, "carrier"}, says("forager", "lies low")}));
    EXPECT_TRUE(happened(run, {says("ranger", "waits in cover for dark")}));
    EXPECT_EQ(countOf(run, {EventKind::Arrived}), 3);
    EXPECT_EQ(countOf(run, {EventKind::Detected}), 0);
}

TEST(Samples, InTheTownBothSidesBoundArePinnedAndRecover) {
    const Recording run = runThrough(sample("urban/urban"));
    EXPECT_TRUE(happened(run, {decides("B*", Cause::Bounds)}));
    EXPECT_TRUE(happened(run, {decides("R*", Cause::Bounds)}));
    EXPECT_TRUE(happened(run, {{EventKind::Suppressed, "B*"}, {EventKind::Recovered, "B*"}}));
    EXPECT_TRUE(happened(run, {{EventKind::TookCommand}, {EventKind::BlueWon}}));
}

TEST(Samples, TheSoldierAttacksOneAvoidsTwoRestsAndArrives) {
    EXPECT_TRUE(happened(runThrough(sample("urban/goals")), {decides("soldier", Cause::Attacks),
                                                             {EventKind::Killed, "sentry"},
                                                             decides("soldier", Cause::Avoids),
                                                             decides("soldier", Cause::Rests),
                                                             {EventKind::Arrived, "soldier"}}));
}

TEST(Samples, TheRaidersBreachSplitAndOpenTheStoreWhileTheGuardsRespond) {
    const Recording run = runThrough(sample("compound/compound"));
    EXPECT_TRUE(happened(run, {{EventKind::Breached, "", {}, "outer fence"},
                               {EventKind::Breached, "", {}, "yard wall"},
                               {EventKind::CommandBegun, "", Cause::OnAlarm},
                               {EventKind::CommandDone, "", {}, "overwatch"},
                               {EventKind::Mounted, "", Cause::GetsOut, "truck"},
                               {EventKind::Breached, "", {}, "store door"},
                               {EventKind::PlanSucceeded, "", {}, "assault"}}));
    EXPECT_EQ(countOf(run, {EventKind::CommandBegun, "", Cause::OnAlarm}), 1)
        << "They do not get back in at the next alarm.";
    const Tick emptied = firstOf(run, {EventKind::Mounted, "", Cause::GetsOut, "truck"}).tick;
    EXPECT_LT(distance(run.find({"truck"})->poses.back().position,
                       positionAt(*run.find({"truck"}), emptied).value()),
              5)
        << "Nor does their truck attack with them.";
}

TEST(Samples, AllFiveModelsShowInThePatrol) {
    const Recording run = runThrough(sample("patrol/patrol"));
    EXPECT_TRUE(happened(run, {{EventKind::Judged, "P1", Cause::Hot}, {EventKind::Tired, "P*"}}));
    EXPECT_TRUE(happened(run, {{EventKind::Suppressed, "P*"},
                               decides("P*", Cause::Bounds),
                               {EventKind::PlanSucceeded, "", {}, "patrol"}}));
    EXPECT_TRUE(happened(run, {decides("lookout", Cause::Attacks)}));
    EXPECT_TRUE(happened(run, {{EventKind::Arrived, "courier"}}));
    EXPECT_EQ(countOf(run, {EventKind::Detected, "courier"}), 0);
}

TEST(Samples, OneWeightingKeepsToWoodsAndTheOtherToRoads) {
    for (const char* name : {"evader/island", "evader/inland"}) {
        const ScenarioPtr scenario = sample(name);
        const World world(scenario);
        const Explanation why = explainRoute(*scenario, world.agents().at(1), scenario->units.at(1).inquiry);
        EXPECT_GT(shareOn(why.planned, scenario->terrain, Ground::Forest), 0.4) << name;
        EXPECT_LT(shareOn(why.planned, scenario->terrain, Ground::Road), 0.1) << name;
        EXPECT_GT(shareOn(why.pinned.at(0), scenario->terrain, Ground::Road), 0.6) << name;
    }
}

} // namespace
} // namespace defilade::testing
