// What each menu holds.
#include "ui/document/item_commands.h"
#include "ui/document/orders.h"
#include "ui/document/unit_templates.h"
#include "ui/panels/place_form.h"
#include "ui/panels/scenario_dialogs.h"
#include "ui/panels/theme.h"
#include "ui/review/note_dialog.h"
#include "ui/window/actions.h"
#include "ui/window/command.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QInputDialog>
#include <QMainWindow>
#include <QMenuBar>
#include <QSettings>

namespace defilade::ui {

void Actions::addFileMenu(FileCommands& files, ViewArea& views) {
    QMenu* menu = window_->menuBar()->addMenu("&File");
    add(menu, "new", "&New Scenario…", "Ctrl+N", Needs::Nothing, [&] { files.createScenario(); });
    add(menu, "import", "&Import Terrain…", "Ctrl+I", Needs::Nothing, [&] { files.importTerrain(); });

    add(menu, "open", "&Open…", "Ctrl+O", Needs::Nothing, [&] { files.chooseAndOpen(); });
    for (const auto& [title, source] :
         {std::pair{"Open &Recent", &FileCommands::recentFiles}, {"Open Sa&mple", &FileCommands::samples}}) {
        QMenu* choices = menu->addMenu(title);
        choices->setToolTipsVisible(true);
        connect(menu, &QMenu::aboutToShow, this, [choices, filesToList = source, &files] {
            choices->clear();
            for (const QString& file : filesToList()) {
                explain(*choices->addAction(QFileInfo(file).fileName().replace('&', "&&"), &files,
                                            [file, &files] { files.open(file); }),
                        "Open " + file);
            }
            choices->setEnabled(!choices->isEmpty());
        });
    }
    menu->addSeparator();
    add(menu, "save", "&Save Scenario", "Ctrl+S", Needs::Savable, [&] { files.saveAll(); });
    add(menu, "save-as", "Save Scenario &As…", "Ctrl+Shift+S", Needs::Scenario, [&] { files.saveAs(); });
    add(menu, "replay", "Save Re&play…", "Ctrl+E", Needs::Recording, [&] { files.saveReplay(); });
    add(menu, "picture", "Save Pi&cture…", "Ctrl+Shift+E", Needs::Recording,
        [&] { files.exports().savePicture(); });
    add(menu, "brief", "Export a &Briefing…", "Ctrl+Shift+B", Needs::Recording, [&] {
        files.exports().exportRun(&views, "Briefing, as a web page");
    })->setIconText("Brief");
    add(menu, "export", "E&xport…", "Ctrl+Shift+X", Needs::Recording, [&] {
        files.exports().exportRun(&views,
                                  views.mode() == ViewArea::Mode::Scene ? "Video of the 3D view" : "");
    });
    add(menu, "card", "Save Route Car&d…", "Ctrl+P", Needs::Anything,
        [&] { files.exports().saveRouteCard(); });
    add(menu, "pack", "Pac&k for Mailing…", "", Needs::Anything, [&] { files.exports().savePack(); });
    add(menu, "edit-scenario", "&Edit This Scenario", "", Needs::Replay, [&] { files.editReplayScenario(); });
    menu->addSeparator();
    add(menu, "close-tab", "Close Tab", "Ctrl+W", Needs::Anything, [this] { window_->close(); });
    add(menu, "quit", "&Quit", "Ctrl+Q", Needs::Nothing, [this] { window_->window()->close(); });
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
    const auto onItems = [this](const std::function<void()>& command) {
        return [this, command] {
            toolbox_->choose("select");
            command();
        };
    };
    add(menu, "cut", "Cu&t", "Ctrl+X", Needs::Deletable, onItems([&, this] {
            copySelection(*workspace_);
            document.select(Selection::of(document.selection().items()));
            document.deleteSelection();
        }));
    add(menu, "copy", "C&opy", "Ctrl+C", Needs::Selection, [this] { copySelection(*workspace_); });
    add(menu, "paste", "&Paste", "Ctrl+V", Needs::Scenario, onItems([this] { paste(*workspace_); }));
    add(menu, "duplicate", "Dupl&icate", "Ctrl+D", Needs::Deletable,
        onItems([this] { duplicateSelection(*workspace_); }));
    add(menu, "delete", "&Delete", "Del; Backspace", Needs::Deletable, [&, this] {
        toolbox_->tool().finish();
        document.deleteSelection();
    });
    menu->addSeparator();
    add(menu, "hide", "&Hide or Show", "H", Needs::Deletable,
        onItems([&] { toggleHandling(document, document.selection().items(), &Handling::hidden); }));
    add(menu, "lock", "&Lock or Unlock", "Ctrl+L", Needs::Deletable,
        onItems([&] { toggleHandling(document, document.selection().items(), &Handling::locked); }));
    add(menu, "save-template", "Save Unit as Te&mplate…", "", Needs::Unit, [this] { saveUnitAsTemplate(); });
    menu->addSeparator();
    add(menu, "search", "&Search the Outline", "Ctrl+F", Needs::Anything, [] {});
    add(menu, "select-all", "Select &All", "Ctrl+A", Needs::Anything, onItems([&] { selectAll(document); }));
    add(menu, "escape", "&Cancel or Deselect", "Esc", Needs::Anything, [this] { toolbox_->escape(); });
}

void Actions::saveUnitAsTemplate() const {
    Unit unit = *workspace_->shownScenario().find(workspace_->document().selection().unit());
    const QString name =
        QInputDialog::getText(window_, "Save Unit as Template",
                              "Name (one of yours with the same name is replaced):", QLineEdit::Normal,
                              QString::fromStdString(unit.id.text))
            .trimmed();
    const std::vector<const Unit*> followers = workspace_->document().scenario()->followersOf(unit);
    unit.id.text = name.toStdString();
    try {
        if (!name.isEmpty()) {
            saveTemplate(unit, followers);
            Q_EMIT workspace_->notice("Add Unit and Add Opponent now offer " + name + ", in every scenario.");
        }
    } catch (const Failure& failure) {
        Q_EMIT workspace_->notice(failure.what());
    }
}

void Actions::addScenarioMenu(FileCommands& files) {
    QMenu* menu = window_->menuBar()->addMenu("&Scenario");
    const auto showing = [this](auto make) {
        return [this, make, made = std::make_shared<QDialog*>()] {
            if (*made == nullptr) {
                *made = make(*workspace_, window_);
                (*made)->addActions(list({"undo", "redo", "save"}));
            }
            bringForward(**made);
        };
    };
    add(menu, "briefing", "Situation and &Mission…", "Ctrl+B", Needs::Anything, showing(makeBriefingDialog));
    add(menu, "tables", "&Ground and Platforms…", "Ctrl+T", Needs::Anything, showing(makeTablesDialog));
    add(menu, "heat-model", "&Heat Model…", "", Needs::Anything, showing(makeHeatDialog));
    add(menu, "combat-model", "&Combat Model…", "", Needs::Anything, showing(makeCombatDialog));
    add(menu, "rules", "R&ules…", "Ctrl+R", Needs::Anything, [] {});
    menu->addSeparator();
    add(menu, "list", "Add from a &List (CSV)…", "", Needs::Scenario, [&] { files.addList(); });
    add(menu, "msdl", "Add from &MSDL…", "", Needs::Scenario, [&] { files.addMsdl(); });
    add(menu, "fit-pace", "&Fit Pace to a Recorded Walk…", "", Needs::Unit,
        [this, &files] { files.fitPaceOf(workspace_->document().selection().unit()); });
    add(menu, "backdrop", "&Set Backdrop…", "", Needs::Scenario, [&] { files.setBackdrop(); });
    add(menu, "no-backdrop", "&Remove Backdrop", "", Needs::Backdrop, [this] {
        Scenario next = *workspace_->document().scenario();
        next.backdrop = {};
        workspace_->document().edit("Remove Backdrop", std::move(next));
    });
}

void Actions::addToolsMenu() {
    QMenu* menu = window_->menuBar()->addMenu("&Tools");
    auto* group = new QActionGroup(this);
    int previous = 0;
    for (const Toolbox::Entry& entry : toolbox_->entries()) {
        if (previous != entry.group) {
            previous = entry.group;
            menu->addSeparator();
        }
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
    add(menu, "brush-harder", "Harder Brush", "{", Needs::Scenario,
        [this] { toolbox_->setSoftness(toolbox_->softness() - 0.25); });
    add(menu, "brush-softer", "Softer Brush", "}", Needs::Scenario,
        [this] { toolbox_->setSoftness(toolbox_->softness() + 0.25); });
}

void Actions::addRunMenu(FileCommands& files) {
    QMenu* menu = window_->menuBar()->addMenu("&Run");
    Player& player = workspace_->player();
    add(menu, "play", "Play or Pause", "Space", Needs::Anything,
        [&] { player.playing() ? player.pause() : player.play(); });
    add(menu, "play-back", "Play Backwards", "Shift+Space", Needs::Recording, [&, this] {
        if (player.backwards()) {
            player.pause();
        } else {
            player.playBackwards();
        }
        refresh();
    })->setCheckable(true);
    QAction* paced = add(menu, "paced", "Slow for &Contact, Hurry through Quiet", "", Needs::Anything, [&] {
        player.setPaced(!player.paced());
        QSettings().setValue("paced", player.paced());
    });
    paced->setCheckable(true);
    paced->setChecked(QSettings().value("paced", true).toBool());
    player.setPaced(paced->isChecked());
    add(menu, "step", "One Step On", ".", Needs::Anything, [&] { player.step(1); });
    add(menu, "step-back", "One Step Back", ",", Needs::Anything, [&] { player.step(-1); });
    add(menu, "stop-planning", "Stop Planning", "", Needs::Anything, [this] { workspace_->stopWork(); });
    add(menu, "next-event", "To the Next Event", "N", Needs::Anything, [&] { player.toNextEvent(); });
    add(menu, "previous-event", "To the Previous Event", "Shift+N", Needs::Anything,
        [&] { player.toPreviousEvent(); });
    add(menu, "to-end", "To the End", "End", Needs::Recording, [&] {
        const Recording& run = player.recording();
        player.pause();
        player.seek(player.run().canGoOn() ? run.tickLength().ticksIn(run.scenarioAt(run.end()).timeLimit)
                                           : run.end());
    });
    add(menu, "reset", "Reset", "Home", Needs::Anything, [&] {
        if (files.mayDropRun()) {
            player.reset();
        }
    });
    menu->addSeparator();
    add(menu, "forget-orders", "&Forget the Orders Given by Hand", "", Needs::Orders,
        [this] { forgetOrders(workspace_->document()); });
    add(menu, "study", "&Study…", "Ctrl+U", Needs::Scenario, [] {});
    add(menu, "exercise", "&Join an Exercise (DIS)…", "", Needs::Recording, [] {});
    add(menu, "feed", "&Live Feed for ATAK…", "", Needs::Recording, [] {});
    add(menu, "copy-hash", "Copy the Hash of This Moment", "", Needs::Recording, [&] {
        QGuiApplication::clipboard()->setText(QString::fromStdString(
            formatHash(upTo(player.recording().marks, player.frame().tick).back().hash)));
    });
}

void Actions::addReviewMenu(FileCommands& files, ViewArea& views) {
    QMenu* menu = window_->menuBar()->addMenu("Revie&w");
    const auto addEscort = [&](const char* id, const char* title, const char* key, ViewArea::Escort escort) {
        add(menu, id, title, key, Needs::Recording, [&views, escort] {
            views.setEscort(views.escort() == escort ? ViewArea::Escort::None : escort);
        })->setCheckable(true);
    };
    addEscort("follow", "F&ollow the Unit", "6", ViewArea::Escort::Follow);
    addEscort("eyes", "Look through Its &Eyes", "7", ViewArea::Escort::Eyes);
    menu->addSeparator();
    add(menu, "fork", "&Fork from Here", "Ctrl+K", Needs::Recording, [&] {
        files.fork();
    })->setIconText("Fork");
    add(menu, "compare", "&Compare with a Replay…", "", Needs::Recording, [&] {
        files.compare();
    })->setIconText("Compare");
    add(menu, "no-comparison", "&Stop Comparing", "", Needs::Comparison,
        [this] { workspace_->compareWith(nullptr); });
    menu->addSeparator();
    add(menu, "note", "Add &Note…", "Ctrl+M", Needs::Recording, [&, this] {
        const bool ofUnit = !workspace_->document().selection().unit().text.empty();
        addNote(*workspace_, ofUnit ? std::nullopt : workspace_->pointed(), views.across(), window_);
    });
    add(menu, "verdict", "Give a &Verdict on the Run…", "", Needs::Recording, [this] {
        addVerdict(*workspace_, window_);
    })->setIconText("Verdict");
    add(menu, "merge-notes", "&Merge Notes from Replays…", "", Needs::Recording, [&] {
        files.mergeNotes();
    })->setIconText("Merge");
    add(menu, "report", "Export the Notes as a &Report…", "", Needs::Notes,
        [&] { files.exports().exportRun(&views, "Report of the notes"); });
}

void Actions::addViewMenu(ViewArea& views) {
    QMenu* menu = window_->menuBar()->addMenu("&View");
    auto* layouts = new QActionGroup(this);
    for (const auto& [id, title, keys] : {std::tuple{"build", "Build", "Ctrl+1"},
                                          {"watch", "Run", "Ctrl+2"},
                                          {"ask", "Ask", "Ctrl+3; Shift+A"},
                                          {"review", "Review", "Ctrl+4; Shift+W"}}) {
        layouts->addAction(add(menu, id, title, keys, Needs::Anything, [] {}))->setCheckable(true);
    }
    add(menu, "map-only", "Only the &Map", "F11", Needs::Anything, [] {})->setCheckable(true);
    menu->addSeparator();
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
    addMode("view-belief", "Belief | Truth", "5", ViewArea::Mode::BeliefAndTruth);
    addCameraMenu(*menu, views);
    add(menu, "plan", "Plan", "Shift+P", Needs::Anything, [] {})->setCheckable(true);
    add(menu, "why", "Why?", "J; ?", Needs::Anything, [] {})->setCheckable(true);

    menu->addSeparator();
    add(menu, "zoom-in", "Zoom &In", "+; =", Needs::Anything, [&] { views.zoom(1.5); });
    add(menu, "zoom-out", "Zoom &Out", "-", Needs::Anything, [&] { views.zoom(1 / 1.5); });
    add(menu, "fit", "Show the &Whole Map", "0", Needs::Anything, [&] { views.showWholeMap(); });
    add(menu, "go-to", "&Go to a Place…", "Ctrl+G", Needs::Anything, [&] { views.askWhereToGo(); });
    add(menu, "find", "Centre on the &Selection", "F", Needs::Selection, [&] { views.showSelection(); });
    menu->addSeparator();
    add(menu, "cursor-view", "View from the &Cursor", "Shift+V", Needs::Anything, [this] {
        workspace_->showLayer("cursor-view", !workspace_->layers()["cursor-view"].visible);
    })->setCheckable(true);
    for (const Side side : {Side::Blue, Side::Red}) {
        const QString name = capitalised(nameOf(side));
        add(menu, "fog-" + name.toLower(), "Only What Is Known to " + name, "", Needs::Anything,
            [this, side] {
                workspace_->setFog(workspace_->fog() == side ? std::nullopt : std::optional(side));
            })
            ->setCheckable(true);
    }
    QAction* legend = add(menu, "legend", "Whole &Key", "K", Needs::Anything,
                          [&, this] { views.showWholeKey((*this)["legend"]->isChecked()); });
    legend->setCheckable(true);
    connect(&views, &ViewArea::legendSwitched, legend, &QAction::trigger);
    QAction* dark = add(menu, "dark", "&Dark Theme", "", Needs::Nothing, [this] {
        QSettings().setValue("dark", (*this)["dark"]->isChecked());
        applyTheme((*this)["dark"]->isChecked() ? Theme::Dark : Theme::Light);
    });
    dark->setCheckable(true);
    dark->setChecked(QSettings().value("dark").toBool());
    QMenu* places = menu->addMenu("Show Pla&ces in");
    auto* forms = new QActionGroup(this);
    for (const auto& [id, title, form] : {std::tuple{"places-mgrs", "&MGRS", PlaceForm::Mgrs},
                                          {"places-degrees", "&Degrees", PlaceForm::Degrees},
                                          {"places-metres", "The Map's M&etres", PlaceForm::Metres}}) {
        forms
            ->addAction(add(places, id, title, "", Needs::Nothing,
                            [this, chosen = form] {
                                choosePlaceForm(chosen);
                                Q_EMIT workspace_->pictureChanged();
                            }))
            ->setCheckable(true);
    }
    // Another tab may have changed them.
    connect(menu, &QMenu::aboutToShow, this, [dark, forms] {
        dark->setChecked(QSettings().value("dark").toBool());
        forms->actions().at(static_cast<int>(chosenPlaceForm()))->setChecked(true);
    });
    addLayersMenu(*menu);
}

} // namespace defilade::ui
