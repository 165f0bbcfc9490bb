#include "ui/window/study_window.h"

#include "core/batch/slurm_script.h"
#include "core/io/study_file.h"
#include "core/record/run.h"
#include "ui/panels/theme.h"
#include "ui/picture/density.h"
#include "ui/study/design_panel.h"
#include "ui/study/results_panel.h"
#include "ui/window/command.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QDesktopServices>
#include <QFileInfo>
#include <QInputDialog>
#include <QMenuBar>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QToolBar>

namespace defilade::ui {

StudyWindow::StudyWindow(Document& document, FileCommands& files)
    : document_(&document),
      files_(&files),
      session_(document),
      scenarioPath_(document.file().value_or(ScenarioFile()).path),
      design_(new DesignPanel(session_)),
      results_(new ResultsPanel()),
      state_(plainLabel()),
      progress_(new QProgressBar()),
      run_(new QPushButton()) {
    setWindowIcon(icon("logo"));
    setContextMenuPolicy(Qt::NoContextMenu);

    auto* left = new QWidget();
    left->setFixedWidth(390);
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins({});
    column->addWidget(design_, 1);
    column->addWidget(makeRunBar());
    auto* whole = new QWidget();
    auto* row = new QHBoxLayout(whole);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(left);
    row->addWidget(results_, 1);
    setCentralWidget(whole);
    addCommands();

    connect(&session_, &StudySession::changed, this, &StudyWindow::refresh);
    connect(&session_, &StudySession::failed, this,
            [this](const QString& why) { prompts_.complain("The study has stopped.", {why}); });
    connect(results_, &ResultsPanel::trialChosen, this, &StudyWindow::openTrial);
    connect(&document, &Document::edited, this, [this] {
        if (isVisible()) {
            design_->rebuild();
        }
    });
    connect(&document, &Document::opened, this, [this] {
        const Path path = document_->file().value_or(ScenarioFile()).path;
        const bool another = scenarioPath_ != path || path.empty();
        scenarioPath_ = path;
        if (another && session_.history().isClean() && !session_.running()) {
            session_.open({}, {});
        }
        design_->rebuild();
    });
    refresh();
}

// The widgets look at the session, so they must go first.
StudyWindow::~StudyWindow() {
    session_.blockSignals(true);
    session_.history().blockSignals(true);
    delete centralWidget();
}

bool StudyWindow::busy() const {
    return session_.busy() || results_->busy();
}

void StudyWindow::addCommands() {
    QMenu* menu = menuBar()->addMenu("&File");
    const auto add = [&](const char* id, const QString& title, const QString& keys, const QString& help,
                         const std::function<void()>& command) {
        addCommand(*menu, id, title, keys, help, *this, command);
    };
    add("new", "&New Study", "Ctrl+N", "Begin another study of the editor's scenario.", [this] {
        if (mayLeave()) {
            session_.open({}, {});
        }
    });
    add("open", "&Open…", "Ctrl+O", "Open a study, with its scenario.", [this] { files_->chooseAndOpen(); });
    add("save", "&Save Study", "Ctrl+S",
        "Store the design. Finished trials are kept whether you save or not.", [this] { save(false); });
    add("save-as", "Save &As…", "Ctrl+Shift+S", "Store the design under another name.",
        [this] { save(true); });
    menu->addSeparator();
    add("export", "&Export Report…", "Ctrl+E", "Write a web page of the results, and a table of every trial.",
        [this] { exportResults(); });
    add("slurm", "Write for S&lurm…", "", "Make a folder with which a cluster can run the study.",
        [this] { writeForSlurm(); });
    menu->addSeparator();
    add("leave", "&Close", "Ctrl+W", "Go back to the editor. The study stays as it is.", [this] { close(); });
    menu = menuBar()->addMenu("&Edit");
    add("undo", "&Undo", "Ctrl+Z", "Take back the last change to the design.",
        [this] { session_.history().undo(); });
    add("redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", "Make that change again.",
        [this] { session_.history().redo(); });
    menu = menuBar()->addMenu("&Study");
    add("run-study", "&Run or Stop", "Ctrl+R", "Run the trials that are left, on every core.",
        [this] { run_->click(); });
    add("discard", "&Discard Trials…", "", "Forget the finished trials, so that they are run again.", [this] {
        try {
            if (prompts_.ask("Discard the finished trials of this study? They can be run again.",
                             {"Discard", "Keep"}) == 0) {
                session_.discardTrials();
            }
        } catch (const Failure& failure) {
            prompts_.complain("The trials could not be discarded.", {failure.what()});
        }
    });
    addHelpMenu(*this, "studies.md");

    QToolBar* bar = addToolBar("Commands");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    for (const QString id : {"new", "open", "save", "", "undo", "redo", "", "export", "slurm", "discard"}) {
        if (id.isEmpty()) {
            bar->addSeparator();
        } else {
            bar->addAction(findChild<QAction*>(id));
        }
    }
}

QWidget* StudyWindow::makeRunBar() {
    auto* bar = new QWidget();
    auto* column = new QVBoxLayout(bar);
    column->setContentsMargins(14, 4, 14, 12);
    state_->setObjectName("study-state");
    state_->setWordWrap(true);
    progress_->setProperty("role", "count");
    run_->setObjectName("run");
    run_->setProperty("role", "main");
    auto* row = new QHBoxLayout();
    row->addWidget(progress_, 1);
    row->addWidget(run_);
    column->addWidget(state_);
    column->addLayout(row);
    connect(run_, &QPushButton::clicked, this,
            [this] { session_.running() ? session_.stop() : session_.run(); });
    return bar;
}

void StudyWindow::refresh() {
    const std::shared_ptr<const Findings>& findings = session_.findings();
    const bool running = session_.running();
    const std::size_t variants = findings ? findings->plan.variants.size() : 0;
    const StudyRun::Progress stored{findings ? findings->trials.size() : 0,
                                    findings ? variants * findings->plan.study.trials : 0};
    const StudyRun::Progress& progress = running ? session_.progress() : stored;
    QString state = findings ? counted(static_cast<qsizetype>(variants), "condition") + " of " +
                                   counted(static_cast<qsizetype>(findings->plan.study.trials), "trial") + '.'
                             : session_.problem();
    if (progress.secondsLeft) {
        state += QString::fromStdString(" About " + formatSpan(std::ceil(*progress.secondsLeft)) + " left.");
    }
    if (findings && findings->failures() > 0) {
        state += QString(" %L1 failed: see Trials.").arg(findings->failures());
    }
    const bool otherModel = findings && findings->model != modelVersion;
    if (otherModel) {
        state += QString::fromStdString(" These were run by " + otherModelInWords(findings->model) +
                                        ". Run begins afresh, and keeps them.");
    }
    state_->setText(state);
    state_->setStyleSheet(findings ? "" : "color: palette(bright-text)");
    progress_->setMaximum(std::max(1, static_cast<int>(progress.total)));
    progress_->setValue(static_cast<int>(progress.done));
    progress_->setFormat(findings ? QString("  %L1 of %L2 done").arg(progress.done).arg(progress.total) : "");
    const char* start = !otherModel && progress.done > 0 && progress.done < progress.total ? "Go On" : "Run";
    run_->setText(running ? "Stop" : start);
    run_->setEnabled(running || (!session_.busy() && (otherModel || progress.done < progress.total)));
    design_->setEnabled(!running);
    const std::map<QString, bool> usable{{"new", !running},
                                         {"undo", !running && session_.history().canUndo()},
                                         {"redo", !running && session_.history().canRedo()},
                                         {"export", stored.done > 0},
                                         {"slurm", findings != nullptr},
                                         {"run-study", run_->isEnabled()},
                                         {"discard", stored.done > 0 && !running}};
    for (const auto& [id, enabled] : usable) {
        findChild<QAction*>(id)->setEnabled(enabled);
    }
    const QString name = session_.path().empty() ? "Study of " + files_->title()
                                                 : QString::fromStdString(session_.path().filename());
    setWindowTitle(QString(name).replace("[*]", "[*][*]") + "[*]");
    // The stack learns of a step only after the step has been done.
    QTimer::singleShot(0, this, [this] { setWindowModified(!session_.history().isClean()); });
    results_->display(findings);
}

void StudyWindow::openTrial(TrialKey key) {
    const std::shared_ptr<const Findings> findings = session_.findings();
    if (findings->model != modelVersion) {
        prompts_.complain("The trial could not be opened.",
                          {QString::fromStdString("It was run by " + otherModelInWords(findings->model) +
                                                  ", and would now go otherwise. Run the study again.")});
        return;
    }
    const auto run = std::make_shared<Recording>();
    if (prompts_.await(
            "The trial could not be opened.",
            [=] { *run = runThrough(findings->plan.scenarioOf(key.variant, key.number)); },
            Prompts::Patience::MayCancel)) {
        Q_EMIT trialOpened(*run, QString("Trial %1 of ").arg(key.number) +
                                     QString::fromStdString(findings->plan.variants[key.variant].name));
    }
}

QString StudyWindow::baseName() const {
    const QString name = QString::fromStdString(session_.study().name).replace('/', '-');
    const QString stored = QFileInfo(session_.path()).baseName();
    const QString either = name.isEmpty() ? stored : name;
    return either.isEmpty() ? "untitled" : either;
}

bool StudyWindow::save(bool askWhere) {
    if ((document_->modified() || !document_->file()) &&
        (prompts_.ask("A study names the file of its scenario, which has to be saved first.",
                      {"Save Scenario", "Cancel"}) != 0 ||
         !files_->save())) {
        return false;
    }
    QString file = QString::fromStdString(session_.path());
    if (askWhere || file.isEmpty() || session_.path().filename() == studyInFolder ||
        !FileCommands::mayWriteOver(file)) {
        file = prompts_.askWhereToSave("Save Study", "Studies (*.json)", baseName(), ".study.json");
    }
    scenarioPath_ = document_->file().value_or(ScenarioFile()).path;
    if (QFileInfo(file) == QFileInfo(scenarioPath_)) {
        prompts_.complain("The study could not be saved.",
                          {"That is the file of its scenario. Choose another name."});
        return false;
    }
    const bool saved =
        !file.isEmpty() && prompts_.await("The study could not be saved.", [&, study = session_.study()] {
            saveStudy(study, file.toStdString(), scenarioPath_);
        });
    if (saved) {
        session_.markSaved(file.toStdString());
    }
    return saved;
}

QString StudyWindow::askForFolder(const QString& caption) const {
    const QString place = prompts_.askForFolder(caption + ": where to make its folder");
    QString folder = place + '/' + baseName();
    for (int number = 2; QFileInfo::exists(folder); ++number) {
        folder = place + '/' + baseName() + QString(" %1").arg(number);
    }
    return place.isEmpty() ? "" : folder;
}

void StudyWindow::exportResults() {
    const std::shared_ptr<const Findings> findings = session_.findings();
    const QString folder = askForFolder("Export Report");
    const auto write = [&] {
        addTrials(folder.toStdString(), findings->plan, findings->trials, findings->model);
        saveResults(folder.toStdString(), *findings, densityPictures(*findings));
    };
    if (!folder.isEmpty() && prompts_.await("The report could not be exported.", write) &&
        prompts_.ask("report.html, trials.csv and summary.json are in " + folder + '.',
                     {"Open the Report", "Close"}) == 0) {
        QDesktopServices::openUrl(QUrl::fromLocalFile(folder + "/report.html"));
    }
}

void StudyWindow::writeForSlurm() {
    const StudyPlan plan = session_.findings()->plan;
    bool chosen = false;
    const int most = static_cast<int>(std::min<std::size_t>(plan.study.trials, mostSlurmTasks));
    const int tasks = QInputDialog::getInt(
        this, "Write for Slurm", "Tasks in the job array:", std::min(10, most), 1, most, 1, &chosen);
    const QString folder = chosen ? askForFolder("Write for Slurm") : "";
    const Path program = Path(QApplication::applicationDirPath().toStdString()) / "defilade-cli";
    if (!folder.isEmpty() && prompts_.await("The batch script could not be written.", [&] {
            writeSlurmScript(folder.toStdString(), plan, tasks, program);
        })) {
        prompts_.ask("Copy " + folder +
                         " to the cluster. The first lines of its study.sbatch say how to run it. "
                         "Afterwards, open its study.json here.",
                     {"Close"});
    }
}

bool StudyWindow::mayLeave() {
    if (session_.history().isClean()) {
        return true;
    }
    const Prompts::Answer answer = prompts_.askToSave(
        session_.path().empty() ? "the study" : QString::fromStdString(session_.path().filename()));
    return answer == Prompts::Answer::Discard || (answer == Prompts::Answer::Save && save(false));
}

void StudyWindow::showEvent(QShowEvent* /*event*/) {
    design_->rebuild();
    session_.setActive(true);
}

// The study stays as it is, to come back to.
void StudyWindow::closeEvent(QCloseEvent* event) {
    session_.stop();
    session_.setActive(false);
    event->accept();
    Q_EMIT closed();
}

} // namespace defilade::ui
