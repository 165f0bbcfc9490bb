#pragma once

#include "core/io/replay_file.h"
#include "ui/document/workspace.h"

#include <QLockFile>

namespace defilade::ui {

/// Writes the live run, or a replay whose notes are unsaved, to a file of its own each second. It locks the
/// file for as long as the program lives, so one whose lock is free was left by a crash.
class RunJournal : public QObject {
public:
    explicit RunJournal(Workspace& workspace);

    /// Removes the file.
    ~RunJournal() override;

    /// The files that crashes have left, latest first.
    static QStringList orphans();

    /// The replay whose notes an orphan holds; empty for a run that has no file.
    static QString originOf(const QString& orphan);
    void setOrigin(const QString& file) { origin_ = file; }
    static void discard(const QString& orphan);

    /// Takes over an orphan that has just been opened, so that there is never a moment without a copy.
    void adopt(const QString& orphan);

    /// There is nothing to recover for as long as the run stays as it now is.
    void noteSaved();

    /// Without waiting for the second to be up.
    void writeNow();

    const QString& file() const { return file_; }
    bool busy() const { return worker_->busy(); }

private:
    void startAfresh();

    Workspace* workspace_;
    QString file_;
    QString origin_;
    QLockFile lock_;
    std::shared_ptr<ReplayWriter> writer_; ///< Only the worker uses it. Null while there is no file.
    Mark written_;
    ScenarioPtr writtenOrder_;
    std::vector<Note> writtenNotes_;
    std::optional<std::tuple<Mark, ScenarioPtr, std::vector<Note>>>
        saved_; ///< Its end, last order and notes.
    bool failed_ = false;
    QTimer due_;
    std::unique_ptr<Worker> worker_ = std::make_unique<Worker>();
};

} // namespace defilade::ui
