#include "core/record/frame.h"
#include "core/record/run.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"
#include "tests/support/ways.h"

namespace defilade::testing {
namespace {

constexpr Point device{405, 205};

/// A party is to go east along a road, past a hidden device.
Scenario roadWithDevice(const std::string& mind = "simple", int size = 5) {
    Scenario scenario = plain(800, 5);
    addWay(scenario, WayKind::Road, {{0, 205}, {800, 205}});
    addParty(scenario, {.id = {"party"}, .position = {105, 205}, .goal = Point{705, 205}, .mind = mind}, size)
        .soldiering.team = "blue team";
    scenario.hazards = {{.id = {"IED"}, .position = device, .radius = 100, .known = false}};
    scenario.derive();
    return scenario;
}

/// The road is then the only way.
Scenario withCanal(Scenario scenario) {
    addWay(scenario, WayKind::River, {{405, 0}, {405, 800}});
    scenario.derive();
    return scenario;
}

Scenario commanded(Scenario scenario, const std::string& kind) {
    order(scenario, "go", kind, {std::exchange(scenario.units[0].goal, std::nullopt).value()});
    return scenario;
}

Point endOf(const Recording& run, std::size_t unit) {
    return run.units[unit].poses.back().position;
}

TEST(DangerAreas, EveryKindOfUnitHaltsWarnsDrawsBackAndGoesRound) {
    for (const char* mind : {"simple", "evader", "drills", "goals", "tasks"}) {
        for (const auto& [size, ordered] : {std::pair{1, false}, {4, false}, {4, true}}) {
            SCOPED_TRACE(std::string(mind) + " " + std::to_string(size) + (ordered ? " under a Move" : ""));
            const Scenario scenario = roadWithDevice(mind, size);
            const Recording run = runThrough(shared(ordered ? commanded(scenario, "move") : scenario));
            EXPECT_TRUE(happened(run, {decides("party", Cause::HaltsAndWarns),
                                       decides("party", Cause::DrawsBack),
                                       {ordered ? EventKind::PlanSucceeded : EventKind::Arrived}}));
            EXPECT_EQ(countOf(run, {EventKind::WentOff}), 0);
            EXPECT_GT(endOf(run, size - 1).x, 650);
        }
    }
}

TEST(DangerAreas, AConvoyKeepsItsDistanceWhileItsLeaderDrawsBackAndGoesRound) {
    Scenario scenario = roadWithDevice("simple", 5);
    for (std::size_t i = 0; i < scenario.units.size(); ++i) {
        scenario.units[i].platform = Platform::Wheeled;
        scenario.units[i].position.x = 135 - 30 * static_cast<double>(i);
        scenario.units[i].speed = 1.5; // Slow enough to be sure to find it.
    }
    scenario.hazards[0].detectionChance = 1;
    scenario.hazards[0].detectionRange = 70;
    const Recording run = runThrough(shared(scenario));
    ASSERT_TRUE(happened(run, {decides("party", Cause::DrawsBack), {EventKind::Arrived, "party"}}));
    for (Tick tick; tick < firstOf(run, {EventKind::Arrived}).tick; tick = tick + Tick{10}) {
        const Frame frame = frameAt(run, tick);
        for (std::size_t i = 3; i < frame.units.size(); ++i) {
            ASSERT_GT(distance(frame.units[i].pose.position, frame.units[i - 1].pose.position), 12)
                << i << " at " << tick.count;
        }
    }
}

/// Four trucks, at their usual speed and spacing.
Scenario convoyPastDevice() {
    Scenario scenario = roadWithDevice("simple", 4);
    for (std::size_t i = 0; i < scenario.units.size(); ++i) {
        scenario.units[i].platform = Platform::Wheeled;
        scenario.units[i].position.x = 105 - 30 * static_cast<double>(i);
    }
    scenario.hazards[0].radius = 190;
    return scenario;
}

TEST(DangerAreas, NoneOfAConvoyGoesBackInOnceItHasDrawnBack) {
    Scenario scenario = convoyPastDevice();
    scenario.hazards[0].detectionChance = 1;
    int finds = 0;
    for (scenario.seed = 1; scenario.seed <= 8; ++scenario.seed) {
        const Recording run = runThrough(shared(scenario));
        if (countOf(run, {EventKind::HazardFound}) == 0) {
            continue;
        }
        ++finds;
        for (const UnitRecord& truck : run.units) {
            const Tick found = firstOf(run, {EventKind::HazardFound}).tick;
            bool clear = false;
            for (const Pose& pose : truck.poses) {
                const double gap = distance(pose.position, device);
                clear = clear || (pose.tick > found && gap > 190);
                ASSERT_FALSE(clear && gap < 180) << truck.id.text << " with seed " << scenario.seed;
            }
        }
    }
    EXPECT_GT(finds, 0);
}

TEST(DangerAreas, AConvoySteersRoundItsWreck) {
    Scenario scenario = convoyPastDevice();
    scenario.hazards[0].detectionChance = 0;
    scenario.hazards[0].effectChance = 1;
    const Recording run = runThrough(shared(scenario));
    ASSERT_TRUE(happened(run, {{EventKind::Stopped, "party"}, {EventKind::Arrived, "party 4"}}));
    const Frame aid = frameAt(run, firstOf(run, {EventKind::Stopped}).tick + run.tickLength().ticksIn(120));
    EXPECT_LT(distance(aid.units[1].pose.position, aid.units[0].pose.position), 12);
    for (Tick tick; tick < run.end(); tick = tick + Tick{2}) {
        ASSERT_GT(
            distance(frameAt(run, tick).units[1].pose.position, frameAt(run, tick).units[0].pose.position), 2)
            << tick.count;
    }
}

TEST(DangerAreas, WithNoWayRoundNobodyGoesOnUnlessTheRiskIsAccepted) {
    for (const Platform platform : {Platform::Foot, Platform::Wheeled}) {
        for (const bool known : {false, true}) {
            SCOPED_TRACE(std::to_string(known) + (platform == Platform::Foot ? " on foot" : " on wheels"));
            Scenario scenario = withCanal(roadWithDevice("simple", 1));
            scenario.units[0].platform = platform;
            scenario.units[0].weights.danger = 0;
            scenario.units[0].speed = 1.4;
            scenario.hazards[0].known = known;
            const Recording run = runThrough(shared(scenario));
            EXPECT_TRUE(happened(run, {{EventKind::NoRoute, "party", Cause::ShutInByHazard, "IED"}}));
            EXPECT_NEAR(distance(endOf(run, 0), device), 104, 4);
            scenario.units[0].acceptsRisk = true;
            EXPECT_EQ(countOf(runThrough(shared(scenario)), {EventKind::WentOff}), 1);
        }
    }
}

TEST(DangerAreas, AFindIsReportedToTheWholeSideByRadio) {
    Scenario scenario = roadWithDevice("simple", 1);
    scenario.units.push_back({.id = {"truck"}, .platform = Platform::Wheeled, .position = {55, 705}});
    EXPECT_EQ(countOf(runThrough(shared(scenario)), {EventKind::Told, "truck"}), 1);
    scenario.units[0].comms = Comms::Voice;
    EXPECT_EQ(countOf(runThrough(shared(scenario)), {EventKind::Told, "truck"}), 0);
}

TEST(DangerAreas, ASearchThatLeavesOneLiveSaysSo) {
    const Recording run = runThrough(shared(commanded(roadWithDevice(), "search")));
    EXPECT_EQ(firstOf(run, {EventKind::PlanSucceeded}).cause.subject, "IED is still live");
}

TEST(DangerAreas, AKnownFieldIsGoneRoundWhateverTheDetour) {
    Scenario scenario = plain(2000);
    scenario.units = {
        {.id = {"walker"}, .position = {55, 55}, .goal = Point{555, 55}, .weights = distanceOnly}};
    scenario.hazards = {{.id = {"mines"}, .polygon = {{295, -10}, {315, -10}, {315, 1900}, {295, 1900}}}};
    EXPECT_GT(firstOf(runThrough(shared(scenario)), {EventKind::Arrived}).metres, 3700);
}

TEST(DangerAreas, ADeviceGoesOffOnceAtItsMiddleAndTheRestSeeToTheCasualties) {
    Scenario scenario = roadWithDevice("simple", 9);
    scenario.hazards[0].harm = 17;
    scenario.hazards[0].detectionChance = 0;
    const Recording run = runThrough(shared(scenario));
    ASSERT_EQ(countOf(run, {EventKind::WentOff}), 1);
    const Event& blast = firstOf(run, {EventKind::WentOff});
    EXPECT_LT(distance(blast.place, device), 3.01);
    EXPECT_EQ(countOf(run, {EventKind::Stopped}), 3) << "They are 5 m apart, and it harms within 17 m.";
    EXPECT_EQ(countOf(run, {EventKind::Arrived}), 6);
    EXPECT_GT(firstOf(run, {EventKind::Arrived}).tick, blast.tick + Tick{1200 + 300});
}

TEST(DangerAreas, APlanThatHasLostMostOfItsTeamHasNotSucceeded) {
    Scenario scenario = commanded(roadWithDevice("tasks", 5), "move");
    scenario.hazards[0].detectionChance = 0;
    scenario.hazards[0].harm = 13;
    EXPECT_EQ(firstOf(runThrough(shared(scenario)), {EventKind::PlanFailed}).left, (std::array{3, 5}));
    scenario.lossLimit = 0.6;
    EXPECT_EQ(firstOf(runThrough(shared(scenario)), {EventKind::PlanSucceeded}).left, (std::array{3, 5}));
}

/// In how many of 100 seeds it is found, by one who passes 20 m from it.
int findsOf(Scenario scenario) {
    scenario.hazards[0].position = Point{165, 225};
    scenario.hazards[0].radius = 5;
    int finds = 0;
    for (scenario.seed = 1; scenario.seed <= 100; ++scenario.seed) {
        World world(shared(scenario));
        const Agent& agent = world.agents()[0];
        stepUntil(world, 300,
                  [&] { return agent.body.position.x > 180 || agent.beliefs.hasLearntOf({"IED"}); });
        finds += agent.beliefs.hasLearntOf({"IED"}) ? 1 : 0;
    }
    return finds;
}

TEST(DangerAreas, FindingTakesSightAndFollowsLightSpeedAndCare) {
    Scenario usual = roadWithDevice("simple", 1);
    usual.units[0].position = {45, 205};
    usual.hazards[0].detectionChance = 0.5;
    const int byDay = findsOf(usual);
    EXPECT_NEAR(byDay, 50, 12);
    EXPECT_NEAR(findsOf(commanded(usual, "search")), 87, 9);
    Scenario other = usual;
    other.start = other.start.after(12 * 3600);
    EXPECT_LT(findsOf(other), byDay - 15);
    other = usual;
    other.units[0].platform = Platform::Wheeled;
    EXPECT_LT(findsOf(other), byDay - 15);
    other = usual;
    other.weather.fog = 5;
    EXPECT_EQ(findsOf(other), 0);
    usual.graphics.push_back({.id = {"wall"}, .kind = GraphicKind::Wall, .points = {{0, 215}, {800, 215}}});
    usual.derive();
    EXPECT_EQ(findsOf(usual), 0);
}

TEST(DangerAreas, ASearchFindsItACordonRingsItAndAClearOpensTheRoad) {
    for (const char* mind : {"simple", "evader", "drills", "goals", "tasks"}) {
        SCOPED_TRACE(mind);
        Scenario scenario = commanded(withCanal(roadWithDevice(mind, 4)), "search");
        scenario.units.push_back({.id = {"truck"},
                                  .platform = Platform::Wheeled,
                                  .position = {55, 205},
                                  .soldiering = {.team = "blue team"}});
        scenario.commands[0].failure = {"ring"};
        scenario.commands[0].when = Cue::Start;
        order(scenario, "ring", "cordon", {}, {"clear"});
        order(scenario, "clear", "clear", {}, {"go"});
        const Recording run = runThrough(shared(scenario));
        ASSERT_TRUE(happened(
            run, {decides("party", Cause::DrawsBack), {EventKind::Cleared}, {EventKind::PlanSucceeded}}));
        const Frame cleared = frameAt(run, firstOf(run, {EventKind::Cleared}).tick);
        EXPECT_EQ(std::ranges::count_if(
                      cleared.units,
                      [](const UnitFrame& unit) { return distance(unit.pose.position, device) < 100; }),
                  1);
        EXPECT_EQ(countOf(run, {EventKind::WentOff}), 0);
        EXPECT_GT(endOf(run, 4).x, 600);
    }
}

} // namespace

TEST(DangerAreas, ACordonInAGorgeIsSoonPostedWhateverEachThinksOfTheStandOff) {
    Scenario scenario = commanded(roadWithDevice("simple", 4), "cordon");
    scenario.commands[0].points.clear();
    scenario.hazards[0].known = true;
    scenario.terrain.grid.cells().forEach([&](Cell cell) {
        const double aside = std::abs(scenario.terrain.grid.centreOf(cell).y - device.y);
        scenario.terrain.elevation.set(cell, static_cast<float>(0.8 * std::max(0.0, aside - 10)));
    });
    scenario.derive();
    for (Unit& unit : scenario.units) {
        unit.heat = HeatModel::On;
    }
    for (scenario.seed = 1; scenario.seed <= 6; ++scenario.seed) {
        const Recording run = runThrough(shared(scenario));
        EXPECT_LT(run.tickLength().secondsAt(firstOf(run, {EventKind::CommandDone}).tick), 1200);
        EXPECT_EQ(countOf(run, {EventKind::Replanned}), 0);
    }
}

} // namespace defilade::testing
