#pragma once

#include "ui/document/workspace.h"

// Playing a side. An order is a command of the plan "orders", timed for the moment on show, so it is undone,
// saved and replayed like any other edit.
namespace defilade::ui {

/// The side whose knowledge is shown; or else that of the first selected unit, or blue.
Side playedSide(Workspace& workspace);

/// Gives it to the selected units of that side, or says why it cannot.
void giveOrder(Workspace& workspace, Command order);

void forgetOrders(Document& document);

} // namespace defilade::ui
