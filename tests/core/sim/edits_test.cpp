// An edit during a run changes what it bears on, and nothing else.
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/mixtures.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"

namespace defilade::testing {
namespace {

TEST(Edits, ToNamesSymbolsAndCaptionsChangeNothingThatAnyoneDoes) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Scenario scenario = mixture(seed);
        World plain(shared(scenario));
        World edited = plain;
        while (!plain.finished()) {
            plain.step();
            if (plain.now().count % 37 == 0) {
                scenario.name += "!";
                scenario.units[0].symbol = Symbol::Post;
                scenario.units[1].handling.locked = true;
                scenario.units[1].echelon = Echelon::Platoon;
                for (Command& command : scenario.commands) {
                    command.node = Point{plain.seconds(), 0};
                }
                scenario.graphics.push_back(
                    {.id = {scenario.name}, .kind = GraphicKind::Text, .points = {{9, 9}}});
                edited.step(shared(scenario));
            } else {
                edited.step();
            }
        }
        EXPECT_TRUE(edited.finished()) << seed;
        EXPECT_EQ(edited.verdict(), plain.verdict()) << seed;
        for (const Agent& agent : plain.agents()) {
            EXPECT_EQ(edited.agents()[agent.index].body.position, agent.body.position) << seed;
            EXPECT_EQ(edited.agents()[agent.index].weapon.shotsFired, agent.weapon.shotsFired) << seed;
        }
    }
}

TEST(Edits, LengthenOrEndAWaitThatIsUnderWay) {
    for (const double wait : {0.0, 300.0}) {
        Scenario scenario = yard(60, 20);
        scenario.units = {dummy("B", {10.5, 10.5})};
        scenario.units[0].waypoints = {{{11.5, 10.5}, 100}};
        scenario.units[0].goal = Point{12.5, 10.5};
        World world(shared(scenario));
        EXPECT_FALSE(stepUntil(world, 50, [&] { return world.finished(); }));
        scenario.units[0].waypoints[0].wait = wait;
        world.step(shared(scenario));
        EXPECT_TRUE(stepUntil(world, 400, [&] { return world.finished(); }));
        EXPECT_NEAR(world.seconds(), std::max(wait, 50.0) + 2, 2);
    }
}

TEST(Edits, ThatBringAFreshOpponentUndoTheVerdict) {
    Scenario scenario = yard(400, 20);
    scenario.units = {soldier("B", {10.5, 10.5}), soldier("R", {30.5, 10.5})};
    scenario.units[1].soldiering.rounds = 0;
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 200, [&] { return world.verdict() == EventKind::BlueWon; }));
    std::vector<Event> events(world.events().begin(), world.events().end());
    EXPECT_EQ(verdictAfter(events), EventKind::BlueWon);

    scenario.units.push_back(soldier("R2", {390.5, 10.5}));
    scenario.units.back().goal = Point{10.5, 10.5};
    world.step(shared(scenario));
    events.insert(events.end(), world.events().begin(), world.events().end());
    EXPECT_EQ(verdictAfter(events), std::nullopt);
}

TEST(Edits, ThatRenameAMemberLeaveItsMoveWhereItHadGotTo) {
    Scenario scenario = squad(1);
    order(scenario, "go", "move", {{50.5, 30.5}, {110.5, 30.5}}).team = {"B1"};
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 200, [&] { return world.agents()[0].body.position.x > 80; }));
    scenario.units[0].id.text = scenario.commands[0].team[0] = "Smith";
    world.step(shared(scenario));
    ASSERT_TRUE(stepUntilIt(world, "go", Progress::Succeeded));
    EXPECT_NEAR(world.agents()[0].body.travelled, 90, 1);
}

TEST(Edits, ThatMoveABarrierMoveItsBreach) {
    Scenario scenario = squad(1);
    fenceAt(scenario, 50);
    order(scenario, "cut", "mechanical-breach").barrier = "fence";
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 60, [&] { return world.agents()[0].body.position.x > 30; }));
    scenario.graphics[0].points = {{80, -1}, {80, 61}};
    scenario.derive();
    world.step(shared(scenario));
    ASSERT_TRUE(stepUntilIt(world, "cut", Progress::Succeeded));
    EXPECT_NEAR(world.agents()[0].body.position.x, 80, 2);
}

TEST(Edits, ThatTakeAwayALeaderLeaveItsGroupPastTheSameWaypoints) {
    Scenario scenario = plain(1000);
    addParty(scenario,
             {.id = {"party"}, .position = {105, 505}, .goal = Point{905, 505}, .waypoints = {{{205, 505}}}},
             3);
    World world(shared(scenario));
    ASSERT_TRUE(stepUntil(world, 900, [&] { return world.agents()[1].body.position.x > 600; }));
    Scenario next = scenario;
    next.units.erase(next.units.begin());
    next.handOver(scenario, std::array{UnitId{"party"}});
    world.step(shared(next));
    ASSERT_TRUE(stepUntil(world, 3000, [&] { return world.finished(); }));
    EXPECT_LT(world.agents()[1].body.travelled, 900);
}

TEST(Edits, ToAFarPostsSensorOrTheTimeLimitChangeNoChase) {
    Scenario scenario = plain(2000);
    scenario.timeLimit = 900;
    scenario.units = {
        {.id = {"runner"},
         .position = {105, 505},
         .goal = Point{905, 505},
         .sensor = {.range = 200},
         .mind = "evader"},
        {.id = {"guard"},
         .side = Side::Red,
         .position = {305, 545},
         .sensor = {.range = 2000},
         .reaction = Reaction::Pursue},
        {.id = {"post"}, .side = Side::Red, .position = {1905, 1905}, .sensor = {.range = 100}}};
    World left(shared(scenario));
    World edited = left;
    while (left.seconds() < 200) {
        left.step();
        scenario.units[2].sensor.range += 0.01;
        scenario.timeLimit += 1;
        edited.step(shared(scenario));
    }
    EXPECT_GT(left.agents()[1].body.travelled, 20);
    for (const Agent& agent : left.agents()) {
        EXPECT_EQ(edited.agents()[agent.index].body.position, agent.body.position) << agent.unit.id.text;
    }
}

} // namespace
} // namespace defilade::testing
