#pragma once

#include "core/sim/world.h"

#include <QSplitter>

class QTreeWidget;

namespace defilade::ui {

class StateDiagram;

/// A soldier's state machine, what it is waiting for, and the firing positions that it last weighed.
class DrillsView : public QSplitter {
public:
    DrillsView();

    void display(const World& world, const Agent& agent);

private:
    StateDiagram* diagram_;
    QTreeWidget* facts_;
    QTreeWidget* positions_;
};

} // namespace defilade::ui
