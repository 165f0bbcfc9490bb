#include "ui/window/main_window.h"

#include "ui/import/import_dialog.h"
#include "ui/panels/events_panel.h"
#include "ui/panels/inspector.h"
#include "ui/panels/layers_panel.h"
#include "ui/panels/outline_panel.h"
#include "ui/panels/problems_bar.h"
#include "ui/panels/theme.h"
#include "ui/panels/tool_options.h"
#include "ui/panels/tool_strip.h"
#include "ui/panels/transport.h"
#include "ui/panels/welcome_page.h"
#include "ui/plan/plan_panel.h"
#include "ui/review/note_dialog.h"
#include "ui/review/review_panel.h"
#include "ui/why/why_panel.h"
#include "ui/window/exercise_dialog.h"
#include "ui/window/rule_editor.h"
#include "ui/window/status_line.h"
#include "ui/window/study_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QLayout>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QToolBar>
#include <QToolButton>

namespace defilade::ui {
namespace {

void bringForward(QWidget& window) {
    window.show();
    window.raise();
    window.activateWindow();
}

LayerSet storedLayers() {
    const QSettings settings;
    LayerSet layers;
    for (const LayerInfo& info : allLayers) {
        const QString key = QString("layers/") + info.name;
        layers[info.layer] = {
            settings.value(key + "/visible", info.visible).toBool(),
            std::clamp(settings.value(key + "/percent", qRound(info.opacity * 100)).toInt(), 5, 100) / 100.0};
    }
    return layers;
}

void storeLayers(const LayerSet& layers) {
    QSettings settings;
    for (const LayerInfo& info : allLayers) {
        const QString key = QString("layers/") + info.name;
        settings.setValue(key + "/visible", layers[info.layer].visible);
        settings.setValue(key + "/percent", qRound(layers[info.layer].opacity * 100));
    }
}

} // namespace

MainWindow::MainWindow()
    : views_(new ViewArea(workspace_, toolbox_)),
      actions_(*this, workspace_, toolbox_, files_, *views_),
      welcome_(new WelcomePage(actions_.list({"new", "import", "open"}),
                               FileCommands::samples().filter(".scenario.json"))),
      pages_(new QStackedWidget()) {
    applyTheme(actions_["dark"]->isChecked() ? Theme::Dark : Theme::Light);
    setWindowIcon(icon("logo"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    workspace_.setLayers(storedLayers());
    pages_->addWidget(welcome_);
    pages_->addWidget(views_);
    auto* problems = new ProblemsBar(workspace_.document());
    connect(problems, &ProblemsBar::sought, views_, &ViewArea::showSelection);
    views_->setBanner(problems);
    setCentralWidget(pages_);
    addToolBars();
    addPanels();

    auto* status = new StatusLine(workspace_);
    setStatusBar(status);
    for (const Surface* surface : views_->surfaces()) {
        connect(surface, &Surface::pointed, status, &StatusLine::describe);
    }
    connect(&views_->truth(), &Surface::pointed, status, &StatusLine::describe);
    addExerciseDialog();
    welcome_->showRecent(FileCommands::recentFiles());
    connect(welcome_, &WelcomePage::chosen, &files_, &FileCommands::open);
    connect(&workspace_.document(), &Document::opened, this, &MainWindow::showEditor);
    connect(&workspace_.document().history(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&files_, &FileCommands::changed, this, &MainWindow::showTitle);
    connect(actions_["study"], &QAction::triggered, this, [this] {
        if (!study().isVisible()) {
            study().session().takeUpLast();
        }
        bringForward(study());
    });
    connect(&files_, &FileCommands::studyOpened, this, [this](const Study& opened, const Path& path) {
        study().session().open(opened, path);
        bringForward(study());
    });
    files_.beforeOpeningStudy([this] { return !study_ || study_->mayLeave(); });

    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
        const QSize roomy(1600, 1000);
        const QSize room = screen()->availableSize();
        resize(roomy.boundedTo(room));
        if (room.width() <= roomy.width() || room.height() < roomy.height() + 40) {
            setWindowState(Qt::WindowMaximized);
        }
    }
    showTitle();
}

// The widgets look at the members, so they must go first; and the members must not call back once they have.
MainWindow::~MainWindow() {
    study_.reset();
    workspace_.document().history().blockSignals(true);
    workspace_.document().blockSignals(true);
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    qDeleteAll(findChildren<QDockWidget*>());
    qDeleteAll(findChildren<QToolBar*>());
    delete statusBar();
    delete pages_;
}

StudyWindow& MainWindow::study() {
    if (!study_) {
        study_ = std::make_unique<StudyWindow>(workspace_.document(), files_);
        connect(study_.get(), &StudyWindow::trialOpened, this,
                [this](const Recording& run, const QString& title) {
                    if (viewer().files().mayLeave()) {
                        viewer().files().showReplay(run, title);
                        bringForward(viewer());
                    }
                });
    }
    return *study_;
}

MainWindow& MainWindow::viewer() {
    viewer_ = viewer_ ? std::move(viewer_) : std::make_unique<MainWindow>();
    return *viewer_;
}

bool MainWindow::busy() const {
    return (study_ && study_->busy()) || (viewer_ && viewer_->busy()) || workspace_.busy() ||
           welcome_->busy() || views_->truth().busy() ||
           std::ranges::any_of(views_->surfaces(), &Surface::busy);
}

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
        actions_.panelsMenu().addAction(dock->toggleViewAction());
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
    actions_.panelsMenu().addSeparator();
    actions_.panelsMenu().addAction("Standard Layout", this, [this] { restoreState(standardLayout_); });
    actions_.panelsMenu().setEnabled(false);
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

void MainWindow::takeNote() {
    const std::optional<Point> place = workspace_.pointed();
    workspace_.player().pause();
    MainWindow& window = workspace_.document().readOnly() ? *this : viewer();
    Workspace& there = window.workspace_;
    const Recording& run = workspace_.player().recording();
    if (&window != this) {
        const Recording& shown = there.player().recording();
        if (const bool same = window.isVisible() && there.document().readOnly() && shown.marks == run.marks;
            !same) {
            if (!window.files_.mayLeave()) {
                return;
            }
            window.files_.showReplay(run, "Replay of " + files_.title());
        }
        const Comparison* comparison = workspace_.comparison();
        there.compareWith(comparison != nullptr ? std::make_unique<Comparison>(*comparison) : nullptr);
        there.setLayers(workspace_.layers());
        there.player().setSpeed(workspace_.player().speed());
        if (!window.isVisible()) {
            // Smaller, so that it is plain that the first is still there.
            window.setWindowState(Qt::WindowNoState);
            window.setGeometry(geometry().marginsRemoved({70, 70, 20, 20}));
        }
        there.player().seek(workspace_.player().frame().tick);
        there.document().select(workspace_.document().selection().unit().text.empty()
                                    ? Selection()
                                    : Selection::of(workspace_.document().selection().unit()));
        bringForward(window);
    }
    addNote(there, place, views_->across(), &window);
    if (&window != this) {
        Q_EMIT there.notice("Notes are kept with a replay, so this window holds the run so far as one.");
    }
}

void MainWindow::addExerciseDialog() {
    auto* dialog = new ExerciseDialog(workspace_, this);
    auto* state = new QToolButton();
    state->setObjectName("exercise-state");
    state->setStyleSheet("padding: 0 6px; font-weight: 600");
    statusBar()->insertPermanentWidget(1, state);
    state->hide();
    connect(dialog, &ExerciseDialog::stateChanged, state, [state](const QString& words) {
        state->setText(words);
        state->setVisible(!words.isEmpty());
    });
    connect(state, &QToolButton::clicked, actions_["exercise"], &QAction::trigger);
    connect(actions_["exercise"], &QAction::triggered, dialog, [dialog] { bringForward(*dialog); });
}

void MainWindow::showEditor() {
    if (!std::exchange(editing_, true)) {
        pages_->setCurrentIndex(1);
        welcome_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        std::ranges::for_each(findChildren<QToolBar*>(), &QWidget::show);
        for (QDockWidget* panel : findChildren<QDockWidget*>()) {
            panel->setVisible(dockWidgetArea(panel) != Qt::BottomDockWidgetArea);
        }
        layout()->activate();
        const auto dock = [this](const char* name) { return findChild<QDockWidget*>(name); };
        const int forLayers = std::min(dock("Layers")->sizeHint().height(), pages_->height() * 45 / 100);
        const int rest = std::max(200, pages_->height() - forLayers);
        resizeDocks({dock("Layers"), dock("Outline"), dock("Events")},
                    {forLayers, rest * 55 / 100, rest * 45 / 100}, Qt::Vertical);
        layout()->activate();
        standardLayout_ = saveState();
        restoreState(QSettings().value("layout").toByteArray());
        actions_.panelsMenu().setEnabled(true);
        actions_.enableEditing();
    }
    if (workspace_.document().readOnly()) {
        findChild<QDockWidget*>("Review")->show();
    } else if (!workspace_.forking()) {
        findChild<QDockWidget*>("Plan")->setVisible(!workspace_.document().scenario()->commands.empty());
    }
    views_->setFocus();
}

void MainWindow::showTitle() {
    setWindowTitle(editing_ ? files_.title().replace("[*]", "[*][*]") + "[*] – Defilade" : "Defilade[*]");
    setWindowModified(workspace_.document().modified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    views_->setFocus();
    event->setAccepted((!study_ || study_->mayLeave()) && files_.mayLeave() &&
                       (!viewer_ || viewer_->close()) && (!study_ || study_->close()));
    if (event->isAccepted()) {
        QSettings().setValue("geometry", saveGeometry());
        storeLayers(workspace_.usualLayers());
        if (editing_) {
            QSettings().setValue("layout", saveState());
        }
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!localFilesIn(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Later, or the program that it came from would wait on our dialogs.
    QTimer::singleShot(0, this, [this, files = localFilesIn(*event->mimeData())] {
        editing_ ? files_.takeDrop(files) : files_.openOrImport(files);
    });
}

} // namespace defilade::ui
