#pragma once

#include "ui/document/workspace.h"
#include "ui/window/prompts.h"

#include <QDialog>

class QLabel;
class QListWidget;

namespace defilade::ui {

class SoarText;

/// The scenario's rules for evaders. They are checked as they are typed, and become an edit when they are
/// applied.
class RuleEditor : public QDialog {
    Q_OBJECT

public:
    RuleEditor(Workspace& workspace, QWidget* parent);

    /// With 0, the cursor stays where it was.
    void showAt(int line);

    /// Asks first if there are changes that have not been applied.
    void reject() override;

Q_SIGNALS:
    void wantsSaving();

private:
    QLayout* makeButtons();
    QString inUse() const;
    bool changed() const;
    void follow();
    bool check();
    bool apply();
    void replaceText(const QString& text);
    void load();
    void saveCopy();

    Workspace* workspace_;
    Prompts prompts_{this};
    SoarText* text_;
    QListWidget* faults_;
    QLabel* state_;
    QList<QWidget*> editing_; ///< What a replay has no use for.
    QPushButton* apply_ = nullptr;
    std::optional<QString> taken_; ///< The rules that the text began as.
    QTimer typing_;
};

} // namespace defilade::ui
