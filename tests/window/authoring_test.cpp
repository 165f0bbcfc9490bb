#include "core/gis/geotiff.h"
#include "tests/support/maps.h"
#include "tests/window/driver.h"
#include "tests/window/window_test.h"
#include "ui/panels/new_dialog.h"

#include <QComboBox>
#include <QListWidget>
#include <QMimeData>
#include <QTreeWidget>

namespace defilade::testing {
namespace {

void command(Driver& driver, const char* id) {
    driver.tab().findChild<QAction*>(id)->trigger();
    driver.settle();
}

void dropOn(Driver& driver, const Path& file) {
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(file.c_str())});
    QDragEnterEvent enter({700, 400}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent drop({700, 400}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QCoreApplication::sendEvent(driver.window.windowHandle(), &enter);
    QCoreApplication::sendEvent(driver.window.windowHandle(), &drop);
    driver.settle();
}

} // namespace

void WindowTest::generatesLandAndStatesIntent() {
    const ScratchFolder folder;
    Driver driver;
    driver.withDialogs([&] { command(driver, "new"); }, {[](QWidget& dialog) {
                           dialog.findChild<QComboBox*>("land")->setCurrentText("Town");
                           QTest::keyClick(&dialog, Qt::Key_Return);
                           while (dynamic_cast<ui::NewDialog&>(dialog).busy()) {
                               QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
                           }
                       }});
    QVERIFY(driver.scenario().terrain == generateLand({Landscape::Town, gridOfSize(400, 300, 1)}).terrain);

    openScenario(driver, crossing(), folder / "s.json");
    driver.press("waypoint");
    driver.dragOn(driver.map(), {{500, 700}});
    driver.type("wait", "1 h 5 min");
    driver.type("deadline", "0730");
    QCOMPARE(driver.scenario().units[0].waypoints.at(0).wait, 3900);
    QCOMPARE(driver.scenario().units[0].waypoints.at(0).deadline, 5400);
    QCOMPARE(textOf(driver, "deadline"), "07:30");
    driver.type("wait", "a while");
    QVERIFY(textOf(driver, "notice").contains("Use a time such as") && textOf(driver, "wait") == "1 h 5 min");

    driver.press("text");
    driver.dragOn(driver.map(), {{300, 200}});
    QTest::keyClicks(driver.window.focusWidget(), "Ford <here>");
    QCOMPARE(driver.scenario().graphics.at(0).text, "Ford <here>");
    driver.press("labelled-line");
    driver.dragOn(driver.map(), {{100, 400}});
    driver.dragOn(driver.map(), {{500, 400}});
    QTest::keyClick(&driver.map(), Qt::Key_Return);
    driver.settle();
    QTest::keyClicks(driver.window.focusWidget(), "frontier");
    QTest::keyClick(driver.window.focusWidget(), Qt::Key_Return);
    QCOMPARE(driver.scenario().graphics.at(1).id.text, "frontier");
    driver.press("briefing");
    QTest::keyClicks(&driver.widget("briefing.mission"), "Reach the <b>far</b> side.");
    driver.press("tables");
    driver.type("open.pace", "0,5");
    driver.type("foot.speed", "7.2");
    QCOMPARE(driver.scenario().grounds[Ground::Open].pace *
                 driver.scenario().speedOf(driver.scenario().units[0]),
             1);

    driver.withDialogs([&] { command(driver, "card"); }, {Driver::choosing(folder / "card")});
    const std::string card = runCommand({"pdftotext", "-layout", folder / "card.pdf", "-"}).out;
    for (const char* words : {"Reach the <b>far</b> side.", "Ford <here>", "by 07:30 · wait 1 h 5 min"}) {
        QVERIFY2(card.find(words) != std::string::npos, words);
    }
}

void WindowTest::searchesHidesAndJumpsToProblems() {
    const ScratchFolder folder;
    Scenario scenario = crossing();
    scenario.units.push_back(
        {.id = {"north"}, .side = Side::Red, .position = {300, 800}, .sensor = {.range = 10}});
    scenario.units.push_back(
        {.id = {"swimmer"}, .side = Side::Red, .position = {905, 105}, .sensor = {.range = 10}});
    fill(scenario.terrain, {90, 89, 91, 90}, Ground::Water);
    Driver driver;
    openScenario(driver, scenario, folder / "s.json");

    driver.type("search", "RED");
    QCOMPARE(driver.workspace().document().selection().items().size(), 2U);
    driver.type("sensor.range", "25");
    QVERIFY(driver.scenario().units[1].sensor.range == 25 && driver.scenario().units[2].sensor.range == 25);
    QCOMPARE(driver.scenario().units[0], scenario.units[0]);

    driver.press("fit");
    const auto drawn = [&] {
        return near(driver.colourAt(driver.map(), {300, 809}), ui::fillOf(Affiliation::Hostile));
    };
    QVERIFY(drawn());
    auto& outline = dynamic_cast<QTreeWidget&>(driver.widget("outline"));
    driver.drag(*outline.viewport(), {outline.visualRect(outline.model()->index(2, 1)).center()});
    QVERIFY(!drawn() && driver.scenario().units[2].handling.hidden);
    driver.press("undo");
    QVERIFY(drawn());

    driver.drag(driver.widget("problems"), {{60, 12}});
    QCOMPARE(driver.workspace().document().selection(), ui::Selection::of(UnitId{"swimmer"}));
    QVERIFY((Driver::pixelOf(driver.map(), {905, 105}) - driver.map().rect().center()).manhattanLength() < 4);
}

void WindowTest::takesDropsAndPacks() {
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, crossing(), folder / "s.json");
    QImage photograph(10, 10, QImage::Format_RGB32);
    photograph.fill(Qt::black);
    photograph.save((folder / "photo.png").c_str());
    writeFile(folder / "photo.pgw", "30\n0\n0\n-30\n15\n285\n");
    dropOn(driver, folder / "photo.png");
    QVERIFY(near(driver.colourAt(driver.map(), {150, 150}),
                 ui::mixed(ui::colourOf(Ground::Open).rgb(), 0, 0.75)));
    QVERIFY(near(driver.colourAt(driver.map(), {320, 150}), ui::colourOf(Ground::Open)));
    writeFile(folder / "list.csv", "Name,X,Y,Radius\nculvert,500,900,40\n");
    dropOn(driver, folder / "list.csv");
    const Scenario mailed = driver.scenario();
    QCOMPARE(mailed.hazards.size(), 1U);

    driver.withDialogs([&] { command(driver, "pack"); }, {Driver::choosing(folder / "mail")});
    driver.withDialogs([&] { dropOn(driver, folder / "mail.scenario.zip"); },
                       {answering(QMessageBox::Discard)});
    QVERIFY(driver.scenario() == mailed && driver.window.windowTitle().startsWith("mail.scenario.zip"));
    driver.pressAndChoose("save", folder / "unpacked");
    QVERIFY(loadScenario(folder / "unpacked.scenario.json").value.value().scenario == mailed);
}

} // namespace defilade::testing
