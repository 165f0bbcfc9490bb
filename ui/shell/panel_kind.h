#pragma once

#include "core/base/registry.h"
#include "ui/window/actions.h"

#include <QDockWidget>
#include <QMainWindow>

namespace defilade::ui {

/// What a panel may be connected to.
struct PanelContext {
    QMainWindow& window;
    QDockWidget& dock; ///< Its own.
    Workspace& workspace;
    Actions& actions;
    ViewArea& views;
    FileCommands& files;
};

/// One panel of the main window. One at a side is shown from the start, and listed under View ▸ Panels. One
/// at the bottom has its own title, is shown in place of the others there, and needs a command whose id is
/// its name in lower case.
struct PanelKind {
    std::string name;
    Qt::DockWidgetArea area = Qt::LeftDockWidgetArea;
    QWidget* (*make)(const PanelContext& context) = nullptr;

    /// The panel at a side with which it shares its place, as a tab. It then needs a command too, and is not
    /// shown at first.
    std::string besides;
};

Registry<PanelKind>& panelKinds();

} // namespace defilade::ui
