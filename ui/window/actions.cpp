#include "ui/window/actions.h"

#include "ui/panels/theme.h"
#include "ui/window/command.h"

#include <QMainWindow>
#include <QMenu>

namespace defilade::ui {

Actions::Actions(QMainWindow& window, Workspace& workspace, Toolbox& toolbox, FileCommands& files,
                 ViewArea& views)
    : window_(&window), workspace_(&workspace), toolbox_(&toolbox), views_(&views) {
    addFileMenu(files, views);
    addEditMenu();
    addScenarioMenu(files);
    addToolsMenu();
    addPlanMenu();
    addRunMenu(files);
    addReviewMenu(files, views);
    addViewMenu(views);
    addHelpMenu(window, "editor.md");
    connect(&views, &ViewArea::menuWanted, this, &Actions::showMenuAt);
    connect(&views, &ViewArea::changed, this, &Actions::refresh);
    connect(&workspace, &Workspace::comparisonChanged, this, &Actions::refresh);
    connect(&workspace.document().history(), &QUndoStack::cleanChanged, this, &Actions::refresh);
    connect(&toolbox, &Toolbox::changed, this, &Actions::refresh);
    connect(&workspace, &Workspace::layersChanged, this, &Actions::refresh);
    connect(&workspace.player(), &Player::stateChanged, this, &Actions::refresh);
    connect(&workspace.player(), &Player::frameChanged, this, &Actions::refresh);
    connect(&workspace.document().history(), &QUndoStack::indexChanged, this, &Actions::refresh);
    refresh();
}

QAction* Actions::operator[](const QString& id) const {
    return std::ranges::find_if(actions_, [&](const auto& entry) { return entry.first->objectName() == id; })
        ->first;
}

QList<QAction*> Actions::list(const QStringList& ids) const {
    QList<QAction*> found;
    for (const QString& id : ids) {
        found << (*this)[id];
    }
    return found;
}

void Actions::enableEditing() {
    editing_ = true;
    refresh();
}

QAction* Actions::add(QMenu* menu, const QString& id, const QString& title, const QString& keys, Needs needs,
                      const std::function<void()>& command) {
    QAction* action = addCommand(*menu, id, title, keys, helpFor(id), *this, command);

    actions_.emplace_back(action, needs);
    return action;
}

bool Actions::met(Needs needs) const {
    Document& document = workspace_->document();
    if (!editing_) {
        return needs == Needs::Nothing;
    }
    switch (needs) {
    case Needs::Recording:
        return !workspace_->player().recording().empty();
    case Needs::Scenario:
        return !document.readOnly();
    case Needs::Replay:
        return document.readOnly();
    case Needs::Savable:
        return !document.readOnly() || document.modified();
    case Needs::Notes:
        return !document.notes().empty();
    case Needs::Comparison:
        return workspace_->comparison() != nullptr;
    case Needs::Selection:
        return document.selection() != Selection();
    case Needs::Deletable:
        return met(Needs::Selection) && met(Needs::Scenario);
    case Needs::Unit:
        return workspace_->shownScenario().find(document.selection().unit()) != nullptr;
    case Needs::Backdrop:
        return met(Needs::Scenario) && document.scenario()->backdrop.picture() != nullptr;
    case Needs::Orders:
        return met(Needs::Scenario) && std::ranges::any_of(document.scenario()->commands, &Command::byHand);
    case Needs::Past:
        return document.history().canUndo();
    case Needs::Future:
        return document.history().canRedo();
    default:
        return true;
    }
}

void Actions::refresh() {
    Document& document = workspace_->document();
    const Player& player = workspace_->player();
    const QUndoStack& history = document.history();
    for (const auto& [action, needs] : actions_) {
        action->setEnabled(met(needs));
    }
    (*this)["undo"]->setText("&Undo " + history.undoText());
    (*this)["redo"]->setText("&Redo " + history.redoText());
    (*this)[toolbox_->current().id]->setChecked(true);
    (*this)["cursor-view"]->setChecked(workspace_->layers()["cursor-view"].visible);
    for (const Side side : {Side::Blue, Side::Red}) {
        QAction* fog = (*this)["fog-" + QString::fromUtf8(nameOf(side))];
        fog->setChecked(workspace_->fog() == side);
        fog->setText("Only What Is Known to " +
                     QString::fromStdString(document.scenario()->titleOf(side)).replace('&', "&&"));
    }
    (*this)["save"]->setText(document.readOnly() ? "&Save Notes" : "&Save Scenario");
    (*this)["play-back"]->setChecked(player.backwards());
    (*this)["follow"]->setChecked(views_->escort() == ViewArea::Escort::Follow);
    (*this)["eyes"]->setChecked(views_->escort() == ViewArea::Escort::Eyes);
    (*this)[std::array{"view-map", "view-scene", "view-both", "view-belief"}.at(
                static_cast<std::size_t>(views_->mode()))]
        ->setChecked(true);
    if (shownPlaying_ != player.playing()) {
        shownPlaying_ = player.playing();
        (*this)["play"]->setIcon(icon(player.playing() ? "pause" : "play"));
    }
}

} // namespace defilade::ui
