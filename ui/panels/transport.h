#pragma once

#include "ui/document/workspace.h"

#include <QWidget>

namespace defilade::ui {

/// The buttons that move a run, its speed, its timeline and its clock.
class Transport : public QWidget {
public:
    Transport(Workspace& workspace, const QList<QAction*>& buttons);
};

} // namespace defilade::ui
