#include "core/plans/check_plans.h"
#include "core/record/run.h"
#include "core/scenario/check.h"
#include "tests/support/events.h"
#include "tests/support/parties.h"
#include "tests/support/ways.h"
#include "tests/ui/workbench.h"
#include "ui/document/group_edits.h"
#include "ui/document/item_commands.h"
#include "ui/document/orders.h"
#include "ui/document/unit_templates.h"
#include "ui/layers/overlay_content.h"

namespace defilade::testing {
namespace {

class GroupEditing : public Workbench {
protected:
    GroupEditing() {
        Scenario land = plain(1000);
        addWay(land, WayKind::Road, {{0, 105}, {1000, 105}});
        land.graphics.push_back({.id = {"border"}, .points = {{0, 950}, {1000, 950}}});
        land.derive();
        open(land);
    }

    void place(const char* tool, const std::string& name, Point where) {
        toolbox.choose(tool);
        toolbox.setPattern(*std::ranges::find(ui::standardTemplates(), UnitId{name}, &Unit::id));
        expectOneStep(tool, [&] { click(where); });
        settle();
    }

    void change(const std::function<void(Scenario&)>& how) {
        Scenario next = scenario();
        how(next);
        ASSERT_TRUE(document.edit("Change", std::move(next))) << notice;
        EXPECT_EQ(checkWhole(scenario()), Problems());
    }
};

TEST_F(GroupEditing, OneClickPlacesAPartyAndOneMoreSendsItToALine) {
    place("unit", "party of five", {300, 300});
    ASSERT_EQ(scenario().followersOf(scenario().units[0]).size(), 4);
    expectOneStep("goal", [&] { click({800, 951}); });
    EXPECT_EQ(scenario().units[0].goalArea, "border");
    EXPECT_EQ(countOf(runThrough(document.scenario()), {EventKind::Arrived}), 5);
    change([](Scenario& next) { next.graphics[0].id = {"frontier"}; });
    EXPECT_EQ(scenario().units[0].goalArea, "frontier");
    change([](Scenario& next) { next.graphics.clear(); });
    EXPECT_EQ(scenario().units[0].goalArea, "");
}

TEST_F(GroupEditing, WhatIsDoneToTheLeaderIsDoneToAll) {
    place("unit", "party of five", {300, 300});
    expectOneStep("select", [&] { drag({{301, 302}, {400, 400}, {601, 502}}); });
    for (const Unit& unit : scenario().units) {
        EXPECT_LT(distance(unit.position, {600, 500}), 10) << unit.id.text;
    }
    change([](Scenario& next) { next.units[4].sensor.range = 50; });
    change([](Scenario& next) {
        next.units[0].sensor.range = 700;
        next.units[0].side = Side::Red;
    });
    EXPECT_EQ(scenario().units[3].sensor.range, 700);
    EXPECT_EQ(scenario().units[4].sensor.range, 50);
    change([](Scenario& next) { next.units[0].id = {"deserters"}; });
    EXPECT_EQ(scenario().units[4].id.text, "deserters 5");
    change([](Scenario& next) { ui::setGroupSize(next, {"deserters"}, 3); });
    document.select(ui::Selection::of(UnitId{"deserters"}));
    ui::duplicateSelection(workspace);
    ASSERT_EQ(scenario().units.size(), 6);
    EXPECT_EQ(scenario().followersOf(scenario().units[3]).size(), 2);
    document.select(ui::Selection::of(UnitId{"deserters"}));
    document.deleteSelection();
    EXPECT_EQ(scenario().units.size(), 3);
    EXPECT_EQ(checkWhole(scenario()), Problems());
}

TEST_F(GroupEditing, ItsSymbolOpensAsTheViewComesCloser) {
    place("unit", "party of five", {300, 300});
    const ui::OverlayContent content = workspace.overlayContent();
    const Unit& last = content.scenario->units.back();
    EXPECT_EQ(content.foldedInto(last, view), content.scenario->units.data());
    EXPECT_EQ(content.foldedInto(last, ui::Viewport({300, 300}, 10, {1000, 1000})), nullptr);
}

TEST_F(GroupEditing, TemplatesDoTheirJobsAsPlaced) {
    place("opponent", "observation post", {900, 500});
    place("opponent", "reaction force", {50, 105});
    place("unit", "team member", {600, 400});
    change([](Scenario& next) { next.units.back().mind = "simple"; });
    EXPECT_TRUE(happened(runThrough(document.scenario(), 1500), {{EventKind::Told, "reaction force"},
                                                                 {EventKind::Mounted, "", Cause::GetsOut},
                                                                 {EventKind::Caught, "team member"}}));
    for (const char* name : {"checkpoint", "sentry", "truck"}) {
        change([](Scenario& next) {
            next.units = {
                {.id = {"walker"}, .position = {500, 400}, .goal = Point{500, 5}, .weights = distanceOnly}};
        });
        place("opponent", name, {500, 105});
        EXPECT_EQ(countOf(runThrough(document.scenario()), {EventKind::Caught, "walker"}), 1) << name;
    }
}

TEST_F(GroupEditing, ALockedLineCanBeAGoal) {
    change([](Scenario& next) { next.graphics[0].handling.locked = true; });
    place("unit", "party of five", {300, 300});
    click({800, 951});
    EXPECT_EQ(scenario().units[0].goalArea, "border");
}

TEST_F(GroupEditing, OnesOwnTruckIsTransport) {
    place("unit", "truck", {50, 105});
    EXPECT_EQ(scenario().units[0].reaction, Unit().reaction);
}

TEST_F(GroupEditing, RidersWithoutSeatsAreWarnedOf) {
    place("opponent", "reaction force", {50, 105});
    Scenario next = scenario();
    ui::setGroupSize(next, {"reaction force"}, 12);
    ASSERT_EQ(checkWhole(next).size(), 1);
    EXPECT_EQ(checkWhole(next)[0].message, "It has seats for 8, and 11 are to ride. The rest will walk.");
}

TEST_F(GroupEditing, AnOrderToOneWhoHasTakenOverIsForTheWholeGroup) {
    place("unit", "convoy", {300, 105});
    Scenario next = scenario();
    next.hazards.push_back({.id = {"device"},
                            .position = next.units[0].position,
                            .radius = 5,
                            .known = false,
                            .detectionChance = 0,
                            .effect = HazardEffect::Stop});
    document.edit("Add", next);
    settle();
    workspace.player().seek({50});
    settle();
    document.select(Selection::of(scenario().units[1].id));
    ui::giveOrder(workspace, {.points = {{900, 105}}});
    ASSERT_EQ(scenario().commands.size(), 1) << notice;
    EXPECT_EQ(scenario().commands[0].team, Names{scenario().units[0].id.text});
}

TEST_F(GroupEditing, AConvoyTakesOneOrderAfterAnother) {
    place("unit", "convoy", {300, 105});
    for (const double x : {900.0, 100.0}) {
        document.select(Selection::of(scenario().units[0].id));
        ui::giveOrder(workspace, {.points = {{x, 105}}});
        settle();
    }
    ASSERT_EQ(scenario().commands.size(), 2) << notice;
    EXPECT_EQ(scenario().commands[1].team, Names{scenario().units[0].id.text});
}

TEST_F(GroupEditing, AnOrderGivenOnGoingBackReplacesThoseThatCameLater) {
    place("unit", "convoy", {300, 105});
    for (const auto& [tick, x] : {std::pair{100, 900.0}, {50, 100.0}}) {
        workspace.player().seek({tick});
        settle();
        document.select(Selection::of(scenario().units[0].id));
        ui::giveOrder(workspace, {.points = {{x, 105}}});
        settle();
    }
    ASSERT_EQ(scenario().commands.size(), 1) << notice;
    EXPECT_EQ(scenario().commands[0].points, (Polyline{{100, 105}}));
}

TEST_F(GroupEditing, AWatchOnTheBlueSideWorksAsPlaced) {
    place("opponent", "party of five", {300, 300});
    place("unit", "motor patrol", {600, 300});
    EXPECT_EQ(scenario().units.back().reaction, Reaction::Pursue);
    place("unit", "villager", {700, 300});
    EXPECT_EQ(scenario().units.back().informing.side, Informs::Blue);
}

} // namespace
} // namespace defilade::testing
