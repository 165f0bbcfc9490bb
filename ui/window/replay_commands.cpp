// The part of FileCommands that deals with replays.
#include "core/io/replay_file.h"
#include "core/sim/fork.h"
#include "ui/window/file_commands.h"

#include <QDateTime>

namespace defilade::ui {

void FileCommands::showReplay(Recording recording, const QString& title, const QString& detail) {
    replayTitle_ = title;
    replayDetail_ = detail;
    workspace_->openReplay(std::move(recording));
    keepNotesIn({});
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
    if (live ? !mayDropRun() : !mayLeave()) {
        return;
    }
    const auto whole = std::make_shared<Recording>(player.recording());
    const auto halt = std::make_shared<std::stop_source>();
    // A live run is first taken to its end, as there would otherwise be nothing to compare with.
    const auto prepare = [whole, halt, live, tick = player.frame().tick] {
        if (!live) {
            requireReproduced(*whole, resume(whole->script(), tick, halt->get_token()).take());
            return;
        }
        Run run = resume(whole->script(), whole->end(), halt->get_token());
        while (!run.world().finished() && !halt->stop_requested()) {
            run.step(nullptr, halt->get_token());
        }
        *whole = run.take();
    };
    if (!prompts_.await("The run could not be forked.", prepare, Prompts::Patience::MayCancel)) {
        halt->request_stop();
        return;
    }
    workspace_->fork(std::move(*whole), live ? "this one as it was before the fork" : replayTitle_);
    Q_EMIT workspace_->notice(
        "Change something, and press Play. The run as it was shows in purple from where the two part.");
    Q_EMIT changed();
}

void FileCommands::compare(QString file) {
    file = file.isEmpty()
               ? prompts_.askWhatToOpen("Compare with a Replay", "Replays (*.replay);;All files (*)")
               : file;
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
    const QString file = exports_.saveReplay(notesElsewhere_ ? notesElsewhere_() : std::vector<Note>());
    if (!file.isEmpty() && workspace_->document().readOnly()) {
        keepNotesIn(file);
        replayTitle_ = QFileInfo(file).fileName();
        workspace_->document().history().setClean();
    }
    if (!file.isEmpty()) {
        savedRun_ = workspace_->player().recording().marks.back();
        remember(file);
    }
    return !file.isEmpty();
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
    Recording run = workspace_->annotatedRun();
    const bool saved =
        prompts_.await("The notes could not be saved. Use File ▸ Save Replay to save them elsewhere.", [&] {
            // Another reviewer may have saved since.
            if (const std::optional<Recording> stored = loadReplay(replayFile_.toStdString()).value) {
                if (stored->marks != run.marks) {
                    throw Failure(replayFile_.toStdString() + " now holds another run.");
                }
                run.notes = mergedNotes(storedNotes_, run.notes, stored->notes);
            }
            defilade::saveReplay(run, replayFile_.toStdString());
        });
    if (saved) {
        if (run.notes != workspace_->document().notes()) {
            workspace_->document().annotate("Take In Others' Notes", run.notes);
            Q_EMIT workspace_->notice(
                "Someone else has changed the notes of this replay. Their changes and yours are both saved.");
        }
        workspace_->document().history().setClean();
        storedNotes_ = run.notes;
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
