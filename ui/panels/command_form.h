#pragma once

#include "ui/document/workspace.h"

namespace defilade::ui {

class ParameterForm;

/// All that decides which rows a command has, and what they offer.
Names shapeOfForm(const Command& command, const Scenario& scenario);

/// Adds the rows for what it is to do; or for when it starts and where its arrows go.
void addOrderRows(ParameterForm& form, Workspace& workspace, const Command& command);
void addFlowRows(ParameterForm& form, Workspace& workspace, const Command& command);

} // namespace defilade::ui
