// What helps a user to find the way: menus, tips, names, the search and the manual; and small screens.
#include "core/io/scenario_file.h"
#include "tests/support/battles.h"
#include "tests/support/maps.h"
#include "tests/window/driver.h"
#include "tests/window/window_test.h"
#include "ui/help/command_search.h"
#include "ui/help/manual_window.h"
#include "ui/study/setting_picker.h"
#include "ui/window/study_window.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QAbstractTextDocumentLayout>
#include <QAccessible>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QScreen>
#include <QScrollBar>
#include <QTabBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolBar>

namespace defilade::testing {
namespace {

void openSample(Driver& driver, const std::string& name) {
    driver.tab().files().open(projectFile("maps/" + name + ".json").c_str());
    driver.settle();
}

/// Shows each panel, kind of inspector, dialog and window in turn to `look`.
void tourEveryScreen(Driver& driver, const std::function<void(QWidget&)>& look) {
    look(driver.window);
    for (const char* sample : {"ridge/ridge", "urban/goals", "compound/compound"}) {
        openSample(driver, sample + std::string(".scenario"));
        for (const char* id : {"why.0", "why.1", "why.2", "why.3", "why.4", "watch", "ask", "review", "build",
                               "plan", "paint", "raise", "unit", "orders", "select", "escape"}) {
            driver.command(id);
            look(driver.window);
        }
        forEachList(
            [&](const auto& items) {
                if (!items.empty()) {
                    driver.workspace().document().select(ui::Selection::of(items.front().id));
                    driver.settle();
                    look(driver.window);
                }
            },
            driver.scenario());
    }
    for (const char* id : {"briefing", "tables", "heat-model", "combat-model", "rules", "exercise"}) {
        driver.command(id);
        for (QDialog* dialog : driver.tab().findChildren<QDialog*>()) {
            if (dialog->isVisible()) {
                look(*dialog);
                dialog->close();
            }
        }
    }
    const auto lookAndLeave = [&](QWidget& dialog) {
        look(dialog);
        dialog.close();
    };
    for (const char* id : {"new", "import", "export", "note", "verdict", "go-to"}) {
        driver.withDialogs([&] { driver.command(id); }, {lookAndLeave});
    }

    openSample(driver, "patrol/heat.study");
    lookAndLeave(driver.tab().study());
    lookAndLeave(ui::ManualWindow::open("heat.md", driver.window));
}

bool isControl(const QWidget& widget) {
    const QWidget* parent = widget.parentWidget();
    const bool isPart = parent->inherits("QComboBox") || parent->inherits("QAbstractSpinBox") ||
                        parent->inherits("QLineEdit") || parent->inherits("QTabBar") ||
                        widget.inherits("QScrollBar") || widget.inherits("QHeaderView") ||
                        widget.inherits("QToolBarExtension") || widget.inherits("QTableCornerButton");
    return !isPart && std::ranges::any_of(std::array{"QAbstractButton", "QAbstractSlider", "QAbstractSpinBox",
                                                     "QComboBox", "QLineEdit", "QAbstractItemView",
                                                     "QTextEdit", "QPlainTextEdit"},
                                          [&](const char* kind) { return widget.inherits(kind); });
}

} // namespace

void WindowTest::hasEveryCommandInAMenuWithATipAndFindsIt() {
    Driver driver;
    openSample(driver, "culvert/culvert.scenario");
    for (const QMainWindow* window :
         std::array<const QMainWindow*, 2>{&driver.tab(), &driver.tab().study()}) {
        const std::vector<ui::CommandSearch::Entry> commands = ui::CommandSearch::commandsOf(*window);
        QStringList keys;
        for (const ui::CommandSearch::Entry& entry : commands) {
            const QString help = entry.action->whatsThis();
            QVERIFY2(help.size() > 10 && entry.action->toolTip().contains(help.toHtmlEscaped()),
                     qPrintable(entry.action->text()));
            std::ranges::for_each(entry.action->shortcuts(),
                                  [&](const QKeySequence& key) { keys << key.toString(); });
        }
        QCOMPARE(keys.removeDuplicates(), 0);
        for (const QToolBar* bar : window->findChildren<QToolBar*>()) {
            QList<QAction*> offered;
            for (QAction* action : bar->actions()) {
                offered << (action->menu() != nullptr ? action->menu()->actions() : QList{action});
            }
            for (QAction* action : offered) {
                QVERIFY2(action->text().isEmpty() || std::ranges::any_of(commands,
                                                                         [&](const auto& entry) {
                                                                             return entry.action->text() ==
                                                                                    action->text();
                                                                         }),
                         qPrintable(action->text()));
            }
        }
    }

    const auto ask = [&](const char* words) {
        driver.command("commands");
        QTest::keyClicks(&driver.widget("command-words"), words);
        QTest::keyClick(&driver.widget("command-words"), Qt::Key_Return);
        driver.settle();
    };
    ask("cost to goal");
    QVERIFY(driver.workspace().fields().find("cost-to-goal") != nullptr);
    ask("covert");
    QCOMPARE(driver.scenario().units[0].inquiry.pins.size(), 3);
    ask("plan wait");
    QCOMPARE(driver.scenario().commands.at(0).kind, "wait");
    ask("remove backdrop");
    QVERIFY(driver.widget("command-search").close());
}

void WindowTest::offersTheSettingsOfEverySampleToAStudy() {
    for (const char* sample : {"border/border", "clearance/clearance", "compound/compound", "culvert/culvert",
                               "patrol/patrol", "ridge/ridge", "urban/urban"}) {
        Scenario scenario = sampleScenario(sample);
        scenario.overrides.roles["breacher"] = "guard";
        scenario.overrides.tasks["guard"]["watch"] = {};
        QMenu menu;
        ui::fillSettingsMenu(menu, scenario, false, {});
        QCOMPARE(menu.findChildren<QAction*>(QRegularExpression("^commands[.]")).isEmpty(),
                 scenario.commands.empty());
    }
}

void WindowTest::dropsWhatIsHalfTypedForAUnitThatHasGone() {
    Driver driver;
    openSample(driver, "culvert/culvert.scenario");
    const int steps = driver.workspace().document().history().count();
    QWidget& box = driver.widget("height");
    box.setFocus();
    QTest::keyClick(&box, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&box, "2");
    driver.command("delete");
    QVERIFY(driver.scenario().units.empty());
    QCOMPARE(driver.workspace().document().history().count(), steps + 1);
}

void WindowTest::namesEveryControl() {
    Driver driver;
    QStringList nameless;
    int count = 0;
    tourEveryScreen(driver, [&](QWidget& window) {
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            if (!widget->isVisibleTo(&window) || !isControl(*widget)) {
                continue;
            }
            ++count;
            // A combo box gives its value for a name, unless it has a label.
            const QAccessibleInterface* reader = QAccessible::queryAccessibleInterface(widget);
            const QString name =
                widget->inherits("QComboBox") ? widget->accessibleName() : reader->text(QAccessible::Name);
            if (!name.contains(QRegularExpression("[A-Za-z]")) &&
                reader->relations(QAccessible::Label).isEmpty()) {
                nameless << QString("%1 '%2' (%3) in %4")
                                .arg(widget->metaObject()->className(), widget->objectName(),
                                     widget->toolTip().left(70), window.windowTitle().left(12));
            }
        }
    });
    nameless.removeDuplicates();
    std::ranges::for_each(nameless, [](const QString& control) { qWarning("%s", qPrintable(control)); });
    QVERIFY(count > 1000);
    QCOMPARE(nameless.size(), 0);
}

void WindowTest::opensAndSearchesTheManual() {
    Driver driver;
    driver.command("tutorial");
    QWidget& tutorial = driver.widget("manual");
    QVERIFY(tutorial.findChild<QTextBrowser*>()->toPlainText().startsWith("Tutorial"));
    QCoreApplication::processEvents();
    QVERIFY(tutorial.width() < 400);
    QCOMPARE(tutorial.findChild<QTextBrowser*>()->width(), tutorial.width());
    QCOMPARE(tutorial.findChild<QTextBrowser*>()->horizontalScrollBar()->maximum(), 0);
    tutorial.close();

    driver.command("manual");
    const QWidgetList windows = QApplication::topLevelWidgets();
    QWidget* manual = *std::ranges::find_if(
        windows, [](const QWidget* one) { return one->objectName() == "manual" && one->isVisible(); });
    Q_EMIT manual->findChild<QTextBrowser*>()->anchorClicked(QUrl("tutorial.md"));
    auto& page = *manual->findChild<QTextBrowser*>();
    const auto title = [&] { return page.toPlainText().section('\n', 0, 0); };
    QCOMPARE(title(), "Tutorial");
    int pictures = 0;
    for (QTextBlock block = page.document()->begin(); block.isValid(); block = block.next()) {
        if (block.text().contains(QChar::ObjectReplacementCharacter)) {
            ++pictures;
            QVERIFY(page.document()->documentLayout()->blockBoundingRect(block).height() > 300);
        }
    }
    QCOMPARE(pictures, 3);

    Q_EMIT page.anchorClicked(QUrl("plans.md#commands"));
    QCOMPARE(title(), "Team plans");
    QCOMPARE(page.cursorForPosition({40, 24}).block().text(), "Commands");
    QTest::mouseClick(manual->findChild<QWidget*>("manual-back"), Qt::LeftButton);
    QCOMPARE(title(), "Tutorial");
    QTest::keyClicks(manual->findChild<QLineEdit*>(), "soule");
    QCOMPARE(title(), "Load, heat and rest");
    QCOMPARE(page.extraSelections().at(0).cursor.selectedText(), "Soule");
}

void WindowTest::fitsALaptopWithOrWithoutOpenGl() {
    // What a desktop's panel and a title bar leave of 1366 by 768.
    constexpr QSize room(1366, 700);
    const ScratchFolder folder;
    Driver driver;
    driver.window.resize(room);
    tourEveryScreen(driver, [&](QWidget& window) {
        const bool small = window.screen()->size().height() <= 768;
        const QSize size = small ? window.size() : window.minimumSizeHint();
        QVERIFY2(
            size.boundedTo(room) == size,
            qPrintable(
                QString("%1 is %2 by %3").arg(window.windowTitle()).arg(size.width()).arg(size.height())));
    });
    QCOMPARE(driver.window.size(), room);

    Scenario scenario = crossing();
    fill(scenario.terrain, {10, 70, 30, 90}, Ground::Water);
    openScenario(driver, scenario, folder / "s.json");

    for (const char* tool : {"paint", "raise", "line", "unit", "select"}) {
        driver.command(tool);
        const auto& bar = shownAs<QToolBar>(driver, "Commands");
        QVERIFY2(bar.widgetForAction(bar.actions().back())->isVisible(), tool);
    }
    // A hint for which the bar has no room goes to the status line.
    const auto& spare = *driver.tab().findChild<QLabel*>("hint");
    driver.command("orders");
    driver.settle();
    QVERIFY(spare.text().contains("Click"));
    driver.command("select");
    driver.settle();
    QCOMPARE(spare.text(), "");
    driver.command("view-scene");

    QCOMPARE(isBlue(driver.colourAt(driver.scene(), {200, 200})),
             qEnvironmentVariable("QT_XCB_GL_INTEGRATION") != "none");
    driver.command("view-map");
    QVERIFY(near(driver.colourAt(driver.map(), {200, 200}), ui::colourOf(Ground::Water)));
    driver.type("speed", "4,5");
    driver.command("save");
    QVERIFY(readFile(folder / "s.json").find(R"("speed": 1.25,)") != std::string::npos);
    QVERIFY(loadScenario(folder / "s.json").value.value().scenario == driver.scenario());
}

} // namespace defilade::testing
