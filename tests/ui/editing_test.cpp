// Working with several items, and the tools that state intent.
#include "core/files/files.h"
#include "tests/ui/workbench.h"
#include "ui/document/item_commands.h"
#include "ui/document/unit_templates.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QStandardPaths>

namespace defilade::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ui::Selection;

class Editing : public Workbench {
protected:
    Editing() {
        Scenario busy = crossing();
        busy.units.push_back(
            {.id = {"guard"}, .side = Side::Red, .position = {200, 800}, .patrol = {{200, 800}, {400, 800}}});
        busy.hazards.push_back({.id = {"ied"}, .position = Point{600, 800}, .radius = 30});
        open(busy);
        document.select({});
    }

    std::vector<std::string> selected() const {
        std::vector<std::string> names;
        std::ranges::transform(document.selection().items(), std::back_inserter(names), &Selection::name);
        return names;
    }
};

TEST_F(Editing, SeveralAreSelectedMovedAndDeletedTogether) {
    shiftHeld = true;
    drag({{100, 700}, {700, 900}});
    EXPECT_THAT(selected(), ElementsAre("guard", "ied"));
    click({55, 505});
    click({600, 800});
    click({600, 800});
    click({55, 505});
    EXPECT_THAT(selected(), ElementsAre("guard", "ied"));
    shiftHeld = false;
    expectOneStep("select", [&] { drag({{600, 800}, {650, 700}}); });
    EXPECT_EQ(scenario().units[1].patrol, (Polyline{{250, 700}, {450, 700}}));
    expectOneStep("select", [&] { drag({{650, 700}, {5, 700}}); });
    EXPECT_EQ(scenario().units[1].position, (Point{5, 700}));
    EXPECT_EQ(scenario().hazards[0].position, (Point{405, 700}));
    expectOneStep("select", [&] { document.deleteSelection(); });
    EXPECT_EQ(scenario(), crossing());
    document.history().undo();
    EXPECT_THAT(selected(), ElementsAre("guard", "ied"));
}

TEST_F(Editing, CopiesLandUnderTheMouseWithNamesOfTheirOwn) {
    document.select(Selection::of({Selection::of(UnitId{"guard"}), Selection::of(HazardId{"ied"})}));
    ui::copySelection(workspace);
    workspace.pointAt(Point{500, 200});
    expectOneStep("select", [&] { ui::paste(workspace); });
    EXPECT_EQ(scenario().units[2].patrol, (Polyline{{300, 200}, {500, 200}}));
    expectOneStep("select", [&] { ui::duplicateSelection(workspace); });
    EXPECT_THAT(selected(), ElementsAre("guard 3", "ied 3"));

    Scenario elsewhere{.terrain = Terrain::flat({100, 100, 10, {70'000, 9000}})};
    open(elsewhere);
    ui::paste(workspace);
    EXPECT_EQ(scenario().hazards.at(0).position, (Point{70'700, 8500}));
    QGuiApplication::clipboard()->setText("a shopping list");
    ui::paste(workspace);
    EXPECT_THAT(notice, HasSubstr("nothing to paste"));
}

TEST_F(Editing, PointsArePutIntoALineAndTakenOutAgain) {
    expectOneStep("no-go", [&] { outline({{300, 400}, {500, 400}, {500, 600}}); });
    expectOneStep("select", [&] { drag({{400, 500}, {300, 600}}); });
    EXPECT_EQ(scenario().graphics[0].points, (Polyline{{300, 400}, {500, 400}, {500, 600}, {300, 600}}));
    settle();
    EXPECT_GT(length(player.frame().units[0].routeAhead()), 915);
    expectOneStep("select", [&] { document.deleteSelection(); });
    EXPECT_EQ(scenario().graphics[0].points.size(), 3U);
    click({200, 800});
    expectOneStep("select", [&] { click({300, 800}); });
    EXPECT_EQ(scenario().units[1].patrol, (Polyline{{200, 800}, {300, 800}, {400, 800}}));
}

TEST_F(Editing, EachGraphicIsOneStepAndAWallFollowsItsLine) {
    expectOneStep("corridor", [&] { outline({{100, 100}, {900, 100}}); });
    expectOneStep("labelled-line", [&] { outline({{100, 300}, {900, 300}}); });
    expectOneStep("text", [&] { click({800, 900}); });
    expectOneStep("wall", [&] { outline({{700, 400}, {700, 600}}); });
    EXPECT_TRUE(scenario().terrain.barrierBetween({69, 49}, {70, 49}));
    expectOneStep("select", [&] { drag({{700, 450}, {800, 450}}); });
    EXPECT_FALSE(scenario().terrain.barrierBetween({69, 49}, {70, 49}));
    EXPECT_TRUE(scenario().terrain.barrierBetween({79, 49}, {80, 49}));
    for (const auto& [place, name] :
         {std::pair{Point{300, 115}, "corridor"}, {{300, 303}, "line"}, {{810, 902}, "text"}}) {
        click(place);
        EXPECT_THAT(selected(), ElementsAre(name));
    }
}

TEST_F(Editing, WhatIsLockedCannotBeChangedAndHidingLeavesARunAlone) {
    const Selection ied = Selection::of(HazardId{"ied"});
    player.seek({50});
    settle();
    const std::vector<Mark> marks = player.recording().marks;
    expectOneStep("select", [&] { ui::toggleHandling(document, {ied}, &Handling::locked); });
    expectOneStep("select",
                  [&] { ui::toggleHandling(document, {Selection::of(UnitId{"guard"})}, &Handling::hidden); });
    settle();
    EXPECT_EQ(player.recording().marks, marks);
    EXPECT_FALSE(workspace.overlayContent().shows(player.frame().scenario->units[1]));
    const Scenario before = scenario();
    drag({{600, 800}, {700, 700}});
    ui::selectAll(document);
    EXPECT_THAT(selected(), ElementsAre("scout"));
    document.select(ied);
    document.deleteSelection();
    EXPECT_THAT(notice, HasSubstr("ied is locked"));
    EXPECT_EQ(scenario(), before);
}

TEST_F(Editing, ATemplateKeepsSettingsButNotPlaces) {
    Unit sniper = scenario().units[1];
    sniper.id.text = "sniper";
    sniper.sensor.range = 1234;
    ui::saveTemplate(sniper);
    toolbox.choose("unit");
    toolbox.setPattern(ui::ownTemplates().at(0));
    expectOneStep("unit", [&] { click({300, 300}); });
    EXPECT_EQ(scenario().units[2],
              (Unit{.id = {"sniper"}, .position = {300, 300}, .sensor = {.range = 1234}}));

    const Path file = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString() +
                      "/templates.json";
    writeFile(file, "{ oops");
    EXPECT_THROW(ui::saveTemplate(sniper), Failure);
    EXPECT_EQ(readFile(file), "{ oops");
}

TEST_F(Editing, ASoftBrushThinsOutTowardsItsRim) {
    toolbox.choose("paint");
    toolbox.setWidth(400);
    toolbox.setSoftness(0.5);
    click({500, 500});
    const auto woodedBetween = [&](double near, double far) {
        std::array<double, 2> counts{};
        scenario().terrain.grid.cells().forEach([&](Cell cell) {
            const double out = distance(scenario().terrain.grid.centreOf(cell), {500, 500});
            counts.at(scenario().terrain.ground.at(cell) == Ground::Forest ? 1 : 0) +=
                out >= near && out < far ? 1 : 0;
        });
        return counts[1] / (counts[0] + counts[1]);
    };
    EXPECT_EQ(woodedBetween(0, 100), 1);
    EXPECT_NEAR(woodedBetween(125, 175), 0.534, 0.08);
    EXPECT_EQ(woodedBetween(200, 900), 0);
    toolbox.choose("raise");
    toolbox.setSoftness(0);
    click({500, 500});
    EXPECT_EQ(scenario().terrain.heightAt({675, 505}), scenario().terrain.heightAt({505, 505}));
}

TEST_F(Editing, TheViewFromTheCursorFollowsTheMouse) {
    expectOneStep("wall", [&] { outline({{500, 0}, {500, 1000}}); });
    ui::LayerSet layers;
    layers["cursor-view"].visible = true;
    workspace.setLayers(layers);
    for (const double x : {300, 700}) {
        workspace.pointAt(Point{x, 500});
        settle();
        const Raster<float>& seen = workspace.fields().find("cursor-view")->values;
        EXPECT_EQ(seen.at({10, 10}) == 1, x < 500);
        EXPECT_EQ(seen.at({90, 10}) == 1, x > 500);
    }
    workspace.pointAt(std::nullopt);
    settle();
    EXPECT_EQ(workspace.fields().find("cursor-view"), nullptr);
}

} // namespace
} // namespace defilade::testing
