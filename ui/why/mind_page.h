#pragma once

#include "ui/why/page.h"

class QStackedLayout;
class QTreeWidget;

namespace defilade::ui {

class DrillsView;
class GoalsView;
class TasksView;

/// An evader's goal stack, proposed operators, latest firings and working memory; or the view of an armed
/// mind.
class MindPage : public Page {
    Q_OBJECT

public:
    explicit MindPage(Workspace& workspace);

Q_SIGNALS:
    void wantsRule(int line);

private:
    QString display(const Agent& agent) override;
    bool needsGoal() const override { return false; }

    QTreeWidget* goals_;
    QTreeWidget* operators_;
    QTreeWidget* fired_;
    QTreeWidget* memory_;
    DrillsView* drills_;
    GoalsView* motives_;
    TasksView* tasks_;
    QStackedLayout* views_;
};

} // namespace defilade::ui
