#pragma once

#include "ui/tools/toolbox.h"

#include <QWidget>

namespace defilade::ui {

/// The name of the tool in hand, its settings, and a line on how to use it.
class ToolOptions : public QWidget {
    Q_OBJECT

public:
    ToolOptions(Toolbox& toolbox, Workspace& workspace);

Q_SIGNALS:
    /// The line for which there is no room here; empty once there is.
    void hintLeftOut(const QString& hint);
};

} // namespace defilade::ui
