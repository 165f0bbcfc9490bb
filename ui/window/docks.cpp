// The part of MainWindow that makes its tool bars and panels.
#include "ui/panels/events_panel.h"
#include "ui/panels/inspector.h"
#include "ui/panels/layers_panel.h"
#include "ui/panels/outline_panel.h"
#include "ui/panels/theme.h"
#include "ui/panels/tool_options.h"
#include "ui/panels/tool_strip.h"
#include "ui/panels/transport.h"
#include "ui/plan/plan_panel.h"
#include "ui/review/review_panel.h"
#include "ui/why/why_panel.h"
#include "ui/window/main_window.h"
#include "ui/window/rule_editor.h"

#include <QDockWidget>
#include <QToolBar>

namespace defilade::ui {

void MainWindow::addToolBars() {
    const auto addBar = [this](const QString& name, Qt::ToolBarArea area, int iconSize) {
        auto* bar = new QToolBar(name);
        bar->setObjectName(name);
        bar->setMovable(false);
        bar->setIconSize({iconSize, iconSize});
        addToolBar(area, bar);
        bar->hide();
        return bar;
    };
    QToolBar* top = addBar("Commands", Qt::TopToolBarArea, 20);
    top->addActions(actions_.list({"new", "open", "save", "replay"}));
    top->addSeparator();
    top->addActions(actions_.list({"undo", "redo", "delete"}));
    top->addSeparator();
    top->addActions(actions_.list({"briefing", "tables", "rules"}));
    top->addSeparator();
    top->addWidget(new ToolOptions(toolbox_, workspace_));
    top->addActions(actions_.list({"fit", "view-map", "view-scene", "view-both", "view-belief"}));
    top->addSeparator();
    top->addActions(actions_.list({"plan", "why", "review", "study"}));

    addBar("Run", Qt::BottomToolBarArea, 20)
        ->addWidget(new Transport(workspace_, actions_.list({"reset", "previous-event", "step-back",
                                                             "play-back", "play", "step", "next-event"})));

    std::vector<QList<QAction*>> groups(toolbox_.entries().back().group + 1);
    for (const Toolbox::Entry& entry : toolbox_.entries()) {
        groups[entry.group] << actions_[entry.id];
    }
    addBar("Tools", Qt::LeftToolBarArea, 24)->addWidget(makeToolStrip(groups));
}

void MainWindow::addPanels() {
    const auto addPanel = [this](const QString& name, Qt::DockWidgetArea area, QWidget* contents) {
        auto* dock = new QDockWidget(name);
        dock->setObjectName(name);
        dock->setWidget(contents);
        dock->setTitleBarWidget(plainLabel(name, "panel"));
        dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
        addDockWidget(area, dock);
        dock->hide();
    };
    auto* outline = new OutlinePanel(workspace_);
    connect(outline, &OutlinePanel::sought, views_, &ViewArea::showSelection);
    connect(actions_["search"], &QAction::triggered, outline, &OutlinePanel::startSearch);
    addPanel("Layers", Qt::LeftDockWidgetArea, new LayersPanel(workspace_));
    addPanel("Outline", Qt::LeftDockWidgetArea, outline);
    addPanel("Events", Qt::LeftDockWidgetArea, new EventsPanel(workspace_));
    addPanel("Inspector", Qt::RightDockWidgetArea, new Inspector(workspace_));
    addWhyPanel();
    addPlanPanel();
    addReviewPanel();
    actions_.takeInPanels();
    connect(actions_["standard-layout"], &QAction::triggered, this,
            [this] { restoreState(standardLayout_); });
}

// There is room for one at a time.
QDockWidget* MainWindow::addBottomPanel(const QString& name, QWidget* contents) {
    auto* dock = new QDockWidget(name);
    dock->setObjectName(name);
    dock->setWidget(contents);
    dock->setTitleBarWidget(new QWidget());
    // Both are on show for a moment as one replaces the other, which must not widen the window.
    contents->setMinimumWidth(240);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addDockWidget(Qt::BottomDockWidgetArea, dock);
    dock->hide();
    QAction* action = actions_[name.toLower()];
    connect(action, &QAction::triggered, dock, &QWidget::setVisible);
    connect(dock->toggleViewAction(), &QAction::toggled, action, [this, dock, action](bool shown) {
        action->setChecked(shown);
        // Or the keys would go to a box of the inspector, once a panel that had them has gone.
        views_->setFocus();
        for (const char* other : {"Why", "Plan", "Review"}) {
            if (shown && other != dock->objectName()) {
                findChild<QDockWidget*>(other)->hide();
            }
        }
    });
    return dock;
}

void MainWindow::addPlanPanel() {
    auto* plan = new PlanPanel(workspace_);
    QDockWidget* dock = addBottomPanel("Plan", plan);
    Document& document = workspace_.document();
    connect(plan, &PlanPanel::closing, dock, &QWidget::hide);
    connect(&document, &Document::selectionChanged, dock, [dock, &document] {
        if (!document.selection().command().text.empty()) {
            dock->show();
        }
    });
}

void MainWindow::addWhyPanel() {
    auto* rules = new RuleEditor(workspace_, this);
    auto* why = new WhyPanel(workspace_);
    QDockWidget* dock = addBottomPanel("Why", why);
    connect(why, &WhyPanel::closing, dock, &QWidget::hide);
    connect(&workspace_, &Workspace::wantsComparison, dock, &QWidget::show);
    connect(why, &WhyPanel::sought, views_, &ViewArea::centreOn);
    connect(why, &WhyPanel::wantsOwnRoute, actions_["own-route"], &QAction::trigger);
    connect(why, &WhyPanel::wantsRule, rules, &RuleEditor::showAt);
    connect(actions_["rules"], &QAction::triggered, rules, [rules] { rules->showAt(0); });
    connect(rules, &RuleEditor::wantsSaving, actions_["save"], &QAction::trigger);
    files_.beforeLeaving([rules] { return rules->close(); });
}

void MainWindow::addReviewPanel() {
    auto* review = new ReviewPanel(workspace_, actions_.list({"fork", "compare", "note", "report"}));
    QDockWidget* dock = addBottomPanel("Review", review);
    connect(review, &ReviewPanel::closing, dock, &QWidget::hide);
    connect(review, &ReviewPanel::sought, views_, &ViewArea::centreOn);
    connect(actions_["note"], &QAction::triggered, this, &MainWindow::takeNote);
    connect(&workspace_.document(), &Document::annotated, dock, &QWidget::show);
    connect(&workspace_, &Workspace::comparisonChanged, dock, [this, dock] {
        if (workspace_.comparison() != nullptr) {
            dock->show();
        }
    });
}

} // namespace defilade::ui
