// The part of MainWindow that docks the registered panels.
#include "ui/panels/theme.h"
#include "ui/shell/main_window.h"
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

void MainWindow::addPanels() {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QList<QAction*> switches;
    for (const PanelKind& kind : panelKinds()) {
        const QString name = QString::fromStdString(kind.name);
        auto* dock = new QDockWidget(name);
        dock->setObjectName(name);
        dock->setWidget(kind.make({*this, *dock, workspace_, actions_, *views_, files_}));
        addDockWidget(kind.area, dock);
        dock->hide();
        if (kind.area == Qt::BottomDockWidgetArea) {
            shareTheBottom(dock);
        } else if (!kind.besides.empty()) {
            shareAsTab(dock, findChild<QDockWidget*>(QString::fromStdString(kind.besides)));
        } else {
            dock->setTitleBarWidget(plainLabel(name, "panel"));
            dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
            switches << dock->toggleViewAction();
        }
    }
    actions_.takeInPanels(switches);
    connect(actions_["note"], &QAction::triggered, this, &MainWindow::takeNote);
    connect(actions_["standard-layout"], &QAction::triggered, this,
            [this] { restoreState(standardLayout_); });
}

void MainWindow::shareAsTab(QDockWidget* dock, QDockWidget* host) {
    dock->setTitleBarWidget(new QWidget());
    setTabPosition(dockWidgetArea(host), QTabWidget::North);
    QAction* action = actions_[dock->objectName().toLower()];
    connect(action, &QAction::triggered, dock, [this, dock, host](bool wanted) {
        // One that is behind the other is brought forward, and not closed.
        if (!wanted && !dock->visibleRegion().isEmpty()) {
            dock->hide();
            return;
        }
        tabifyDockWidget(host, dock);
        dock->show();
        dock->raise();
        actions_[dock->objectName().toLower()]->setChecked(true);
    });
    connect(dock->toggleViewAction(), &QAction::toggled, action, &QAction::setChecked);
}

// There is room for one at a time.
void MainWindow::shareTheBottom(QDockWidget* dock) {
    dock->setTitleBarWidget(new QWidget());
    // Both are on show for a moment as one replaces the other, which must not widen the window.
    dock->widget()->setMinimumWidth(240);
    QAction* action = actions_[dock->objectName().toLower()];
    connect(action, &QAction::triggered, dock, &QWidget::setVisible);
    connect(dock->toggleViewAction(), &QAction::toggled, action, [this, dock, action](bool shown) {
        action->setChecked(shown);
        // Or the keys would go to a box of the inspector, once a panel that had them has gone.
        views_->setFocus();
        for (const PanelKind& kind : panelKinds()) {
            auto* other = findChild<QDockWidget*>(QString::fromStdString(kind.name));
            if (shown && kind.area == Qt::BottomDockWidgetArea && other != dock) {
                other->hide();
            }
        }
    });
}

} // namespace defilade::ui
