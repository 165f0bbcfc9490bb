#include "core/io/scenario_file.h"
#include "tests/support/folders.h"
#include "tests/support/maps.h"
#include "tests/support/runs.h"
#include "tests/window/driver.h"
#include "tests/window/window_test.h"
#include "ui/document/orders.h"

#include <QApplication>
#include <QDockWidget>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QScreen>
#include <QSettings>
#include <QTest>

namespace defilade::testing {
namespace {

QDockWidget& panelCalled(const Driver& driver, const char* name) {
    return *driver.tab().findChild<QDockWidget*>(name);
}

bool isInView(const QWidget& widget) {
    return !widget.visibleRegion().isEmpty();
}

double shareOfMap(const Driver& driver) {
    return 1.0 * driver.map().width() * driver.map().height() / driver.window.width() /
           driver.window.height();
}

void openBorder(Driver& driver) {
    driver.tab().files().open(projectFile("maps/border/border.scenario.json").c_str());
    driver.settle();
}

} // namespace

void WindowTest::givesTheMapMostOfTheWindow() {
    for (const auto& [size, least] : {std::pair{QSize(1600, 900), 0.65}, {QSize(1366, 768), 0.55}}) {
        QSettings().clear();
        Driver driver;
        driver.window.resize(size);
        openBorder(driver);
        for (const char* layout : {"build", "watch"}) {
            driver.press(layout);
            QVERIFY2(shareOfMap(driver) >= least, qPrintable(QString::number(shareOfMap(driver))));
            QCOMPARE(panelCalled(driver, "Outline").isVisible(), layout == std::string("build"));
        }
        const QSize before = driver.map().size();
        driver.command("map-only");
        QVERIFY(shareOfMap(driver) > 0.88);
        driver.command("map-only");
        QCOMPARE(driver.map().size(), before);
    }
}

void WindowTest::arrangesPanelsAndResetsThem() {
    const ScratchFolder folder;
    {
        Driver driver;
        driver.window.resize(1366, 768);
        openScenario(driver, crossing(), folder / "s.json");
        driver.press("review");
        driver.press("plan");
        driver.press("why");
        for (const char* name : {"Plan", "Why", "Review"}) {
            QVERIFY2(isInView(*panelCalled(driver, name).widget()), name);
        }
        driver.press("watch");
        driver.press("plan");
        QVERIFY(panelCalled(driver, "Plan").height() < 260);
        driver.press("review");
        driver.command("standard-layout");
        QVERIFY(!panelCalled(driver, "Plan").isVisible() &&
                isInView(*panelCalled(driver, "Review").widget()));

        const int height = driver.map().height();
        clickButton(driver, "collapse.review");
        QVERIFY(driver.map().height() > height + 100);
        QVERIFY(panelCalled(driver, "Review").height() < 40);
        QTest::mouseClick(driver.tab().findChild<QWidget*>("collapse.review"), Qt::LeftButton);
        driver.settle();
        QCOMPARE(driver.map().height(), height);

        QTest::mouseClick(panelCalled(driver, "Summary").findChild<QWidget*>("tab.layers"), Qt::LeftButton);
        driver.settle();
        QVERIFY(isInView(panelCalled(driver, "Layers")) && !isInView(panelCalled(driver, "Summary")));
        const int tall = panelCalled(driver, "Layers").height();
        clickButton(driver, "collapse.layers");
        clickButton(driver, "collapse.layers");
        QCOMPARE(panelCalled(driver, "Layers").height(), tall);
        clickButton(driver, "float.layers");
        QVERIFY(panelCalled(driver, "Layers").isFloating());
        driver.command("standard-layout");
        QVERIFY(!panelCalled(driver, "Layers").isFloating());

        driver.window.setGeometry(3000, 2000, 5000, 3000);
        driver.settle();
        QVERIFY(driver.window.close());
    }
    const ui::MainWindow again;
    QVERIFY(again.screen()->availableGeometry().contains(again.geometry()));
}

void WindowTest::keepsTheLegendOutOfTheWay() {
    const ScratchFolder folder;
    Driver driver;
    Scenario scenario = crossing();
    fill(scenario.terrain, {60, 0, 100, 30}, Ground::Water);
    openScenario(driver, scenario, folder / "s.json");
    ui::Surface& map = driver.map();
    map.zoom(Driver::pixelOf(map, {900, 900}), 5);
    driver.settle();
    const QPoint corner(map.width() - 30, 20);
    const Point under = map.placeAt(corner).value();
    const auto showsWater = [&] { return driver.colourAt(map, under).red() < 160; };
    QVERIFY(!showsWater());
    driver.press("circle");
    QTest::mouseMove(driver.window.windowHandle(), map.mapTo(&driver.window, corner));
    QVERIFY(showsWater());
    driver.drag(map, {corner});
    QVERIFY(distance(driver.scenario().hazards.at(0).centre(), under) < 1);
}

void WindowTest::foldsFindsResetsAndPicksSettings() {
    Driver driver;
    openBorder(driver);
    const auto shown = [&](const char* name) { return driver.tab().findChild<QWidget*>(name)->isVisible(); };
    const auto leader = [&] { return driver.scenario().units[0]; };
    QVERIFY(shown("weights.danger") && !shown("sensor.night") && !shown("speed"));
    driver.type("find-setting", "dark");
    QVERIFY(shown("sensor.night") && !shown("weights.danger") && !shown("reset.sensor.night"));
    driver.type("sensor.night", "600");
    QCOMPARE(leader().sensor.night * leader().sensor.range, 600);
    clickButton(driver, "reset.sensor.night");
    QCOMPARE(leader().sensor.night, Sensor().night);
    driver.type("find-setting", "\b");

    QVERIFY(shownAs<QLineEdit>(driver, "speed").placeholderText().endsWith("km/h (as its platform)"));
    QVERIFY(textOf(driver, "position").startsWith("16S GF "));
    driver.command("places-degrees");
    QVERIFY(textOf(driver, "position").contains("°N, 84."));
    const Point wanted{753'000, 4'054'000};
    driver.tab().findChild<QAction*>("pick.position")->trigger();
    driver.dragOn(driver.map(), {wanted});
    QVERIFY(distance(leader().position, wanted) < 30);

    driver.withDialogs([&] { driver.command("go-to"); }, {[](QWidget& dialog) {
                           dynamic_cast<QInputDialog&>(dialog).setTextValue("SHEPH");
                           dynamic_cast<QInputDialog&>(dialog).accept();
                       }});
    QVERIFY((Driver::pixelOf(driver.map(), driver.scenario().find(UnitId{"shepherd"})->position) -
             driver.map().rect().center())
                .manhattanLength() <= 3);
}

void WindowTest::actsOnTheWholeSelectionByARightClick() {
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, crossing(), folder / "s.json");
    driver.map().zoom(driver.map().rect().center(), 1.2);
    driver.command("duplicate");
    const std::vector<Unit> pair = driver.scenario().units;
    const int apart =
        (Driver::pixelOf(driver.map(), pair[0].position) - Driver::pixelOf(driver.map(), pair[1].position))
            .manhattanLength();
    QVERIFY(apart > 30 && apart < 70);

    driver.command("select-all");
    driver.drag(driver.map(), {Driver::pixelOf(driver.map(), {600, 750})}, Qt::RightButton);
    auto& menu = shownAs<QMenu>(driver, "map-menu");
    menu.findChild<QAction*>("here.goal")->trigger();
    menu.close();
    for (const Unit& unit : driver.scenario().units) {
        QVERIFY(distance(unit.goal.value(), {600, 750}) < 3);
    }
    driver.command("undo");
    QCOMPARE(driver.scenario().units, pair);
}

void WindowTest::sumsUpARunAndBriefsIt() {
    const ScratchFolder folder;
    Driver driver;
    Scenario scenario = crossing();
    scenario.units.push_back({.id = {"guard"},
                              .side = Side::Red,
                              .position = {505, 520},
                              .sensor = {.range = 60},
                              .reaction = Reaction::Hold,
                              .catchRange = 40});
    scenario.units[0].sensor.range = 0;
    openScenario(driver, scenario, folder / "s.json");
    driver.press("ask");
    driver.press("build");
    ui::Player& player = driver.workspace().player();
    player.setSpeed(100'000);
    player.play();
    while (player.contact() == nullptr && player.playing()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    // However fast it was going, it has not gone past the start of the contact.
    QVERIFY(player.playing() && driver.frame().events.empty());
    driver.press("paced");
    while (player.playing()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    driver.settle();
    QVERIFY(isInView(panelCalled(driver, "Summary")));
    QCOMPARE(textOf(driver, "summary.headline"), "Blue: 1 of 1 was caught.");
    clickButton(driver, "summary.moment");
    QCOMPARE(driver.frame().tick,
             std::ranges::find(player.recording().events, EventKind::Detected, &Event::kind)->tick);
    QVERIFY(driver.map().across() < 600);

    driver.command("to-end");
    QVERIFY(player.atEnd());

    // A run that has hardly begun is briefed to its end.
    player.reset();
    driver.settle();
    driver.press("step");
    const auto briefed = [&](const char* name) {
        driver.withDialogs([&] { driver.press("brief"); }, {[&](QWidget& dialog) {
                               QTimer::singleShot(0, &dialog, [&] {
                                   Driver::choosing(folder / name)(*QApplication::activeModalWidget());
                               });
                               QTest::mouseClick(dialog.findChild<QWidget*>("export.go"), Qt::LeftButton);
                               while (dialog.isVisible()) {
                                   QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
                               }
                           }});
        return readFile(folder / name);
    };
    const std::string page = briefed("b.html");
    QVERIFY(page.find("scout was caught by guard.") != std::string::npos &&
            page.find("Where could they be?") != std::string::npos);
    QVERIFY(page.find(R"(width="420" height="213")") != std::string::npos);

    // An order in mid-run does not cost it the answers from before.
    driver.workspace().document().select(ui::Selection::of(UnitId{"scout"}));
    ui::giveOrder(driver.workspace(), {.points = {{300, 100}}});
    driver.settle();
    driver.press("step");
    driver.settle();
    QVERIFY(briefed("ordered.html").find("It leaves out the changes that were made during the run.") !=
            std::string::npos);
}

} // namespace defilade::testing
