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
    std::function<void()>
        bringUp; ///< Shows it, in front of its fellows; but not while only the map is wanted.
};

/// Where a panel begins. Those at the side that have the same place are tabs of each other.
enum class PanelPlace : std::uint8_t { Upper, Lower, Foot, Bottom, Lowest };

/// One panel of the editor. It is listed under View ▸ Panels.
struct PanelKind {
    std::string name;
    PanelPlace place = PanelPlace::Upper;
    QStringList layouts; ///< The ids of those that show it.
    QWidget* (*make)(const PanelContext& context) = nullptr;
    QString command; ///< The id of one that shows and hides it, if there is one.
};

/// A dock that has this property is shown while it is true, whatever the layout.
inline constexpr const char* shownInEveryLayout = "shownInEveryLayout";

Registry<PanelKind>& panelKinds();

} // namespace defilade::ui
