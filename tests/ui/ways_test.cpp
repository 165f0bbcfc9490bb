#include "tests/support/ways.h"
#include "tests/ui/workbench.h"
#include "ui/document/item_commands.h"
#include "ui/picture/ground_painter.h"
#include "ui/tools/object_tool.h"
#include "ui/tools/picking.h"

namespace defilade::testing {
namespace {

class WayEditing : public Workbench {
protected:
    void draw(WayKind kind, const Polyline& points) {
        toolbox.choose("line");
        dynamic_cast<ui::ObjectTool&>(toolbox.tool()).variety = static_cast<std::size_t>(kind);
        expectOneStep("line", [&] { outline(points); });
        settle();
    }

    Outcome outcome() const { return player.frame().units.at(0).status->outcome; }
};

TEST_F(WayEditing, ARiverShutsAUnitInWhichTheMapShowsUntilARoadIsDrawnOverIt) {
    draw(WayKind::River, {{305, -50}, {305, 1050}});
    EXPECT_EQ(outcome(), Outcome::NoRoute);
    const Field* enclosure = workspace.fields().find("enclosure");
    ASSERT_NE(enclosure, nullptr);
    EXPECT_THAT(player.frame().events.back().text, ::testing::HasSubstr("shut in by a river"));
    EXPECT_EQ(enclosure->values.at({10, 10}), 0);
    EXPECT_TRUE(std::isnan(enclosure->values.at({40, 10})));
    draw(WayKind::Road, {{200, 700}, {400, 700}});
    EXPECT_EQ(outcome(), Outcome::Active);
    EXPECT_EQ(workspace.fields().find("enclosure"), nullptr);
}

TEST_F(WayEditing, AWayIsSelectedReshapedJoinedCopiedAndDeletedInOneStepEach) {
    draw(WayKind::Road, {{100, 200}, {500, 200}, {900, 200}});
    draw(WayKind::Track, {{300, 204}, {300, 400}});
    EXPECT_EQ(scenario().ways[1].points[0], (Point{300, 200}));
    document.select({});
    toolbox.choose("select");
    EXPECT_FALSE(toolbox.tool().press(at({700, 202}))) << "so that the map can be dragged";
    document.select(ui::objectToSelect(workspace, at({700, 202})));
    ASSERT_EQ(document.selection(), ui::Selection::of(WayId{"road"}));
    expectOneStep("select", [&] { drag({{900, 200}, {800, 300}, {303, 397}}); });
    EXPECT_EQ(scenario().ways[0].points[2], (Point{300, 400}));
    expectOneStep("select", [&] { drag({{300, 200}, {300, 100}}); });
    EXPECT_EQ(scenario().ways[0].points.size(), 4);
    expectOneStep("select", [&] { document.deleteSelection(); });
    EXPECT_EQ(scenario().ways[0].points.size(), 3);
    expectOneStep("select", [&] { ui::duplicateSelection(workspace); });
    EXPECT_EQ(document.selection(), ui::Selection::of(WayId{"road 2"}));
    expectOneStep("select", [&] { document.deleteSelection(); });
    EXPECT_EQ(scenario().terrain.ways().ways().size(), 2);
}

TEST_F(WayEditing, AWayIsDrawnAtItsOwnWidthWhateverTheCellsUnlessItIsHidden) {
    Scenario coarse = country(100);
    addWay(coarse, WayKind::Road, {{0, 512}, {1000, 512}});
    open(coarse);
    const auto roadPixels = [&] {
        const QImage image =
            ui::GroundPainter().paint(workspace.groundContent(), {{500, 512}, 5, {100, 100}});
        int count = 0;
        for (int y = 0; y < image.height(); ++y) {
            count += static_cast<int>(image.pixel(50, y) == ui::colourOf(Ground::Road).rgb());
        }
        return count;
    };
    EXPECT_EQ(roadPixels(), 30);
    ui::toggleHandling(document, {ui::Selection::of(WayId{"road"})}, &Handling::hidden);
    settle();
    EXPECT_EQ(roadPixels(), 0);
}

TEST_F(WayEditing, APatrolShowsItsRouteWhileItIsDrawn) {
    draw(WayKind::Road, {{100, 100}, {300, 220}, {500, 100}});
    document.select({});
    toolbox.choose("patrol");
    click({102, 104});
    click({500, 103});
    settle();
    ASSERT_TRUE(toolbox.tool().underWay());
    const Unit& unit = scenario().units.back();
    const Polyline* route =
        workspace.overlayContent().patrols->find(unit, unit.patrol.at(0), unit.patrol.at(1));
    ASSERT_NE(route, nullptr);
    EXPECT_LT(gapFrom(*route, {300, 220}), 0.01);
}

} // namespace
} // namespace defilade::testing
