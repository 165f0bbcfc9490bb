#include "ui/document/document.h"

#include "core/scenario/check.h"
#include "ui/document/group_edits.h"
#include "ui/document/items.h"
#include "ui/document/plan_edits.h"

namespace defilade::ui {

class Document::Step : public QUndoCommand {
public:
    struct State {
        ScenarioPtr scenario;
        Selection selection;
    };

    Step(Document& document, const QString& label, Gesture gesture, State after)
        : QUndoCommand(label),
          document_(&document),
          gesture_(gesture),
          before_{document.scenario_, document.selection_},
          after_(std::move(after)) {}

    Gesture gesture() const { return gesture_; }
    const State& before() const { return before_; }

    void undo() override { document_->restore(before_.scenario, before_.selection); }
    void redo() override { document_->restore(after_.scenario, after_.selection); }
    int id() const override { return 1; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = dynamic_cast<const Step&>(*other);
        if (gesture_ == Gesture::None || next.gesture_ != gesture_) {
            return false;
        }
        after_ = next.after_;
        setObsolete(*after_.scenario == *before_.scenario);
        return true;
    }

private:
    Document* document_;
    Gesture gesture_;
    State before_;
    State after_;
};

class Document::Annotation : public QUndoCommand {
public:
    Annotation(Document& document, const QString& label, std::vector<Note> notes)
        : QUndoCommand(label),
          document_(&document),
          before_(document.notes_),
          after_(std::move(notes)),
          run_(document.notedRun_) {}

    void undo() override { change(after_, before_); }
    void redo() override { change(before_, after_); }

private:
    /// Whatever has been taken in from others meanwhile stays.
    void change(const std::vector<Note>& from, const std::vector<Note>& to) {
        if (run_ == document_->notedRun_) {
            document_->takeInNotes(mergedNotes(from, to, document_->notes_));
        }
    }

    Document* document_;
    std::vector<Note> before_;
    std::vector<Note> after_;
    int run_;
};

Document::Document() : scenario_(std::make_shared<Scenario>(Scenario{.terrain = Terrain::flat({1, 1})})) {}

void Document::open(Scenario scenario, std::optional<ScenarioFile> file, bool readOnly,
                    std::vector<Note> notes) {
    notes_ = std::move(notes);
    scenario_ = std::make_shared<Scenario>(std::move(scenario));
    file_ = std::move(file);
    readOnly_ = readOnly;
    selection_ = {};
    history_.clear();
    // Clearing a history with no steps in it leaves it marked as it was.
    history_.setClean();
    Q_EMIT opened();
    Q_EMIT selectionChanged();
}

void Document::annotate(const QString& label, std::vector<Note> notes) {
    std::ranges::stable_sort(notes, {}, [](const Note& note) { return note.tick; });
    if (notes != notes_) {
        history_.push(new Annotation(*this, label, std::move(notes)));
    }
}

void Document::takeInNotes(std::vector<Note> notes) {
    notes_ = std::move(notes);
    Q_EMIT annotated();
}

void Document::forgetNotes() {
    ++notedRun_;
    takeInNotes({});
}

bool Document::modified() const {
    const int clean = history_.cleanIndex();
    if (readOnly_ || clean < 0) {
        return !history_.isClean();
    }
    for (int i = std::min(clean, history_.index()); i < std::max(clean, history_.index()); ++i) {
        if (dynamic_cast<const Step*>(history_.command(i)) != nullptr) {
            return true;
        }
    }
    return false;
}

void Document::markSaved(ScenarioFile file) {
    const bool current = file.scenario == *scenario_;
    file_ = std::move(file);
    if (current) {
        history_.setClean();
    } else {
        history_.resetClean();
    }
}

bool Document::edit(const QString& label, Scenario next, Gesture gesture,
                    const std::optional<Selection>& selection) {
    if (readOnly_) {
        Q_EMIT refused("A replay cannot be changed. Use Review ▸ Fork from Here to change something.");
        return false;
    }
    keepGroupsWhole(*scenario_, next);
    if (const Problems problems = checkValues(next); hasErrors(problems)) {
        Q_EMIT refused(QString::fromStdString(problems.front().message));
        return false;
    }
    if (const std::optional<std::string> name = brokenLock(*scenario_, next)) {
        Q_EMIT refused(
            QString::fromStdString(*name + " is locked. Click its padlock in the outline to change it."));
        return false;
    }
    next.derive();
    keepPlansWhole(*scenario_, next);
    if (next != *scenario_) {
        history_.push(
            new Step(*this, label, gesture,
                     {std::make_shared<Scenario>(std::move(next)), selection.value_or(selection_)}));
    }
    return true;
}

void Document::abandon(Gesture gesture) {
    const auto* last = dynamic_cast<const Step*>(history_.command(history_.index() - 1));
    if (last != nullptr && gesture != Gesture::None && last->gesture() == gesture) {
        history_.push(new Step(*this, last->text(), gesture, last->before()));
    }
}

void Document::select(const Selection& selection) {
    if (selection_ != selection) {
        selection_ = selection;
        Q_EMIT selectionChanged();
    }
}

void Document::deleteSelection() {
    if (placeOf(*scenario_, selection_)) {
        Scenario next = *scenario_;
        removePart(next, selection_);
        std::ranges::for_each(selection_.others, [&](const Selection& item) { removePart(next, item); });
        const Selection left = placeOf(next, selection_.whole()) ? selection_.whole() : Selection();
        edit("Delete", std::move(next), Gesture::None, left);
    }
}

void Document::restore(const ScenarioPtr& scenario, const Selection& selection) {
    scenario_ = scenario;
    const bool reselected = selection_ != selection;
    selection_ = selection;
    Q_EMIT edited();
    if (reselected) {
        Q_EMIT selectionChanged();
    }
}

} // namespace defilade::ui
