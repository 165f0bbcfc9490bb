#pragma once

#include "ui/window/actions.h"

#include <QMainWindow>

class QDockWidget;
class QStackedWidget;

namespace defilade::ui {

class StudyWindow;
class WelcomePage;

/// Puts the parts together, and remembers where the analyst left them.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return workspace_; }
    FileCommands& files() { return files_; }
    const ViewArea& views() const { return *views_; }

    /// Each is made when it is first asked for. The second shows the trials of a study.
    StudyWindow& study();
    MainWindow& viewer();

    /// True while anything that is on show is still being worked out.
    bool busy() const;

private:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    void addToolBars();
    void addPanels();
    void shareTheBottom(QDockWidget* dock);
    void shareAsTab(QDockWidget* dock, QDockWidget* host);
    void addExerciseDialog();

    /// Notes belong to a replay, so a live run is first opened as one in the viewer.
    void takeNote();

    /// Those that the viewer holds, if it shows this live run or an earlier part of it.
    std::vector<Note> notesInViewer();

    void showEditor();
    void showTitle();
    void showTrial(const Recording& run, const QString& title);

    Workspace workspace_;
    Toolbox toolbox_{workspace_};
    FileCommands files_{workspace_, this};
    ViewArea* views_;
    Actions actions_;
    WelcomePage* welcome_;
    QStackedWidget* pages_;
    std::unique_ptr<StudyWindow> study_;
    std::unique_ptr<MainWindow> viewer_;
    QByteArray standardLayout_;
    bool editing_ = false; ///< False while the welcome page shows.
    bool second_ = false;  ///< Another window's viewer, whose layout is not remembered.
};

} // namespace defilade::ui
