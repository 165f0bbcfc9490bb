#pragma once

#include "ui/document/workspace.h"

#include <QDialog>

class QButtonGroup;
class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace defilade::ui {

/// Asks what a reviewer has to say of one moment.
class NoteDialog : public QDialog {
public:
    NoteDialog(const Recording& run, Note note, QWidget* parent);

    Note note() const { return note_; }

private:
    void accept() override;
    void showPlace();

    Frame frame_;
    Note note_;
    QComboBox* unit_;
    QLineEdit* place_;
    QButtonGroup* ratings_;
    QPlainTextEdit* text_;
    QLineEdit* reviewer_;
    QLabel* fault_;
};

/// Asks for a note on the moment on show, and adds it as one step. It is at `place` if there is
/// one, and otherwise on the selected unit. `across` is as in Note.
void addNote(Workspace& workspace, std::optional<Point> place, double across, QWidget* parent);
/// The same for a verdict on the whole run.
void addVerdict(Workspace& workspace, QWidget* parent);

void editNote(Workspace& workspace, std::size_t index, QWidget* parent);

} // namespace defilade::ui
