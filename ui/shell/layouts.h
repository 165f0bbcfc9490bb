#pragma once

#include "ui/shell/panel_kind.h"

namespace defilade::ui {

/// Docks the registered panels, and keeps an arrangement of them for each job: build, watch, ask and review.
class Layouts : public QObject {
public:
    Layouts(QMainWindow& window, Workspace& workspace, Actions& actions, ViewArea& views,
            FileCommands& files);

    /// `id` is also that of its command.
    void choose(const QString& id);

    /// Stores the arrangement on show, for the next time that its layout is chosen.
    void remember();

    /// Floating panels are windows, and so do not go out of sight with their tab unless they are told to.
    void showFloating(bool shown);

private:
    void arrangeAsStandard();
    void showOwnPanels();
    void setMapOnly(bool only);
    void refreshTitles();
    void shareTheBottom();
    QDockWidget* dockOf(const PanelKind& kind) const;

    QMainWindow* window_;
    Actions* actions_;
    QString chosen_;
    bool twoRows_ = false;     ///< Under the map, when it last had any.
    QByteArray beforeMapOnly_; ///< Empty unless only the map is on show.
    QList<QDockWidget*> hiddenFloating_;
};

} // namespace defilade::ui
