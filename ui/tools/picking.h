#pragma once

#include "ui/tools/tool.h"

// What is where on the screen, for taking hold of it.
namespace defilade::ui {

/// What a click there takes hold of. Nothing that is hidden or locked can be.
Selection partAt(Workspace& workspace, const Pointer& pointer);

/// The stretch of the selected item whose middle handle is there.
std::optional<Stretch> stretchAt(Workspace& workspace, const Pointer& pointer);

/// The items within reach that lie in a box on the screen. A unit counts where it stands.
std::vector<Selection> itemsIn(Workspace& workspace, const Projection& projection, const QRectF& box);

} // namespace defilade::ui
