#pragma once

#include "core/study/study.h"
#include "ui/document/disk_watch.h"
#include "ui/document/recovery.h"
#include "ui/document/run_journal.h"
#include "ui/document/workspace.h"
#include "ui/window/exports.h"
#include "ui/window/prompts.h"

namespace defilade::ui {

/// New, open and save.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Workspace& workspace, QWidget* window);

    /// The scenarios and studies that come with Defilade.
    static QStringList samples();

    /// False for a sample and for a read-only file. Each is opened as a copy, which is saved under a new
    /// name.
    static bool mayWriteOver(const QString& file);

    /// Those that still exist, latest first.
    static QStringList recentFiles();

    void createScenario();
    void importTerrain(const QStringList& files = {});
    void chooseAndOpen();

    /// Adds the units and danger areas of a CSV file, as one step. Asks which if none is named.
    void addList(QString file = {});

    /// Adds the units of an MSDL file, as one step. Asks which if none is named.
    void addMsdl(QString file = {});

    /// Fits the unit's pace to a recorded walk, as one step. Asks which if none is named.
    void fitPaceOf(const UnitId& unit, QString file = {});

    void open(const QString& file);

    /// Lays a georeferenced picture on the land, as one step. Asks which if none is named.
    void setBackdrop(QString file = {});

    /// Adds what is dropped to the open scenario if it is a list or a picture, and otherwise opens or imports
    /// it. A GPX file that is dropped on a unit, or while one is selected, fits that unit's pace.
    void takeDrop(const QStringList& files, const UnitId& under = {});

    /// Opens a scenario or a replay, and imports anything else.
    void openOrImport(const QStringList& files);

    /// Offers the unsaved work that a crash has left. True if some was opened.
    bool offerRecovery();
    Recovery& recovery() { return recovery_; }
    RunJournal& journal() { return journal_; }

    /// Makes the scenario of the replay on show, as it was at the start, into an untitled one.
    void editReplayScenario();

    /// Goes on from the moment on show in a new tab, with a run that can be changed, beside the run as it
    /// was.
    void fork();

    /// Sets a replay beside the run on show. Asks which if none is named.
    void compare(QString file = {});

    /// In a replay, this saves the replay with its notes. False if nothing was saved. A pack is
    /// never written over unasked.
    bool save();

    /// The same, after saving a replay if a live run has notes that are in none.
    void saveAll();
    bool saveAs();
    bool saveReplay();
    Exports& exports() { return exports_; }

    /// Offers to save any changes. False if the analyst would rather stay.
    bool mayLeave();

    /// Offers to save a run that has heard other simulators, as it could never be run again. False if the
    /// analyst would rather keep it.
    bool mayDropRun();

    /// `settle` is called first, and returns false if the scenario must stay.
    void beforeLeaving(std::function<bool()> settle) { settle_ = std::move(settle); }

    /// `settle` is called before another study is opened, and returns false if it must not be.
    void beforeOpeningStudy(std::function<bool()> settle) { settleStudy_ = std::move(settle); }

    /// `take` has the first refusal of each GPX file that is dropped, and returns true if it has used it.
    void offerGpxTo(std::function<bool(const QString&)> take) { takeGpx_ = std::move(take); }

    /// `open` makes a new tab, for a replay or a fork, and gives its commands. It is in front if `inFront`.
    void openTabsWith(std::function<FileCommands&(bool inFront)> open) { newTab_ = std::move(open); }

    /// Adds the notes of other reviewers' copies of the run on show, as one step. Asks which if none is
    /// named.
    void mergeNotes(QStringList files = {});

    /// `detail` is added to the names that are offered for its files, until it is saved.
    void showReplay(Recording recording, const QString& title, const QString& detail = {});

    /// For the title bar.
    QString title() const;

Q_SIGNALS:
    /// What is open, or where it is stored, has changed.
    void changed();

    /// Its scenario has just been opened.
    void studyOpened(const defilade::Study& study, const defilade::Path& path);

private:
    bool saveTo(const QString& file);
    void openStored(const QString& file);
    void openStudy(const QString& file);
    bool saveNotes();
    /// `notes` are those that have just been saved with the replay on show.
    void noteSaved(const std::vector<Note>& notes);
    void keepNotesIn(const QString& file);
    void keepSetAside(const Recording& run);
    bool mayDropNotes();
    bool offerScenarioRecovery();
    bool offerRunRecovery();
    void offerReload();
    QString baseName() const;
    void remember(const QString& file);

    /// Only a replay holds the whole of it, as a scenario cannot say when a change was made.
    bool holdsFork() const { return !forkOf_.isEmpty() && !workspace_->document().file(); }

    Workspace* workspace_;
    Prompts prompts_;
    std::function<bool()> settle_;
    std::function<FileCommands&(bool)> newTab_;
    std::function<bool()> settleStudy_;
    std::function<bool(const QString&)> takeGpx_;
    Exports exports_{*workspace_, prompts_, [this] { return baseName(); }};
    QString replayTitle_;
    QString replayDetail_;
    QString forkOf_;                ///< The title of the tab that it was forked from, if it was.
    QString replayFile_;            ///< Empty if the replay on show has none.
    std::vector<Note> storedNotes_; ///< As they were last read from it or written to it.
    std::optional<Mark> savedRun_;  ///< The end of the run that was last saved as a replay.
    Recovery recovery_;
    RunJournal journal_{*workspace_};
    DiskWatch disk_;
    bool holdsSomething_ = false;
    bool atWork_ = false; ///< Saving, or asking about a change on disk.
};

} // namespace defilade::ui
