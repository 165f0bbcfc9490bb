#pragma once

#include "core/record/recording.h"
#include "ui/study/study_session.h"
#include "ui/window/file_commands.h"

#include <QMainWindow>

class QLabel;
class QProgressBar;
class QPushButton;

namespace defilade::ui {

class DesignPanel;
class ResultsPanel;

/// Sets up, runs and explores a study of the editor's scenario.
class StudyWindow : public QMainWindow {
    Q_OBJECT

public:
    StudyWindow(Document& document, FileCommands& files);
    ~StudyWindow() override;

    StudySession& session() { return session_; }
    bool busy() const;

    /// Offers to save any changes. False if the analyst would rather stay.
    bool mayLeave();

Q_SIGNALS:
    void closed();
    void trialOpened(const defilade::Recording& run, const QString& title);

private:
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

    void addCommands();
    QWidget* makeRunBar();
    void refresh();
    void openTrial(TrialKey key);
    bool save(bool askWhere);
    QString askForFolder(const QString& caption) const;
    void exportResults();
    void writeForSlurm();
    QString baseName() const;

    Document* document_;
    FileCommands* files_;
    StudySession session_;
    Prompts prompts_{this};
    Path scenarioPath_; ///< That of the scenario that the study was begun or opened with.
    DesignPanel* design_;
    ResultsPanel* results_;
    QLabel* state_;
    QProgressBar* progress_;
    QPushButton* run_;
};

} // namespace defilade::ui
