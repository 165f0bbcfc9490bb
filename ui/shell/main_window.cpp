#include "ui/shell/main_window.h"

#include "ui/import/import_dialog.h"
#include "ui/panels/layers_panel.h"
#include "ui/panels/problems_bar.h"
#include "ui/panels/theme.h"
#include "ui/panels/welcome_page.h"
#include "ui/review/note_dialog.h"
#include "ui/shell/panel_kind.h"
#include "ui/window/exercise_dialog.h"
#include "ui/window/status_line.h"
#include "ui/window/study_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QLayout>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QToolBar>
#include <QToolButton>

namespace defilade::ui {

MainWindow::MainWindow()
    : views_(new ViewArea(workspace_, toolbox_)),
      actions_(*this, workspace_, toolbox_, files_, *views_),
      welcome_(new WelcomePage(actions_.list({"new", "import", "open"}) << findChild<QAction*>("tutorial"),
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
    connect(&workspace_.asker(), &Asker::trialOpened, this, &MainWindow::showTrial);
    files_.findNotesWith([this] { return notesInViewer(); });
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
        connect(study_.get(), &StudyWindow::trialOpened, this, &MainWindow::showTrial);
    }
    return *study_;
}

void MainWindow::showTrial(const Recording& run, const QString& title) {
    if (viewer().files().mayLeave()) {
        viewer().files().showReplay(run, title, title);
        bringForward(viewer());
    }
}

MainWindow& MainWindow::viewer() {
    if (!viewer_) {
        viewer_ = std::make_unique<MainWindow>();
    }
    viewer_->second_ = true;
    return *viewer_;
}

bool MainWindow::busy() const {
    return (study_ && study_->busy()) || (viewer_ && viewer_->busy()) || workspace_.busy() ||
           workspace_.asker().busy() || welcome_->busy() || views_->truth().busy() ||
           std::ranges::any_of(views_->surfaces(), &Surface::busy);
}

std::vector<Note> MainWindow::notesInViewer() {
    if (!viewer_ || !viewer_->isVisible() || workspace_.document().readOnly()) {
        return {};
    }
    const Recording& run = workspace_.player().recording();
    const Recording& shown = viewer_->workspace_.player().recording();
    const bool earlier = !run.empty() && !shown.empty() &&
                         upTo(run.marks, shown.end()).back() == shown.marks.back() &&
                         std::ranges::equal(upTo(run.orders, shown.end()), shown.orders, {}, &Order::scenario,
                                            &Order::scenario);
    return earlier ? viewer_->workspace_.document().notes() : std::vector<Note>();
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
            // The run has only gone on since those were taken, so they go on with it.
            Recording annotated = run;
            annotated.notes = notesInViewer();
            const bool carried = !annotated.notes.empty();
            if (!carried && !window.files_.mayLeave()) {
                return;
            }
            window.files_.showReplay(std::move(annotated), "Replay of " + files_.title());
            if (carried) {
                there.document().history().resetClean();
            }
        }
        there.lookAs(workspace_);
        if (!window.isVisible()) {
            // Smaller, so that it is plain that the first is still there.
            window.setWindowState(Qt::WindowNoState);
            window.setGeometry(geometry().marginsRemoved({70, 70, 20, 20}));
        }

        bringForward(window);
        Q_EMIT there.notice("Your notes go in this second window, on a replay of the run so far. Save "
                            "Replay, in either window, saves them.");
    }
    addNote(there, place, views_->across(), &window);
}

void MainWindow::addExerciseDialog() {
    auto* dialog = new ExerciseDialog(workspace_, this);
    auto* state = new QToolButton();
    state->setObjectName("exercise-state");
    state->setToolTip("Show the exercise, to see who is in it or to leave it.");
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
    if (!editing_) {
        editing_ = true;
        pages_->setCurrentIndex(1);
        welcome_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        std::ranges::for_each(findChildren<QToolBar*>(), &QWidget::show);
        for (const PanelKind& kind : panelKinds()) {
            findChild<QDockWidget*>(QString::fromStdString(kind.name))
                ->setVisible(kind.area != Qt::BottomDockWidgetArea && kind.besides.empty());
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

        actions_.enableEditing();
    }
    if (workspace_.document().readOnly()) {
        findChild<QDockWidget*>("Review")->show();
    } else if (!workspace_.forking()) {
        findChild<QDockWidget*>("Review")->hide();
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
        // The second window is only hidden, and must not ask again about what was discarded.
        if (workspace_.document().readOnly()) {
            workspace_.document().history().setClean();
        }
        if (second_) {
            return;
        }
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
    UnitId under;
    for (const Surface* surface : views_->surfaces()) {
        if (const QPointF pixel = surface->mapFrom(this, event->position());
            surface->isVisible() && QRectF(surface->rect()).contains(pixel)) {
            under = surface->unitAt(pixel);
        }
    }
    // Later, or the program that it came from would wait on our dialogs.
    QTimer::singleShot(0, this, [this, under, files = localFilesIn(*event->mimeData())] {
        if (editing_) {
            files_.takeDrop(files, under);
        } else {
            files_.openOrImport(files);
        }
    });
}

} // namespace defilade::ui
