#include "core/io/scenario_file.h"
#include "core/route/pace.h"
#include "tests/support/maps.h"
#include "tests/window/driver.h"
#include "tests/window/window_test.h"
#include "ui/why/route_chart.h"

#include <QListWidget>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace defilade::testing {
namespace {

Scenario watchedCrossing() {
    Scenario scenario = crossing();
    scenario.units[0].mind = "evader";
    scenario.units[0].sensor.range = 300;
    scenario.units.push_back(
        {.id = {"sentry"}, .side = Side::Red, .position = {655, 805}, .sensor = {.range = 100}});
    return scenario;
}

} // namespace

void WindowTest::saysWhyAndShowsBeliefBesideTruth() {
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, watchedCrossing(), folder / "s.json");
    driver.press("why");
    auto& chart = shownAs<ui::RouteChart>(driver, "route-chart");
    QVERIFY(chart.summary().startsWith(QString::fromStdString("Length 900 m      Time 13 min (likely " +
                                                              TimeBand::of(900 / (1.4 * 0.8)).text() +
                                                              ")      Climb 0 m")));
    driver.workspace().pointAt(Point{355, 507});
    QCOMPARE(chart.pointedAlong(), 300);
    QTest::mouseClick(&chart, Qt::LeftButton, {}, {200, 80});
    QCOMPARE(driver.workspace().marked().value_or(Point()).y, 505);

    turnToPage(driver, 1);
    clickButton(driver, "pin-presets");
    auto& table = shownAs<QTreeWidget>(driver, "comparison");
    QCOMPARE(table.topLevelItemCount(), 4);
    table.setCurrentItem(table.topLevelItem(3));
    // Straight after a renaming, before the routes have been worked out again.
    table.topLevelItem(3)->setText(0, "stealthy");
    QTest::mouseClick(&driver.widget("use-pin"), Qt::LeftButton);
    driver.settle();
    QCOMPARE(table.topLevelItem(3)->text(0), "stealthy");
    QVERIFY(driver.scenario().units[0].weights == presets().at(2).weights);

    table.setFocus();
    QTest::keyClick(&table, Qt::Key_Delete);
    QCOMPARE(driver.scenario().units.at(0).inquiry.pins.size(), 2);

    turnToPage(driver, 2);
    clickButton(driver, "search-on");
    clickButton(driver, "search-on");
    QVERIFY(textOf(driver, "search-progress").startsWith("Expansion 2 of"));
    turnToPage(driver, 3);
    QCOMPARE(shownAs<QTreeWidget>(driver, "goals").topLevelItem(0)->text(0), "proceed");

    driver.press("view-belief");
    driver.press("fit");
    const Point sentry{655, 805};
    QVERIFY(
        near(driver.colourAt(driver.map(), sentry + Point{8, 0}), driver.colourAt(driver.map(), {300, 200})));
    QVERIFY(!near(driver.colourAt(driver.tab().views().truth(), sentry + Point{8, 0}),
                  driver.colourAt(driver.tab().views().truth(), {300, 200})));
}

void WindowTest::editsRulesWithoutARestart() {
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, watchedCrossing(), folder / "s.json");
    driver.press("step");
    driver.press("rules");
    auto& text = shownAs<QPlainTextEdit>(driver, "rule-text");
    text.setPlainText("sp {stay\n (state <s> ^io.output-link <o>) -->\n (<o> ^action wait ^reason |sulks|}");
    clickButton(driver, "apply-rules");
    QVERIFY(shownAs<QListWidget>(driver, "rule-faults").item(0)->text().startsWith("Line 3, column 35"));
    QVERIFY(driver.scenario().rules.empty());
    driver.withDialogs([&] { driver.window.close(); }, {taking(1)});
    QVERIFY(text.isVisible());

    text.setPlainText(text.toPlainText().replace("|}", "|)}"));
    clickButton(driver, "apply-rules");
    QCOMPARE(driver.frame().events.back().text, "scout sulks.");
    clickButton(driver, "close-rules");
    driver.press("save");
    QCOMPARE(loadScenario(folder / "s.json").value.value_or(ScenarioFile()).scenario.rules,
             driver.scenario().rules);
    driver.press("undo");
    driver.press("rules");
    QVERIFY(text.toPlainText().contains("propose*hide"));
}

} // namespace defilade::testing
