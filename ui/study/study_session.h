#pragma once

#include "core/batch/study_folder.h"
#include "core/batch/study_run.h"
#include "core/study/findings.h"
#include "ui/document/document.h"
#include "ui/document/worker.h"

#include <QElapsedTimer>

namespace defilade::ui {

/// A study of the document's scenario, with its history, its run and its findings.
///
/// Finished trials are kept on disk under the study's fingerprint. So they outlast a crash, and come back
/// when an edit is undone.
class StudySession : public QObject {
    Q_OBJECT

public:
    explicit StudySession(Document& document);

    /// `path` is empty for one that has not been saved.
    void open(Study study, Path path);
    void markSaved(Path path);

    /// If no study has been begun, opens the last that was run, provided that it was of this scenario; or
    /// else a copy of one that is stored beside the scenario.
    void takeUpLast();

    const Study& study() const { return study_; }
    const Path& path() const { return path_; }
    const Scenario& scenario() const { return *document_->scenario(); }
    QUndoStack& history() { return history_; }

    /// Edits in a row that have the same `control` are one step to undo.
    void edit(const QString& label, Study next, int control = 0);
    int newControl() { return ++controls_; }

    /// Nothing is worked out while it is not active.
    void setActive(bool active);

    /// Why the study cannot be run, if it cannot.
    const QString& problem() const { return problem_; }

    /// Null while there is a problem, or it is still being looked for. They may be of no trials.
    const std::shared_ptr<const Findings>& findings() const { return findings_; }

    /// Goes on from the trials that are finished. If another model ran those, it begins afresh in another
    /// folder.
    void run();
    void stop();
    bool running() const { return runner_.busy(); }
    const StudyRun::Progress& progress() const { return progress_; }

    /// Forgets the finished trials. Throws Failure.
    void discardTrials();

    bool busy() const { return running() || reader_.busy() || finder_.busy(); }

Q_SIGNALS:
    void edited();
    void changed();
    void failed(const QString& why);

private:
    class Step;

    void review();

    Document* document_;
    Study study_;
    Path path_;
    QUndoStack history_;
    int controls_ = 0;
    bool active_ = false;
    bool begunAfresh_ = false; ///< Another model's trials are no longer shown.
    ScenarioPtr reviewed_;
    QString problem_;
    Path folder_;
    std::shared_ptr<const Findings> findings_;
    StudyRun::Progress progress_;
    QElapsedTimer sinceReview_;
    Worker finder_;
    Worker reader_;
    Worker runner_;
};

} // namespace defilade::ui
