#pragma once

#include "ui/document/workspace.h"

class QDialog;

// Windows that stay open beside the map. What is typed in them is an edit at once, like any other.
namespace defilade::ui {

QDialog* makeBriefingDialog(Workspace& workspace, QWidget* parent);

/// The classes of ground, and the platforms.
QDialog* makeTablesDialog(Workspace& workspace, QWidget* parent);
QDialog* makeHeatDialog(Workspace& workspace, QWidget* parent);
QDialog* makeCombatDialog(Workspace& workspace, QWidget* parent);

} // namespace defilade::ui
