#include "core/io/study_file.h"
#include "tests/support/maps.h"
#include "tests/window/driver.h"
#include "tests/window/window_test.h"
#include "ui/study/chart_view.h"
#include "ui/window/study_window.h"

#include <QDoubleSpinBox>
#include <QMenu>
#include <QPushButton>

namespace defilade::testing {
namespace {

template <class Widget>
Widget& partOf(const ui::StudyWindow& window, const char* name) {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    auto* part = window.findChild<Widget*>(name);
    return part != nullptr ? *part : throw Failure(std::string("There is no ") + name);
}

void chooseFrom(Driver& driver, const char* button, const char* path) {
    QMenu* menu = partOf<QPushButton>(driver.tab().study(), button).menu();
    Q_EMIT menu->aboutToShow();
    menu->findChild<QAction*>(path)->trigger();
    driver.settle();
}

} // namespace

void WindowTest::setsUpRunsAndExploresAStudy() {
    const ScratchFolder folder;
    Driver driver;
    Scenario scenario = crossing();
    scenario.units[0].heat = HeatModel::On;
    scenario.hazards.push_back({.id = {"ied"}, .position = Point{505, 505}, .radius = 100});
    openScenario(driver, scenario, folder / "s.json");
    driver.press("study");
    ui::StudyWindow& window = driver.tab().study();
    const auto click = [&](const char* name) {
        QTest::mouseClick(&partOf<QPushButton>(window, name), Qt::LeftButton);
        driver.settle();
    };
    partOf<QDoubleSpinBox>(window, "trials").setValue(6);
    click("add-condition");
    chooseFrom(driver, "condition-0.add", "heat.wbgt_f");
    click("add-condition");
    partOf<QDoubleSpinBox>(window, "condition-1.0").stepBy(30);
    chooseFrom(driver, "add-sweep", "units.scout.smooth");
    chooseFrom(driver, "add-scatter", "units.scout.goal");
    click("run");
    const std::shared_ptr<const Findings> findings = window.session().findings();
    QCOMPARE(findings->trials.size(), 24);
    QCOMPARE(findings->plan.variants.at(3).scenario->heat.wbgt, 98);

    window.session().history().undo();
    driver.settle();
    QVERIFY(window.session().findings()->trials.empty());
    window.session().history().redo();
    driver.settle();
    QCOMPARE(window.session().findings()->trials.size(), 24);

    auto& charts = partOf<ui::ChartView>(window, "charts");
    const Chart::Mark bar = *std::ranges::find(charts.marks(), Chart::Mark::Kind::Bar, &Chart::Mark::kind);
    const Point middle = between(bar.a, bar.b, 0.5);
    QTest::mouseClick(&charts, Qt::LeftButton, {}, QPointF(middle.x, middle.y).toPoint());
    driver.settle();
    QCOMPARE(driver.workspace().player().recording().marks.back().hash,
             findings->trials.at(bar.trial.value_or(0)).hash);

    driver.withDialogs([&] { partOf<QAction>(window, "save").trigger(); },
                       {Driver::choosing(folder / "t.study.json")});
    QVERIFY(loadStudy(folder / "t.study.json").value.value_or(StudyFile()).study == window.session().study());

    Driver afterACrash;
    afterACrash.tab().files().open(QString::fromStdString(folder / "s.json"));
    afterACrash.settle();
    afterACrash.press("study");
    QCOMPARE(afterACrash.tab().study().session().findings()->trials.size(), 24);
}

} // namespace defilade::testing
