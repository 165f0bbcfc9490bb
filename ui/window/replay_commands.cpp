// The part of FileCommands that deals with replays.
#include "core/io/replay_file.h"
#include "ui/window/file_commands.h"

#include <QDateTime>

namespace defilade::ui {

void FileCommands::showReplay(Recording recording, const QString& title) {
    replayTitle_ = title;
    replayFile_.clear();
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
    if (!live && !mayLeave()) {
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
    const QString file = exports_.saveReplay();
    if (!file.isEmpty() && workspace_->document().readOnly()) {
        replayFile_ = file;
        replayTitle_ = QFileInfo(file).fileName();
        workspace_->document().history().setClean();
    }
    if (!file.isEmpty()) {
        remember(file);
    }
    return !file.isEmpty();
}

bool FileCommands::saveNotes() {
    if (replayFile_.isEmpty()) {
        return saveReplay();
    }
    const bool saved =
        prompts_.await("The notes could not be saved. Use File ▸ Save Replay to save them elsewhere.",
                       [run = workspace_->annotatedRun(), file = replayFile_] {
                           defilade::saveReplay(run, file.toStdString());
                       });
    if (saved) {
        workspace_->document().history().setClean();
    }
    return saved;
}

bool FileCommands::offerRunRecovery() {
    return std::ranges::any_of(RunJournal::orphans(), [this](const QString& file) {
        const int choice =
            prompts_.ask("Defilade ended with a run, or notes on one, unsaved. There is a replay from " +
                             QFileInfo(file).lastModified().toString("yyyy-MM-dd HH:mm") + '.',
                         {"Open It", "Discard", "Ask Next Time"});
        std::optional<Recording> run =
            choice == 0 ? prompts_.load<Recording>(file, loadReplay) : std::nullopt;
        const bool opened = run.has_value();
        if (run) {
            showReplay(std::move(*run), "Recovered run");
            workspace_->document().history().resetClean();
            journal_.adopt(file);
        } else if (choice == 1) {
            QFile::remove(file);
        }
        return opened;
    });
}

} // namespace defilade::ui
