#include "ui/review/note_list.h"

#include "core/record/moments.h"
#include "ui/panels/event_looks.h"
#include "ui/panels/theme.h"
#include "ui/picture/review_marks.h"
#include "ui/picture/review_page.h"
#include "ui/review/note_dialog.h"

#include <QContextMenuEvent>
#include <QKeyEvent>
#include <QMenu>

namespace defilade::ui {

NoteList::NoteList(Workspace& workspace) : workspace_(&workspace) {
    setObjectName("notes");
    setAccessibleName("Notes");
    setIconSize({10, 10});
    setFixedWidth(250);
    setWordWrap(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&workspace.document(), &Document::annotated, this, &NoteList::refresh);
    connect(&workspace.player().run(), &LiveRun::changed, this, &NoteList::refresh);
    connect(this, &QListWidget::itemClicked, this, &NoteList::goToCurrent);
    connect(this, &QListWidget::itemActivated, this, [this] { editNote(*workspace_, currentRow(), this); });
    refresh();
}

void NoteList::refresh() {
    const Recording& run = workspace_->player().recording();
    const int row = currentRow();
    clear();
    if (!run.empty()) {
        for (const Note& note : workspace_->document().notes()) {
            const QString text = QString::fromStdString(note.text);
            const std::string heading =
                std::to_string(count() + 1) + ".  " +
                (note.overall ? "The whole run" : momentOf(run, note.tick) + "  " + note.unit.text) +
                (note.reviewer.empty() ? "" : " · " + note.reviewer);
            const QString rating =
                note.rating > 0 ? QString::fromUtf8(Note::ratingNames.at(note.rating)) + ". " : "";
            auto* item = new QListWidgetItem(
                dotOf(colourOfRating(note.rating)),
                QString::fromStdString(heading) + '\n' + rating + text.simplified().left(200), this);
            item->setToolTip(
                plainTip(rating + text.left(1000) +
                         (note.reviewer.empty() ? "" : QString::fromStdString(" (" + note.reviewer + ')')) +
                         "\n\nDouble-click to edit, or press Delete."));
        }
    }
    setCurrentRow(std::min(row, count() - 1));
    setVisible(count() > 0);
}

void NoteList::goToCurrent() {
    const Note note = workspace_->document().notes().at(currentRow());
    workspace_->player().pause();
    workspace_->player().seek(note.tick);
    if (workspace_->shownScenario().find(note.unit) != nullptr) {
        workspace_->document().select(Selection::of(note.unit));
    }
    if (!note.overall) {
        workspace_->setLayers(layersOf(note, workspace_->layers()));
        Q_EMIT sought(note.place, note.across);
    }
}

void NoteList::removeCurrent() {
    if (std::vector<Note> notes = workspace_->document().notes(); currentRow() >= 0) {
        notes.erase(notes.begin() + currentRow());
        workspace_->document().annotate("Delete Note", std::move(notes));
    }
}

bool NoteList::event(QEvent* event) {
    if (const auto* press = dynamic_cast<QKeyEvent*>(event);
        press != nullptr && event->type() == QEvent::KeyPress &&
        (press->key() == Qt::Key_Delete || press->key() == Qt::Key_Backspace)) {
        removeCurrent();
        return true;
    }
    return QListWidget::event(event);
}

void NoteList::contextMenuEvent(QContextMenuEvent* event) {
    if (currentRow() >= 0) {
        QMenu menu(this);
        menu.addAction("Edit…", this, [this] { editNote(*workspace_, currentRow(), this); });
        menu.addAction("Delete", this, &NoteList::removeCurrent);
        menu.exec(event->globalPos());
    }
}

} // namespace defilade::ui
