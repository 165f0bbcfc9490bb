// The entries of the menus that stand for what is in the panels, so that every command can be found in one
// place.
#include "core/plans/command_kind.h"
#include "ui/layers/layer_kind.h"
#include "ui/panels/fold.h"
#include "ui/window/actions.h"
#include "ui/window/command.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QTabWidget>
#include <QToolButton>

#include <ranges>

namespace defilade::ui {
namespace {

void explainEach(QMenu& menu, const QString& help) {
    menu.setToolTipsVisible(true);
    for (QAction* action : menu.actions()) {
        if (action->menu() != nullptr) {
            explainEach(*action->menu(), help);
        } else {
            explain(*action, QString(help).replace("%1", action->iconText().toLower()));
        }
    }
}

} // namespace

void Actions::pressInPanel(const QString& panel, const QString& button) const {
    auto* dock = window_->findChild<QDockWidget*>(panel);
    reveal(*dock);
    dock->findChild<QAbstractButton*>(button)->click();
}

void Actions::adopt(QMenu* parent, QMenu* menu, const QString& title, const QString& help, Needs needs) {
    menu->setTitle(title);
    if (!help.isEmpty()) {
        explainEach(*menu, help);
    }
    actions_.emplace_back(parent->addMenu(menu), needs);
}

void Actions::addPlanMenu() {
    QMenu* plan = window_->menuBar()->addMenu("&Plan");
    add(plan, "new-plan", "&New Plan", "", Needs::Scenario, [this] { pressInPanel("Plan", "new-plan"); });
    auto* commands = new QMenu(plan);
    for (const CommandKind& kind : allCommandKinds()) {
        const QString name = QString::fromStdString(kind.name);
        connect(addCommand(*commands, "command." + name, QString::fromStdString(kind.title), "",
                           QString::fromStdString(kind.help)),
                &QAction::triggered, this, [this, name] {
                    reveal(*window_->findChild<QDockWidget*>("Plan"));
                    window_->findChild<QAction*>("add." + name)->trigger();
                });
    }
    adopt(plan, commands, "&Add Command", "", Needs::Scenario);
    add(plan, "tidy-plan", "&Tidy", "", Needs::Scenario, [this] { pressInPanel("Plan", "tidy-plan"); });
    add(plan, "fit-plan", "Show the &Whole Plan", "", Needs::Anything,
        [this] { pressInPanel("Plan", "fit-plan"); });
    plan->addSeparator();
}

void Actions::addLayersMenu(QMenu& parent) {
    auto* menu = new QMenu(&parent);
    for (const LayerKind& kind : std::views::reverse(layerKinds())) {
        QAction* action =
            addCommand(*menu, QString::fromStdString("show." + kind.name), kind.title, "", kind.help);
        action->setCheckable(true);
        connect(menu, &QMenu::aboutToShow, action,
                [this, action, &kind] { action->setChecked(workspace_->layers()[kind.name].visible); });
        connect(action, &QAction::triggered, this, [this, &kind] {
            workspace_->showLayer(kind.name, !workspace_->layers()[kind.name].visible);
        });
    }
    adopt(&parent, menu, "L&ayers", "", Needs::Anything);
}

void Actions::takeInPanels(const QList<QAction*>& switches) {
    const auto menuWith = [this](const char* id) { return qobject_cast<QMenu*>((*this)[id]->parent()); };
    adopt(menuWith("new-plan"), window_->findChild<QPushButton*>("order.now")->menu(),
          "&Order the Selected Units", "Order the selected units, at this moment: %1.", Needs::Scenario);
    adopt(menuWith("play"), window_->findChild<QToolButton*>("pause-on")->menu(), "&Pause When a Unit",
          "Pause play at each event of this kind.", Needs::Anything);
    adopt(menuWith("note"), window_->findChild<QToolButton*>("review-kinds")->menu(), "&Kinds of Event",
          "Choose the events that are listed, and that are jumped to.", Needs::Anything);

    auto* why = new QMenu(menuWith("why"));
    auto* pages = window_->findChild<QTabWidget*>("why-pages");
    for (int page = 0; page < pages->count(); ++page) {
        connect(
            addCommand(*why, QString("why.%1").arg(page), pages->tabText(page), "", pages->tabToolTip(page)),
            &QAction::triggered, this, [=, this] {
                reveal(*window_->findChild<QDockWidget*>("Why"));
                pages->setCurrentIndex(page);
            });
    }
    why->addSeparator();
    for (const auto& [id, title] :
         {std::pair{"pin", "&Pin These Weights"}, {"pin-presets", "Pin the P&resets"}}) {
        add(why, id, title, "", Needs::Scenario, [this, button = id] {
            Q_EMIT workspace_->wantsComparison();
            pressInPanel("Why", button);
        });
    }
    adopt(menuWith("note"), why, "Ask &Why", "", Needs::Anything);

    auto* panels = new QMenu(menuWith("why"));
    panels->addActions(switches);
    adopt(menuWith("why"), panels, "&Panels", "Show or hide the %1 panel.", Needs::Anything);
    panels->addSeparator();
    add(panels, "standard-layout", "&Reset This Layout", "", Needs::Anything, [] {});
    refresh();
}

} // namespace defilade::ui
