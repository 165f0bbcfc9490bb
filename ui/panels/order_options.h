#pragma once

#include "ui/tools/toolbox.h"

class QWidget;

namespace defilade::ui {

/// The controls for playing a side: what the next click orders, orders that need no place, and the fog.
QWidget* makeOrderOptions(Toolbox& toolbox, Workspace& workspace);

} // namespace defilade::ui
