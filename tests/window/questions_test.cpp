// What the editor asks, where the command line would refuse.
#include "core/base/text.h"
#include "core/gis/geotiff.h"
#include "core/gis/zip.h"
#include "tests/support/maps.h"
#include "tests/window/driver.h"
#include "tests/window/window_test.h"
#include "ui/import/import_dialog.h"

#include <QComboBox>
#include <QPlainTextEdit>

namespace defilade::testing {

void WindowTest::asksBeforeUsingFilesOutsideAScenariosFolder() {
    const ScratchFolder folder;
    saveScenario(crossing(), folder / "a.json");
    std::filesystem::create_directory(folder / "inbox");
    const Path file = folder / "inbox/b.json";
    writeFile(file, replaceAll(readFile(folder / "a.json"), R"(": "a.)", R"(": "../a.)"));
    Driver driver;
    const auto open = [&] { driver.tab().files().open(file.c_str()); };
    driver.withDialogs(open, {taking(1)});
    QVERIFY(driver.scenario() != crossing());
    driver.withDialogs(open, {taking(0)});
    QVERIFY(driver.scenario() == crossing());
    driver.type("speed", "2 m/s");
    driver.press("save");
    open();
    QCOMPARE(driver.scenario().units.at(0).speed, 2);
}

void WindowTest::asksWhichEncodingAListIsIn() {
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, crossing(), folder / "s.json");
    writeFile(folder / "list.csv", "Name,X,Y\nJos\xE9,200,200\n");
    QString sample;
    driver.withDialogs([&] { driver.tab().files().addList((folder / "list.csv").c_str()); },
                       {[&](QWidget& dialog) {
                           auto* encodings = dialog.findChild<QComboBox*>("encoding");
                           encodings->setCurrentIndex(encodings->findData("WINDOWS-1252"));
                           sample = dialog.findChild<QPlainTextEdit*>("sample")->toPlainText();
                           qobject_cast<QDialog*>(&dialog)->accept();
                       }});
    QCOMPARE(sample, "José,200,200");
    QCOMPARE(driver.scenario().units.at(1).id.text, "José");
}

void WindowTest::asksWhichRasterAndWhichLegend() {
    const ScratchFolder folder;
    const Grid grid{60, 60, 10, {0, 600}};
    writeFile(folder / "heights.zip",
              zipped({{"a_dsm.tif", encodeGeoTiff(grid, "", Raster<float>(grid, 70))},
                      {"a_dtm.tif", encodeGeoTiff(grid, "", Raster<float>(grid, 50))}}));
    writeFile(folder / "landuse.tif", encodeGeoTiff(grid, "", Raster<std::uint8_t>(grid, 1)));
    const auto answer = [](QWidget& shown) {
        auto& dialog = dynamic_cast<ui::ImportDialog&>(shown);
        const auto settle = [&] {
            while (dialog.busy()) {
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            }
        };
        auto* go = dialog.findChild<QWidget*>("import");
        settle();
        QVERIFY(!go->isEnabled());
        dialog.findChild<QComboBox*>("raster")->setCurrentText("dtm");
        settle();
        QTest::mouseClick(go, Qt::LeftButton);
        settle();
        QVERIFY(dialog.isVisible());
        dialog.findChild<QComboBox*>("legend")->setCurrentText("Dynamic World");
        settle();
        QTest::mouseClick(go, Qt::LeftButton);
        settle();
    };
    Driver driver;
    driver.withDialogs(
        [&] {
            driver.tab().files().importTerrain(
                {(folder / "heights.zip").c_str(), (folder / "landuse.tif").c_str()});
        },
        {answer});
    QCOMPARE(driver.scenario().terrain.heightAt({300, 300}), 50);
    QCOMPARE(driver.scenario().terrain.groundAt({300, 300}), Ground::Forest);
}

} // namespace defilade::testing
