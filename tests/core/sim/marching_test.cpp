#include "core/analysis/route_card.h"
#include "core/record/run.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"

namespace defilade::testing {
namespace {

/// Twelve kilometres, on the level.
Scenario march(double load, double temperature, const std::string& mind = "simple", int size = 1) {
    Scenario scenario = plain(12'400, 100);
    scenario.tick = 1;
    scenario.timeLimit = 24 * 3600;
    scenario.heat.temperature = temperature;
    scenario.heat.humidity = 30;
    addParty(scenario,
             {.id = {"party"},
              .position = {250, 250},
              .goal = Point{12'250, 250},
              .mind = mind,
              .stamina = {.load = load}},
             size)
        .soldiering.team = "blue team";
    return scenario;
}

double hoursOf(const Scenario& scenario) {
    const Recording run = runThrough(shared(scenario));
    return static_cast<double>(
               firstOf(run, {scenario.commands.empty() ? EventKind::Arrived : EventKind::PlanSucceeded})
                   .tick.count) /
           3600;
}

TEST(Marching, EveryKindOfUnitHaltsAndIsSlowerUnderALoadAndInTheHeat) {
    for (const char* mind : {"simple", "evader", "drills", "goals", "tasks"}) {
        for (const auto& [size, ordered] : {std::pair{1, false}, {2, false}, {2, true}}) {
            SCOPED_TRACE(std::string(mind) + " " + std::to_string(size) + (ordered ? " under a Move" : ""));
            const auto hours = [&](double load, double temperature, bool tires = true) {
                Scenario scenario = march(load, temperature, mind, size);
                for (Unit& unit : scenario.units) {
                    unit.stamina.tires = tires;
                }
                if (ordered) {
                    order(scenario, "go", "move",
                          {std::exchange(scenario.units[0].goal, std::nullopt).value()});
                }
                return hoursOf(scenario);
            };
            const double mild = hours(0, 60);
            const double laden = hours(30, 60);
            EXPECT_NEAR(mild - hours(0, 60, false), 4.0 / 6, 0.1) << "It halts for 10 minutes after each 50.";
            EXPECT_GT(laden, 1.08 * mild);
            EXPECT_GT(hours(30, 110), 1.15 * laden);
        }
    }
}

TEST(Marching, EveryKindOfUnitSleepsInTheDarkAfterADayOnItsFeet) {
    for (const char* mind : {"simple", "evader", "drills", "goals", "tasks"}) {
        for (const auto& [size, ordered] : {std::pair{1, false}, {2, false}, {2, true}}) {
            SCOPED_TRACE(std::string(mind) + " " + std::to_string(size) + (ordered ? " under a Move" : ""));
            Scenario scenario = march(0, 60, mind, size);
            scenario.start = scenario.start.after(11 * 3600);
            scenario.platforms[Platform::Foot].nightOffRoad = scenario.platforms[Platform::Foot].nightOnRoad =
                1;
            if (ordered) {
                order(scenario, "go", "move", {std::exchange(scenario.units[0].goal, std::nullopt).value()});
            }
            const double sleepless = hoursOf(scenario);
            for (Unit& unit : scenario.units) {
                unit.stamina.day = 2.5 * 3600;
                unit.stamina.sleep = 2 * 3600;
            }
            EXPECT_NEAR(hoursOf(scenario) - sleepless, 2 - 1.0 / 6, 0.1) << "It sleeps in place of one halt.";
            scenario.start = march(0, 60).start;
            EXPECT_EQ(countOf(runThrough(shared(scenario)), decides("", Cause::Sleeps)), 0) << "Not by day.";
        }
    }
}

TEST(Marching, OneWhoSetsOutInTheAfternoonDoesNotWaitForTheSecondNightToSleep) {
    Scenario scenario = march(0, 60);
    scenario.start = scenario.start.after(8 * 3600);
    scenario.timeLimit = 24 * 3600;
    Unit& unit = scenario.units[0];
    unit.patrol = {unit.position, std::exchange(unit.goal, std::nullopt).value()};
    const Recording run = runThrough(shared(scenario), 24 * 3600);
    EXPECT_NEAR(run.tickLength().secondsAt(firstOf(run, decides("", Cause::Sleeps)).tick) / 3600, 20.5, 0.5);
}

TEST(Marching, BeforeDawnIsQuickerAndDrierThanAtNoon) {
    Scenario noon = march(30, 108);
    noon.heat.low = 72;
    Scenario dawn = noon;
    dawn.start = noon.start.after(-8 * 3600);
    EXPECT_NEAR(noon.heat.airAt(noon.start, 3 * 3600).celsius, celsiusOf(108), 1e-6);
    EXPECT_NEAR(dawn.heat.airAt(dawn.start, 3600).celsius, celsiusOf(72), 1e-6);
    EXPECT_LT(hoursOf(dawn), 0.9 * hoursOf(noon));
    const auto cardOf = [](const Scenario& scenario) {
        return planRouteCard(shared(scenario), {"party"}).card;
    };
    EXPECT_LT(cardOf(dawn).litres, 0.7 * cardOf(noon).litres);
    EXPECT_NEAR(cardOf(noon).legs.back().arrival / 3600, hoursOf(noon), 0.2);
}

TEST(Marching, NobodyRunsAllTheWay) {
    Scenario scenario = march(0, 60, "tasks");
    order(scenario, "go", "move", {std::exchange(scenario.units[0].goal, std::nullopt).value()}).gait =
        Gait::Run;
    const double tiring = hoursOf(scenario);
    scenario.units[0].stamina.tires = false;
    EXPECT_GT(tiring, 1.5 * hoursOf(scenario));
}

} // namespace

} // namespace defilade::testing
