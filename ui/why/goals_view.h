#pragma once

#include "ui/document/workspace.h"

#include <QSplitter>

class QTreeWidget;

namespace defilade::ui {

/// A unit's goal tree, and a chart of its goals' activations over the last few minutes.
class GoalsView : public QSplitter {
public:
    explicit GoalsView(Workspace& workspace);

    void display(const Agent& agent);

private:
    QTreeWidget* tree_;
    QWidget* chart_;
};

} // namespace defilade::ui
