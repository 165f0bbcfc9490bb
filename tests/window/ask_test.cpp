#include "core/gis/geotiff.h"
#include "core/io/scenario_file.h"
#include "tests/support/parties.h"
#include "tests/support/ways.h"
#include "tests/window/driver.h"
#include "tests/window/window_test.h"

#include <QComboBox>
#include <QSignalSpy>
#include <QSpinBox>

namespace defilade::testing {
namespace {

/// A lake runs from north to south, but for one neck of land.
Scenario lakeWithANeck() {
    Scenario scenario = plain(1000);
    fill(scenario.terrain, {45, 0, 55, 100}, Ground::Water);
    fill(scenario.terrain, {45, 74, 55, 77}, Ground::Open);
    addTraveller(scenario, Platform::Foot, {55, 605}, {945, 605});
    return scenario;
}

void chooseQuestion(Driver& driver, const std::string& name) {
    shownAs<QComboBox>(driver, "ask.questions")
        .setCurrentText(QString::fromStdString(questions().at(name).title));
    driver.settle();
}

void clickOnMap(Driver& driver, Point place) {
    driver.dragOn(driver.map(), {place});
    driver.settle();
}

bool says(const Driver& driver, const char* words) {
    return textOf(driver, "ask.sentence").contains(words);
}

} // namespace

void WindowTest::answersFollowEditsAndLeadToTrialsAndPosts() {
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, lakeWithANeck(), folder / "s.json");
    driver.press("ask");
    driver.settle();
    QVERIFY(says(driver, "The quickest way to its goal takes"));
    QVERIFY(!near(driver.colourAt(driver.map(), {155, 655}), driver.colourAt(driver.map(), {905, 905})));
    driver.withDialogs([&] { clickButton(driver, "ask.export"); }, {Driver::choosing(folder / "reach.tif")});
    QCOMPARE(readGeoTiff(folder / "reach.tif").values.at(39 * 100 + 5), 0);

    Scenario flooded = driver.scenario();
    fill(flooded.terrain, {45, 74, 55, 77}, Ground::Water);
    driver.workspace().document().edit("Flood", flooded);
    driver.settle();
    QVERIFY(says(driver, "could be anywhere") && !says(driver, "to its goal"));
    clickOnMap(driver, {805, 305});
    QVERIFY(says(driver, "to its goal"));
    driver.press("undo");

    chooseQuestion(driver, "outcome");
    QVERIFY(says(driver, "Press Start"));
    shownAs<QSpinBox>(driver, "ask.trials").setValue(4);
    clickButton(driver, "ask.start");
    driver.settle();
    QVERIFY(says(driver, "In 4 trials") && says(driver, "They are seen in 0%"));
    chooseQuestion(driver, "gap");
    chooseQuestion(driver, "outcome");
    QVERIFY(says(driver, "In 4 trials"));

    chooseQuestion(driver, "posts");
    shownAs<QSpinBox>(driver, "ask.trials").setValue(6);
    chooseQuestion(driver, "outcome");
    QVERIFY2(says(driver, "In 4 trials"), "Each question keeps its own number of trials.");
    chooseQuestion(driver, "posts");
    shownAs<QSpinBox>(driver, "ask.trials").setValue(4);
    shownAs<QSpinBox>(driver, "ask.count").setValue(1);
    clickButton(driver, "ask.start");
    driver.settle();
    QVERIFY(says(driver, "In 4 trials, on fresh seeds, they are seen in 100%"));
    const Point proposed = driver.workspace().asker().answer()->posts.at(0).position;
    driver.dragOn(driver.map(), {proposed, proposed + Point{0, 30}, proposed + Point{0, 60}});
    driver.settle();
    QVERIFY(distance(driver.scenario().units.at(1).position, proposed + Point{0, 60}) < 10);
    QVERIFY(says(driver, "by the least watched way"));
    driver.press("undo");
    QCOMPARE(driver.scenario().units.at(1).position, proposed);
    driver.press("undo");
    QCOMPARE(driver.scenario().units.size(), 1);
    chooseQuestion(driver, "posts");
    clickButton(driver, "ask.start");
    driver.settle();
    clickButton(driver, "ask.accept");
    driver.settle();
    QCOMPARE(driver.scenario().units.size(), 2);
    QCOMPARE(driver.workspace().asker().answersAbout(driver.scenario()).back().second->posts.size(), 1);
    QVERIFY(says(driver, "by the least watched way") && !says(driver, " is 0%"));
    driver.press("undo");
    driver.settle();
    QVERIFY(says(driver, " is 0%"));

    chooseQuestion(driver, "outcome");
    QSignalSpy opened(&driver.workspace().asker(), &ui::Asker::trialOpened);
    clickOnMap(driver, {505, 245});
    QCOMPARE(opened.size(), 1);
    QCOMPARE(driver.tabs().count(), 2);
    auto& trial = *qobject_cast<ui::EditorTab*>(driver.tabs().currentWidget());
    QVERIFY(distance(trial.workspace().player().frame().units.at(0).pose.position, {505, 245}) < 30);
    driver.command("close-tab");
    QVERIFY(says(driver, "In 4 trials"));
    clickButton(driver, "close.ask");
    QVERIFY(driver.workspace().asker().answer() == nullptr);
}

void WindowTest::comparesAlternativesAndFitsDrawnRoutes() {
    const ScratchFolder folder;
    Driver driver;
    Scenario scenario = lakeWithANeck();
    scenario.units.push_back({.id = {"guard"},
                              .side = Side::Red,
                              .position = {805, 905},
                              .sensor = {.range = 60},
                              .reaction = Reaction::Hold});
    openScenario(driver, scenario, folder / "s.json");
    driver.press("ask");
    chooseQuestion(driver, "alternatives");
    shownAs<QSpinBox>(driver, "ask.trials").setValue(6);
    clickButton(driver, "ask.keep");
    driver.dragOn(driver.map(), {{805, 905}, {600, 400}, {505, 245}});
    clickButton(driver, "ask.start");
    driver.settle();
    QVERIFY2(says(driver, "With the map as it is, it is 100 points less"),
             qPrintable(textOf(driver, "ask.sentence")));
    clickButton(driver, "ask.adopt");
    QCOMPARE(driver.scenario().units[1].position, (Point{805, 905}));
    driver.press("save");
    QCOMPARE(loadScenario(folder / "s.json").value.value().scenario.alternatives.size(), 2);

    chooseQuestion(driver, "weights");
    clickButton(driver, "ask.draw");
    for (const Point place : Polyline{{105, 105}, {205, 405}, {305, 705}}) {
        clickOnMap(driver, place);
    }
    QTest::keyClick(&driver.map(), Qt::Key_Return);
    clickButton(driver, "ask.start");
    driver.settle();
    QVERIFY2(says(driver, "would keep to 100% of these routes"), qPrintable(textOf(driver, "ask.sentence")));
    driver.widget("ask.profile-name").setProperty("text", "<b>Ours");
    clickButton(driver, "ask.profile");
    clickButton(driver, "ask.use");
    const Unit& unit = driver.scenario().units[0];
    QCOMPARE(unit.inquiry.pins.at(0).name.text, "<b>Ours");
    QCOMPARE(unit.weights, unit.inquiry.pins[0].weights);
}

} // namespace defilade::testing
