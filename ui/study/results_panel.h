#pragma once

#include "core/study/findings.h"
#include "ui/document/worker.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QStackedWidget;
class QTabWidget;
class QTableView;
class QTextBrowser;

namespace defilade::ui {

class ChartView;
class TrialTable;

/// A study's findings, as charts, statistics, a map of routes and a table of trials.
class ResultsPanel : public QWidget {
    Q_OBJECT

public:
    ResultsPanel();

    /// `findings` may be null.
    void display(const std::shared_ptr<const Findings>& findings);
    bool busy() const { return painter_.busy(); }

Q_SIGNALS:
    void trialChosen(defilade::TrialKey key);

private:
    void resizeEvent(QResizeEvent* event) override;
    void listChoices();
    void showPage();
    void showRoutes();

    std::shared_ptr<const Findings> findings_;
    QStackedWidget* stack_;
    QTabWidget* tabs_;
    QComboBox* metric_;
    QComboBox* variant_;
    ChartView* charts_;
    QTextBrowser* statistics_;
    QLabel* routes_;
    QTableView* table_;
    TrialTable* trials_;
    Worker painter_;
};

} // namespace defilade::ui
