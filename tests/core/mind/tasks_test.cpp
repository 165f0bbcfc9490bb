#include "tests/support/plans.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using tasks::Trigger;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

double valueOf(const std::string& text, const std::map<std::string, double>& facts) {
    tasks::Blackboard board;
    std::ranges::transform(tasks::allFacts(), std::back_inserter(board), [&](const tasks::Fact& fact) {
        return facts.contains(fact.name) ? facts.at(fact.name) : 0;
    });
    return Trigger::parse(text).value.value().valueOn(board);
}

/// B1 is to walk east, past R1, and nobody can be hit.
Scenario walkPast(const Unit& opponent) {
    Scenario scenario = squad(1);
    scenario.combat.hitRadius = 0;
    scenario.combat.shock = 0;
    scenario.units.push_back(opponent);
    order(scenario, "go", "move", {{100.5, 30.5}});
    return scenario;
}

TEST(Triggers, OrIsTheMostAndIsTheLeastAndNotInverts) {
    const std::map<std::string, double> facts{{"contact", 0.2}, {"noise", 0.7}, {"tired", 0.4}};
    EXPECT_EQ(valueOf("contact or noise", facts), 0.7);
    EXPECT_EQ(valueOf("contact AND noise", facts), 0.2);
    EXPECT_DOUBLE_EQ(valueOf("not noise", facts), 0.3);
    EXPECT_EQ(valueOf("noise or contact and tired", facts), 0.7);
    EXPECT_EQ(valueOf("(noise or contact) and tired", facts), 0.4);
    EXPECT_DOUBLE_EQ(valueOf("not(not contact and (noise or 0.75))", facts), 0.25);
}

TEST(Triggers, FaultsAreNamed) {
    for (const auto& [text, words] :
         std::map<std::string, std::string>{{"contcat", "contact"},
                                            {"contact and", "ends too soon"},
                                            {"(contact", "not closed"},
                                            {"contact)", "no ( before"},
                                            {"contact noise", "Put and or or"},
                                            {"2", "from 0 to 1"},
                                            {std::string(100'000, '('), "nested"}}) {
        const Loaded<Trigger> read = Trigger::parse(text);
        ASSERT_FALSE(read.value) << text;
        EXPECT_THAT(read.problems.front().message, HasSubstr(words));
    }
}

TEST(Behaviours, EveryTransitionLeadsToAStateOrAnEnd) {
    std::set<std::string> names;
    for (const tasks::Behaviour& behaviour : tasks::allBehaviours()) {
        EXPECT_TRUE(names.insert(behaviour.name).second) << behaviour.name;
        std::set<std::string_view> known{"success", "failure"};
        std::ranges::for_each(behaviour.nodes,
                              [&](const auto& node) { EXPECT_TRUE(known.insert(node.state.name).second); });
        for (const tasks::Behaviour::Node& node : behaviour.nodes) {
            EXPECT_TRUE(known.contains(node.done) && known.contains(node.failed)) << behaviour.name;
        }
    }
}

TEST(Tasks, ActivationIsTriggerTimesPriorityAndAScenarioCanChangeBoth) {
    Scenario scenario = walkPast(dummy("R1", {70.5, 30.5}));
    scenario.overrides.tasks["lead"]["engage"] = {.priority = 0.4, .trigger = "enemy-near"};
    const World world(shared(scenario));
    const tasks::TaskRunner& mind = agentOf(world, "B1").orders.task.value();
    EXPECT_EQ(mind.orders().role, "leader");
    EXPECT_EQ(mind.task().name, "lead");
    const std::size_t second = mind.ranking().at(1);
    EXPECT_EQ(mind.task().entries.at(second).behaviour, "engage");
    EXPECT_DOUBLE_EQ(mind.standings().at(second).activation, 0.4 * (1 - 50.0 / 200));
}

TEST(Tasks, AScenarioCanGiveARoleATaskOfItsOwn) {
    Scenario scenario = walkPast(dummy("R1", {70.5, 30.5}));
    scenario.overrides.roles["leader"] = "sneak";
    scenario.overrides.tasks["sneak"]["move"] = {.ends = Tuning::Ends::Yes};
    World world(shared(scenario));
    EXPECT_TRUE(stepUntilIt(world, "go", Progress::Succeeded));
    EXPECT_EQ(agentOf(world, "B1").weapon.shotsFired, 0);
}

TEST(Tasks, MoveIsPlanTravelFace) {
    Scenario scenario = squad(1);
    order(scenario, "go", "move", {{30.5, 30.5}});
    World world(shared(scenario));
    Names states{stateOf(agentOf(world, "B1"), "move")};
    stepUntil(world, 60, [&] {
        states.push_back(stateOf(agentOf(world, "B1"), "move"));
        return states.back().empty();
    });
    states.erase(std::ranges::unique(states).begin(), states.end());
    EXPECT_THAT(states, ElementsAre("plan", "travel", "face", ""));
}

TEST(Tasks, ItEngagesSideBySideWithMovingAndReloadsAnEmptyMagazine) {
    Scenario scenario = walkPast(dummy("R1", {70.5, 50.5}));
    scenario.units[0].soldiering.magazine = 5;
    World world(shared(scenario));
    const Agent& unit = agentOf(world, "B1");
    std::set<std::string> states;
    ASSERT_TRUE(
        stepUntil(world, 30, [&] { return *states.insert(stateOf(unit, "engage")).first == "reload"; }));
    EXPECT_THAT(states, ElementsAre("aim", "fire", "reload"));
    EXPECT_EQ(stateOf(unit, "move"), "travel");
    EXPECT_EQ(unit.weapon.shotsFired, 5);
    EXPECT_FALSE(stepUntil(world, 2.9, [&] { return unit.weapon.shotsFired > 5; }));
    EXPECT_TRUE(stepUntil(world, 2, [&] { return unit.weapon.shotsFired > 5; }));
}

TEST(Tasks, OutOfRoundsItChoosesItsSidearmButOnlyAtCloseRange) {
    Scenario scenario = walkPast(dummy("R1", {70.5, 35.5}));
    scenario.units[0].soldiering.rounds = 2;
    scenario.units[0].soldiering.sidearmRounds = 4;
    World world(shared(scenario));
    const Body& body = agentOf(world, "B1").body;
    const Weapon& weapon = agentOf(world, "B1").weapon;
    ASSERT_TRUE(stepUntil(world, 60, [&] { return weapon.sidearmShots > 0; }));
    EXPECT_LT(distance(body.position, {70.5, 35.5}), 25);
    stepUntilIt(world, "go", Progress::Succeeded);
    EXPECT_EQ(weapon.shotsFired, 6);
}

TEST(Tasks, AThreatPreEmptsMoveWhichThenResumes) {
    Unit gunman = soldier("R1", {90.5, 55.5});
    gunman.soldiering.rounds = 3;
    gunman.sensor.range = 55;
    Scenario scenario = walkPast(gunman);
    scenario.units[0].soldiering.engagement = Engagement::Hold;
    scenario.commands[0].points = {{30.5, 30.5}, {100.5, 30.5}};
    build(scenario, {48, 20}, {54, 26});
    World world(shared(scenario));
    const Agent& unit = agentOf(world, "B1");
    ASSERT_TRUE(stepUntil(world, 60, [&] { return stateOf(unit, "find-cover") == "seek"; }));
    EXPECT_TRUE(unit.orders.task->standings().front().preEmpted);
    EXPECT_EQ(stateOf(unit, "move"), "");
    ASSERT_TRUE(stepUntil(world, 60, [&] { return stateOf(unit, "move") == "travel"; }));
    EXPECT_THAT(unit.navigation.main.targets(), ElementsAre(Point{100.5, 30.5}))
        << "It does not go back to the place that it had passed.";
    EXPECT_TRUE(stepUntilIt(world, "go", Progress::Succeeded));
}

TEST(Tasks, OneWhoMayFireTakesCoverAtTheSightOfAGunmanAndDoesNotWalkOn) {
    for (const bool armed : {true, false}) {
        Unit other = dummy("R1", {70.5, 35.5});
        other.soldiering = {.weapon = armed ? Armament::SmallArms : Armament::None,
                            .engagement = Engagement::Hold};
        World world(shared(walkPast(other)));
        EXPECT_EQ(stepUntilIt(world, "go", Progress::Succeeded, 120), !armed);
        EXPECT_EQ(agentOf(world, "B1").body.position.x < 30, armed);
    }
}

TEST(Tasks, ALatchStopsJitter) {
    const auto switches = [](double latch) {
        const Unit unit;
        const Combat combat;
        const Beliefs beliefs;
        const Weapon weapon(unit, 1);
        Body body;
        tasks::Task task{"t", {{"hold", 0.5, "1"}, {"rest", 1, "tiredness", latch}}};
        task.compile({});
        tasks::TaskRunner mind;
        mind.assign({}, std::make_shared<tasks::Task>(task));
        int count = 0;
        bool resting = false;
        for (int tick = 0; tick < 200; ++tick) {
            body.tiredness.level = tick < 100 && tick % 2 == 0 ? 0.55 : 0.45;
            const Decision decision = mind.think({.unit = &unit,
                                                  .body = &body,
                                                  .weapon = &weapon,
                                                  .beliefs = &beliefs,
                                                  .now = tick * 0.1,
                                                  .combat = &combat});
            if (resting != (decision.action == Decision::Action::Rest)) {
                resting = !resting;
                ++count;
            }
        }
        return count;
    };
    EXPECT_EQ(switches(0), 100);
    EXPECT_EQ(switches(1), 2) << "It starts once, and stops once the trigger has stayed down.";
}

TEST(Tasks, APinnedUnitDoesNothingUntilItRecovers) {
    Scenario scenario = walkPast(soldier("R1", {70.5, 55.5}));
    scenario.combat.shock = 10;
    scenario.combat.sheltered = 1;
    scenario.units[1].soldiering.rounds = 8;
    scenario.units[0].soldiering.engagement = Engagement::Hold;
    World world(shared(scenario));
    const Agent& unit = agentOf(world, "B1");
    ASSERT_TRUE(stepUntil(world, 20, [&] { return unit.decision.stance == Stance::Pinned; }));
    EXPECT_EQ(std::ranges::count(unit.orders.task->standings(), true, &tasks::TaskRunner::Standing::active),
              0);
    EXPECT_TRUE(stepUntilIt(world, "go", Progress::Succeeded));
}

} // namespace
} // namespace defilade::testing
