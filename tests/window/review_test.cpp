#include "core/io/replay_file.h"
#include "tests/support/direct_socket.h"
#include "tests/support/maps.h"
#include "tests/support/runs.h"
#include "tests/window/driver.h"
#include "tests/window/window_test.h"
#include "ui/review/lane_view.h"
#include "ui/scene/scene_view.h"
#include "ui/window/exercise_dialog.h"
#include "ui/window/export_dialog.h"

#include <QListWidget>
#include <QNetworkDatagram>
#include <QPushButton>

namespace defilade::testing {
namespace {

void openRun(Driver& driver, const Recording& run, const Path& file) {
    saveReplay(run, file);
    driver.tab().files().open(file.c_str());
    driver.settle();
}

void writeNote(QWidget& dialog) {
    QTest::keyClicks(dialog.findChild<QWidget*>("note.note"), "Too bold");
    dialog.findChild<QAbstractButton*>("note.rating.2")->click();
    qobject_cast<QDialog*>(&dialog)->accept();
}

void waitUntil(const std::function<bool()>& done) {
    while (!done()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

} // namespace

void WindowTest::reviewsNotesAndForksAReplay() {
    const ScratchFolder folder;
    Driver driver;
    const Recording run = runThrough(shared(busyScenario()));
    openRun(driver, run, folder / "a.replay");
    auto& lanes = shownAs<ui::LaneView>(driver, "lanes");
    driver.type("review.words", "replans");
    QCOMPARE(lanes.lanes().size(), 1);
    const Event& replan = run.events.at(lanes.lanes()[0].strands[0].events.back());
    driver.drag(*lanes.viewport(), {lanes.pixelOf(0, 0, replan.tick).toPoint() + QPoint(2, 0)});
    QCOMPARE(driver.frame().tick, replan.tick);

    driver.withDialogs([&] { driver.press("note"); }, {writeNote});
    QVERIFY(driver.window.isWindowModified());
    driver.press("undo");
    QVERIFY(driver.workspace().document().notes().empty());
    driver.press("redo");
    QCOMPARE(shownAs<QListWidget>(driver, "notes").count(), 1);

    Recording theirs = run;
    theirs.notes = {{.tick = run.end(), .text = "A colleague was here"}};
    saveReplay(theirs, folder / "a.replay");

    driver.press("save");
    driver.press("fork");
    QCOMPARE(driver.tabs().count(), 2);
    QCOMPARE(loadReplay(folder / "a.replay").value.value().notes.at(1), theirs.notes[0]);
    const Note note = loadReplay(folder / "a.replay").value.value().notes.at(0);
    QVERIFY(note.tick == replan.tick && note.unit.text == "scout" && note.rating == 2 &&
            note.text == "Too bold");
    QCOMPARE(textOf(driver, "review.parting"), "The runs agree so far.");
    driver.dragOn(driver.map(), {{955, 505}, {900, 800}, {800, 900}});
    QVERIFY(textOf(driver, "review.parting").startsWith("The runs part at"));
    QCOMPARE(driver.workspace().comparison()->parting()->tick, replan.tick + Tick{1});

    // Saving a fork keeps its run, with the moment of its change.
    driver.pressAndChoose("save", folder / "fork.replay");
    QCOMPARE(loadReplay(folder / "fork.replay").value.value().orders.back().tick, replan.tick + Tick{1});
    QVERIFY(!driver.window.isWindowModified());

    // A study does not take the fork's tab.
    const ui::EditorTab* forked = &driver.tab();
    driver.tab().files().open(projectFile("maps/culvert/heat.study.json").c_str());
    QVERIFY(&driver.tab() != forked);
    QCOMPARE(driver.tabs().count(), 4);
}

void WindowTest::keepsAnotherReviewersNotes() {
    const ScratchFolder folder;
    const Path file = folder / "a.replay";
    Driver driver;
    Recording theirs = runThrough(shared(crossing()), 20);
    openRun(driver, theirs, file);
    driver.withDialogs([&] { driver.press("note"); }, {writeNote});
    theirs.notes = {{.tick = theirs.end(), .text = "A colleague was here"}};
    saveReplay(theirs, file);
    const auto overwrite = [&](QWidget& dialog) {
        driver.withDialogs([&] { Driver::choosing(file)(dialog); }, {answering(QMessageBox::Yes)});
    };
    driver.withDialogs([&] { driver.press("replay"); }, {overwrite});
    QCOMPARE(loadReplay(file).value.value().notes.size(), 2);
    driver.press("undo");
    driver.press("save");
    QCOMPARE(loadReplay(file).value.value().notes, theirs.notes);
}

void WindowTest::notesALiveRunInPlaceAndNeverLosesThem() {
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, crossing(), folder / "s.json");
    const auto noteAt = [&](Tick tick) {
        driver.workspace().player().seek(tick);
        driver.settle();
        driver.withDialogs([&] { driver.command("note"); }, {writeNote});
    };
    driver.map().zoom({300, 300}, 4);
    const double across = driver.map().across();
    noteAt({50});
    noteAt({120});
    QCOMPARE(driver.tabs().count(), 1);
    QVERIFY(!driver.window.isWindowModified());
    driver.withDialogs([&] { QVERIFY(!driver.window.close()); }, {taking(2)});
    driver.pressAndChoose("replay", folder / "a.replay");
    const std::vector<Note> notes = loadReplay(folder / "a.replay").value.value().notes;
    QVERIFY(notes.size() == 2 && notes[0].tick == Tick{50} && notes[1].tick == Tick{120});

    driver.command("fit");
    driver.command("show.f-cost");
    driver.drag(driver.widget("notes"), {{60, 12}});
    QCOMPARE(driver.frame().tick, Tick{50});
    QVERIFY(std::abs(driver.map().across() / across - 1) < 0.01 &&
            driver.workspace().layers()["f-cost"].visible);

    // They are not about a run that goes another way, so one that is not saved keeps its run in a tab.
    noteAt({200});
    driver.press("reset");
    driver.press("undo");
    driver.press("redo");
    QVERIFY(driver.workspace().document().notes().empty());
    QCOMPARE(driver.tabs().count(), 2);
    driver.tabs().setCurrentIndex(1);
    driver.settle();
    QVERIFY(driver.window.isWindowModified());
    QCOMPARE(driver.workspace().document().notes().size(), 3);
    QCOMPARE(driver.workspace().player().recording().end(), Tick{200});
}

void WindowTest::mergesReviewersVerdicts() {
    const ScratchFolder folder;
    Driver driver;
    Recording theirs = runThrough(shared(crossing()), 20);
    openRun(driver, theirs, folder / "mine.replay");
    driver.withDialogs([&] { driver.press("verdict"); }, {writeNote});
    theirs.notes = {{.tick = theirs.end(), .rating = 5, .reviewer = "second", .overall = true}};
    saveReplay(theirs, folder / "theirs.replay");
    driver.pressAndChoose("merge-notes", folder / "theirs.replay");
    QVERIFY(textOf(driver, "review.agreement").endsWith("agree in 0 of 1. They differ on the whole run."));
    driver.press("undo");
    QCOMPARE(driver.workspace().document().notes().size(), 1);
}

void WindowTest::followsAndFilmsAUnitIn3D() {
    const ScratchFolder folder;
    Driver driver;
    Scenario scenario = crossing();
    fill(scenario.terrain, {30, 0, 100, 48}, Ground::Water);
    openRun(driver, runThrough(shared(scenario), 200), folder / "a.replay");
    driver.command("follow");
    driver.workspace().player().seek({1500});
    driver.settle();
    const Point here = driver.frame().units[0].pose.position;
    QVERIFY((Driver::pixelOf(driver.map(), here) - driver.map().rect().center()).manhattanLength() <= 3);

    // Facing east, it has the lake on its left, and the sky above.
    driver.command("eyes");

    const Point lake{here.x + 120, 560};
    QVERIFY(Driver::pixelOf(driver.scene(), lake).x() < driver.scene().width() / 2);
    QVERIFY(!driver.scene().projection().project(here - Point{50, 0}));
    driver.workspace().player().seek({0});
    driver.settle();
    const QImage seen = driver.tab().views().scene().picture();
    driver.workspace().player().seek({1500});
    const QColor sky = seen.pixelColor(seen.width() / 2, seen.height() / 4);
    QVERIFY(isBlue(sky));

    ui::Prompts prompts(&driver.tab());
    ui::ExportDialog dialog(driver.workspace(), prompts, "run", driver.tab().findChild<ui::ViewArea*>());
    dialog.show();
    driver.widget("export.format").setProperty("currentText", "Video of the 3D view");
    driver.widget("export.speed").setProperty("value", 1000);
    driver.withDialogs([&] { QTest::mouseClick(&driver.widget("export.go"), Qt::LeftButton); },
                       {Driver::choosing(folder / "run.mp4")});
    waitUntil([&] { return !dialog.isVisible(); });
    QCOMPARE(driver.frame().tick, Tick{1500});
    QVERIFY(runCommand({"ffprobe", "-v", "error", "-show_streams", folder / "run.mp4"})
                .out.find("nb_frames=6\n") != std::string::npos);
    QCOMPARE(runCommand({"ffmpeg", "-i", folder / "run.mp4", "-frames:v", "1", folder / "first.png"}).status,
             0);
    const QImage first((folder / "first.png").c_str());
    QVERIFY(near(first.pixelColor(first.width() / 2, first.height() / 4), sky));
    QVERIFY(!near(first.pixelColor(first.width() * 3 / 4, first.height() * 3 / 4), sky));
}

void WindowTest::exportsForTheFieldAndFeedsOnlyWhenAsked() {
    const ScratchFolder folder;
    Driver driver;
    Scenario scenario = crossing();
    scenario.units.push_back({.id = {"sentry"}, .side = Side::Red, .position = {500, 900}});
    openRun(driver, runThrough(shared(scenario), 60), folder / "a.replay");
    ui::Prompts prompts(&driver.tab());
    ui::ExportDialog dialog(driver.workspace(), prompts, "run");
    const auto exportAs = [&](const char* title, const char* name) {
        dialog.show();
        dialog.choose(title);
        driver.withDialogs([&] { QTest::mouseClick(&driver.widget("export.go"), Qt::LeftButton); },
                           {Driver::choosing(folder / name)});
        waitUntil([&] { return !dialog.isVisible(); });
        return readFile(folder / name);
    };
    QVERIFY(exportAs("KMZ, for Google Earth", "a.kmz").find("files/heat-map.png") != std::string::npos);
    QVERIFY(exportAs("Data package, for ATAK", "a.tak.zip").find("MANIFEST/manifest.xml") !=
            std::string::npos);
    dialog.findChild<QWidget*>("export.side")->setProperty("currentIndex", 1);
    const std::string gpx = exportAs("GPX, for a Garmin or another GPS", "a.gpx");
    QVERIFY(gpx.find("scout") != std::string::npos && gpx.find("sentry") == std::string::npos);

    DirectSocket phone;
    QVERIFY(phone.bind(QHostAddress::LocalHost));
    dialog.show();
    dialog.choose("Live feed, for ATAK");
    clickButton(driver, "export.go");
    clickButton(driver, "feed.go");
    QVERIFY(textOf(driver, "feed.state").contains("not an IPv4 address"));
    driver.widget("feed.address").setProperty("text", phone.localPort());
    QVERIFY(!phone.hasPendingDatagrams());
    clickButton(driver, "feed.go");
    waitUntil([&] { return phone.hasPendingDatagrams(); });
    QVERIFY(phone.receiveDatagram().data().contains(R"(callsign="EX scout")"));
    QCOMPARE(textOf(driver, "feed-state"), "Feeding ATAK");
    clickButton(driver, "feed.go");
    QVERIFY(driver.tab().findChild<QWidget*>("feed-state")->isHidden());
}

void WindowTest::joinsAnExerciseOnlyWhenAsked() {
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, crossing(), folder / "s.json");
    const ui::ExerciseDialog& dialog = *driver.tab().findChild<ui::ExerciseDialog*>();
    QVERIFY(dialog.link() == nullptr);

    DirectSocket other;
    DirectSocket spare;
    QVERIFY(other.bind(QHostAddress::LocalHost) && spare.bind(QHostAddress::LocalHost));
    const quint16 port = spare.localPort();
    spare.close();
    driver.command("exercise");
    driver.widget("exercise.to").setProperty("text", other.localPort());
    driver.widget("exercise.listen").setProperty("text", port);
    QTest::mouseClick(&driver.widget("exercise.go"), Qt::LeftButton);
    const std::string tank = dis::encodeEntityState(
        {}, {.force = 2,
             .type = {1, 1, 0, 1},
             .location = Globe(driver.scenario().terrain, {}).geocentricOf({500, 700}, 0),
             .marking = "tank"});
    other.writeDatagram("junk", QHostAddress::LocalHost, port);
    other.writeDatagram(tank.data(), std::ssize(tank), QHostAddress::LocalHost, port);
    waitUntil([&] { return !driver.frame().outsiders.empty() && other.hasPendingDatagrams(); });
    QVERIFY(textOf(driver, "exercise.state").contains("1 too short"));
    QCOMPARE(driver.frame().units[0].status->contacts.at(0).id.text, "tank [1:1:1]");

    // It neither skips ahead of the others, nor is thrown away unasked.
    driver.workspace().player().pause();
    driver.settle();
    const Tick end = driver.workspace().player().recording().end();
    driver.press("next-event");
    driver.withDialogs([&] { driver.press("reset"); }, {taking(2)});
    QCOMPARE(driver.workspace().player().recording().end(), end);

    driver.pressAndChoose("replay", folder / "a.replay");
    driver.tab().files().open((folder / "s.json").c_str());
    QVERIFY(dialog.link() == nullptr);
    driver.tab().files().open((folder / "a.replay").c_str());
    QVERIFY(!driver.workspace().player().recording().reports.empty() &&
            !verify(driver.workspace().player().recording()));
}

void WindowTest::savesANewScenarioAndThenItsNotes() {
    const ScratchFolder folder;
    Driver driver;
    driver.tab().files().open(ui::FileCommands::samples().front());
    driver.settle();
    driver.press("step");
    driver.withDialogs([&] { driver.command("note"); }, {writeNote});
    driver.withDialogs([&] { driver.press("save"); },
                       {Driver::choosing(folder / "a.json"), Driver::choosing(folder / "a.replay")});
    QCOMPARE(loadScenario(folder / "a.json").value.value().scenario.name, driver.scenario().name);
    QCOMPARE(loadReplay(folder / "a.replay").value.value().notes.size(), 1);
}

void WindowTest::recoversUnsavedNotesAfterACrash() {
    const ScratchFolder folder;
    QString journal;
    {
        Driver driver;
        openRun(driver, runThrough(shared(crossing()), 30), folder / "a.replay");
        driver.withDialogs([&] { driver.press("note"); }, {writeNote});
        journal = driver.tab().files().journal().file();
        waitUntil([&] { return QFile::exists(journal); });
        QVERIFY(QFile::copy(journal, (folder / "left").c_str()));
        QVERIFY(QFile::copy(journal + ".origin", (folder / "origin").c_str()));
    }
    QVERIFY(ui::RunJournal::orphans().empty() && QFile::copy((folder / "left").c_str(), journal));
    QVERIFY(QFile::copy((folder / "origin").c_str(), journal + ".origin"));
    Driver driver;
    driver.withDialogs([&] { driver.tab().files().offerRecovery(); }, {taking(0)});
    QCOMPARE(driver.workspace().document().notes().at(0).text, "Too bold");
    driver.press("save");
    QCOMPARE(loadReplay(folder / "a.replay").value.value().notes.size(), 1);
}

} // namespace defilade::testing
