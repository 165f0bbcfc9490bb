#include "ui/window/actions.h"

#include "ui/panels/theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

namespace defilade::ui {

Actions::Actions(QMainWindow& window, Workspace& workspace, Toolbox& toolbox, FileCommands& files,
                 ViewArea& views)
    : window_(&window), workspace_(&workspace), toolbox_(&toolbox) {
    addFileMenu(files);
    addEditMenu();
    addToolsMenu();
    addRunMenu();
    addViewMenu(views);
    addHelpMenu();
    connect(&toolbox, &Toolbox::changed, this, &Actions::refresh);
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
    auto* action =
        new QAction(QFileInfo::exists(":/icons/" + id + ".svg") ? icon(id) : QIcon(), title, window_);
    action->setObjectName(id);
    action->setShortcuts(QKeySequence::listFromString(keys));
    action->setToolTip(action->toolTip() +
                       (keys.isEmpty() ? "" : "  (" + action->shortcut().toString() + ')'));
    connect(action, &QAction::triggered, this, [this, command] {
        // Leaving a box takes in what was typed there, which the command must not miss.
        if (QWidget* focus = window_->focusWidget()) {
            focus->clearFocus();
            focus->setFocus();
        }
        command();
    });
    menu->addAction(action);
    actions_.emplace_back(action, needs);
    return action;
}

void Actions::addFileMenu(FileCommands& files) {
    QMenu* menu = window_->menuBar()->addMenu("&File");
    add(menu, "new", "&New Scenario…", "Ctrl+N", Needs::Nothing, [&] { files.createScenario(); });
    add(menu, "import", "&Import Terrain…", "Ctrl+I", Needs::Nothing, [&] { files.importTerrain(); });
    add(menu, "list", "Add from a &List (CSV)…", "", Needs::Scenario, [&] { files.addList(); });
    add(menu, "open", "&Open…", "Ctrl+O", Needs::Nothing, [&] { files.chooseAndOpen(); });
    for (const auto& [title, source] :
         {std::pair{"Open &Recent", &FileCommands::recentFiles}, {"Open Sa&mple", &FileCommands::samples}}) {
        QMenu* choices = menu->addMenu(title);
        connect(menu, &QMenu::aboutToShow, this, [choices, filesToList = source, &files] {
            choices->clear();
            for (const QString& file : filesToList()) {
                choices->addAction(QFileInfo(file).fileName().replace('&', "&&"), &files,
                                   [file, &files] { files.open(file); });
            }
            choices->setEnabled(!choices->isEmpty());
        });
    }
    menu->addSeparator();
    add(menu, "save", "&Save Scenario", "Ctrl+S", Needs::Scenario, [&] { files.save(); });
    add(menu, "save-as", "Save Scenario &As…", "Ctrl+Shift+S", Needs::Scenario, [&] { files.saveAs(); });
    add(menu, "replay", "Save Re&play…", "Ctrl+E", Needs::Recording, [&] { files.saveReplay(); });
    add(menu, "picture", "Save Pi&cture…", "Ctrl+Shift+E", Needs::Recording, [&] { files.savePicture(); });
    add(menu, "edit-scenario", "&Edit This Scenario", "", Needs::Replay, [&] { files.editReplayScenario(); });
    menu->addSeparator();
    add(menu, "quit", "&Quit", "Ctrl+Q", Needs::Nothing, [this] { window_->close(); });
}

void Actions::addEditMenu() {
    QMenu* menu = window_->menuBar()->addMenu("&Edit");
    Document& document = workspace_->document();
    add(menu, "undo", "&Undo", "Ctrl+Z", Needs::Past, [&, this] {
        if (!toolbox_->tool().cancel()) {
            document.history().undo();
        }
    });
    add(menu, "redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", Needs::Future, [&] { document.history().redo(); });
    menu->addSeparator();
    add(menu, "delete", "&Delete", "Del; Backspace", Needs::Deletable, [&, this] {
        toolbox_->tool().finish();
        document.deleteSelection();
    });
    add(menu, "escape", "&Cancel or Deselect", "Esc", Needs::Anything, [this] { toolbox_->escape(); });
}

void Actions::addToolsMenu() {
    QMenu* menu = window_->menuBar()->addMenu("&Tools");
    auto* group = new QActionGroup(this);
    for (const Toolbox::Entry& entry : toolbox_->entries()) {
        const Needs needs = entry.id == "select" || entry.id == "measure" ? Needs::Anything : Needs::Scenario;
        group
            ->addAction(add(menu, entry.id, entry.title, entry.shortcut, needs,
                            [&, this] { toolbox_->choose(entry.id); }))
            ->setCheckable(true);
    }
    menu->addSeparator();
    const auto scaleBrush = [this](double factor) {
        toolbox_->setWidth(QString::number(toolbox_->width() * factor, 'g', 2).toDouble());
    };
    add(menu, "brush-narrower", "Narrower Brush", "[", Needs::Scenario, [=] { scaleBrush(1 / 1.4); });
    add(menu, "brush-wider", "Wider Brush", "]", Needs::Scenario, [=] { scaleBrush(1.4); });
}

void Actions::addRunMenu() {
    QMenu* menu = window_->menuBar()->addMenu("&Run");
    Player& player = workspace_->player();
    add(menu, "play", "Play or Pause", "Space", Needs::Anything,
        [&] { player.playing() ? player.pause() : player.play(); });
    add(menu, "step", "Step One Tick", ".", Needs::Anything, [&] { player.step(1); });
    add(menu, "step-back", "Back One Tick", ",", Needs::Anything, [&] { player.step(-1); });
    add(menu, "next-event", "To the Next Event", "N", Needs::Anything, [&] { player.toNextEvent(); });
    add(menu, "previous-event", "To the Previous Event", "Shift+N", Needs::Anything,
        [&] { player.toPreviousEvent(); });
    add(menu, "reset", "Reset", "Home", Needs::Anything, [&] { player.reset(); });
    menu->addSeparator();
    add(menu, "copy-hash", "Copy the Hash of This Moment", "", Needs::Recording, [&] {
        QGuiApplication::clipboard()->setText(QString::fromStdString(
            formatHash(upTo(player.recording().marks, player.frame().tick).back().hash)));
    });
}

void Actions::addViewMenu(ViewArea& views) {
    QMenu* menu = window_->menuBar()->addMenu("&View");
    auto* modes = new QActionGroup(this);
    const auto addMode = [&](const char* id, const char* title, const char* key, ViewArea::Mode mode) {
        QAction* action = modes->addAction(
            add(menu, id, title, key, Needs::Anything, [&views, mode] { views.setMode(mode); }));
        action->setCheckable(true);
        action->setChecked(mode == views.mode());
    };
    addMode("view-map", "2D", "2", ViewArea::Mode::Map);
    addMode("view-scene", "3D", "3", ViewArea::Mode::Scene);
    addMode("view-both", "Both", "4", ViewArea::Mode::Both);
    menu->addSeparator();
    add(menu, "zoom-in", "Zoom &In", "+; =", Needs::Anything, [&] { views.zoom(1.5); });
    add(menu, "zoom-out", "Zoom &Out", "-", Needs::Anything, [&] { views.zoom(1 / 1.5); });
    add(menu, "fit", "Show the &Whole Map", "0", Needs::Anything, [&] { views.showWholeMap(); });
    add(menu, "go-to", "&Go to a Place…", "Ctrl+G", Needs::Anything, [&] { views.askWhereToGo(); });
    add(menu, "find", "Centre on the &Selection", "F", Needs::Selection, [&] { views.showSelection(); });
    menu->addSeparator();
    QAction* legend = add(menu, "legend", "&Legend", "K", Needs::Anything,
                          [&, this] { views.showLegend((*this)["legend"]->isChecked()); });
    legend->setCheckable(true);
    legend->setChecked(true);
    QAction* dark = add(menu, "dark", "&Dark Theme", "", Needs::Nothing, [this] {
        QSettings().setValue("dark", (*this)["dark"]->isChecked());
        applyTheme((*this)["dark"]->isChecked() ? Theme::Dark : Theme::Light);
    });
    dark->setCheckable(true);
    dark->setChecked(QSettings().value("dark").toBool());
    panelsMenu_ = menu->addMenu("&Panels");
}

void Actions::addHelpMenu() {
    add(window_->menuBar()->addMenu("&Help"), "about", "&About Defilade", "", Needs::Nothing, [this] {
        QMessageBox::about(
            window_, "About Defilade",
            "<h3>Defilade " + QApplication::applicationVersion() +
                "</h3><p>A scenario editor and live visualiser for people moving under threat.</p>"
                "<p>Free software under the GNU General Public License, version 3 or later.</p>");
    });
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
    case Needs::Selection:
        return document.selection() != Selection();
    case Needs::Deletable:
        return met(Needs::Selection) && met(Needs::Scenario);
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
    if (std::exchange(shownPlaying_, player.playing()) != player.playing()) {
        (*this)["play"]->setIcon(icon(player.playing() ? "pause" : "play"));
    }
}

} // namespace defilade::ui
