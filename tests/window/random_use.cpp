#include "tests/window/random_use.h"

#include "core/base/random.h"
#include "core/io/replay_file.h"
#include "core/io/scenario_file.h"
#include "core/scenario/check.h"
#include "tests/support/maps.h"
#include "tests/window/driver.h"
#include "tests/window/last_words.h"
#include "ui/help/command_search.h"
#include "ui/import/import_dialog.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPointer>
#include <QPushButton>
#include <QSlider>

#include <iostream>

namespace defilade::testing {
namespace {

std::vector<std::string> textsOfSamples() {
    std::vector<std::string> texts;
    for (const QString& file : ui::FileCommands::samples()) {
        texts.push_back(readFile(file.toStdString()));
    }
    return texts;
}

class RandomUser {
public:
    explicit RandomUser(int seed) : random_(seed) {
        // Nothing that it opens by name may be the project's own, as it may save over it.
        std::filesystem::copy(projectFile("maps"), folder_ / "maps",
                              std::filesystem::copy_options::recursive);
        for (const char* sample :
             {"culvert/culvert", "urban/urban", "urban/goals", "compound/compound", "patrol/patrol"}) {
            files_.push_back(folder_ / "maps" / (sample + std::string(".scenario.json")));
        }
        for (const char* name :
             {"tests/stored/v3/battle.replay", "tests/stored/v5/exercise.replay", "LICENSE"}) {
            files_.push_back(folder_ / Path(name).filename());
            std::filesystem::copy(projectFile(name), files_.back());
        }
        watchForDialogs();
    }

    void act() {
        if (!driver_) {
            driver_ = std::make_unique<Driver>();
            driver_->window.resize(1300, 760);
            driver_->tab().files().open(any(std::span(files_).first(5)).c_str());
        }
        // Each tab costs time and memory.
        if (QTabWidget& tabs = driver_->tabs(); tabs.count() > 3) {
            tabs.widget(0)->close();
        }
        using Act = void (RandomUser::*)();
        static constexpr std::array<std::pair<int, Act>, 8> acts{{{30, &RandomUser::giveAnyCommand},
                                                                  {22, &RandomUser::giveAUsualCommand},
                                                                  {50, &RandomUser::useTheMouse},
                                                                  {22, &RandomUser::useAControl},
                                                                  {8, &RandomUser::seek},
                                                                  {2, &RandomUser::open},
                                                                  {1, &RandomUser::importOrClose},
                                                                  {15, &RandomUser::wait}}};
        int draw = random_.below(150);
        (this->*std::ranges::find_if(acts, [&](const auto& entry) {
                    return (draw -= entry.first) < 0;
                })->second)();
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// Throws unless what is open is sound, and survives undo, saving and running again.
    void audit() {
        expect(textsOfSamples() == samples_, "the samples are as they were");
        if (!driver_) {
            return;
        }
        QTest::keyClick(driver_->window.windowHandle(), Qt::Key_Escape);
        driver_->workspace().player().pause();
        driver_->workspace().player().stopPlanning();
        driver_->settle();
        ui::Document& document = driver_->workspace().document();
        const Scenario scenario = *document.scenario();
        expect(!hasErrors(checkValues(scenario)), "its values are sound");
        saveScenario(scenario, folder_ / "audit.json");
        expect(loadScenario(folder_ / "audit.json").value.value().scenario == scenario,
               "it comes back whole from a save");
        if (const Recording run = driver_->workspace().annotatedRun(); !run.empty()) {
            saveReplay(run, folder_ / "audit.replay");
            const Recording stored = loadReplay(folder_ / "audit.replay").value.value();
            expect(!firstDifference(run, stored), "its replay comes back whole");
            expect(document.readOnly() || !verify(stored), "its run can be run again");
        }
        const int steps = document.history().index();
        document.history().setIndex(0);
        document.history().setIndex(steps);
        expect(*document.scenario() == scenario, "undoing all and redoing it changes nothing");
        tally_["steps undone"] += steps;
    }

    void report(bool failed) const {
        if (failed) {
            for (const QString& line : log_.last(std::min<qsizetype>(log_.size(), 40))) {
                std::cout << line.toStdString() << '\n';
            }
        }
        std::ranges::for_each(
            tally_, [](const auto& entry) { std::cout << entry.first << ": " << entry.second << '\n'; });
    }

private:
    static void expect(bool holds, const std::string& claim) {
        if (!holds) {
            throw std::runtime_error("It is not so that " + claim + '.');
        }
    }

    template <class Range>
    std::ranges::range_value_t<Range> any(const Range& choices) {
        return *std::next(choices.begin(), random_.below(static_cast<int>(choices.size())));
    }

    QPoint anywhereIn(QSize size) { return {random_.below(size.width()), random_.below(size.height())}; }

    void note(const std::string& kind, const QString& detail = {}) {
        ++tally_[kind];
        log_ << QString::fromStdString(kind) + ' ' + detail;
        if (qEnvironmentVariableIsSet("DEFILADE_TEST_TRACE")) {
            std::cout << log_.back().toStdString() << '\n' << std::flush;
        }
    }

    void giveAnyCommand() {
        // Not those that reach beyond the program, or that start thousands of runs.
        const QStringList barred{"exercise", "study", "quit"};
        const ui::CommandSearch::Entry entry = any(ui::CommandSearch::commandsOf(driver_->tab()));
        if (entry.usable && !barred.contains(entry.action->objectName()) && !entry.menu.contains("Open ")) {
            note("commands", entry.action->text());
            entry.action->trigger();
        }
    }

    void giveAUsualCommand() {
        const char* id = any(std::array{
            "undo",     "undo",      "redo", "play",          "play",      "step",  "step-back", "reset",
            "select",   "delete",    "unit", "opponent",      "circle",    "paint", "wall",      "orders",
            "view-map", "duplicate", "fork", "edit-scenario", "close-tab", "build"});
        note("commands", id);
        driver_->tab().findChild<QAction*>(id)->trigger();
    }

    void useTheMouse() {
        ui::Surface& surface = driver_->map().isVisible() ? driver_->map() : driver_->scene();
        QWindow* handle = driver_->window.windowHandle();
        const Qt::MouseButton button = random_.chance(0.85) ? Qt::LeftButton : Qt::RightButton;
        QPoint pixel = anywhereIn(surface.size());
        if (const std::vector<UnitFrame>& units = driver_->frame().units;
            !units.empty() && random_.chance(0.3)) {
            const QPoint onUnit =
                surface.projection().project(any(units).pose.position).value_or(pixel).toPoint();
            if (surface.rect().contains(onUnit)) {
                pixel = onUnit;
            }
        }
        note("clicks and drags", QString("%1,%2").arg(pixel.x()).arg(pixel.y()));
        // A command in the middle of the drag may close the tab, and the surface with it.
        const QRect area(surface.mapTo(&driver_->window, QPoint()), surface.size());
        QTest::mousePress(handle, button, random_.chance(0.1) ? Qt::ShiftModifier : Qt::NoModifier,
                          area.topLeft() + pixel);
        for (int moves = random_.below(3); moves > 0; --moves) {
            pixel += (anywhereIn(area.size()) - pixel) / 5;
            QTest::mouseMove(driver_->window.windowHandle(), area.topLeft() + pixel);
            if (random_.chance(0.04)) {
                giveAUsualCommand();
            }
        }
        if (random_.chance(0.1)) {
            wait();
        }
        QTest::mouseRelease(driver_->window.windowHandle(), button, {}, area.topLeft() + pixel);
    }

    void useAControl() { fiddleWith(driver_->window); }

    void fiddleWith(QWidget& window) {
        QList<QWidget*> controls = window.findChildren<QWidget*>();
        controls.removeIf([](const QWidget* widget) {
            const bool inView = qobject_cast<const QAbstractItemView*>(widget->parentWidget()) != nullptr;
            return !widget->isVisible() || !widget->isEnabled() || widget->property("text") == "Study" ||
                   (widget->focusPolicy() == Qt::NoFocus && !inView && !widget->inherits("QTabBar"));
        });
        if (controls.isEmpty()) {
            return;
        }
        const QPointer<QWidget> control = any(controls);
        note("controls", control->metaObject()->className() + (' ' + control->objectName()));
        if (auto* box = qobject_cast<QComboBox*>(control); box != nullptr) {
            QTest::keyClick(box, random_.chance(0.5) ? Qt::Key_Down : Qt::Key_Up);
        } else if (control->inherits("QLineEdit") || control->inherits("QAbstractSpinBox")) {
            control->setFocus();
            QTest::keyClick(control, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(control, any(std::array{"0\t", "1\t", "2.5\t", "40\t", "-1\t", "900\t",
                                                     "30, 40\t", "<b>&\t", "\b\t"}));
        } else {
            // A press may open a menu, and while that is open the control's panel may be made afresh.
            const QPoint pixel = anywhereIn(control->size());
            QTest::mousePress(control, Qt::LeftButton, {}, pixel);
            if (!control.isNull()) {
                QTest::mouseRelease(control, Qt::LeftButton, {}, pixel);
            }
        }
    }

    void seek() {
        ui::Player& player = driver_->workspace().player();
        const int end = player.recording().empty() ? 0 : static_cast<int>(player.recording().end().count);
        note("seeks");
        player.seek(Tick{random_.below(end + 150)});
    }

    void open() {
        const Path file = any(files_);
        note("opens", file.c_str());
        driver_->tab().files().open(file.c_str());
    }

    void importOrClose() {
        if (random_.chance(0.6)) {
            note("imports");
            driver_->tab().files().importTerrain({projectFile("maps/patrol/elevation.tif").c_str()});
        } else if (driver_->window.close()) {
            note("closes");
            driver_.reset();
        }
    }

    void wait() {
        note("waits");
        for (int turns = 0; turns < 12 && driver_->window.busy(); ++turns) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    }

    // Set afresh first, as an answer may open another dialog.
    void watchForDialogs() {
        QTimer::singleShot(1, &context_, [this] {
            watchForDialogs();
            if (QWidget* popup = QApplication::activePopupWidget()) {
                answer(*popup);
            } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                answer(*dialog);
            }
        });
    }

    void answer(QWidget& popup) {
        const QList<QAction*> offered =
            popup.objectName() == "map-menu" ? popup.actions() : QList<QAction*>();
        popup.close();
        if (!offered.isEmpty()) {
            QAction* chosen = any(offered);
            note("choices from the map's menu", chosen->text());
            chosen->trigger();
        }
    }

    void answer(QDialog& dialog) {
        if (dialog.inherits("QProgressDialog")) {
            return;
        }
        note("answers", dialog.windowTitle());
        auto* importing = qobject_cast<ui::ImportDialog*>(&dialog);
        if (auto* box = qobject_cast<QMessageBox*>(&dialog); box != nullptr) {
            any(box->buttons())->click();
        } else if (auto* chooser = qobject_cast<QFileDialog*>(&dialog);
                   chooser != nullptr && random_.chance(0.8)) {
            const Path fresh =
                folder_ / (std::to_string(log_.size()) + '.' + chooser->defaultSuffix().toStdString());
            const Path file = chooser->acceptMode() == QFileDialog::AcceptSave ? fresh : any(files_);
            if (file == fresh && (fresh.extension() == ".json" || fresh.extension() == ".replay")) {
                files_.push_back(fresh);
            }
            Driver::choosing(file)(dialog);
        } else if (chooser != nullptr ||
                   random_.chance(importing != nullptr && importing->busy() ? 0.01 : 0.2)) {
            dialog.reject();
        } else if (importing == nullptr && random_.chance(0.6)) {
            fiddleWith(dialog);
        } else {
            QTest::keyClick(&dialog, Qt::Key_Return);
        }
    }

    Random random_;
    ScratchFolder folder_;
    std::vector<Path> files_;
    std::vector<std::string> samples_ = textsOfSamples();
    QStringList log_;
    std::map<std::string, int> tally_;
    std::unique_ptr<Driver> driver_;
    QObject context_;
};

} // namespace

int useAtRandom(int seed, int actions) {
    RandomUser user(seed);
    const LastWords lastWords([&] { user.report(true); });
    try {
        for (int count = 1; count <= actions; ++count) {
            user.act();
            if (count % 100 == 0) {
                user.audit();
            }
        }
    } catch (const std::exception& error) {
        user.report(true);
        std::cout << "With seed " << seed << ": " << error.what() << '\n';
        return 1;
    }
    user.report(false);
    return 0;
}

} // namespace defilade::testing
