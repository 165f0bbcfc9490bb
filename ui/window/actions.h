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

    /// Puts the commands of the window's panels into its menus. Call it once they have all been made.
    /// `switches` show and hide each.
    void takeInPanels(const QList<QAction*>& switches);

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
    static QString helpFor(const QString& id);

    /// For a menu that something else fills. `help` is for each of its entries, whose title replaces %1.
    void adopt(QMenu* parent, QMenu* menu, const QString& title, const QString& help, Needs needs);

    /// Opens a panel, and presses one of its buttons.
    void pressInPanel(const QString& panel, const QString& button) const;

    void addFileMenu(FileCommands& files, ViewArea& views);
    void addReviewMenu(FileCommands& files, ViewArea& views);
    void addEditMenu();
    void addScenarioMenu(FileCommands& files);
    void addToolsMenu();
    void addPlanMenu();
    void addRunMenu(FileCommands& files);
    void addViewMenu(ViewArea& views);
    void addCameraMenu(QMenu& parent, ViewArea& views);
    void addLayersMenu(QMenu& parent);
    void saveUnitAsTemplate() const;

    /// What can be done at that place, and to what is selected.
    void showMenuAt(const Pointer& pointer, QPoint onScreen);
    bool met(Needs needs) const;
    void refresh();

    QMainWindow* window_;
    Workspace* workspace_;
    Toolbox* toolbox_;
    ViewArea* views_;

    std::vector<std::pair<QAction*, Needs>> actions_;
    bool editing_ = false;
    bool shownPlaying_ = false;
};

} // namespace defilade::ui
