#pragma once

#include "ui/tools/toolbox.h"

#include <QWidget>

namespace defilade::ui {

/// The name of the tool in hand, its settings, and a line on how to use it.
class ToolOptions : public QWidget {
public:
    ToolOptions(Toolbox& toolbox, Workspace& workspace);
};

} // namespace defilade::ui
