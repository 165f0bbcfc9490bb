#include "ui/panels/tool_options.h"
#include "ui/panels/tool_strip.h"
#include "ui/panels/transport.h"
#include "ui/shell/editor_tab.h"

#include <QMenuBar>
#include <QToolBar>

namespace defilade::ui {

void EditorTab::addToolBars() {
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
    top->addActions(actions_.list({"plan", "why", "study", "brief"}));

    auto* jobs = new QToolBar();
    jobs->setObjectName("Layouts");
    jobs->addActions(actions_.list({"build", "watch", "ask", "review"}));
    menuBar()->setCornerWidget(jobs);
    jobs->hide();

    addBar("Run", Qt::BottomToolBarArea, 20)
        ->addWidget(
            new Transport(workspace_, actions_.list({"reset", "previous-event", "step-back", "play-back",
                                                     "play", "step", "next-event", "paced"})));

    std::vector<QList<QAction*>> groups(toolbox_.entries().back().group + 1);
    for (const Toolbox::Entry& entry : toolbox_.entries()) {
        groups[entry.group] << actions_[entry.id];
    }
    addBar("Tools", Qt::LeftToolBarArea, 24)->addWidget(makeToolStrip(groups));
}

} // namespace defilade::ui
