#pragma once

#include "ui/window/actions.h"

#include <QMainWindow>

class QStackedWidget;

namespace defilade::ui {

class Layouts;
class StudyWindow;
class WelcomePage;

/// One scenario or replay, with its menus, views and panels.
class EditorTab : public QMainWindow {
    Q_OBJECT

public:
    EditorTab();
    ~EditorTab() override;

    Workspace& workspace() { return workspace_; }
    FileCommands& files() { return files_; }
    const ViewArea& views() const { return *views_; }

    void showMoment(const Event& moment);

    /// It is made when it is first asked for.
    StudyWindow& study();

    /// Offers to save any changes, to its study too. False if the analyst would rather stay.
    bool mayClose();

    /// True while anything that is on show is still being worked out.
    bool busy() const;

Q_SIGNALS:
    void closed();

    /// Its study is to be shown in a tab of its own, or no longer.
    void studyShown(QMainWindow* study);
    void studyClosed(QMainWindow* study);

    void trialOpened(const defilade::Recording& run, const QString& title,
                     const std::optional<defilade::Event>& moment = {});

private:
    void closeEvent(QCloseEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    void addToolBars();
    template <class Dialog>
    void addLinkDialog(const QString& id, const QString& tip);

    void showEditor();
    void showTitle();
    void showStudy();

    Workspace workspace_;
    Toolbox toolbox_{workspace_};
    FileCommands files_{workspace_, this};
    ViewArea* views_;
    Actions actions_;
    WelcomePage* welcome_;
    QStackedWidget* pages_;
    std::unique_ptr<StudyWindow> study_;
    Layouts* layouts_ = nullptr;
    bool editing_ = false; ///< False while the welcome page shows.
    bool studyOpen_ = false;
};

} // namespace defilade::ui
