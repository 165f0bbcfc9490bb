#pragma once

#include "ui/document/workspace.h"

// The Edit menu's commands on whole items. Each is one step to undo.
namespace defilade::ui {

/// All that is neither hidden nor locked.
void selectAll(Document& document);

/// As text, so that it can go to another window.
void copySelection(Workspace& workspace);

/// Under the mouse if that is on the map, or else beside where the items were.
void paste(Workspace& workspace);

/// A little to the south-east.
void duplicateSelection(Workspace& workspace);

/// Sets the flag on all of them; or clears it, if all have it.
void toggleHandling(Document& document, const std::vector<Selection>& items, bool Handling::* flag);

} // namespace defilade::ui
