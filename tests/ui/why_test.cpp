#include "tests/ui/workbench.h"

namespace defilade::testing {
namespace {

using ::testing::HasSubstr;

class Asking : public Workbench {
protected:
    /// The scout meets a sentry a third of the way along.
    Asking() {
        Scenario watched = crossing();
        watched.units[0].sensor.range = 300;
        watched.units.push_back(
            {.id = {"sentry"}, .side = Side::Red, .position = {655, 505}, .sensor = {.range = 100}});
        open(watched);
    }

    void playOn() {
        player.setSpeed(ui::Player::flatOut);
        player.play();
        while (player.playing()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        settle();
    }

    std::ptrdiff_t cellsIn(const std::string& layer) const {
        const Field* field = workspace.fields().find(layer);
        return field == nullptr ? 0
                                : std::ranges::count_if(field->values.read(field->values.cells()),
                                                        [](float value) { return !std::isnan(value); });
    }
};

TEST_F(Asking, PlayPausesOnTheChosenKindOfEventLiveAndInThePast) {
    player.setPausesOn({EventKind::Replanned});
    playOn();
    const Tick replan = player.frame().tick;
    EXPECT_THAT(notice, HasSubstr("Paused: scout replans because it saw sentry"));
    EXPECT_EQ(player.recording().end(), replan);
    playOn();
    EXPECT_EQ(player.frame().events.back().kind, EventKind::Arrived);
    player.seek({});
    playOn();
    EXPECT_EQ(player.frame().tick, replan);
}

TEST_F(Asking, ARepairIsShownAgainstAFreshSearch) {
    ui::LayerSet layers;
    layers["repair"].visible = true;
    workspace.setLayers(layers);
    workspace.routeExplainer().wantStory(true);
    settle();
    EXPECT_EQ(cellsIn("repair"), 0);
    player.toNextEvent();
    settle();
    const SearchStory& story = *workspace.routeExplainer().story();
    EXPECT_GT(cellsIn("repair"), 0);
    EXPECT_EQ(story.repairedCells, cellsIn("repair"));

    const LegPlanner& search = *workspace.routeExplainer().agent()->navigation.main.search();
    EXPECT_EQ(story.freshAStar, LegPlanner(Planner::AStar, search.graph(), search.goal())
                                    .searchFrom(search.graph(), search.points().front())
                                    .expanded);
}

TEST_F(Asking, TheForecastOfAMarchIsFromWhereTheUnitNowIs) {
    Scenario walk = crossing();
    walk.units[0].stamina.tires = true;
    open(walk);
    const auto metresAhead = [&] {
        settle();
        return workspace.routeExplainer().explanation()->march.value().samples.back().metres;
    };
    const double whole = metresAhead();
    player.seek({2000});
    const double ahead = metresAhead();
    EXPECT_GT(player.frame().units[0].pose.travelled, 100);
    EXPECT_NEAR(ahead, whole - player.frame().units[0].pose.travelled, 10);
}

TEST_F(Asking, ASoldierShowsAStandOffThatIsFarFromIt) {
    Scenario mined = crossing();
    mined.units[0].mind = "drills";
    mined.hazards.push_back({.id = {"device"}, .position = Point{800, 800}, .radius = 60});
    open(mined);
    settle();
    EXPECT_GT(cellsIn("danger"), 80);
}

TEST_F(Asking, ASearchIsSteppedWithoutTouchingTheRun) {
    const std::uint64_t hash = player.run().world()->hash();
    workspace.setSearchStep(1);
    settle();
    EXPECT_EQ(cellsIn("f-cost"), 9);
    EXPECT_EQ(cellsIn("frontier"), 8);
    EXPECT_EQ(workspace.fields().search->latest, (Point{955, 505}));
    EXPECT_EQ(player.run().world()->hash(), hash);
    player.step(1);
    settle();
    EXPECT_GT(cellsIn("f-cost"), 90);
}

TEST_F(Asking, OnesOwnRouteIsJudgedAndIsNoOrderToTheRun) {
    player.step(100);
    settle();
    expectOneStep("own-route", [&] { outline({{500, 900}}); });
    settle();
    EXPECT_THAT(workspace.routeExplainer().explanation()->contest.value_or(Explanation::Contest()).verdict,
                HasSubstr("more for distance"));
    EXPECT_EQ(player.recording().orders.size(), 1);
    document.history().undo();
    settle();
    EXPECT_FALSE(workspace.routeExplainer().explanation()->contest);
}

} // namespace
} // namespace defilade::testing
