#pragma once

#include "ui/window/file_commands.h"
#include "ui/window/view_area.h"

#include <QAction>

class QMainWindow;
class QMenu;

namespace defilade::ui {

/// Everything that the analyst can command, filed under stable ids. Menus, tool bars and shortcuts all share
/// these.
class Actions : public QObject {
public:
    /// Fills the window's menu bar.
    Actions(QMainWindow& window, Workspace& workspace, Toolbox& toolbox, FileCommands& files,
            ViewArea& views);

    /// It must exist.
    QAction* operator[](const QString& id) const;
    QList<QAction*> list(const QStringList& ids) const;

    /// The menu that panels add their switches to.
    QMenu& panelsMenu() const { return *panelsMenu_; }

    /// Until this is called, only the commands that need no scenario can be used.
    void enableEditing();

private:
    /// When a command can be used.
    enum class Needs : std::uint8_t {
        Nothing,
        Anything,
        Recording,
        Scenario,
        Replay,
        Savable,
        Notes,
        Comparison,
        Selection,
        Deletable,
        Unit,
        Backdrop,
        Orders,
        Past,
        Future
    };

    QAction* add(QMenu* menu, const QString& id, const QString& title, const QString& keys, Needs needs,
                 const std::function<void()>& command);
    void addFileMenu(FileCommands& files, ViewArea& views);
    void addReviewMenu(FileCommands& files, ViewArea& views);
    void addEditMenu();
    void addScenarioMenu(FileCommands& files);
    void addToolsMenu();
    void addRunMenu(FileCommands& files);
    void addViewMenu(ViewArea& views);
    void addHelpMenu();
    void saveUnitAsTemplate() const;
    bool met(Needs needs) const;
    void refresh();

    QMainWindow* window_;
    Workspace* workspace_;
    Toolbox* toolbox_;
    ViewArea* views_;
    QMenu* panelsMenu_ = nullptr;
    std::vector<std::pair<QAction*, Needs>> actions_;
    bool editing_ = false;
    bool shownPlaying_ = false;
};

} // namespace defilade::ui
