#include "core/record/run.h"
#include "tests/support/events.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"

namespace defilade::testing {
namespace {

/// Two teams of one side, 800 m apart, who cannot see each other. Radios take 10 s.
Scenario twoTeams() {
    Scenario scenario = plain(1000, 5);
    scenario.certainSight = true;
    for (const auto& [name, x] : {std::pair{"west", 102.5}, std::pair{"east", 902.5}}) {
        scenario.units.push_back({.id = {name},
                                  .position = {x, 502.5},
                                  .sensor = {.range = 100},
                                  .soldiering = {.team = std::string(name) + " team"}});
    }
    return scenario;
}

Command& send(Scenario& scenario, const std::string& name, const std::string& team, Point place,
              Names success = {}) {
    Command& command = order(scenario, name, "move", {place}, std::move(success));
    command.team = {team};
    return command;
}

Expected begun(const std::string& command) {
    return {EventKind::CommandBegun, "", Cause::None, command};
}

double secondsOf(const Recording& run, const Expected& expected) {
    return static_cast<double>(firstOf(run, expected).tick.count) * twoTeams().tick;
}

Scenario relay() {
    Scenario scenario = twoTeams();
    send(scenario, "first", "west", {122.5, 502.5}, {"second"});
    send(scenario, "second", "east", {882.5, 502.5});
    return scenario;
}

double handOver(const Scenario& scenario) {
    const Recording run = runThrough(shared(scenario), 200);
    return secondsOf(run, begun("second")) - secondsOf(run, {EventKind::CommandDone, "west"});
}

TEST(Word, AnArrowToAnotherTeamTakesAsLongAsTheirLink) {
    Scenario scenario = relay();
    EXPECT_NEAR(handOver(scenario), 10, 1e-6);
    scenario.units[1].position = {152.5, 502.5};
    EXPECT_NEAR(handOver(scenario), 0, 1e-6);
}

TEST(Word, WithNoLinkThePlanFailsAndSaysWhy) {
    Scenario outOfRange = relay();
    outOfRange.links.range = 500;
    Scenario noRadio = relay();
    noRadio.units[1].comms = Comms::Voice;
    for (const Scenario& scenario : {outOfRange, noRadio}) {
        const Recording run = runThrough(shared(scenario), 200);
        EXPECT_EQ(countOf(run, begun("second")), 0);
        EXPECT_TRUE(happened(run, {{EventKind::PlanFailed, "", Cause::NoWord, "second"}}));
    }
}

TEST(Word, IsPassedOnWhenTheTeamsMeet) {
    Scenario scenario = relay();
    scenario.units[1].comms = Comms::Voice;
    scenario.commands[0].success.emplace_back("walk over");
    send(scenario, "walk over", "west", {892.5, 502.5});
    World world(shared(scenario));
    ASSERT_TRUE(stepUntilIt(world, "second", Progress::Running, 1200));
    EXPECT_NEAR(distance(agentOf(world, "west").body.position, agentOf(world, "east").body.position), 50, 1);
}

TEST(Word, AWaitHidesNoMissingLinkButASignalNeedsNone) {
    for (const std::string kind : {"wait", "signal"}) {
        Scenario scenario = relay();
        scenario.units[1].comms = Comms::None;
        scenario.commands[0].success = {"between"};
        Command& between = order(scenario, "between", kind, {}, {"second"});
        between.team.clear();
        between.duration = 1;
        between.signal = kind == "signal" ? "flare" : "";
        EXPECT_EQ(countOf(runThrough(shared(scenario), 200), begun("second")), kind == "signal" ? 1 : 0);
    }
}

TEST(Word, AnAlarmStartsACommandOnlyWhenItReachesItsTeam) {
    Scenario scenario = twoTeams();
    scenario.units.push_back(
        {.id = {"stranger"}, .side = Side::Red, .position = {102.5, 592.5}, .sensor = {.range = 0}});
    Command& respond = send(scenario, "respond", "east", {882.5, 502.5});
    respond.when = Cue::Contact;
    World world(shared(scenario));
    ASSERT_TRUE(stepUntilIt(world, "respond", Progress::Running, 60));
    EXPECT_NEAR(world.seconds(), 10, 1e-6);
    for (Unit* unit : {scenario.units.data(), &scenario.units[1]}) {
        unit->comms = Comms::Voice;
        EXPECT_EQ(countOf(runThrough(shared(scenario), 60), begun("respond")), 0);
        unit->comms = Comms::Radio;
    }
}

/// The west team cuts a fence, and on a flare the east team goes through it from far off.
TEST(Word, ACommandedTeamKnowsOfABreachOnlyByItsLink) {
    Scenario scenario = twoTeams();
    scenario.graphics.push_back(
        {.id = {"fence"}, .kind = GraphicKind::Fence, .points = {{-5, 520}, {1005, 520}}, .delays = {10, 4}});
    scenario.raiseWalls();
    Command& cut = order(scenario, "cut", "mechanical-breach", {{102.5, 520}}, {"flare"});
    cut.team = {"west"};
    cut.barrier = "fence";
    Command& flare = order(scenario, "flare", "signal", {}, {"through"});
    flare.team.clear();
    flare.signal = "flare";
    send(scenario, "through", "east", {152.5, 552.5});
    const Recording told = runThrough(shared(scenario), 1500);
    EXPECT_TRUE(happened(told, {{EventKind::Breached},
                                {EventKind::Told, "east", Cause::ToldOfBreach},
                                begun("through"),
                                {EventKind::CommandDone, "east"}}));
    EXPECT_NEAR(secondsOf(told, begun("through")) - secondsOf(told, {EventKind::Breached}),
                10 + scenario.tick, 1e-6);
    scenario.units[1].comms = Comms::Voice;
    EXPECT_TRUE(
        happened(runThrough(shared(scenario), 1500),
                 {{EventKind::Breached}, {EventKind::CommandFailed, "east", Cause::Stated, "has no route"}}));
}

} // namespace

} // namespace defilade::testing
