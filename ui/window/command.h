#pragma once

#include <QAction>

#include <functional>

class QMainWindow;
class QMenu;

// What the menus of all windows share.
namespace defilade::ui {

/// Its icon, if it has one, is named by its id. `help` is a sentence, for its tool tip and for the command
/// search.
QAction* addCommand(QMenu& menu, const QString& id, const QString& title, const QString& keys,
                    const QString& help);

/// The same, which runs `command` while `owner` lasts, once what is being typed has been entered.
QAction* addCommand(QMenu& menu, const QString& id, const QString& title, const QString& keys,
                    const QString& help, const QObject& owner, const std::function<void()>& command);

/// Gives that help to an action that was made elsewhere.
void explain(QAction& action, const QString& help);

/// `page` is the one of the manual that is about this window.
void addHelpMenu(QMainWindow& window, const QString& page);

} // namespace defilade::ui
