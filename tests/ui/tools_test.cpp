#include "tests/ui/workbench.h"
#include "ui/document/item_commands.h"
#include "ui/document/items.h"
#include "ui/tools/measure_tool.h"

namespace defilade::testing {
namespace {

using ::testing::HasSubstr;

using Tools = Workbench;

TEST_F(Tools, AStrokeOfAnyBrushIsOneStep) {
    const auto stroke = [&] { drag({{200, 200}, {400, 200}, {400, 400}}); };
    expectOneStep("paint", stroke);
    EXPECT_EQ(scenario().terrain.groundAt({300, 215}), Ground::Forest);
    EXPECT_EQ(scenario().terrain.groundAt({300, 235}), Ground::Open);
    expectOneStep("raise", stroke);
    const double raised = scenario().terrain.heightAt({300, 205});
    EXPECT_GT(raised, 1);
    expectOneStep("smooth", stroke);
    EXPECT_LT(scenario().terrain.heightAt({300, 205}), raised);
    expectOneStep("lower", [&] { drag({{700, 700}, {800, 700}}); });
    EXPECT_LT(scenario().terrain.heightAt({750, 705}), -1);
    expectOneStep("flatten", [&] { drag({{600, 700}, {900, 700}}); });
    EXPECT_GT(scenario().terrain.heightAt({750, 705}), -1);
}

TEST_F(Tools, AreasAndFillsLayGroundInOneStepEach) {
    const auto count = [&](Ground ground) {
        return std::ranges::count(scenario().terrain.ground.read(scenario().terrain.grid.cells()), ground);
    };

    expectOneStep("rectangle", [&] { drag({{105, 105}, {905, 905}, {195, 145}}); });
    EXPECT_EQ(count(Ground::Forest), 10 * 5);
    expectOneStep("area", [&] { outline({{200, 800}, {400, 800}, {400, 900}, {200, 900}}); });
    EXPECT_EQ(count(Ground::Forest), 10 * 5 + 20 * 10);
    toolbox.setBrush({.ground = Ground::Water});
    expectOneStep("rectangle", [&] { drag({{605, -50}, {605, 1050}}); });
    toolbox.choose("pick");
    click({305, 855});
    expectOneStep("fill", [&] { click({905, 905}); });
    EXPECT_EQ(count(Ground::Forest), 250 + 39 * 100);
}

TEST_F(Tools, RandomEditsUndoToTheSameScenarioAndRedoAgain) {
    Random random(18);
    std::vector<Scenario> states{scenario()};
    const auto note = [&] {
        if (document.history().index() == std::ssize(states)) {
            states.push_back(scenario());
        }
        ASSERT_EQ(scenario(), states.back());
    };
    while (states.size() < 200 && !HasFailure()) {
        const auto anywhere = [&] { return Point{random.uniform(-50, 1050), random.uniform(-50, 1050)}; };
        toolbox.setBrush({random.uniform(10, 200), 0.5, allGrounds.at(random.below(9))});
        shiftHeld = random.chance(0.3);
        toolbox.choose(toolbox.entries().at(random.below(static_cast<int>(toolbox.entries().size()))).id);
        do {
            drag({anywhere(), anywhere()});
        } while (toolbox.tool().underWay() && random.chance(0.8));
        if (random.chance(0.1)) {
            toolbox.tool().cancel();
        } else {
            toolbox.tool().finish();
        }
        note();
        const std::vector<ui::Selection> items = ui::itemsOf(scenario());
        if (!items.empty() && random.chance(0.3)) {
            const auto anyItem = [&] { return items.at(random.below(static_cast<int>(items.size()))); };
            const std::vector<std::function<void()>> commands{
                [&] { ui::duplicateSelection(workspace); }, [&] { document.deleteSelection(); },
                [&] { ui::toggleHandling(document, {anyItem()}, &Handling::locked); },
                [&] { ui::toggleHandling(document, {anyItem()}, &Handling::hidden); }};
            document.select(anyItem());
            commands.at(random.below(4))();
            note();
        }
    }
    for (std::size_t i = states.size() - 1; i > 0; --i) {
        document.history().undo();
        ASSERT_EQ(scenario(), states[i - 1]);
    }
    for (std::size_t i = 1; i < states.size(); ++i) {
        document.history().redo();
        ASSERT_EQ(scenario(), states[i]);
    }
}

TEST_F(Tools, EditsWithNoEffectLeaveNoStep) {
    toolbox.choose("paint");
    toolbox.setBrush({.ground = Ground::Open});
    drag({{200, 200}, {400, 200}});
    toolbox.choose("select");
    drag({{55, 505}, {300, 300}, {55, 505}});
    click({56, 506});
    EXPECT_EQ(document.history().count(), 0);
    EXPECT_FALSE(document.modified());
}

TEST_F(Tools, EscapeTakesBackWhatIsUnderWay) {
    for (const char* tool : {"paint", "raise", "opponent", "patrol", "circle", "polygon", "select"}) {
        toolbox.choose(tool);
        drag({{55, 505}, {300, 300}}, false);
        toolbox.escape();
        toolbox.tool().move(at({400, 400}));
        toolbox.tool().release(at({400, 400}));
        EXPECT_EQ(scenario(), crossing()) << tool;
        EXPECT_EQ(document.history().count(), 0) << tool;
    }
}

TEST_F(Tools, ANewUnitAsksForItsGoalAndWaypointsFallInOrder) {
    expectOneStep("unit", [&] { click({100, 100}); });
    EXPECT_EQ(toolbox.current().id, "goal");
    expectOneStep("goal", [&] { click({900, 100}); });
    expectOneStep("waypoint", [&] { click({700, 200}); });
    expectOneStep("waypoint", [&] { click({300, 200}); });
    EXPECT_EQ(scenario().units[1].itinerary(), (Polyline{{300, 200}, {700, 200}, {900, 100}}));
    settle();
    EXPECT_EQ(workspace.focus().text, "unit");
}

TEST_F(Tools, OpponentsArePointedAndGivenPatrols) {
    expectOneStep("opponent", [&] { drag({{500, 800}, {600, 800}}); });
    EXPECT_EQ(scenario().units[1].side, Side::Red);
    EXPECT_EQ(scenario().units[1].facing, 90);
    expectOneStep("patrol", [&] {
        click({700, 800});
        click({700, 900});
        toolbox.tool().finish();
    });
    EXPECT_EQ(scenario().units[1].patrol, (Polyline{{500, 800}, {700, 800}, {700, 900}}));
    expectOneStep("select", [&] { drag({{701, 901}, {751, 951}}); });
    EXPECT_EQ(scenario().units[1].patrol.back(), (Point{750, 950}));
    expectOneStep("select", [&] { document.deleteSelection(); });
    EXPECT_EQ(scenario().units[1].patrol.size(), 2U);
    expectOneStep("select", [&] { document.deleteSelection(); });
    EXPECT_EQ(scenario(), crossing());
}

TEST_F(Tools, ADeviceThatIsPutDownBesideARoadIsOnItAndANewGateIsReds) {
    Scenario next = scenario();
    next.ways.push_back({.id = {"road"}, .points = {{0, 300}, {1000, 300}}});
    document.edit("Road", std::move(next));
    expectOneStep("circle", [&] { drag({{300, 304}, {360, 380}}); });
    EXPECT_EQ(scenario().hazards[0].position, (Point{300, 300}));
    expectOneStep("circle", [&] { drag({{700, 340}, {760, 380}}); });
    EXPECT_EQ(scenario().hazards[1].position, (Point{700, 340}));
    expectOneStep("gate", [&] { outline({{100, 100}, {140, 100}}); });
    EXPECT_TRUE(scenario().graphics.at(0).belongsTo(Side::Red));
}

TEST_F(Tools, DangerAreasAreDrawnMovedAndReshaped) {
    expectOneStep("circle", [&] { drag({{300, 300}, {360, 380}}); });
    expectOneStep("select", [&] { drag({{330, 300}, {430, 300}}); });
    expectOneStep("select", [&] { drag({{500, 300}, {450, 300}}); });
    EXPECT_EQ(scenario().hazards[0].shape(), Shape::circle({400, 300}, 50));

    const Polyline square{{600, 600}, {800, 600}, {800, 800}, {600, 800}};
    expectOneStep("polygon", [&] {
        std::ranges::for_each(square, [&](Point corner) { click(corner); });
        click(square.front());
    });
    EXPECT_EQ(scenario().hazards[1].id.text, "IED 2");
    drag({{600, 600}, {900, 700}});
    EXPECT_THAT(notice, HasSubstr("crosses itself"));
    EXPECT_EQ(scenario().hazards[1].polygon, square);
}

TEST_F(Tools, MeasuringSaysHowFarAndWhatIsInTheWay) {
    Scenario land = crossing();
    fill(land.terrain, {30, 0, 31, 50}, Ground::Forest);
    land.terrain.elevation.set({70, 79}, 30);
    open(land);
    toolbox.choose("measure");
    const auto measured = [&](Point from, Point to) {
        drag({from, to});
        return dynamic_cast<ui::MeasureTool&>(toolbox.tool()).reading().join("; ").toStdString();
    };
    EXPECT_EQ(measured({105, 5}, {405, 405}),
              "500 m on a grid bearing of 37°, 0 m up; In sight, from an eye 1.7 m up");
    EXPECT_THAT(measured({105, 805}, {905, 805}), HasSubstr("Hidden by forest, 200 m out"));
    EXPECT_THAT(measured({105, 205}, {905, 205}), HasSubstr("Hidden by the ground, 600 m out"));
    EXPECT_FALSE(document.modified());
}

TEST_F(Tools, NothingCanBeDraggedOffTheMap) {
    drag({{55, 505}, {-300, 5000}});
    EXPECT_TRUE(scenario().terrain.grid.contains(scenario().units[0].position));
    EXPECT_NE(scenario(), crossing());
}

} // namespace
} // namespace defilade::testing
