#pragma once

#include "ui/why/page.h"

class QTreeWidget;

namespace defilade::ui {

/// An evader's goal stack, proposed operators, latest firings and working memory.
class MindPage : public Page {
    Q_OBJECT

public:
    explicit MindPage(Workspace& workspace);

Q_SIGNALS:
    void wantsRule(int line);

private:
    QString display(const Agent& agent) override;

    QTreeWidget* goals_;
    QTreeWidget* operators_;
    QTreeWidget* fired_;
    QTreeWidget* memory_;
};

} // namespace defilade::ui
