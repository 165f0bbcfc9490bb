#include "ui/shell/layouts.h"

#include "ui/shell/panel_title.h"

#include <QAction>
#include <QLayout>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>

namespace defilade::ui {
namespace {

constexpr int sideWidth = 276;
constexpr int bottomHeight = 230;

PanelTitle& titleBarOf(const QDockWidget& dock) {
    return dynamic_cast<PanelTitle&>(*dock.titleBarWidget());
}

} // namespace

Layouts::Layouts(QMainWindow& window, Workspace& workspace, Actions& actions, ViewArea& views,
                 FileCommands& files)
    : window_(&window), actions_(&actions) {
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    QList<QAction*> switches;
    for (const PanelKind& kind : panelKinds()) {
        const QString name = QString::fromStdString(kind.name);
        auto* dock = new QDockWidget(name, &window);
        dock->setObjectName(name);
        dock->setProperty("rank", switches.size());
        dock->hide();
        const auto bringUp = [this, dock] {
            if (beforeMapOnly_.isEmpty() && !chosen_.isEmpty()) {
                dock->show();
                dock->raise();
                titleBarOf(*dock).setCollapsed(false);
            }
        };
        dock->setWidget(kind.make({window, *dock, workspace, actions, views, files, bringUp}));
        dock->setTitleBarWidget(new PanelTitle(window, *dock));
        if (kind.place == PanelPlace::Bottom || kind.place == PanelPlace::Lowest) {
            // Or two side by side would widen the window.
            dock->widget()->setMinimumSize(240, 60);
            connect(dock->toggleViewAction(), &QAction::toggled, this, &Layouts::shareTheBottom,
                    Qt::QueuedConnection);
        }
        switches << dock->toggleViewAction();
        connect(dock, &QDockWidget::visibilityChanged, this, &Layouts::refreshTitles, Qt::QueuedConnection);
        connect(dock, &QDockWidget::dockLocationChanged, this, &Layouts::refreshTitles, Qt::QueuedConnection);
        connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
        if (!kind.command.isEmpty()) {
            connect(actions[kind.command], &QAction::triggered, dock,
                    [dock, action = actions[kind.command]](bool on) {
                        // One that is behind another's tab comes forward, and does not close.
                        const bool shown = on || dock->visibleRegion().isEmpty();
                        dock->setVisible(shown);
                        dock->raise();
                        action->setChecked(shown);
                    });
            connect(dock->toggleViewAction(), &QAction::toggled, actions[kind.command], &QAction::setChecked);
            // Or the keys would go to a box of the inspector, once a panel that had them has gone.
            connect(dock->toggleViewAction(), &QAction::toggled, &views, qOverload<>(&QWidget::setFocus));
        }
    }
    actions.takeInPanels(switches);
    for (const QString id : {"build", "watch", "ask", "review"}) {
        connect(actions[id], &QAction::triggered, this, [this, id, &views] {
            choose(id);
            views.setFocus();
        });
    }
    connect(actions["map-only"], &QAction::triggered, this, &Layouts::setMapOnly);
    connect(actions["standard-layout"], &QAction::triggered, this, [this] {
        setMapOnly(false);
        arrangeAsStandard();
    });
}

QDockWidget* Layouts::dockOf(const PanelKind& kind) const {
    return window_->findChild<QDockWidget*>(QString::fromStdString(kind.name));
}

void Layouts::refreshTitles() {
    std::ranges::for_each(panelKinds(),
                          [this](const PanelKind& kind) { titleBarOf(*dockOf(kind)).refresh(); });
}

// A second row would otherwise take its room from the first, and leave it too much on closing.
void Layouts::shareTheBottom() {
    QList<QDockWidget*> shown;
    std::set<int> rows;
    for (const PanelKind& kind : panelKinds()) {
        if (QDockWidget* dock = dockOf(kind); !dock->visibleRegion().isEmpty() && !dock->isFloating() &&
                                              window_->dockWidgetArea(dock) == Qt::BottomDockWidgetArea) {
            shown << dock;
            rows.insert(dock->y());
        }
    }
    if (shown.empty()) {
        return;
    }
    const bool hadTwoRows = std::exchange(twoRows_, rows.size() > 1);
    if (twoRows_ || hadTwoRows ||
        (shown.front()->height() < bottomHeight && !titleBarOf(*shown.front()).collapsed())) {
        window_->resizeDocks(
            shown,
            QList<int>(shown.size(),
                       std::min(bottomHeight, window_->height() * 50 / 100 / static_cast<int>(rows.size()))),
            Qt::Vertical);
    }
}

void Layouts::remember() {
    if (!chosen_.isEmpty() && window_->isVisible()) {
        std::ranges::for_each(
            panelKinds(), [this](const PanelKind& kind) { titleBarOf(*dockOf(kind)).setCollapsed(false); });
        window_->layout()->activate();
        QSettings().setValue("layouts/" + chosen_,
                             beforeMapOnly_.isEmpty() ? window_->saveState() : beforeMapOnly_);
    }
}

void Layouts::choose(const QString& id) {
    setMapOnly(false);
    (*actions_)[id]->setChecked(true);
    if (chosen_ != id) {
        remember();
        chosen_ = id;
        if (!window_->restoreState(QSettings().value("layouts/" + id).toByteArray())) {
            arrangeAsStandard();
        }
    }
    showOwnPanels();
}

// A layout is nothing without the panel that it is named for, even if that was closed.
void Layouts::showOwnPanels() {
    for (const PanelKind& kind : panelKinds()) {
        QDockWidget* dock = dockOf(kind);
        if (const QVariant always = dock->property(shownInEveryLayout); always.isValid()) {
            dock->setVisible(always.toBool());
        } else if (dock->objectName().toLower() == chosen_) {
            dock->show();
            dock->raise();
        }
    }
    window_->findChild<QToolBar*>("Tools")->setVisible(chosen_ == "build" || chosen_ == "ask");
    refreshTitles();
}

void Layouts::arrangeAsStandard() {
    std::map<PanelPlace, QDockWidget*> lasts;
    std::map<PanelPlace, QDockWidget*> fronts;
    for (const PanelKind& kind : panelKinds()) {
        titleBarOf(*dockOf(kind)).setCollapsed(false);
        dockOf(kind)->setFloating(false);
        window_->removeDockWidget(dockOf(kind));
    }
    // One row for each place first, as a tab cannot be split afterwards.
    for (const PanelKind& kind : panelKinds()) {
        if (lasts.try_emplace(kind.place, dockOf(kind)).second) {
            const bool below = kind.place == PanelPlace::Bottom || kind.place == PanelPlace::Lowest;
            window_->addDockWidget(below ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea, dockOf(kind),
                                   Qt::Vertical);
        }
    }
    for (const PanelKind& kind : panelKinds()) {
        QDockWidget* dock = dockOf(kind);
        if (QDockWidget* last = std::exchange(lasts[kind.place], dock);
            last != dock && kind.place == PanelPlace::Bottom) {
            window_->splitDockWidget(last, dock, Qt::Horizontal);
        } else if (last != dock) {
            window_->tabifyDockWidget(last, dock);
        }
    }
    for (const PanelKind& kind : panelKinds()) {
        dockOf(kind)->setVisible(kind.layouts.contains(chosen_));
        if (kind.layouts.contains(chosen_)) {
            fronts.try_emplace(kind.place, dockOf(kind));
        }
    }
    showOwnPanels();
    window_->layout()->activate();
    const int height = window_->height() - 130;
    const int upper = height * (chosen_ == "build" ? 32 : 58) / 100;
    const std::map<PanelPlace, int> heights{
        {PanelPlace::Upper, upper}, {PanelPlace::Lower, height - upper}, {PanelPlace::Lowest, bottomHeight}};
    QList<QDockWidget*> docks;
    QList<int> sizes;
    for (const auto& [place, dock] : fronts) {
        dock->raise();
        docks << dock;
        sizes << heights.at(place);
    }
    window_->resizeDocks(docks, sizes, Qt::Vertical);
    window_->resizeDocks({fronts.at(PanelPlace::Upper)}, {sideWidth}, Qt::Horizontal);
}

void Layouts::setMapOnly(bool only) {
    (*actions_)["map-only"]->setChecked(only);
    if (only != beforeMapOnly_.isEmpty()) {
        return;
    }
    window_->statusBar()->setVisible(!only);
    if (!only) {
        window_->restoreState(std::exchange(beforeMapOnly_, {}));
        return;
    }
    beforeMapOnly_ = window_->saveState();
    for (const PanelKind& kind : panelKinds()) {
        // What it has put on the map stays.
        const QSignalBlocker quiet(dockOf(kind)->toggleViewAction());
        dockOf(kind)->hide();
    }
    for (const char* bar : {"Commands", "Tools"}) {
        window_->findChild<QToolBar*>(bar)->hide();
    }
}

void Layouts::showFloating(bool shown) {
    for (const PanelKind& kind : panelKinds()) {
        QDockWidget* dock = dockOf(kind);
        if (shown ? hiddenFloating_.removeOne(dock) : dock->isFloating() && dock->isVisible()) {
            const QSignalBlocker quiet(dock->toggleViewAction());
            dock->setVisible(shown);
            if (!shown) {
                hiddenFloating_ << dock;
            }
        }
    }
}

} // namespace defilade::ui
