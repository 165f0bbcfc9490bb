#include "core/record/frame.h"
#include "core/record/run.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"
#include "tests/support/ways.h"

namespace defilade::testing {
namespace {

constexpr std::size_t trucks = 5;

/// Trucks are to drive east along a road.
Scenario convoyOn(const Polyline& road) {
    Scenario scenario = plain(2000);
    addWay(scenario, WayKind::Road, road);
    addParty(scenario,
             {.id = {"convoy"}, .platform = Platform::Wheeled, .position = {205, 505}, .goal = road.back()},
             trucks)
        .soldiering.team = "blue team";
    for (std::size_t i = 0; i < trucks; ++i) {
        scenario.units[i].position.x = 205 - 30 * static_cast<double>(i);
    }
    scenario.derive();
    return scenario;
}

void sendTo(Scenario& scenario, Point place, double after) {
    Command& move = order(scenario, "turn", "move", {place});
    move.when = Cue::ByHand;
    move.after = after;
}

/// The least distance between the centres of any two, in the whole run.
double leastGapIn(const Recording& run) {
    double least = std::numeric_limits<double>::max();
    for (Tick tick; tick <= run.end(); tick = tick + Tick{1}) {
        const Frame frame = frameAt(run, tick);
        for (std::size_t i = 0; i < trucks; ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                least = std::min(least, distance(frame.units[i].pose.position, frame.units[j].pose.position));
            }
        }
    }
    return least;
}

constexpr double truckWidth = 2.5;
constexpr double truckLength = 6;

TEST(Convoys, DoNotRunIntoEachOtherAtASharpCorner) {
    const Recording run = runThrough(shared(convoyOn({{0, 505}, {905, 505}, {805, 905}, {805, 1505}})));
    EXPECT_EQ(countOf(run, {EventKind::Arrived}), trucks);
    EXPECT_GT(leastGapIn(run), truckLength);
}

TEST(Convoys, BackOutOfADangerAreaInTheirOrderWhicheverOfThemFindsIt) {
    int drills = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Scenario scenario = convoyOn({{0, 505}, {1905, 505}});
        scenario.seed = seed;
        scenario.hazards = {{.id = {"IED"}, .position = Point{1105, 515}, .radius = 250, .known = false}};
        if (seed % 2 == 0) {
            sendTo(scenario, {1805, 505}, 5);
        }
        scenario.derive();
        const Recording run = runThrough(shared(scenario));
        drills += countOf(run, decides("convoy", Cause::DrawsBack)) > 0 ? 1 : 0;
        EXPECT_GE(leastGapIn(run), truckWidth) << seed;
        EXPECT_GT(run.units[trucks - 1].poses.back().position.x, 1600) << seed;
    }
    EXPECT_GE(drills, 5);
}

TEST(Convoys, KeepTheirSpacingOnTheWayToAStandOff) {
    Scenario scenario = convoyOn({{0, 505}, {1905, 505}});
    scenario.units[0].goal.reset();
    scenario.hazards = {{.id = {"IED"}, .position = Point{1505, 505}, .radius = 100}};
    sendTo(scenario, {1505, 505}, 5);
    scenario.derive();
    const Recording run = runThrough(shared(scenario));
    ASSERT_TRUE(happened(run, {decides("convoy", Cause::GoesToStandOff)}));
    EXPECT_GT(leastGapIn(run), truckLength);
    const Frame midway = frameAt(run, run.tickLength().ticksIn(70));
    EXPECT_NEAR(distance(midway.units.front().pose.position, midway.units.back().pose.position), 120, 20);
}

TEST(Convoys, PassEachOtherWhenTheyTurnAbout) {
    Scenario scenario = convoyOn({{0, 505}, {1905, 505}});
    sendTo(scenario, {205, 505}, 80);
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(countOf(run, {EventKind::CommandDone}), 1);
    EXPECT_GE(leastGapIn(run), truckWidth);
}

} // namespace
} // namespace defilade::testing
