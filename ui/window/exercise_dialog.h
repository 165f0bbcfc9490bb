#pragma once

#include "ui/document/workspace.h"
#include "ui/link/link.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace defilade::ui {

/// Joins the run on show to a DIS exercise, and leaves it again. Only its button joins, and opening anything
/// leaves.
class ExerciseDialog : public QDialog {
    Q_OBJECT

public:
    ExerciseDialog(Workspace& workspace, QWidget* parent);
    ~ExerciseDialog() override;

    /// Null while it has not joined.
    const Link* link() const { return link_.get(); }

Q_SIGNALS:
    /// A few words for the status line; empty once it has left.
    void stateChanged(const QString& words);

private:
    void join();
    void leave();
    void exchange();

    /// Throws Failure.
    LinkSettings settings() const;

    Workspace* workspace_;
    QWidget* options_;
    QFormLayout* form_;
    QCheckBox* sends_;
    QCheckBox* listens_;
    QLineEdit* to_;
    QLineEdit* from_;
    QLineEdit* origin_;
    QComboBox* version_;
    QComboBox* side_;
    QSpinBox* exercise_;
    QSpinBox* site_;
    QSpinBox* application_;
    QSpinBox* range_;
    QSpinBox* patience_;
    QLabel* state_;
    QPushButton* go_;
    std::unique_ptr<Link> link_;
    QTimer pulse_;
};

} // namespace defilade::ui
