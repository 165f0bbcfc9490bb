#pragma once

#include "ui/document/workspace.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QElapsedTimer>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTreeWidget>

namespace defilade::ui {

/// The words and the table of the answer, and what can be done with it.
class AnswerPane : public QWidget {
    Q_OBJECT

public:
    /// `mayReset` is asked before the run is forgotten.
    AnswerPane(Workspace& workspace, std::function<bool()> mayReset);

    /// `unit` is whom it is about. `waiting` is what to say while there is no answer.
    void refresh(const Question& question, const UnitId& unit, const QString& waiting);

Q_SIGNALS:
    void started();
    void stopped();
    void postsAccepted();

private:
    QPushButton* addButton(QBoxLayout& row, const char* name, const QString& text, const QString& tip);
    void showProgress(bool working, double done);
    void showViews(const Answer& answer);
    void showTable(const Answer& answer);
    void acceptPosts();
    void takeWeights(bool asProfile);
    void exportMap();

    std::function<bool()> mayReset_;
    Workspace* workspace_;
    UnitId unit_;
    QElapsedTimer working_;
    QLabel* timeLeft_;
    QLabel* sentence_;
    QLabel* assumes_;
    QProgressBar* progress_ = new QProgressBar();
    QComboBox* views_ = new QComboBox();
    QTreeWidget* table_ = new QTreeWidget();
    QLineEdit* profile_ = new QLineEdit();
    QPushButton* start_ = nullptr;
    QPushButton* accept_ = nullptr;
    QPushButton* use_ = nullptr;
    QPushButton* save_ = nullptr;
    QPushButton* export_ = nullptr;
    std::vector<std::vector<std::string>> shownTable_;
};

} // namespace defilade::ui
