// The part of FileCommands that deals with replays.
#include "core/io/replay_notes.h"
#include "core/record/fork.h"
#include "ui/panels/theme.h"
#include "ui/window/file_commands.h"

#include <QDateTime>

namespace defilade::ui {

void FileCommands::showReplay(Recording recording, const QString& title, const QString& detail) {
    replayTitle_ = title;
    replayDetail_ = detail;
    workspace_->openReplay(std::move(recording));
    Q_EMIT changed();
}

void FileCommands::editReplayScenario() {
    if (mayLeave()) {
        workspace_->openScenario(*workspace_->document().scenario());
        Q_EMIT changed();
    }
}

void FileCommands::fork() {
    Player& player = workspace_->player();
    player.pause();
    const bool live = !workspace_->document().readOnly();

    const auto whole = std::make_shared<Recording>(player.recording());
    const auto halt = std::make_shared<std::stop_source>();
    // A live run is first taken to its end, as there would otherwise be nothing to compare with.
    const auto prepare = [whole, halt, live, tick = player.frame().tick] {
        if (!live) {
            requireReproduced(*whole, resume(whole->script(), tick, halt->get_token()).take());
            return;
        }
        *whole = playedOut(*whole, halt->get_token());
    };
    if (!prompts_.await("The run could not be forked.", prepare, Prompts::Patience::MayCancel)) {
        halt->request_stop();
        return;
    }
    FileCommands& there = newTab_(true);
    there.workspace_->openReplay(*whole);
    there.workspace_->lookAs(*workspace_);
    there.workspace_->fork(std::move(*whole), live ? title() + " as it was at the fork" : replayTitle_);
    there.forkOf_ = title();
    Q_EMIT there.workspace_->notice(
        "Change something, and press Play. The run as it was shows in purple from where the two part.");
    Q_EMIT there.changed();
}

void FileCommands::keepSetAside(const Recording& run) {
    if (run.notes != storedNotes_) {
        FileCommands& there = newTab_(false);
        there.showReplay(run, "Notes on " + title());
        there.workspace_->document().history().resetClean();
        Q_EMIT workspace_->notice(
            "Your notes are about the run as it was, which is now in a tab of its own.");
    }
    replayFile_.clear();
    storedNotes_.clear();
}

bool FileCommands::mayDropNotes() {
    if (workspace_->document().readOnly() || workspace_->document().notes() == storedNotes_) {
        return true;
    }
    const int choice = prompts_.ask("This run has notes, which are kept only in a replay. Save one?",
                                    {"Save Replay…", "Discard", "Cancel"});
    return choice == 1 || (choice == 0 && saveReplay());
}

void FileCommands::mergeNotes(QStringList files) {
    if (files.isEmpty()) {
        files = prompts_.askWhichToOpen("Merge Notes from Replays", "Replays (*.replay);;All files (*)");
    }
    Recording run = workspace_->annotatedRun();
    const std::size_t before = run.notes.size();
    const auto merge = [&] {
        for (const QString& file : files) {
            run.notes = withNotesFrom(file.toStdString(), run);
        }
    };
    if (!files.isEmpty() && prompts_.await("No notes were merged.", merge)) {
        workspace_->document().annotate("Merge Notes", run.notes);
        Q_EMIT workspace_->notice("Took in " +
                                  counted(static_cast<qsizetype>(run.notes.size() - before), "note") + '.');
    }
}

void FileCommands::compare(QString file) {
    if (file.isEmpty()) {
        file = prompts_.askWhatToOpen("Compare with a Replay", "Replays (*.replay);;All files (*)");
    }
    try {
        if (std::optional<Recording> other =
                file.isEmpty() ? std::nullopt : prompts_.load<Recording>(file, loadReplay)) {
            workspace_->compareWith(
                std::make_unique<Comparison>(std::move(*other), QFileInfo(file).fileName()));
        }
    } catch (const Failure& failure) {
        prompts_.complain("The runs cannot be compared.", {failure.what()});
    }
}

bool FileCommands::saveReplay() {
    workspace_->player().pause();
    const Recording run = workspace_->annotatedRun();
    const QString file = prompts_.askWhereToSave("Save Replay", "Replays (*.replay)", baseName(), ".replay");
    const Path path = file.toStdString();
    const QString failure = "The replay could not be saved.";
    std::size_t atRisk = 0;
    if (file.isEmpty() || !prompts_.await(failure, [&] { atRisk = notesOfOtherRunIn(path, run); })) {
        return false;
    }
    if (atRisk > 0 &&
        prompts_.ask(QFileInfo(file).fileName() + " holds another run, with " +
                         counted(static_cast<qsizetype>(atRisk), "note") + " that would be lost.",
                     {"Replace It", "Cancel"}) != 0) {
        return false;
    }

    const std::vector<Note> known =
        QFileInfo(file) == QFileInfo(replayFile_) ? storedNotes_ : std::vector<Note>();
    std::vector<Note> saved;
    if (!prompts_.await(failure,
                        [&] { saved = saveReplayKeepingNotes(run, path, known, OtherRun::Replace); })) {
        return false;
    }
    exports_.announce(file);
    keepNotesIn(file);
    replayTitle_ = QFileInfo(file).fileName();
    noteSaved(saved);
    savedRun_ = run.marks.back();
    if (savedRun_ == workspace_->player().recording().marks.back()) {
        journal_.noteSaved();
    }
    remember(file);
    return true;
}

void FileCommands::noteSaved(const std::vector<Note>& notes) {
    Document& document = workspace_->document();
    if (notes != document.notes()) {
        document.takeInNotes(notes);
        Q_EMIT workspace_->notice(
            "Someone else has changed the notes of this replay. Their changes and yours are both saved.");
    }
    if (document.readOnly() || holdsFork()) {
        document.history().setClean();
    }
    storedNotes_ = notes;
}

void FileCommands::keepNotesIn(const QString& file) {
    replayFile_ = file.isEmpty() ? file : QFileInfo(file).absoluteFilePath();
    storedNotes_ = workspace_->document().notes();
    journal_.setOrigin(replayFile_);
}

bool FileCommands::saveNotes() {
    if (replayFile_.isEmpty() || !mayWriteOver(replayFile_)) {
        return saveReplay();
    }
    const Recording run = workspace_->annotatedRun();
    std::vector<Note> notes;
    const bool saved =
        prompts_.await("The notes could not be saved. Use File ▸ Save Replay to save them elsewhere.", [&] {
            notes = saveReplayKeepingNotes(run, replayFile_.toStdString(), storedNotes_, OtherRun::Keep);
        });
    if (saved) {
        noteSaved(notes);
    }
    return saved;
}

bool FileCommands::mayDropRun() {
    Player& player = workspace_->player();
    const Recording& run = player.recording();
    if (workspace_->document().readOnly() || run.reports.empty() ||
        (savedRun_ && savedRun_->tick >= run.reports.back().tick &&
         upTo(run.marks, savedRun_->tick).back() == savedRun_)) {
        return true;
    }
    player.pause();
    const int choice = prompts_.ask(
        "This run holds what other simulators did, and cannot be run again. Save it as a replay first?",
        {"Save Replay…", "Discard", "Cancel"});
    return choice == 1 || (choice == 0 && saveReplay());
}

} // namespace defilade::ui
