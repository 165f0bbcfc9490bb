#include "tests/support/maps.h"
#include "tests/window/driver.h"
#include "tests/window/window_test.h"
#include "ui/window/export_dialog.h"

namespace defilade::testing {

void WindowTest::exportsARun() {
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, crossing(), folder / "s.json");
    driver.press("step");
    for (const auto& [format, name] :
         {std::pair{"GeoPackage", "run.gpkg"}, {"Video", "run.mp4"}, {"Heat", "run.tif"}}) {
        ui::Prompts prompts(&driver.tab());
        ui::ExportDialog dialog(driver.workspace(), prompts, "run");
        dialog.show();
        QTest::keyClicks(&driver.widget("export.format"), format);
        driver.withDialogs([&] { QTest::mouseClick(&driver.widget("export.go"), Qt::LeftButton); },
                           {Driver::choosing(folder / name)});
        while (dialog.isVisible() && !driver.widget("export.go").isEnabled()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        QCOMPARE(dialog.result(), QDialog::Accepted);
        QVERIFY(std::filesystem::file_size(folder / name) > 500);
    }
}

} // namespace defilade::testing
