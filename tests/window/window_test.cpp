#include "tests/window/window_test.h"

#include "core/io/replay_file.h"
#include "tests/support/maps.h"
#include "tests/window/driver.h"
#include "tests/window/random_use.h"

#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QSettings>

namespace defilade::testing {

void WindowTest::init() {
    QSettings().clear();
}

void WindowTest::paintPlaceTuneStepSaveAndReopen() {
    const ScratchFolder folder;
    Driver driver;
    driver.withDialogs([&] { driver.tab().findChild<QAction*>("new")->trigger(); },
                       {[](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); }});
    ui::Surface& map = driver.map();

    driver.press("paint");
    driver.type("brush.width", "200");
    driver.dragOn(map, {{300, 800}, {1500, 1400}, {2700, 800}});
    QCOMPARE(driver.scenario().terrain.groundAt({1500, 1400}), Ground::Forest);
    QVERIFY(near(driver.colourAt(map, {920, 1120}), ui::colourOf(Ground::Forest)));
    driver.press("undo");
    QVERIFY(near(driver.colourAt(map, {920, 1120}), ui::colourOf(Ground::Open)));
    driver.press("redo");

    driver.press("unit");
    driver.dragOn(map, {{300, 700}});
    driver.dragOn(map, {{2700, 700}});
    const auto northmost = [&] { return boundsOf(driver.frame().units.at(0).routeAhead()).high.y; };
    QVERIFY(northmost() < 800);

    // The route and its f-cost map follow the slider before it is let go.
    const int steps = driver.workspace().document().history().count();
    const double dearestBefore = driver.workspace().fields().find("f-cost")->high;
    auto& slider = *driver.widget("weights.exposure").findChild<QSlider*>();
    const int middle = slider.height() / 2;
    driver.drag(slider,
                {{slider.width() / 3, middle}, {slider.width() / 2, middle}, {slider.width() - 2, middle}},
                Qt::LeftButton, false);
    QCOMPARE(driver.scenario().units[0].weights.exposure, 10);
    QVERIFY(northmost() > 1250);
    QVERIFY(driver.workspace().fields().find("f-cost")->high > dearestBefore);
    QTest::mouseRelease(driver.window.windowHandle(), Qt::LeftButton, {},
                        slider.mapTo(&driver.window, QPoint(slider.width() - 2, middle)));
    QCOMPARE(driver.workspace().document().history().count(), steps + 1);

    driver.press("step");
    driver.press("step");
    QCOMPARE(textOf(driver, "elapsed"), "2025-06-01   +0:00:00.2");
    driver.press("circle");
    driver.dragOn(map, {{1500, 1300}, {1700, 1300}});
    QCOMPARE(driver.frame().units[0].status->replans, 1);
    driver.press("next-event");
    QCOMPARE(driver.frame().units[0].status->diversion, Diversion::Resting);
    for (int presses = 0; presses < 6 && driver.frame().units[0].status->outcome == Outcome::Active;
         ++presses) {
        driver.press("next-event");
    }
    QCOMPARE(driver.frame().units[0].status->outcome, Outcome::Arrived);

    const Scenario authored = driver.scenario();
    const Mark end = driver.workspace().player().recording().marks.back();
    QVERIFY(driver.window.isWindowModified());
    driver.pressAndChoose("save", folder / "mine");
    QVERIFY(!driver.window.isWindowModified());
    driver.pressAndChoose("replay", folder / "mine");

    driver.pressAndChoose("open", folder / "mine.replay");
    QWidget& timeline = driver.widget("timeline");
    driver.drag(timeline, {{timeline.width() - 1, 22}});
    QCOMPARE(driver.frame().tick, end.tick);
    driver.drag(timeline, {{timeline.width() / 2, 22}});
    QVERIFY(std::abs(driver.frame().units[0].pose.position.x - 1500) < 300);
    QVERIFY(driver.workspace().fields().find("f-cost") != nullptr);
    QCOMPARE(verify(driver.workspace().player().recording()), std::nullopt);

    driver.tab().findChild<QAction*>("edit-scenario")->trigger();
    QVERIFY(!driver.workspace().document().readOnly() && driver.scenario().hazards.empty());

    driver.pressAndChoose("open", folder / "mine.scenario.json");
    QVERIFY(driver.scenario() == authored);
}

void WindowTest::playsTheSampleToTheCommandLinesHash() {
    Driver driver;
    driver.drag(driver.widget("sample.ridge"), {{50, 50}});
    auto& speed = shownAs<QComboBox>(driver, "play-speed");
    speed.lineEdit()->selectAll();
    QTest::keyClicks(speed.lineEdit(), "Fastest\r");
    driver.press("play");
    while (driver.workspace().player().playing()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QCOMPARE(textOf(driver, "clock").left(2), "19");
    const CommandResult run =
        runCommand({DEFILADE_CLI, "run", projectFile("maps/ridge/ridge.scenario.json")});
    QVERIFY(QString::fromStdString(run.out).contains(textOf(driver, "hash").right(21)));
}

void WindowTest::remembersItsLayout() {
    const ScratchFolder folder;
    {
        Driver driver;
        openScenario(driver, crossing(), folder / "s.json");
        toggle(driver, "layer.g-cost");
        driver.tab().findChild<QDockWidget*>("Outline")->toggleViewAction()->trigger();
        driver.tab().findChild<QAction*>("dark")->trigger();
        QVERIFY(driver.window.close());
    }
    Driver driver;
    QCOMPARE(ui::FileCommands::recentFiles(), QStringList((folder / "s.json").c_str()));
    openScenario(driver, crossing(), folder / "s.json");
    QVERIFY(driver.workspace().layers()["g-cost"].visible && !driver.workspace().layers()["f-cost"].visible);
    QVERIFY(!driver.tab().findChild<QDockWidget*>("Outline")->isVisible());
    QVERIFY(driver.window.grab().toImage().pixelColor(800, 5).lightness() < 80);
}

} // namespace defilade::testing

int main(int argc, char** argv) {
    const defilade::testing::ScratchFolder home;
    qputenv("XDG_CONFIG_HOME", (home / "settings").c_str());
    qputenv("XDG_DATA_HOME", (home / "data").c_str());
    qputenv("QT_QPA_PLATFORM", "xcb");
    qputenv("QT_SCALE_FACTOR", qEnvironmentVariable("DEFILADE_TEST_SCALE", "1").toLatin1());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Defilade");
    if (const QStringList words = QApplication::arguments(); words.value(1) == "--random-use") {
        return defilade::testing::useAtRandom(words.value(2, "1").toInt(), words.value(3, "2000").toInt());
    }
    defilade::testing::WindowTest test;
    return QTest::qExec(&test, argc, argv);
}
