#include "ui/window/command.h"

#include "ui/help/command_search.h"
#include "ui/help/manual_window.h"
#include "ui/panels/theme.h"

#include <QApplication>
#include <QFileInfo>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>

namespace defilade::ui {

QAction* addCommand(QMenu& menu, const QString& id, const QString& title, const QString& keys,
                    const QString& help) {
    QAction* action = menu.addAction(QFileInfo::exists(":/icons/" + id + ".svg") ? icon(id) : QIcon(), title);
    action->setObjectName(id);
    action->setShortcuts(keys.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(keys));
    explain(*action, help);
    menu.setToolTipsVisible(true);
    return action;
}

QAction* addCommand(QMenu& menu, const QString& id, const QString& title, const QString& keys,
                    const QString& help, const QObject& owner, const std::function<void()>& command) {
    QAction* action = addCommand(menu, id, title, keys, help);
    QObject::connect(action, &QAction::triggered, &owner, [command] {
        enterWhatIsTyped();
        command();
    });
    return action;
}

void explain(QAction& action, const QString& help) {
    const QString keys = action.shortcut().toString(QKeySequence::NativeText);
    action.setWhatsThis(help);
    action.setToolTip("<p style='white-space:pre'><b>" + plainTitleOf(action).toHtmlEscaped() + "</b>" +
                      (keys.isEmpty() ? "" : "   " + keys.toHtmlEscaped()) + "<br>" + help.toHtmlEscaped() +
                      "</p>");
}

void addHelpMenu(QMainWindow& window, const QString& page) {
    QMenu& menu = *window.menuBar()->addMenu("&Help");
    const auto add = [&](const char* id, const char* title, const char* keys, const char* help,
                         const std::function<void()>& command) {
        addCommand(menu, id, title, keys, help, window, command);
    };
    add("commands", "Search the &Commands…", "Ctrl+Shift+P; /",
        "Find any command of the menus by typing a part of it.", [&window] { CommandSearch::open(window); });
    menu.addSeparator();
    add("tutorial", "&Tutorial", "", "Make and run a first scenario, in five minutes.",
        [&window] { ManualWindow::openBeside("tutorial.md", window); });
    add("manual", "&Manual", "F1", "Read or search the manual. It needs no network.",
        [&window, page] { ManualWindow::open(page, window); });
    menu.addSeparator();
    add("about", "&About Defilade", "", "Show the version and the licence.", [&window] {
        QMessageBox::about(
            &window, "About Defilade",
            "<h3>Defilade " + QApplication::applicationVersion() +
                "</h3><p>A scenario editor and live visualiser for people moving under threat.</p>"
                "<p>Free software under the GNU General Public License, version 3 or later.</p>");
    });
}

} // namespace defilade::ui
