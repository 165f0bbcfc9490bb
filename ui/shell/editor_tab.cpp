#include "ui/shell/editor_tab.h"

#include "core/analysis/episodes.h"
#include "ui/import/import_dialog.h"
#include "ui/panels/layers_panel.h"
#include "ui/panels/theme.h"
#include "ui/panels/tool_options.h"
#include "ui/panels/welcome_page.h"
#include "ui/shell/layouts.h"
#include "ui/window/exercise_dialog.h"
#include "ui/window/feed_dialog.h"
#include "ui/window/status_line.h"
#include "ui/window/study_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QLayout>
#include <QMimeData>
#include <QStackedWidget>
#include <QToolBar>
#include <QToolButton>

namespace defilade::ui {

EditorTab::EditorTab()
    : views_(new ViewArea(workspace_, toolbox_)),
      actions_(*this, workspace_, toolbox_, files_, *views_),
      welcome_(new WelcomePage(actions_.list({"new", "import", "open"}) << findChild<QAction*>("tutorial"),
                               FileCommands::samples().filter(".scenario.json"))),
      pages_(new QStackedWidget()) {

    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    workspace_.setLayers(storedLayers());
    pages_->addWidget(welcome_);
    pages_->addWidget(views_);

    setCentralWidget(pages_);
    addToolBars();
    layouts_ = new Layouts(*this, workspace_, actions_, *views_, files_);

    auto* status = new StatusLine(workspace_);
    setStatusBar(status);
    connect(findChild<ToolOptions*>(), &ToolOptions::hintLeftOut, status, &StatusLine::showHint);
    for (const Surface* surface : views_->surfaces()) {
        connect(surface, &Surface::pointed, status, &StatusLine::describe);
    }
    connect(&views_->truth(), &Surface::pointed, status, &StatusLine::describe);
    addLinkDialog<ExerciseDialog>("exercise", "Show the exercise, to see who is in it or to leave it.");
    addLinkDialog<FeedDialog>("feed", "Show the feed, to see how it goes or to stop it.");
    welcome_->showRecent(FileCommands::recentFiles());
    connect(welcome_, &WelcomePage::chosen, &files_, &FileCommands::open);
    connect(&workspace_.document(), &Document::opened, this, &EditorTab::showEditor);
    connect(&workspace_.document().history(), &QUndoStack::cleanChanged, this, &EditorTab::showTitle);
    connect(&workspace_.document().history(), &QUndoStack::indexChanged, this, &EditorTab::showTitle);
    connect(&files_, &FileCommands::changed, this, &EditorTab::showTitle);
    connect(actions_["study"], &QAction::triggered, this, [this] {
        if (!studyOpen_) {
            study().session().takeUpLast();
        }
        showStudy();
    });
    connect(&files_, &FileCommands::studyOpened, this, [this](const Study& opened, const Path& path) {
        study().session().open(opened, path);
        showStudy();
    });
    connect(&workspace_.asker(), &Asker::trialOpened, this, &EditorTab::trialOpened);
    connect(&workspace_.asker(), &Asker::trialFailed, &workspace_, &Workspace::notice);
    files_.beforeOpeningStudy([this] { return !study_ || study_->mayLeave(); });

    showTitle();
}

// The widgets look at the members, so they must go first; and the members must not call back once they have.
EditorTab::~EditorTab() {
    study_.reset();
    delete layouts_;
    workspace_.document().history().blockSignals(true);
    workspace_.document().blockSignals(true);
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    qDeleteAll(findChildren<QDockWidget*>());
    qDeleteAll(findChildren<QToolBar*>());
    delete statusBar();
    delete pages_;
}

void EditorTab::showMoment(const Event& moment) {
    workspace_.player().seek(moment.tick);
    views_->showArea(areaOf(moment, workspace_.player().recording()));
}

StudyWindow& EditorTab::study() {
    if (!study_) {
        study_ = std::make_unique<StudyWindow>(workspace_.document(), files_);
        connect(study_.get(), &StudyWindow::trialOpened, this,
                [this](const Recording& run, const QString& title) { Q_EMIT trialOpened(run, title); });
        connect(study_.get(), &StudyWindow::closed, this, [this] {
            studyOpen_ = false;
            Q_EMIT studyClosed(study_.get());
        });
    }
    return *study_;
}

void EditorTab::showStudy() {
    studyOpen_ = true;
    Q_EMIT studyShown(&study());
}

bool EditorTab::busy() const {
    return (study_ && study_->busy()) || workspace_.busy() || workspace_.asker().busy() || welcome_->busy() ||
           views_->truth().busy() || std::ranges::any_of(views_->surfaces(), &Surface::busy);
}

template <class Dialog>
void EditorTab::addLinkDialog(const QString& id, const QString& tip) {
    auto* dialog = new Dialog(workspace_, this);
    auto* state = new QToolButton();
    state->setObjectName(id + "-state");
    state->setToolTip(tip);
    state->setStyleSheet("padding: 0 6px; font-weight: 600");
    statusBar()->addPermanentWidget(state);
    state->hide();
    connect(dialog, &Dialog::stateChanged, state, [state](const QString& words) {
        state->setText(words);
        state->setVisible(!words.isEmpty());
    });
    connect(state, &QToolButton::clicked, actions_[id], &QAction::trigger);
    connect(actions_[id], &QAction::triggered, dialog, [dialog] { bringForward(*dialog); });
}

void EditorTab::showEditor() {
    if (!editing_) {
        editing_ = true;
        pages_->setCurrentIndex(1);
        welcome_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        std::ranges::for_each(findChildren<QToolBar*>(), &QWidget::show);
        actions_.enableEditing();
    }
    layouts_->choose(workspace_.document().readOnly() || workspace_.forking() ? "review" : "build");
    if (workspace_.forking()) {
        // A fork is there to be changed.
        findChild<QToolBar*>("Tools")->show();
        findChild<QDockWidget*>("Inspector")->show();
    }
    views_->setFocus();
}

void EditorTab::showTitle() {
    setWindowTitle(editing_ ? files_.title().replace("[*]", "[*][*]") + "[*]" : "[*]");
    setWindowModified(workspace_.document().modified());
}

bool EditorTab::mayClose() {
    views_->setFocus();
    if ((study_ && !study_->mayLeave()) || !files_.mayLeave()) {
        return false;
    }
    storeLayers(workspace_.usualLayers());
    layouts_->remember();
    return true;
}

void EditorTab::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayClose());
    if (event->isAccepted()) {
        Q_EMIT closed();
    }
}

void EditorTab::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) {
        layouts_->showFloating(false);
    }
}

void EditorTab::showEvent(QShowEvent* /*event*/) {
    layouts_->showFloating(true);
}

void EditorTab::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!localFilesIn(*event->mimeData()).isEmpty());
}

void EditorTab::dropEvent(QDropEvent* event) {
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
