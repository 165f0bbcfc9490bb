#include "core/record/run.h"
#include "core/report/reports.h"
#include "core/sim/quiet.h"
#include "tests/support/folders.h"
#include "tests/support/maps.h"
#include "tests/support/mixtures.h"
#include "tests/support/parties.h"
#include "tests/support/ways.h"

#include <gtest/gtest.h>

namespace defilade::testing {
namespace {

/// Three kilometres of hills, on which short-sighted units are now out of each other's reach and now within
/// it.
Scenario sparseCountry(std::uint64_t seed) {
    Random random(seed);
    Scenario scenario{.seed = seed,
                      .tick = std::array{0.1, 0.25, 0.3, 2.0}.at(seed % 4),
                      .timeLimit = 2400,
                      .terrain = randomLand(random, 300, 300, 0)};
    scenario.start = scenario.start.after(seed % 3 == 0 ? 13.7 * 3600 : 6 * 3600);
    scenario.heat.changeAt = 777;
    scenario.platforms[Platform::Wheeled].speed = 3;
    scenario.platforms[Platform::Wheeled].noise = 100;
    addWay(scenario, WayKind::Road, {{0, 1500}, {3000, 1500}});
    const auto anywhere = [&] { return Point{random.uniform(300, 2700), random.uniform(300, 2700)}; };
    const auto lookInterval = [&] { return random.chance(0.7) ? 1 : random.uniform(0.2, 7); };
    const Sensor sensor{.range = 150};
    const Point meeting{random.uniform(1000, 2000), random.uniform(1000, 2000)};
    addParty(scenario,
             {.id = {"walker"},
              .position = meeting + Point{-650, 650},
              .goal = anywhere(),
              .deadline = random.uniform(100, 900),
              .waypoints = {{meeting, 40}},
              .sensor = sensor,
              .lookInterval = lookInterval(),
              .mind = seed % 5 == 0 ? "evader" : "simple",
              .heat = HeatModel::On,
              .stamina = {.march = 600, .halt = 60}},
             seed % 2 == 0 ? 1 : 3);
    scenario.units.push_back({.id = {"patrol"},
                              .side = Side::Red,
                              .position = anywhere(),
                              .patrol = {meeting, anywhere()},
                              .sensor = sensor,
                              .lookInterval = lookInterval(),
                              .reaction = Reaction::Pursue,
                              .stamina = {.march = 500, .halt = 50},
                              .soldiering = {.team = "watch"}});
    scenario.units.push_back({.id = {"post"},
                              .side = Side::Red,
                              .position = meeting + Point{25, 0},
                              .sensor = sensor,
                              .reaction = Reaction::Hold,
                              .soldiering = {.team = "watch"}});
    if (seed % 3 == 1) {
        scenario.units.push_back({.id = {"truck"},
                                  .side = Side::Red,
                                  .platform = Platform::Wheeled,
                                  .position = {100, 1500},
                                  .sensor = sensor,
                                  .reaction = Reaction::Respond,
                                  .soldiering = {.team = "watch"}});
        scenario.units.push_back({.id = {"rider"},
                                  .side = Side::Red,
                                  .position = {100, 1500},
                                  .sensor = sensor,
                                  .reaction = Reaction::Respond,
                                  .follows = "truck",
                                  .rides = true});
        scenario.units.push_back({.id = {"villager"},
                                  .side = Side::Neutral,
                                  .position = meeting + Point{-200, 230},
                                  .sensor = sensor,
                                  .informing = {Informs::Red, 1, seed % 2 == 0 ? 0.0 : 60.0}});
    }
    scenario.hazards.push_back({.id = {"device"},
                                .position = meeting + Point{-120, 120},
                                .radius = 40,
                                .known = random.chance(0.3),
                                .detectionChance = 0.5,
                                .effect = HazardEffect::Delay,
                                .delay = 30,
                                .trigger = 25});
    scenario.derive();
    return scenario;
}

struct Skipped {
    std::int64_t ticks = 0;
    std::int64_t quiet = 0;
    std::int64_t asleep = 0;
};

/// At every tick, and through an edit.
void expectSameWithoutSkipping(Scenario scenario, double seconds, Skipped& skipped) {
    defilade::Run quick(shared(scenario));
    defilade::Run plain = quick;
    plain.skipNothing();
    const SimState& state = quick.world().state();
    scenario.units.back().facing += 90;
    scenario.weather.rain = 0.2;
    while (!plain.world().reached(seconds)) {
        const ScenarioPtr edit =
            state.now == state.tickLength.ticksIn(0.6 * seconds) ? shared(scenario) : nullptr;
        quick.step(edit);
        plain.step(edit);
        ASSERT_EQ(quick.world().hash(), plain.world().hash()) << "at " << state.seconds;
        ASSERT_EQ(quick.world().finished(), plain.world().finished()) << "at " << state.seconds;
        ++skipped.ticks;
        skipped.quiet += state.now + Tick{1} < state.quiet.until ? 1 : 0;
        skipped.asleep +=
            std::ranges::any_of(state.groups, [&](const Group& group) { return isAsleep(state, group); }) ? 1
                                                                                                          : 0;
    }
    EXPECT_EQ(firstDifference(quick.take(), plain.take()), std::nullopt);
}

TEST(QuietTime, IsSkippedWithNoChangeToAnyEventTrackOrHash) {
    Skipped skipped;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        expectSameWithoutSkipping(sparseCountry(seed), 2500, skipped);
    }
    EXPECT_GT(skipped.quiet, skipped.ticks / 2);
    EXPECT_GT(skipped.asleep, skipped.ticks / 5);
}

TEST(QuietTime, IsSleptThroughByThoseWhoHaveNoOrders) {
    Skipped skipped;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Scenario scenario = sparseCountry(seed);
        scenario.units.push_back(
            {.id = {"sapper"}, .position = scenario.hazards[0].centre() + Point{200, 0}});
        scenario.commands = {{.id = {"cordon"},
                              .kind = "cordon",
                              .team = {"sapper"},
                              .subject = "device",
                              .duration = 1500,
                              .after = 100}};
        expectSameWithoutSkipping(scenario, 2000, skipped);
    }
    EXPECT_GT(skipped.asleep, skipped.ticks / 10);
}

TEST(QuietTime, ChangesNothingInFightsOrInTheSamples) {
    Skipped skipped;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        expectSameWithoutSkipping(mixture(seed), 200, skipped);
    }
    for (const char* sample : {"border/border", "culvert/culvert", "evader/island"}) {
        SCOPED_TRACE(sample);
        expectSameWithoutSkipping(sampleScenario(sample), 5000, skipped);
    }
}

TEST(Commons, ChangeNoTrial) {
    const auto commons = std::make_shared<Commons>(true);
    for (std::uint64_t land = 0; land < 4; ++land) {
        Scenario scenario = sparseCountry(5 * land);
        scenario.units[0].wariness.roads = 100;
        scenario.units.back().known = true;
        for (scenario.seed = 0; scenario.seed < 6; ++scenario.seed) {
            scenario.units[0].weights.danger = scenario.seed < 4 ? 1 : 3;
            World sharing(shared(scenario), {}, commons);
            World alone(shared(scenario));
            while (!alone.reached(900)) {
                sharing.step();
                alone.step();
            }
            EXPECT_EQ(sharing.hash(), alone.hash()) << land << ' ' << scenario.seed;
        }
    }
}

TEST(Summaries, ReportWhatWholeRecordingsDo) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const ScenarioPtr scenario = shared(seed % 2 == 0 ? mixture(seed) : sparseCountry(seed));
        defilade::Run run(scenario);
        run.keepOnlySummary();
        while (!run.world().finished()) {
            run.step();
        }
        EXPECT_EQ(runReport(run.take()), runReport(runThrough(scenario)));
    }
}

} // namespace

} // namespace defilade::testing
