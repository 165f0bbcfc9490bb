#include "ui/shell/main_window.h"

#include "ui/panels/theme.h"

#include <QCloseEvent>
#include <QScreen>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace defilade::ui {

MainWindow::MainWindow() : tabs_(new QTabWidget()) {
    applyTheme(QSettings().value("dark").toBool() ? Theme::Dark : Theme::Light);
    setWindowIcon(icon("logo"));
    tabs_->setObjectName("tabs");
    tabs_->setDocumentMode(true);
    tabs_->setTabBarAutoHide(true);

    tabs_->setElideMode(Qt::ElideMiddle);
    tabs_->tabBar()->setDrawBase(false);
    tabs_->tabBar()->setFocusPolicy(Qt::NoFocus);
    tabs_->tabBar()->setAccessibleName("Tabs");
    setCentralWidget(tabs_);

    connect(tabs_, &QTabWidget::currentChanged, this, [this] {
        if (auto* editor = qobject_cast<EditorTab*>(tabs_->currentWidget())) {
            current_ = editor;
        }
        showTitles();
    });
    addEditor(true);
    placeOnScreen();
}

// Each takes its study with it.
MainWindow::~MainWindow() {
    tabs_->disconnect(this);
    qDeleteAll(findChildren<EditorTab*>());
}

// It may have been left on a larger screen.
void MainWindow::placeOnScreen() {
    const bool remembered = restoreGeometry(QSettings().value("geometry").toByteArray());
    const QSize wanted = remembered ? size() : QSize(1600, 1000);
    const QRect room = screen()->availableGeometry();
    resize(wanted.boundedTo(room.size()));
    if (remembered) {
        move(std::clamp(x(), room.left(), std::max(room.left(), room.right() + 1 - width())),
             std::clamp(y(), room.top(), std::max(room.top(), room.bottom() + 1 - height())));
    }
    if (room.width() <= wanted.width() || room.height() < wanted.height() + 40) {
        setWindowState(Qt::WindowMaximized);
    }
}

void MainWindow::addPage(QWidget* page) {
    if (tabs_->indexOf(page) < 0) {
        page->installEventFilter(this);
        QToolButton* close = toolButton("close.tab", {}, "Close this tab");
        close->setIcon(icon("close"));
        close->setIconSize({12, 12});
        close->setProperty("role", "slight");
        connect(close, &QToolButton::clicked, page, &QWidget::close, Qt::QueuedConnection);
        tabs_->tabBar()->setTabButton(tabs_->addTab(page, {}), QTabBar::RightSide, close);
        showTitles();
    }
}

EditorTab& MainWindow::addEditor(bool inFront) {
    EditorTab* editor = editors_.emplace_back(new EditorTab());
    if (editors_.size() > 1) {
        editor->workspace().setLayers(tab().workspace().layers());
    }
    editor->files().openTabsWith([this](bool front) -> FileCommands& { return addEditor(front).files(); });
    connect(editor, &EditorTab::trialOpened, this,
            [this](const Recording& run, const QString& title, const std::optional<Event>& moment) {
                EditorTab& there = addEditor(true);
                there.files().showReplay(run, title, title);
                if (moment) {
                    there.showMoment(*moment);
                }
            });
    connect(editor, &EditorTab::closed, this, [this, editor] { removeEditor(editor); });
    connect(editor, &EditorTab::studyShown, this, [this](QMainWindow* study) {
        addPage(study);
        tabs_->setCurrentWidget(study);
    });
    connect(editor, &EditorTab::studyClosed, this, [this, editor](QMainWindow* study) {
        tabs_->setCurrentWidget(editor);
        tabs_->removeTab(tabs_->indexOf(study));
    });
    addPage(editor);
    if (inFront) {
        if (Player& player = current_->workspace().player(); !player.inExercise()) {
            player.pause();
        }
        tabs_->setCurrentWidget(editor);
    }
    return *editor;
}

// After the last comes the welcome page.
void MainWindow::removeEditor(EditorTab* editor) {
    if (editors_.size() == 1) {
        addEditor(false);
    }
    std::erase(editors_, editor);
    if (current_ == editor) {
        tabs_->setCurrentWidget(editors_.back());
        current_ = editors_.back();
    }
    tabs_->removeTab(tabs_->indexOf(editor));
    editor->deleteLater();
}

bool MainWindow::busy() const {
    return std::ranges::any_of(editors_, &EditorTab::busy);
}

void MainWindow::showTitles() {
    for (int i = 0; i < tabs_->count(); ++i) {
        const QWidget& page = *tabs_->widget(i);
        const QString title = page.windowTitle().chopped(3);
        tabs_->setTabText(
            i, (title.isEmpty() ? "Welcome" : QString(title).replace("[*][*]", "[*]").replace('&', "&&")) +
                   (page.isWindowModified() ? "*" : ""));
        if (i == tabs_->currentIndex()) {
            setWindowTitle(title.isEmpty() ? "Defilade[*]" : title + "[*] – Defilade");
            setWindowModified(page.isWindowModified());
        }
    }
}

bool MainWindow::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::WindowTitleChange || event->type() == QEvent::ModifiedChange) {
        showTitles();
    }
    return false;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    for (EditorTab* editor : std::vector(editors_)) {
        tabs_->setCurrentWidget(editor);
        if (!editor->mayClose()) {
            event->ignore();
            return;
        }
    }
    QSettings().setValue("geometry", saveGeometry());
}

} // namespace defilade::ui
