#pragma once

#include "ui/document/workspace.h"
#include "ui/link/tak_feed.h"

#include <QDialog>
#include <QTimer>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace defilade::ui {

/// Sends the moment on show to ATAK, from when it is started until it is stopped or another file is opened.
class FeedDialog : public QDialog {
    Q_OBJECT

public:
    FeedDialog(Workspace& workspace, QWidget* parent);

Q_SIGNALS:
    /// A few words; none while nothing is being sent.
    void stateChanged(const QString& words);

private:
    void showEvent(QShowEvent* event) override;
    void start();
    void stop();
    void send();

    Workspace* workspace_;
    QWidget* options_;
    QFormLayout* form_;
    QLineEdit* to_;
    QComboBox* protocol_;
    QComboBox* side_;
    QLineEdit* origin_;
    QLabel* state_;
    QPushButton* go_;
    QTimer pulse_;
    std::optional<TakFeed> feed_;
};

} // namespace defilade::ui
