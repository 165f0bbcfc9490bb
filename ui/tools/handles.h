#pragma once

#include "ui/tools/tool.h"

// Where parts and their handles are, so that what is drawn and what a click takes agree.
namespace defilade::ui {

/// Where a part is drawn now, which for a unit in a run is not where the author put it.
std::optional<Point> shownPlaceOf(const Workspace& workspace, const Selection& part);

/// Points that are only there to be taken hold of.
bool isHandle(Selection::Part part);

/// The middle of a part's symbol, from its place.
QPointF symbolOffset(Selection::Part part);

double symbolRadius(Selection::Part part);

/// False for what the fog hides.
bool revealed(const OverlayContent& content, const Selection& part);

/// False for what is hidden or locked.
bool canTake(Workspace& workspace, const Selection& part);

/// The one item whose points show their handles.
Selection reshapable(Workspace& workspace);

/// Nothing if the stretch is too short on the screen for a handle between its ends.
std::optional<QPointF> middleHandleOf(const Stretch& stretch, const Projection& projection);

} // namespace defilade::ui
