#include "core/record/replayer.h"
#include "core/scenario/setting_words.h"
#include "tests/support/runs.h"
#include "tests/ui/workbench.h"
#include "ui/layers/layer_kind.h"

namespace defilade::testing {
namespace {

using ::testing::HasSubstr;

class Playing : public Workbench {
protected:
    void goTo(std::int64_t tick) {
        player.seek({tick});
        settle();
    }

    void change(const std::function<void(Scenario&)>& edit, bool wait = true) {
        Scenario next = scenario();
        edit(next);
        document.edit("Change", next);
        if (wait) {
            settle();
        }
    }

    void playToTheEnd() {
        player.setSpeed(ui::Player::flatOut);
        player.play();
        while (player.playing()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        settle();
    }

    void showAllLayers(bool visible) {
        ui::LayerSet layers;
        for (const ui::LayerKind& kind : ui::layerKinds()) {
            layers[kind.name].visible = visible;
        }
        workspace.setLayers(layers);
        settle();
    }

    static void blockTheWay(Scenario& edited) {
        edited.hazards.push_back({.id = {"ied"}, .position = Point{705, 505}});
    }
};

TEST_F(Playing, GivesTheCommandLinesHashWithLayersOnOrOff) {
    const Mark expected = runThrough(shared(busyScenario())).marks.back();
    for (const bool visible : {true, false}) {
        open(busyScenario());
        showAllLayers(visible);
        EXPECT_EQ(workspace.fields().byLayer.size(), visible ? 10U : 0U);
        player.step(1);
        goTo(3333);
        goTo(1000);
        playToTheEnd();
        EXPECT_EQ(player.recording().marks.back(), expected);
    }
}

TEST_F(Playing, CountsEveryStepHoweverFastTheyCome) {
    for (int i = 0; i < 7; ++i) {
        player.step(1);
    }
    settle();
    EXPECT_EQ(player.frame().tick, Tick{7});
    player.step(-1);
    EXPECT_EQ(player.frame().tick, Tick{6});
}

TEST_F(Playing, WordsTypedDuringARunAreNoOrderAndHoldFromItsStart) {
    goTo(600);
    const Mark end = player.recording().marks.back();
    goTo(200);
    change([](Scenario& edited) { edited.briefing.mission = "Cross unseen."; });
    EXPECT_EQ(player.recording().marks.back(), end);
    ASSERT_EQ(player.recording().orders.size(), 1);
    EXPECT_EQ(player.recording().scenarioAt({}).briefing.mission, "Cross unseen.");

    goTo(600);
    change(blockTheWay);
    goTo(900);
    const Recording& run = player.recording();
    ASSERT_EQ(run.orders.size(), 2);
    EXPECT_TRUE(settingsChanged(*run.orders[0].scenario, *run.orders[1].scenario).empty());
    EXPECT_EQ(firstDifference(run, resume(run.script(), run.end()).take()), std::nullopt);
}

TEST_F(Playing, EditsBeforeTheStartReplanWithoutBeingOrders) {
    change(blockTheWay);
    EXPECT_EQ(player.frame().tick, Tick());
    EXPECT_EQ(player.recording().orders.size(), 1U);
    EXPECT_GT(player.frame().units[0].routeAhead().size(), 2U);
}

TEST_F(Playing, ManyEditsWhilePausedAreOneOrderAtTheNextTick) {
    goTo(1000);
    change(blockTheWay);
    for (int radius = 100; radius <= 200; radius += 10) {
        change([&](Scenario& next) { next.hazards[0].radius = radius; }, radius % 50 == 0);
    }
    EXPECT_EQ(player.frame().tick, Tick{1001});
    EXPECT_EQ(player.frame().units[0].status->replans, 1);
    playToTheEnd();
    ASSERT_EQ(player.recording().orders.size(), 2U);
    EXPECT_EQ(player.recording().orders[1].scenario->hazards[0].radius, 200);
    EXPECT_EQ(verify(player.recording()), std::nullopt);
}

TEST_F(Playing, AnEditThatIsUndoneWhilePausedLeavesNoTrace) {
    goTo(1005);
    change(blockTheWay);
    document.history().undo();
    playToTheEnd();
    EXPECT_EQ(player.recording().marks.back(), runThrough(shared(crossing())).marks.back());
}

TEST_F(Playing, AnEditInThePastGoesAnotherWayFromThere) {
    playToTheEnd();
    goTo(2000);
    change(blockTheWay);
    EXPECT_EQ(player.recording().end(), Tick{2001});
    EXPECT_EQ(player.frame().units[0].status->replans, 1);
    playToTheEnd();
    EXPECT_EQ(player.frame().units[0].status->outcome, Outcome::Arrived);
    EXPECT_EQ(verify(player.recording()), std::nullopt);
}

TEST_F(Playing, AnyMixOfCommandsLeavesARunThatVerifies) {
    Random random(14);
    open(busyScenario());
    for (int i = 0; i < 400; ++i) {
        const Point place{random.uniform(5, 995), random.uniform(5, 995)};
        const std::array<std::function<void()>, 9> commands{
            [&] { player.seek({random.below(6000)}); },
            [&] { player.step(random.below(3) - 1); },
            [&] { player.toNextEvent(); },
            [&] { random.chance(0.2) ? player.reset() : player.pause(); },
            [&] { change([&](Scenario& next) { next.units[1].position = place; }, false); },
            [&] { change([&](Scenario& next) { next.units[0].weights = randomWeights(random); }, false); },
            [&] { document.history().undo(); },
            [&] { QCoreApplication::processEvents(); },
            [&] { settle(); },
        };
        commands.at(random.below(commands.size()))();
        if (i % 40 == 39) {
            settle();
            ASSERT_EQ(player.recording().orders.back().scenario, document.scenario()) << i;
            ASSERT_EQ(verify(player.recording()), std::nullopt) << i;
        }
    }
}

TEST_F(Playing, PlanningThatIsCancelledIsTakenUpAgainByPlay) {
    change(blockTheWay, false);
    workspace.stopWork();
    settle();
    EXPECT_EQ(player.frame().units[0].routeAhead().size(), 2U);
    playToTheEnd();
    EXPECT_GT(player.frame().units[0].pose.travelled, 950);
}

TEST_F(Playing, DoesNotStartWithAUnitInALake) {
    change([](Scenario& next) { fill(next.terrain, {0, 40, 10, 60}, Ground::Water); });
    player.play();
    EXPECT_FALSE(player.playing());
    EXPECT_THAT(notice, HasSubstr("cannot start"));
}

TEST_F(Playing, AReplayHasTheLayersOfTheLiveRunAndCannotBeEdited) {
    open(busyScenario());
    goTo(4000);
    const Raster<float> live = workspace.fields().find("f-cost")->values;
    playToTheEnd();
    workspace.openReplay(player.recording());
    goTo(1'000'000);
    EXPECT_NE(workspace.fields().find("f-cost")->values, live);
    goTo(4000);
    EXPECT_EQ(workspace.fields().find("f-cost")->values, live);
    change(blockTheWay);
    EXPECT_THAT(notice, HasSubstr("A replay cannot be changed"));
}

TEST_F(Playing, AReplayThatTheModelsNoLongerGiveStillHasItsHeatMaps) {
    Recording old = runThrough(shared(busyScenario()));
    for (Mark& mark : old.marks) {
        ++mark.hash;
    }
    workspace.openReplay(old);
    goTo(3000);
    EXPECT_GT(player.frame().units[0].pose.travelled, 100);
    for (const char* layer : {"f-cost", "danger", "opponent-view"}) {
        EXPECT_NE(workspace.fields().find(layer), nullptr) << layer;
    }
    EXPECT_TRUE(workspace.fields().remark.contains("what it believed"));
}

} // namespace
} // namespace defilade::testing
