// How a plan runs.
#include "core/io/replay_file.h"
#include "core/record/frame.h"
#include "core/record/replayer.h"
#include "core/report/reports.h"
#include "tests/support/events.h"
#include "tests/support/folders.h"
#include "tests/support/plans.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;

const PlanId onlyPlan{"plan"};

Command& pause(Scenario& scenario, const std::string& name, double seconds, Names success = {}) {
    Command& command = order(scenario, name, "wait", {}, std::move(success));
    command.duration = seconds;
    return command;
}

/// "go" has no route. Its green arrow leads to "green".
Scenario blocked() {
    Scenario scenario = squad(2);
    fenceAt(scenario, 40);
    order(scenario, "go", "move", {{60.5, 30.5}}, {"green"});
    pause(scenario, "green", 1);
    return scenario;
}

TEST(Plans, AFailureTakesTheRedArrow) {
    Scenario scenario = blocked();
    scenario.commands[0].failure = {"red"};
    order(scenario, "red", "terminate").outcome = Command::Result::Failure;
    const Recording run = runThrough(shared(scenario));
    const Frame end = frameAt(run, run.end());
    EXPECT_EQ(end.progressOf(CommandId{"go"}), Progress::Failed);
    EXPECT_EQ(end.progressOf(CommandId{"green"}), Progress::Idle);
    EXPECT_EQ(end.progressOf(onlyPlan), Progress::Failed);
    EXPECT_EQ(firstOf(run, {EventKind::CommandFailed, "", Cause::Stated, "has no route"}).other.text, "B1");
}

TEST(Plans, OneThatNothingStartsHasNotSucceeded) {
    Scenario scenario = squad(2);
    pause(scenario, "a", 1, {"b"});
    pause(scenario, "b", 1, {"a"});
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(frameAt(run, run.end()).progressOf(onlyPlan), Progress::Failed);
}

TEST(Plans, WithNoRedArrowItFailsForwardAndTheResultListsIt) {
    const Recording run = runThrough(shared(blocked()));
    const Frame end = frameAt(run, run.end());
    EXPECT_EQ(end.progressOf(CommandId{"green"}), Progress::Succeeded);
    EXPECT_THAT(end.failedForward(onlyPlan), ElementsAre("go"));
    EXPECT_THAT(runReport(run), ContainsRegex(R"("outcome": "success",\s*"failed_forward": \[\s*"go")"));
}

TEST(Plans, AFailureThatLeadsNowhereFailsThePlan) {
    Scenario scenario = blocked();
    scenario.commands = {scenario.commands[0]};
    scenario.commands[0].success.clear();
    EXPECT_TRUE(happened(runThrough(shared(scenario)), {{EventKind::PlanFailed}}));
}

TEST(Plans, WithATimeOutATeamWaitsForAWayAndThenFails) {
    Scenario scenario = blocked();
    scenario.commands[0].timeout = 90;
    World world(shared(scenario));
    ASSERT_TRUE(stepUntilIt(world, "go", Progress::FailedForward));
    EXPECT_EQ(world.seconds(), 90);

    Unit& sapper = scenario.units.emplace_back(dummy("sapper", {38.5, 32.5}));
    Command& cut = order(scenario, "cut", "mechanical-breach");
    cut.team = {sapper.id.text};
    cut.barrier = "fence";
    World helped(shared(scenario));
    EXPECT_TRUE(stepUntilIt(helped, "go", Progress::Succeeded));
}

TEST(Plans, CommandsRunTogetherWhenATeamSplitsAndAJoinWaitsForAll) {
    for (const bool all : {false, true}) {
        Scenario scenario = squad(2);
        pause(scenario, "split", 1, {"near", "far"});
        order(scenario, "near", "move", {{25.5, 30.5}}, {"join"}).team = {"B1"};
        order(scenario, "far", "move", {{16.5, 55.5}}, {"join"}).team = {"B2"};
        pause(scenario, "join", 100).waitsForAll = all;
        World world(shared(scenario));
        ASSERT_TRUE(stepUntilIt(world, "near", Progress::Running));
        EXPECT_EQ(progressOf(world, "far"), Progress::Running);
        ASSERT_TRUE(stepUntilIt(world, "join", Progress::Running));
        EXPECT_EQ(progressOf(world, "far"), all ? Progress::Succeeded : Progress::Running);
    }
}

TEST(Plans, AJoinThatIsLeftWaitingFailsItsPlan) {
    Scenario scenario = blocked();
    scenario.commands[0].failure = {"other"};
    scenario.commands[1].waitsForAll = true;
    pause(scenario, "other", 1);
    pause(scenario, "second", 2, {"green"});
    EXPECT_TRUE(
        happened(runThrough(shared(scenario)), {{EventKind::PlanFailed, "", Cause::NeverJoined, "green"}}));
}

TEST(Plans, ACommandThatLosesItsTeamSaysSoAndItsPlanFails) {
    Scenario scenario = squad(1);
    order(scenario, "far", "move", {{100.5, 30.5}}, {"end"});
    order(scenario, "end", "terminate");
    order(scenario, "near", "move", {{20.5, 40.5}}).after = 5;
    EXPECT_TRUE(happened(runThrough(shared(scenario)),
                         {{EventKind::CommandDone, "", Cause::TeamTaken}, {EventKind::PlanFailed}}));
}

TEST(Plans, AMoveNamesWhoIsLeftBehind) {
    Scenario scenario = squad(2);
    fenceAt(scenario, 18);
    order(scenario, "go", "move", {{60.5, 30.5}});
    const Recording run = runThrough(shared(scenario));
    EXPECT_EQ(
        firstOf(run, {EventKind::CommandDone, "", Cause::Stated, "cannot get to its leader"}).other.text,
        "B2");
}

TEST(Orders, ASideThatIsPlayedByHandIsNotHurriedIntoADraw) {
    Scenario scenario = squad(1);
    scenario.combat.stalemate = 10;
    scenario.units[0].sensor.range = 1;
    scenario.units.push_back(dummy("R1", {100.5, 30.5}));
    order(scenario, "halt", "move", {{22.5, 30.5}}).when = Cue::ByHand;
    World world(shared(scenario));
    EXPECT_FALSE(stepUntil(world, 60, [&] { return world.finished(); }));
}

TEST(Plans, TerminateEndsItsPlanOrTheRun) {
    for (const Command::Scope scope : {Command::Scope::Plan, Command::Scope::Run}) {
        Scenario scenario = squad(1);
        pause(scenario, "short", 5, {"end"});
        pause(scenario, "long", 100);
        order(scenario, "end", "terminate").ends = scope;
        pause(scenario, "elsewhere", 20).plan = {"other"};
        const Recording run = runThrough(shared(scenario));
        const Frame end = frameAt(run, run.end());
        EXPECT_EQ(end.seconds, scope == Command::Scope::Run ? 5 : 20);
        EXPECT_EQ(end.progressOf(onlyPlan), Progress::Succeeded);
        EXPECT_EQ(end.progressOf(CommandId{"long"}), Progress::Stopped);
    }
}

TEST(Plans, ASignalLetsAnotherPlanGoOnEvenIfItComesFirst) {
    for (const double listensAt : {1.0, 30.0}) {
        Scenario scenario = squad(1);
        pause(scenario, "delay", 10, {"send"});
        order(scenario, "send", "signal").signal = "go";
        Command& wait = order(scenario, "listen", "wait");
        wait.plan = {"other"};
        wait.signal = "go";
        wait.after = listensAt;
        World world(shared(scenario));
        ASSERT_TRUE(stepUntilIt(world, "listen", Progress::Succeeded));
        EXPECT_EQ(world.seconds(), std::max(10.0, listensAt));
    }
}

TEST(Plans, ALoopThatGetsNowhereEndsAsAFailure) {
    Scenario scenario = blocked();
    scenario.commands[0].failure = {"go"};
    scenario.commands[0].when = Cue::Start;
    const Recording run = runThrough(shared(scenario));
    EXPECT_LT(run.end(), Tick{200});
    EXPECT_TRUE(happened(run, {{EventKind::CommandFailed, "", Cause::Loop}, {EventKind::PlanFailed}}));
}

TEST(Commander, SendsAResponseTeamToAnAlarmAndThenItsPatrolResumes) {
    Scenario scenario = squad(2);
    scenario.units[0].sensor = scenario.units[1].sensor = {.range = 1};
    order(scenario, "rounds", "patrol", {{30.5, 50.5}, {10.5, 50.5}});
    Command& respond = order(scenario, "respond", "move");
    respond.when = Cue::Noise;
    respond.toAlarm = true;
    fenceAt(scenario, 80);
    scenario.units.push_back(dummy("R1", {90.5, 10.5}));
    scenario.commands.push_back(
        {.id = {"blow"}, .plan = {"raid"}, .kind = "explosive-breach", .team = {"R1"}, .barrier = "fence"});
    World world(shared(scenario));
    ASSERT_TRUE(stepUntilIt(world, "respond", Progress::Running));
    EXPECT_EQ(progressOf(world, "blow"), Progress::Succeeded);
    EXPECT_EQ(progressOf(world, "rounds"), Progress::Running);
    ASSERT_TRUE(
        stepUntil(world, 200, [&] { return distance(agentOf(world, "B1").body.position, {80, 10.5}) < 1; }));
    ASSERT_TRUE(stepUntilIt(world, "respond", Progress::Succeeded));
    EXPECT_EQ(agentOf(world, "B1").orders.command.text, "rounds");
}

TEST(Commander, EachCueStartsItsCommand) {
    for (const Cue cue : {Cue::Alarm, Cue::Contact, Cue::Casualty, Cue::Signal, Cue::Noise}) {
        Scenario scenario = squad(2);
        scenario.combat.spread = 0;
        scenario.units[0].soldiering.engagement = scenario.units[1].soldiering.engagement = Engagement::Hold;
        scenario.units.push_back(soldier("R1", {25.5, 30.5}));
        order(scenario, "send", "signal").signal = "help";
        Command& reaction = pause(scenario, "react", 100);
        reaction.when = cue;
        reaction.cue = "help";
        World world(shared(scenario));
        EXPECT_EQ(stepUntilIt(world, "react", Progress::Running, 20), cue != Cue::Noise)
            << static_cast<int>(cue);
    }
}

TEST(Orders, OneGivenByHandHoldsItsUnitsUntilTheyAreDismissedAndVerifiesFromTheReplay) {
    Scenario scenario = squad(2);
    fenceAt(scenario, 40);
    order(scenario, "cut", "mechanical-breach", {{40, 30}}, {"go"}).barrier = "fence";
    order(scenario, "go", "move", {{100.5, 30.5}});
    defilade::Run run(shared(scenario));
    const auto give = [&](const std::string& kind, const Polyline& points, double seconds) {
        Command& given = order(scenario, kind, kind, points);
        given.plan = {"orders"};
        given.when = Cue::ByHand;
        given.after = run.world().seconds();
        run.step(shared(scenario));
        for (int tick = 0; tick < seconds * 10; ++tick) {
            run.step();
        }
    };
    give("move", {{20.5, 50.5}}, 60);
    EXPECT_EQ(agentOf(run.world(), "B1").body.position, (Point{20.5, 50.5}));
    EXPECT_EQ(progressOf(run.world(), "cut"), Progress::Running);
    give("dismiss", {}, 150);
    EXPECT_EQ(progressOf(run.world(), "go"), Progress::Succeeded);

    const ScratchFolder folder;
    const Recording made = run.take();
    saveReplay(made, folder / "a.replay");
    Recording loaded = loadReplay(folder / "a.replay").value.value();
    EXPECT_EQ(loaded.milestones, made.milestones);
    EXPECT_EQ(loaded.openings.size(), 1);
    EXPECT_EQ(verify(loaded), std::nullopt);
    loaded.orders.pop_back();
    EXPECT_NE(verify(loaded), std::nullopt);
}

TEST(Plans, EditsDuringARunKeepProgressAndGapsUnderNewNames) {
    Scenario scenario = squad(2);
    fenceAt(scenario, 40);
    order(scenario, "cut", "mechanical-breach", {{40, 30}}, {"go"}).barrier = "fence";
    order(scenario, "go", "move", {{100.5, 30.5}});
    World world(shared(scenario));
    ASSERT_TRUE(stepUntilIt(world, "go", Progress::Running));
    scenario.graphics[0].id.text = scenario.commands[0].barrier = "wire";
    scenario.commands[0].success = {scenario.commands[1].id.text = "onward"};
    scenario.units[0].id.text = "boss";
    world.step(shared(scenario));
    EXPECT_EQ(progressOf(world, "cut"), Progress::Succeeded);
    scenario.commands[1].points = {{90.5, 10.5}};
    world.step(shared(scenario));
    ASSERT_TRUE(stepUntilIt(world, "onward", Progress::Succeeded));
    EXPECT_EQ(agentOf(world, "boss").body.position, (Point{90.5, 10.5}));
}

} // namespace
} // namespace defilade::testing
