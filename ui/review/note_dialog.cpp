#include "ui/review/note_dialog.h"

#include "core/base/text.h"
#include "core/gis/locator.h"
#include "core/report/review_report.h"
#include "core/scenario/check.h"
#include "ui/layers/layer_kind.h"
#include "ui/panels/place_form.h"
#include "ui/panels/theme.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRadioButton>
#include <QSettings>

namespace defilade::ui {

namespace {

void askAndAdd(Workspace& workspace, Note draft, QWidget* parent) {
    draft.reviewer = QSettings().value("reviewer").toString().toStdString();
    if (NoteDialog dialog(workspace.player().recording(), draft, parent);
        dialog.exec() == QDialog::Accepted) {
        std::vector<Note> notes = workspace.document().notes();
        addTo(notes, dialog.note());
        QSettings().setValue("reviewer", QString::fromStdString(dialog.note().reviewer));
        workspace.document().annotate(draft.overall ? "Give Verdict" : "Add Note", std::move(notes));
    }
}

} // namespace

NoteDialog::NoteDialog(const Recording& run, Note note, QWidget* parent)
    : QDialog(parent),
      frame_(frameAt(run, note.tick)),
      note_(std::move(note)),
      unit_(new QComboBox()),
      place_(new QLineEdit()),
      ratings_(new QButtonGroup(this)),
      text_(new QPlainTextEdit(QString::fromStdString(note_.text))),
      reviewer_(new QLineEdit(QString::fromStdString(note_.reviewer))),
      fault_(plainLabel({}, "alert")) {
    setWindowTitle(
        QString::fromStdString("Note at " + frame_.scenario->start.after(frame_.seconds).timeOfDay()));
    unit_->addItem("No unit");
    for (const UnitFrame& unit : frame_.units) {
        unit_->addItem(QString::fromStdString(unit.unit->id.text));
        unit_->setCurrentIndex(unit.unit->id == note_.unit ? unit_->count() - 1 : unit_->currentIndex());
    }
    showPlace();
    place_->setToolTip("MGRS; or latitude, longitude; or x, y in the map's metres");
    auto* scale = new QGridLayout();
    for (int rating = 0; rating <= Note::highestRating; ++rating) {
        const QString name = QString::fromUtf8(Note::ratingNames.at(rating));
        auto* button = new QRadioButton(rating == 0 ? name : QString("&%1  %2").arg(rating).arg(name));
        button->setObjectName(QString("note.rating.%1").arg(rating));
        button->setChecked(rating == note_.rating);
        ratings_->addButton(button, rating);
        scale->addWidget(button, (rating + 5) % 6 % 3, (rating + 5) % 6 / 3);
    }
    text_->setTabChangesFocus(true);
    text_->setPlaceholderText("What did it do, and what would a real one have done?");
    text_->setMinimumSize(380, 110);
    fault_->setWordWrap(true);
    fault_->hide();
    auto* form = new QFormLayout(this);
    for (const auto& [label, field] : std::initializer_list<std::pair<QString, QWidget*>>{
             {"Unit", unit_}, {"Place", place_}, {"Note", text_}, {"Reviewer", reviewer_}}) {
        field->setObjectName("note." + label.toLower());
        form->addRow(label, field);
    }
    form->insertRow(3, "Plausibility", scale);
    if (note_.overall) {
        setWindowTitle("Verdict on the Whole Run");
        form->setRowVisible(unit_, false);
        form->setRowVisible(place_, false);
        text_->setPlaceholderText("Would you show this run to soldiers? If not, why not?");
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(fault_);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    // A pin that is on a unit goes with the choice of unit. One that was put elsewhere stays.
    connect(unit_, &QComboBox::currentIndexChanged, this, [this](int index) {
        const UnitFrame* before = frame_.find(note_.unit);
        const bool onUnit =
            before != nullptr && before->pose.position == note_.place && !place_->isModified();
        note_.unit = index > 0 ? frame_.units.at(index - 1).unit->id : UnitId();
        if (index > 0 && onUnit) {
            note_.place = frame_.units.at(index - 1).pose.position;
            showPlace();
        }
    });
    text_->setFocus();
}

void NoteDialog::showPlace() {
    place_->setText(shownPlace(note_.place, frame_.scenario->terrain));
}

void NoteDialog::accept() {
    const Terrain& terrain = frame_.scenario->terrain;
    try {
        const Point place =
            place_->isModified() ? Locator(terrain).parse(place_->text().toStdString()) : note_.place;
        if (place_->isModified() && !terrain.grid.contains(place)) {
            throw Failure(offTheMap(terrain.grid, place));
        }
        note_.place = place;
        note_.rating = ratings_->checkedId();
        note_.text = text_->toPlainText().trimmed().toStdString();
        note_.reviewer = reviewer_->text().trimmed().toStdString();
        if (note_.overall && note_.rating == 0) {
            throw Failure("Choose a rating.");
        }
        if (note_.text.empty() && note_.rating == 0) {
            throw Failure("Write a note or choose a rating, or both.");
        }
        QDialog::accept();
    } catch (const Failure& failure) {
        fault_->setText(failure.what());
        fault_->show();
    }
}

void addNote(Workspace& workspace, std::optional<Point> place, double across, QWidget* parent) {
    Player& player = workspace.player();
    player.pause();
    const Frame& frame = player.frame();
    const UnitFrame* selected = frame.find(workspace.document().selection().unit());
    const UnitFrame* unit = selected != nullptr || place ? selected : frame.find(workspace.focus());
    Note draft{.tick = frame.tick,
               .unit = unit != nullptr ? unit->unit->id : UnitId(),
               .place = place.value_or(unit != nullptr ? unit->pose.position
                                                       : frame.scenario->terrain.grid.bounds().centre()),

               .across = across};
    for (const LayerKind& kind : layerKinds()) {
        if (workspace.layers()[kind.name].visible) {
            draft.layers.push_back(kind.name);
        }
    }
    askAndAdd(workspace, draft, parent);
}

void addVerdict(Workspace& workspace, QWidget* parent) {
    workspace.player().pause();
    askAndAdd(workspace,
              {.tick = workspace.player().recording().end(),
               .place = workspace.shownScenario().terrain.grid.bounds().centre(),
               .overall = true},
              parent);
}

void editNote(Workspace& workspace, std::size_t index, QWidget* parent) {
    std::vector<Note> notes = workspace.document().notes();
    if (NoteDialog dialog(workspace.player().recording(), notes.at(index), parent);
        dialog.exec() == QDialog::Accepted) {
        notes[index] = dialog.note();
        workspace.document().annotate("Edit Note", std::move(notes));
    }
}

} // namespace defilade::ui
