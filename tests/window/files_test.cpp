#include "tests/support/maps.h"
#include "tests/window/driver.h"
#include "tests/window/window_test.h"
#include "ui/import/crop_view.h"
#include "ui/import/import_dialog.h"

#include <QListWidget>
#include <QSpinBox>
#include <QStandardPaths>

namespace defilade::testing {

void WindowTest::explainsBadInputAndLosesNothing() {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder / "gone");
    Scenario scenario = crossing();
    fill(scenario.terrain, {10, 70, 30, 90}, Ground::Water);
    Driver driver;
    openScenario(driver, scenario, folder / "gone/s.json");

    driver.type("id", "<b>x</b> & %1");
    QCOMPARE(driver.scenario().units[0].id.text, "<b>x</b> & %1");
    driver.window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&driver.window));
    driver.widget("id").setFocus();
    QTest::keyClick(&driver.widget("id"), Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&driver.widget("id"), "renamed");
    QTest::keyClick(&driver.widget("id"), Qt::Key_Tab);
    driver.settle();
    QCOMPARE(driver.scenario().units[0].id.text, "renamed");
    QVERIFY(driver.widget("id").parentWidget()->isAncestorOf(driver.window.focusWidget()));
    driver.type("id", "<b>x</b> & %1");
    driver.type("position", "here");
    QVERIFY(textOf(driver, "notice").contains("Use a position"));
    QCOMPARE(textOf(driver, "position"), "55, 505");
    driver.type("sensor.range", "1.5 km");
    QCOMPARE(driver.scenario().units[0].sensor.range, 1500);
    driver.type("speed", "9 km/h");
    QCOMPARE(driver.scenario().units[0].speed, 2.5);
    driver.type("speed", "-3");
    QCOMPARE(textOf(driver, "notice"),
             R"(Speed: "-3" is not allowed here. Use a number from 0.04 to 360 km/h.)");
    QCOMPARE(driver.scenario().units[0].speed, 2.5);
    QVERIFY(driver.window.focusWidget() == nullptr);
    driver.type("position", "200, 200");
    QVERIFY(dynamic_cast<QListWidget&>(driver.widget("problems")).item(0)->text().contains("(water)"));

    const Scenario edited = driver.scenario();
    QString said;
    writeFile(folder / "bad.json", "{\n,");
    driver.withDialogs([&] { driver.press("open"); },
                       {Driver::choosing(folder / "bad.json"), answering(QMessageBox::Discard),
                        answering(QMessageBox::Ok, &said)});
    QVERIFY(said.contains("bad.json: line 2"));
    std::filesystem::remove_all(folder / "gone");
    driver.withDialogs([&] { driver.press("save"); }, {answering(QMessageBox::Ok, &said)});
    QVERIFY(said.contains("folder does not exist"));
    driver.withDialogs([&] { driver.window.close(); }, {answering(QMessageBox::Cancel)});
    QVERIFY(driver.window.isVisible() && driver.window.isWindowModified());
    QVERIFY(driver.scenario() == edited);
}

void WindowTest::importsTerrainAndSavesAPicture() {
    const ScratchFolder folder;
    Driver driver;
    const auto choose = [&](const char* command, const Path& file) {
        driver.withDialogs([&] { driver.tab().findChild<QAction*>(command)->trigger(); },
                           {Driver::choosing(file)});
    };
    const auto cropAndImport = [](QWidget& shown) {
        auto& dialog = dynamic_cast<ui::ImportDialog&>(shown);
        const auto settle = [&] {
            while (dialog.busy()) {
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            }
        };
        settle();
        dialog.findChild<QDoubleSpinBox*>("cell")->setValue(1);
        settle();
        QVERIFY(!dialog.findChild<QWidget*>("import")->isEnabled());
        QTest::mouseClick(dialog.findChild<QWidget*>("coarsen"), Qt::LeftButton);
        auto* preview = dialog.findChild<ui::CropView*>();
        QTest::mousePress(preview, Qt::LeftButton, {},
                          preview->viewport().toScreen(Point{750'000, 4'050'000}).toPoint());
        QTest::mouseRelease(preview, Qt::LeftButton, {},
                            preview->viewport().toScreen(Point{753'000, 4'052'000}).toPoint());
        settle();
        QTest::mouseClick(dialog.findChild<QWidget*>("import"), Qt::LeftButton);
        settle();
    };
    driver.withDialogs(
        [&] {
            driver.tab().files().openOrImport({projectFile("maps/ridge/elevation.tif").c_str(),
                                               projectFile("maps/ridge/cover.tif").c_str()});
        },
        {cropAndImport});
    QCOMPARE(driver.scenario().terrain.grid.cellSize, 4);
    QVERIFY(std::abs(driver.scenario().terrain.grid.bounds().width() - 3000) < 100);
    QVERIFY(driver.window.isWindowModified() && !driver.scenario().terrain.ground.untouched());
    writeFile(folder / "list.csv", "Name;Side;MGRS\npost;red;16S GF 51500 51000\n");
    choose("list", folder / "list.csv");
    QVERIFY(distance(driver.scenario().units.at(0).position, {751'500.5, 4'051'000.5}) < 0.1);
    driver.withDialogs([&] { driver.tab().findChild<QAction*>("go-to")->trigger(); }, {[](QWidget& dialog) {
                           QTest::keyClicks(dialog.focusWidget(), "16SGF5200051500");
                           QTest::keyClick(&dialog, Qt::Key_Return);
                       }});
    QVERIFY((Driver::pixelOf(driver.map(), {752'000, 4'051'500}) - driver.map().rect().center())
                .manhattanLength() < 4);
    driver.type("search", "post");
    driver.type("position", "16S GF 52000 51500");
    QCOMPARE(driver.scenario().units[0].position, (Point{752'000.5, 4'051'500.5}));
    choose("picture", folder / "map");
    QCOMPARE(QImage((folder / "map.png").c_str()).width(), 2000);
}

void WindowTest::recoversUnsavedWorkAfterACrash() {
    namespace fs = std::filesystem;
    const ScratchFolder folder;
    const Path root =
        QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString() + "/recovery";
    Scenario unsaved;
    {
        Driver driver;
        openScenario(driver, crossing(), folder / "s.json");
        driver.press("rectangle");
        driver.dragOn(driver.map(), {{100, 100}, {300, 300}});
        unsaved = driver.scenario();
        driver.tab().files().recovery().copyNow();
        while (driver.tab().files().recovery().busy()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        QVERIFY2(ui::Recovery::orphans().empty(), "A living editor's copy is not offered to another.");
        fs::copy(root, folder / "crash", fs::copy_options::recursive);
    }
    QVERIFY(fs::is_empty(root));
    // What a crash leaves: the copy, with a lock that nobody holds.
    const auto restoreCrash = [&] {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder / "crash")) {
            if (entry.is_directory()) {
                fs::copy(entry, root / entry.path().filename());
            }
        }
    };
    {
        restoreCrash();
        Driver driver;
        driver.withDialogs([&] { driver.tab().files().offerRecovery(); }, {taking(0)});
        QVERIFY(driver.scenario() == unsaved && driver.window.isWindowModified());
        driver.press("save");
        QVERIFY(loadScenario(folder / "s.json").value.value().scenario == unsaved);
    }

    Scenario newer = crossing();
    newer.description = "Written after the crash";
    saveScenario(newer, folder / "s.json");
    restoreCrash();
    Driver driver;
    driver.withDialogs([&] { driver.tab().files().offerRecovery(); },
                       {taking(0), [](QWidget& question) { QTest::keyClick(&question, Qt::Key_Escape); }});
    driver.pressAndChoose("save", folder / "recovered.json");
    QVERIFY(loadScenario(folder / "s.json").value.value().scenario == newer);
    QVERIFY(loadScenario(folder / "recovered.json").value.value().scenario == unsaved);
}

void WindowTest::noticesAChangeOnDisk() {
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, crossing(), folder / "s.json");
    const auto changeAndAnswer = [&](const char* name, int choice) {
        Scenario theirs = crossing();
        theirs.name = name;
        saveScenario(theirs, folder / "s.json");
        bool asked = false;
        const auto wait = [&] {
            while (!asked) {
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            }
        };
        driver.withDialogs(wait, {[&](QWidget& dialog) {
                               asked = true;
                               if (choice == 0) {
                                   taking(0)(dialog);
                               } else {
                                   QTest::keyClick(dialog.focusWidget(), Qt::Key_Space);
                               }
                           }});
    };
    changeAndAnswer("first", 0);
    QCOMPARE(driver.scenario().name, "first");
    QVERIFY(!driver.workspace().document().modified());
    QVERIFY(!driver.window.isWindowModified());
    changeAndAnswer("second", 1);
    QVERIFY(driver.scenario().name == "first" && driver.window.isWindowModified());
}

} // namespace defilade::testing
