#pragma once

#include "ui/tools/tool.h"

namespace defilade::ui {

/// A ring round what is selected, and handles on and between its points.
void paintSelection(QPainter& painter, const Projection& projection, Workspace& workspace);

/// The box that is being dragged round things.
void paintSelectionBox(QPainter& painter, const QRectF& box);

} // namespace defilade::ui
