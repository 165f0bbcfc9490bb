#pragma once

#include "ui/tools/tool.h"

// What is where on the screen, for taking hold of it.
namespace defilade::ui {

/// Where a part is drawn now, which for a unit in a run is not where the author put it.
std::optional<Point> shownPlaceOf(const Workspace& workspace, const Selection& part);

/// What a click there takes hold of. Nothing that is hidden or locked can be.
Selection partAt(Workspace& workspace, const Pointer& pointer);

/// The stretch of the selected item whose middle handle is there.
std::optional<Stretch> stretchAt(Workspace& workspace, const Pointer& pointer);

/// The items within reach that lie in a box on the screen. A unit counts where it stands.
std::vector<Selection> itemsIn(Workspace& workspace, const Projection& projection, const QRectF& box);

/// A ring round what is selected, and handles on and between its points.
void paintSelection(QPainter& painter, const Projection& projection, Workspace& workspace);

/// The box that is being dragged round things.
void paintSelectionBox(QPainter& painter, const QRectF& box);

} // namespace defilade::ui
