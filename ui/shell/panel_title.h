#pragma once

#include <QWidget>

class QDockWidget;
class QHBoxLayout;
class QMainWindow;
class QToolButton;

namespace defilade::ui {

/// The bar over a panel: a tab for it and for each that shares its place, and buttons to collapse, float and
/// close it. A drag on the rest of it moves the panel.
class PanelTitle : public QWidget {
public:
    PanelTitle(QMainWindow& window, QDockWidget& dock);

    void refresh();

    /// Those that share its place go with it.
    void setCollapsed(bool collapsed);

    bool collapsed() const;

private:
    QList<QDockWidget*> fellows() const;

    QMainWindow* window_;
    QDockWidget* dock_;
    QHBoxLayout* tabs_;
    QToolButton* collapse_;
    QList<QDockWidget*> listed_;
    // Of the panel, before it was collapsed.
    int openHeight_ = 0;
    int leastHeight_ = 0;
};

} // namespace defilade::ui
