#pragma once

#include "core/io/scenario_file.h"
#include "core/record/note.h"
#include "ui/document/selection.h"

#include <QUndoStack>

namespace defilade::ui {

/// Edits made under one gesture, such as a stroke or the drag of a slider, are one step to undo.
enum class Gesture : std::uint64_t { None };

/// The open scenario, with its history and what is selected in it.
///
/// An undo step is the whole scenario before and after. That costs little, as the two share every tile of
/// terrain that was not touched, and it means that no kind of edit needs its own code for undoing.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    /// Starts afresh. `file` is where the scenario is stored, if anywhere.
    void open(Scenario scenario, std::optional<ScenarioFile> file, bool readOnly = false,
              std::vector<Note> notes = {});

    const ScenarioPtr& scenario() const { return scenario_; }
    const std::optional<ScenarioFile>& file() const { return file_; }
    bool readOnly() const { return readOnly_; }
    /// True if the scenario has unsaved changes, or a replay's notes have.
    bool modified() const;
    QUndoStack& history() { return history_; }

    void markSaved(ScenarioFile file);

    Gesture beginGesture() { return Gesture{++gestures_}; }

    /// Makes `next` the scenario, and selects `selection` if one is given. If `next` fails checkValues() or
    /// changes something that is locked, nothing changes, refused() is emitted and the result is false.
    bool edit(const QString& label, Scenario next, Gesture gesture = Gesture::None,
              const std::optional<Selection>& selection = std::nullopt);

    /// Takes back all that was done under `gesture`, if it was the last thing done, and leaves no step
    /// behind.
    void abandon(Gesture gesture);

    /// Those on the run, in order of time. They are all that can be changed in a replay.
    const std::vector<Note>& notes() const { return notes_; }
    void annotate(const QString& label, std::vector<Note> notes);

    /// For notes that now have other reviewers' changes too. It is no step, so undoing never takes theirs
    /// back.
    void takeInNotes(std::vector<Note> notes);

    /// For when the run that they are about has gone. Undo does not bring them back.
    void forgetNotes();

    const Selection& selection() const { return selection_; }
    void select(const Selection& selection);
    void deleteSelection();

Q_SIGNALS:
    void opened();
    void edited();
    void annotated();
    void selectionChanged();
    void refused(const QString& why);

    /// The analyst wants to click on the map for that setting.
    void wantsPlace(const QString& label, const std::function<void(defilade::Point)>& take);

private:
    class Step;
    class Annotation;

    void restore(const ScenarioPtr& scenario, const Selection& selection);

    ScenarioPtr scenario_;
    std::optional<ScenarioFile> file_;
    Selection selection_;
    std::vector<Note> notes_;
    bool readOnly_ = false;
    std::uint64_t gestures_ = 0;
    int notedRun_ = 0; ///< Counts the runs whose notes have been forgotten.
    QUndoStack history_;
};

} // namespace defilade::ui
