#include "tests/support/plans.h"
#include "tests/window/driver.h"
#include "tests/window/window_test.h"
#include "ui/paint/colours.h"
#include "ui/plan/plan_canvas.h"

#include <QLineEdit>
#include <QListWidget>
#include <QTreeWidget>

namespace defilade::testing {

void WindowTest::buildsABranchingPlanWithTheMouseAndRunsIt() {
    Scenario scenario = squad(2);
    fenceAt(scenario, 60);
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, scenario, folder / "s.json");
    driver.press("plan");
    auto& canvas = shownAs<ui::PlanCanvas>(driver, "plan-canvas");
    const auto boxOf = [&](const char* name) {
        return canvas.pixelOf(canvas.graph().find({name})->box.center()).toPoint();
    };
    const auto portOf = [&](const char* name, bool green) {
        return canvas.pixelOf(canvas.graph().find({name})->port(green)).toPoint();
    };
    const auto clickMap = [&](Point place) { driver.dragOn(driver.map(), {place}); };
    const auto clickNothing = [&] { driver.drag(canvas, {{canvas.width() - 4, 4}}); };

    // Try to walk across. If there is no way, breach the fence and try again.
    driver.press("orders");
    driver.dragOn(driver.map(), {{5, 20}, {35, 40}});
    driver.press("add.move");
    QVERIFY(canvas.graph().nodes.at(0).faulty);
    QCOMPARE(shownAs<QListWidget>(driver, "problems").count(), 1);
    clickMap({90, 30});
    clickMap({90, 30});
    driver.press("add.terminate");
    clickNothing();
    driver.press("add.explosive-breach");
    clickMap({60, 40});
    driver.press("add.move");
    clickMap({80, 45});
    driver.drag(canvas, {portOf("move", false), boxOf("breach")});
    driver.drag(canvas, {portOf("move 2", true), boxOf("terminate")});
    QCOMPARE(driver.scenario().commands.at(0).failure, Names{"breach"});
    QCOMPARE(driver.scenario().commands.at(3).team, Names{"blue team"});

    const Scenario drawn = driver.scenario();
    driver.drag(canvas, {boxOf("terminate"), boxOf("terminate") + QPoint(30, 20)});
    QVERIFY(driver.scenario().commands.at(1).node);
    clickButton(driver, "tidy-plan");
    QVERIFY(driver.scenario() == drawn);
    const QPoint arrow = canvas.pixelOf(canvas.graph().arrows.at(0).second.pointAtPercent(0.5)).toPoint();
    driver.drag(canvas, {arrow});
    driver.drag(canvas, {arrow - QPoint(0, 14)});
    QVERIFY(driver.scenario().commands.at(0).failure.empty());
    driver.press("undo");
    QVERIFY(driver.scenario() == drawn);

    clickNothing();
    const auto shadeOf = [&](const char* name) {
        return canvas.grab().toImage().pixelColor(
            canvas.pixelOf(canvas.graph().find({name})->box.topLeft() + QPointF(60, 4)).toPoint());
    };
    QVERIFY(near(shadeOf("move"), ui::colours::selection));
    for (int presses = 0; presses < 20 && driver.frame().openings.empty(); ++presses) {
        driver.press("next-event");
    }
    QVERIFY(near(shadeOf("breach"), ui::colours::selection));
    QVERIFY(canvas.graph().find({"move"})->progress == Progress::Failed);
    for (int presses = 0; presses < 4; ++presses) {
        driver.press("next-event");
    }
    QCOMPARE(textOf(driver, "plan-state"), "Succeeded");
    QVERIFY(distance(driver.frame().find({"B1"})->pose.position, {80, 45}) < 0.5);
}

void WindowTest::tunesATaskInTheMindPanel() {
    Scenario scenario = squad(1);
    order(scenario, "go", "move", {{90.5, 30.5}});
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, scenario, folder / "s.json");
    const QSize size = driver.window.size();
    driver.press("why");
    QCOMPARE(driver.window.size(), size);
    QVERIFY(textOf(driver, "duty").contains("Role: leader"));
    auto& tree = shownAs<QTreeWidget>(driver, "behaviours");
    QCOMPARE(tree.topLevelItem(0)->text(1), "▶ plan");
    const auto retype = [&](int row, int column, const char* text) {
        driver.drag(*tree.viewport(), {tree.visualRect(tree.model()->index(row, column)).center()});
        const QList<QLineEdit*> editors = tree.findChildren<QLineEdit*>();
        QTest::keyClicks(editors.back(), text);
        QTest::keyClick(editors.back(), Qt::Key_Return);
        driver.settle();
    };
    QCOMPARE(tree.topLevelItem(4)->text(0), "rest");
    retype(4, 6, "not nonsense");
    QVERIFY(driver.scenario().overrides.tasks.empty());
    retype(4, 6, "not contact");
    QCOMPARE(tree.topLevelItem(0)->text(1), "▶ rest");
    retype(0, 3, "0.2");
    QCOMPARE(tree.topLevelItem(1)->text(2), "0.20");
    driver.press("undo");
    driver.press("undo");
    QVERIFY(driver.scenario().overrides.tasks.empty());
}

} // namespace defilade::testing
