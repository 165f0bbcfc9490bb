#include "core/events/wording.h"
#include "core/plans/check_plans.h"
#include "tests/support/plans.h"
#include "tests/ui/workbench.h"
#include "ui/document/item_commands.h"
#include "ui/document/orders.h"
#include "ui/document/plan_edits.h"
#include "ui/tools/measure_tool.h"
#include "ui/tools/selection_marks.h"

#include <QPainter>

namespace defilade::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ui::Selection;

class Planning : public Workbench {
protected:
    Planning() {
        Scenario raid = squad(2);
        fenceAt(raid, 40);
        raid.units.push_back(dummy("R1", {110.5, 50.5}));
        std::ranges::for_each(raid.units, [](Unit& unit) { unit.sensor.range = 20; });
        order(raid, "cut", "mechanical-breach", {{40, 30}}, {"go"}).barrier = "fence";
        order(raid, "go", "move", {{70.5, 30.5}});
        open(raid);
        view = {{60, 30}, 8, {1000, 500}};
    }

    void change(const std::function<void(Scenario&)>& how) const {
        Scenario next = scenario();
        how(next);
        document.edit("Change", next);
    }
};

TEST_F(Planning, TheEditorPlaysOnPastABreachAndShowsTheGap) {
    player.seek({9000});
    settle();
    EXPECT_EQ(player.frame().progressOf(PlanId{"plan"}), Progress::Succeeded);
    EXPECT_FALSE(workspace.groundContent().terrain.wallBetween({39, 30}, {41, 30}));
    player.seek({});
    EXPECT_TRUE(workspace.groundContent().terrain.wallBetween({39, 30}, {41, 30}));
}

TEST_F(Planning, ALeaderWhoIsGivenACommandBringsHisFollowers) {
    change([](Scenario& next) {
        next.units.push_back({.id = {"section"}, .position = {5.5, 5.5}});
        next.units.push_back({.id = {"second"}, .position = {7.5, 5.5}});
        next.units.back().follows = "section";
    });
    const auto secondIsCommanded = [&] {
        return scenario().units.back().answersTo(scenario().commands[1].team);
    };
    change([](Scenario& next) { next.commands[1].team = {"section"}; });
    EXPECT_TRUE(secondIsCommanded());
    change([](Scenario& next) { next.find(UnitId{"section"})->id = {"rifles"}; });
    EXPECT_THAT(scenario().commands[1].team, ElementsAre("rifles"));
    EXPECT_TRUE(secondIsCommanded());
}

TEST_F(Planning, ClosingALoopLeavesThePlanWithAStart) {
    Scenario next = scenario();
    ui::keepStarted(next, {"go"});
    EXPECT_TRUE(next == scenario());
    next.commands[1].success = {"cut"};
    ui::keepStarted(next, {"cut"});
    EXPECT_EQ(next.commands[0].when, Cue::Start);
}

TEST_F(Planning, MeasuringSeesThroughABreach) {
    change([](Scenario& next) {
        next.graphics[0].kind = GraphicKind::Wall;
        next.raiseWalls();
    });
    toolbox.choose("measure");
    const auto readingAt = [&](Tick tick) {
        player.seek(tick);
        settle();
        drag({{35.5, 30}, {45.5, 30}});
        return dynamic_cast<ui::MeasureTool&>(toolbox.tool()).reading().at(1).toStdString();
    };
    EXPECT_THAT(readingAt({9000}), HasSubstr("In sight"));
    EXPECT_THAT(readingAt({}), HasSubstr("Hidden by a wall"));
}

TEST_F(Planning, AnOpponentInTheFogHasNoRingRoundIt) {
    const auto marked = [&] {
        QImage image(view.size(), QImage::Format_RGB32);
        image.fill(Qt::white);
        const QImage blank = image.copy();
        QPainter painter(&image);
        ui::paintSelection(painter, view, workspace);
        return image != blank;
    };
    document.select(Selection::of(UnitId{"R1"}));
    EXPECT_TRUE(marked());
    workspace.setFog(Side::Blue);
    document.select(Selection::of(UnitId{"R1"}));
    EXPECT_FALSE(marked());
}

TEST_F(Planning, CommandsFollowRenamingsAndLoseArrowsToWhatIsDeleted) {
    change([](Scenario& next) { next.graphics[0].id.text = "wire"; });
    change([](Scenario& next) { next.commands[1].id.text = "onward"; });
    change([](Scenario& next) { next.units[0].soldiering.team = next.units[1].soldiering.team = "alpha"; });
    EXPECT_THAT(checkPlans(scenario()), ::testing::IsEmpty());
    EXPECT_THAT(scenario().commands[0].success, ElementsAre("onward"));
    document.select(Selection::of({Selection::of(CommandId{"onward"}), Selection::of(GraphicId{"wire"})}));
    document.deleteSelection();
    EXPECT_TRUE(scenario().commands.at(0).success.empty());
    EXPECT_EQ(checkPlans(scenario()).at(0).where, "commands.cut.barrier");
}

TEST_F(Planning, CopiesKeepTheArrowsBetweenThem) {
    document.select(Selection::of({Selection::of(CommandId{"cut"}), Selection::of(CommandId{"go"})}));
    ui::duplicateSelection(workspace);
    EXPECT_THAT(scenario().commands.at(0).success, ElementsAre("go"));
    EXPECT_THAT(scenario().commands.at(2).success, ElementsAre("go 2"));
}

TEST_F(Planning, LayoutFollowsTheArrowsAndNoTwoBoxesMeet) {
    Scenario raid = sampleScenario("compound/compound");
    raid.find(CommandId{"enter"})->failure = {"approach"};
    raid.find(CommandId{"approach"})->when = Cue::Start;
    const std::map<CommandId, Point> places = ui::layOut(raid, {"assault"});
    for (const auto& [id, place] : places) {
        EXPECT_EQ(std::ranges::count(places, place, [](const auto& entry) { return entry.second; }), 1);
        for (const std::string& next : raid.find(id)->success) {
            EXPECT_GT(places.at({next}).x, place.x);
        }
    }
}

TEST_F(Planning, ToolsDrawEachBarrierAndPickForACommand) {
    for (const char* tool : {"fence", "gate", "door"}) {
        expectOneStep(tool, [&] { outline({{90, 10}, {90, 14}}); });
    }
    document.select(Selection::of(CommandId{"cut"}));
    expectOneStep("command-place", [&] { click({90.3, 12}); });
    EXPECT_EQ(scenario().commands[0].barrier, "gate");
    document.select(Selection::of(CommandId{"go"}));
    expectOneStep("command-place", [&] { outline({{50, 10}, {60, 20}}); });
    EXPECT_THAT(scenario().commands[1].points, ElementsAre(Point{50, 10}, Point{60, 20}));
}

TEST_F(Planning, OrdersAreGivenWithTheMouseDuringARunAndVerify) {
    player.seek({50});
    settle();
    toolbox.choose("orders");
    drag({{5, 20}, {35, 40}});
    expectOneStep("orders", [&] { click({10, 50}); });
    settle();
    const Command& given = scenario().commands.back();
    EXPECT_EQ(std::tie(given.kind, given.team, given.after), std::tuple("move", Names{"blue team"}, 5));
    player.seek({600});
    settle();
    EXPECT_EQ(player.frame().find({"B1"})->pose.position, (Point{10, 50}));
    click({40, 55});
    settle();
    EXPECT_EQ(scenario().commands.back().kind, "mechanical-breach");
    click({110.5, 50.5});
    settle();
    EXPECT_EQ(scenario().commands.back().subject, "R1");
    EXPECT_EQ(verify(player.recording()), std::nullopt);
    ui::forgetOrders(document);
    EXPECT_EQ(scenario().commands.size(), 2);
}

TEST_F(Planning, AClickOnAFoldedGroupSelectsItsLeaderAndTwoOrdersAreTold) {
    Scenario next = scenario();
    next.commands.clear();
    next.units[0].groupOrder.spacing = 0.5;
    next.units[1].follows = "B1";
    next.units[1].position = next.units[0].position + Point{0.5, 0};
    document.edit("Follow", next);
    settle();
    document.select({});
    toolbox.choose("orders");
    click(next.units[1].position);
    EXPECT_EQ(document.selection().unit().text, "B1");
    click({10, 50});
    document.select(Selection::of(UnitId{"R1"}));
    click({100, 50});
    const Event edit = editEvent(next, scenario());
    EXPECT_EQ(edit.cause.kind, Cause::Commanded);
    EXPECT_THAT(edit.subject, HasSubstr(" and R1"));
}

TEST_F(Planning, TheFogHidesWhatTheSideHasNotSeen) {
    workspace.setFog(Side::Blue);
    EXPECT_FALSE(workspace.overlayContent().reveals(scenario().units[2]));
    document.select({});
    click({110.5, 50.5});
    EXPECT_EQ(document.selection(), Selection());
    change([](Scenario& next) { next.units[0].sensor.range = 200; });
    settle();
    EXPECT_TRUE(workspace.overlayContent().reveals(scenario().units[2]));
    ui::giveOrder(workspace, {.kind = "guard"});
    EXPECT_THAT(notice, HasSubstr("Select the units"));
}

TEST_F(Planning, TheFogHidesTheOtherSidesGraphics) {
    change([](Scenario& next) {
        next.graphics.push_back({.id = {"objective"}, .side = Audience::Red, .points = {{70, 5}, {100, 5}}});
    });
    click({80, 5});
    EXPECT_EQ(document.selection(), Selection::of(GraphicId{"objective"}));
    document.select({});
    workspace.setFog(Side::Blue);
    click({80, 5});
    EXPECT_EQ(document.selection(), Selection());
}

} // namespace
} // namespace defilade::testing
