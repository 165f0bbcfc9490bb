#include "ui/window/file_commands.h"

#include "core/base/text.h"
#include "core/files/encoding.h"
#include "core/files/installation.h"
#include "core/gis/backdrop_file.h"
#include "core/gis/list_file.h"
#include "core/gis/walk_file.h"
#include "core/interop/msdl/msdl.h"
#include "core/io/pack_file.h"
#include "core/io/replay_file.h"
#include "core/io/study_file.h"
#include "ui/document/working_folder.h"
#include "ui/import/import_dialog.h"
#include "ui/panels/new_dialog.h"
#include "ui/window/file_questions.h"

#include <QDirIterator>
#include <QScopedValueRollback>
#include <QSettings>

namespace defilade::ui {
namespace {

QString textOf(const Path& path) {
    return QString::fromStdString(path.string());
}

bool isSample(const Path& path) {
    return FileCommands::samples().contains(QFileInfo(textOf(path)).canonicalFilePath());
}

} // namespace

FileCommands::FileCommands(Workspace& workspace, QWidget* window)
    : workspace_(&workspace), prompts_(window), recovery_(workspace.document()), disk_(workspace.document()) {
    connect(&recovery_, &Recovery::failed, &workspace, &Workspace::notice);
    connect(&workspace, &Workspace::runSetAside, this, &FileCommands::keepSetAside);
    connect(&workspace.document(), &Document::opened, this, [this] {
        holdsSomething_ = true;
        forkOf_.clear();
        keepNotesIn({});
    });
    connect(&disk_, &DiskWatch::changed, this, &FileCommands::offerReload);
}

QStringList FileCommands::samples() {
    QStringList files;
    for (QDirIterator found(textOf(samplesFolder()), {"*.scenario.json", "*.study.json"}, QDir::Files,
                            QDirIterator::Subdirectories);
         found.hasNext();) {
        files << found.nextFileInfo().canonicalFilePath();
    }
    // The one to begin with comes first.
    std::ranges::sort(files, {}, [](const QString& file) {
        return std::pair{!file.endsWith("/ridge.scenario.json"), file};
    });
    return files;
}

bool FileCommands::mayWriteOver(const QString& file) {
    const QFileInfo info(file);
    return !isSample(file.toStdString()) &&
           (!info.exists() || (info.isWritable() && QFileInfo(info.canonicalPath()).isWritable()));
}

QStringList FileCommands::recentFiles() {
    QStringList files = QSettings().value("recent").toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void FileCommands::createScenario() {
    if (NewDialog dialog(prompts_.window()); mayLeave() && dialog.exec() == QDialog::Accepted) {
        workspace_->openScenario(dialog.scenario());
        Q_EMIT changed();
    }
}

void FileCommands::importTerrain(const QStringList& files) {
    if (!mayLeave()) {
        return;
    }
    ImportDialog dialog(prompts_.window(), Prompts::askWhatToImport);
    dialog.addFiles(files);
    if (dialog.exec() == QDialog::Accepted) {
        workspace_->openScenario(dialog.imported().scenario);
        workspace_->document().history().resetClean();
        Q_EMIT changed();
    }
}

void FileCommands::addList(QString file) {
    if (file.isEmpty()) {
        file = prompts_.askWhatToOpen("Add from a List", "Lists (*.csv *.tsv *.txt);;All files (*)");
    }
    const std::optional<std::string> encoding =
        file.isEmpty() ? std::nullopt : chooseEncoding(prompts_, file, detectEncoding);
    if (!encoding) {
        return;
    }
    const auto read = [scenario = workspace_->document().scenario(), encoding](const Path& path) {
        return withListAdded(*scenario, path, *encoding);
    };
    if (std::optional<Scenario> next = prompts_.load<Scenario>(file, read)) {
        workspace_->document().edit("Add from a List", std::move(*next));
    }
}

void FileCommands::addMsdl(QString file) {
    if (file.isEmpty()) {
        file = prompts_.askWhatToOpen("Add from MSDL", "MSDL (*.xml *.msdl);;All files (*)");
    }
    const auto read = [scenario = workspace_->document().scenario()](const Path& path,
                                                                     const MsdlOptions& options) {
        return withMsdlAdded(*scenario, path, options);
    };
    if (std::optional<Scenario> next = file.isEmpty() ? std::nullopt : loadMsdlAsking(prompts_, file, read)) {
        workspace_->document().edit("Add from MSDL", std::move(*next));
    }
}

void FileCommands::setBackdrop(QString file) {
    if (file.isEmpty()) {
        file = prompts_.askWhatToOpen("Set Backdrop", "Georeferenced pictures (*.tif *.tiff *.png *.jpg "
                                                      "*.jpeg *.jp2 *.gpkg *.mbtiles *.zip);;All files (*)");
    }
    const auto read = [terrain = workspace_->document().scenario()->terrain](const Path& path) {
        return Loaded<Backdrop>{importBackdrop(path, terrain)};
    };
    if (const std::optional<Backdrop> backdrop =
            file.isEmpty() ? std::nullopt : prompts_.load<Backdrop>(file, read)) {
        Scenario next = *workspace_->document().scenario();
        next.backdrop = *backdrop;
        workspace_->document().edit("Set Backdrop", std::move(next));
        workspace_->showLayer("backdrop", true);
    }
}

void FileCommands::fitPaceOf(const UnitId& unit, QString file) {
    if (file.isEmpty()) {
        file = prompts_.askWhatToOpen("Fit Pace to a Recorded Walk", "GPS tracks (*.gpx);;All files (*)");
    }
    using Fitted = std::pair<Scenario, PaceFit>;
    Document& document = workspace_->document();
    const auto read = [scenario = document.scenario(), unit](const Path& path) {
        Scenario next = *scenario;
        const PaceFit fit = fitPace(*scenario, readWalk(path, scenario->terrain), *next.find(unit));
        return Loaded<Fitted>{Fitted{std::move(next), fit}};
    };
    if (file.isEmpty() || document.scenario()->find(unit) == nullptr) {
        return;
    }
    if (std::optional<Fitted> fitted = prompts_.load<Fitted>(file, read);
        fitted && document.edit("Fit Pace", std::move(fitted->first), Gesture::None, Selection::of(unit))) {
        Q_EMIT workspace_->notice(QString::fromStdString(fitted->second.text(unit)));
    }
}

void FileCommands::takeDrop(const QStringList& files, const UnitId& under) {
    const auto taken = [&](const QString& file) {
        return file.endsWith(".gpx", Qt::CaseInsensitive) && takeGpx_ && takeGpx_(file);
    };
    if (std::ranges::count_if(files, taken) > 0) {
        return;
    }
    const UnitId unit = under.text.empty() ? workspace_->document().selection().unit() : under;
    const Path first = files.front().toStdString();
    const auto isPicture = [&] {
        try {
            return kindOfSource(first) == SourceKind::Backdrop;
        } catch (const Failure&) {
            return false;
        }
    };
    if (files.size() == 1 && lowered(first.extension().string()) == ".csv") {
        addList(files.front());
    } else if (files.size() == 1 && lowered(first.extension().string()) == ".gpx" && !unit.text.empty()) {
        fitPaceOf(unit, files.front());
    } else if (files.size() == 1 && isMsdlFile(first)) {
        addMsdl(files.front());
    } else if (files.size() == 1 && !isPackFile(first) && isPicture()) {
        setBackdrop(files.front());
    } else {
        openOrImport(files);
    }
}

void FileCommands::openOrImport(const QStringList& files) {
    const Path first = files.front().toStdString();
    const bool ours = isReplayFile(first) || isMsdlFile(first) || first.extension() == ".json" ||
                      isPackFile(first) || !filesNamedBy(first).empty();
    if (files.size() == 1 && (ours || !QFileInfo::exists(files.front()))) {
        open(files.front());
    } else {
        importTerrain(files);
    }
}

void FileCommands::offerReload() {
    Document& document = workspace_->document();
    if (atWork_ || !document.file()) {
        return;
    }
    const QScopedValueRollback asking(atWork_, true);
    const Path path = document.file()->path;
    const QString cost =
        document.modified() ? " Reloading it loses the changes that you have not saved." : "";
    const bool reload =
        QFileInfo::exists(textOf(path)) &&
        prompts_.ask(title() + ", or a file that it names, has been changed by another program." + cost,
                     {"Reload", "Keep Mine"}) == 0;
    // Until it is reloaded, what is on disk is no longer what is open, and a save must write all of it.
    document.markSaved({.path = path});
    disk_.accept();
    if (reload) {
        openStored(textOf(path));
    }
}

void FileCommands::chooseAndOpen() {
    const QString file = prompts_.askWhatToOpen(
        "Open", "Scenarios, studies, replays and MSDL (*.json *.zip *.replay *.xml);;All files (*)");
    if (!file.isEmpty()) {
        open(file);
    }
}

void FileCommands::open(const QString& file) {
    if (isReplayFile(file.toStdString())) {
        if (std::optional<Recording> recording = prompts_.load<Recording>(file, loadReplay)) {
            FileCommands& there = holdsSomething_ ? newTab_(true) : *this;
            there.showReplay(std::move(*recording), QFileInfo(file).fileName());
            there.keepNotesIn(file);
            there.remember(file);
        }
        return;
    }
    if (isStudyFile(file.toStdString()) && (holdsFork() || workspace_->document().readOnly())) {
        newTab_(true).open(file);
        return;
    }
    if (!mayLeave()) {
        return;
    }
    if (isMsdlFile(file.toStdString())) {
        if (std::optional<Scenario> scenario = loadMsdlAsking(prompts_, file, loadMsdl)) {
            workspace_->openScenario(std::move(*scenario));
            workspace_->document().history().resetClean();
            Q_EMIT changed();
        }
    } else if (isStudyFile(file.toStdString())) {
        openStudy(file);
    } else {
        openStored(file);
    }
}

void FileCommands::openStudy(const QString& file) {
    if (!agreeToOutsideFiles(prompts_, file, filesOutsideStudy(file.toStdString())) ||
        (settleStudy_ && !settleStudy_())) {
        return;
    }
    const auto read = [](const Path& path) { return loadStudy(path, Outside::Agreed); };
    if (const std::optional<StudyFile> stored = prompts_.load<StudyFile>(file, read)) {
        workspace_->openScenario(stored->scenario.scenario, stored->scenario);
        remember(file);
        Q_EMIT studyOpened(stored->study, stored->path);
    }
}

void FileCommands::openStored(const QString& file) {
    if (!agreeToOutsideFiles(prompts_, file, filesOutside(file.toStdString()))) {
        return;
    }
    const auto read = [](const Path& path) { return loadScenario(path, Outside::Agreed); };
    if (const std::optional<ScenarioFile> stored = prompts_.load<ScenarioFile>(file, read)) {
        workspace_->openScenario(stored->scenario, stored);
        remember(file);
    }
}

void FileCommands::saveAll() {
    if (holdsFork()) {
        saveReplay();
        return;
    }

    const Document& document = workspace_->document();
    const bool noted = !document.readOnly() && document.notes() != storedNotes_;
    save();
    if (noted && !replayFile_.isEmpty() && savedRun_ == workspace_->player().recording().marks.back()) {
        saveNotes();
    } else if (noted) {
        saveReplay();
    }
}

bool FileCommands::save() {
    if (workspace_->document().readOnly()) {
        return saveNotes();
    }
    if (holdsFork()) {
        return saveReplay();
    }
    const std::optional<ScenarioFile>& file = workspace_->document().file();
    if (!file || !mayWriteOver(textOf(file->path)) || lowered(file->path.extension().string()) == ".zip" ||
        file->packed) {
        return saveAs();
    }
    const QString path = textOf(file->path);
    // A change on a network drive may never have been announced.
    if (disk_.changedOnDisk() && QFileInfo::exists(path)) {
        const QScopedValueRollback asking(atWork_, true);
        const int choice = prompts_.ask(
            title() + ", or a file that it names, has been changed by another program since you opened it.",
            {"Replace It", "Save As…", "Cancel"});
        if (choice != 0) {
            return choice == 1 && saveAs();
        }
    }
    return saveTo(path);
}

bool FileCommands::saveAs() {
    const QString file =
        prompts_.askWhereToSave("Save Scenario", "Scenarios (*.json)", baseName(), ".scenario.json");
    return !file.isEmpty() && saveTo(file);
}

bool FileCommands::saveTo(const QString& file) {
    Document& document = workspace_->document();
    const QScopedValueRollback saving(atWork_, true);
    ScenarioFile saved;
    const bool done = prompts_.await("The scenario could not be saved.",
                                     [&, scenario = document.scenario(),
                                      previous = disk_.changedOnDisk() ? std::nullopt : document.file()] {
                                         saved = saveScenario(*scenario, file.toStdString(),
                                                              previous ? &*previous : nullptr);
                                     });
    if (done) {
        document.markSaved(std::move(saved));
        disk_.accept();
        remember(file);
    }
    return done;
}

bool FileCommands::mayLeave() {
    if ((settle_ && !settle_()) || !mayDropRun() || !mayDropNotes()) {
        return false;
    }
    if (!workspace_->document().modified()) {
        return true;
    }
    const Prompts::Answer answer =
        prompts_.askToSave((workspace_->document().readOnly() ? "the notes of " : "") + title());
    return answer == Prompts::Answer::Discard || (answer == Prompts::Answer::Save && save());
}

QString FileCommands::baseName() const {
    const Document& document = workspace_->document();
    if (document.readOnly() && !replayFile_.isEmpty()) {
        return QFileInfo(replayFile_).completeBaseName();
    }
    const QString name = QString::fromStdString(document.file() ? baseNameOf(document.file()->path)
                                                                : document.scenario()->name);
    const QString detail = document.readOnly() && !replayDetail_.isEmpty() ? ", " + replayDetail_ : "";
    return QString((name.isEmpty() ? "untitled" : name) + detail).replace('/', '-');
}

QString FileCommands::title() const {
    const Document& document = workspace_->document();
    if (document.readOnly()) {
        return replayTitle_;
    }
    if (const std::optional<ScenarioFile>& file = document.file()) {
        const char* copy = isSample(file->path) ? " (sample)" : " (read-only)";
        return textOf(file->path.filename()) + (mayWriteOver(textOf(file->path)) ? "" : copy);
    }
    if (!forkOf_.isEmpty()) {
        return "Fork of " + forkOf_;
    }
    return document.scenario()->name.empty() ? "Untitled" : QString::fromStdString(document.scenario()->name);
}

void FileCommands::remember(const QString& file) {
    if (!isSample(file.toStdString())) {
        QStringList files = QStringList(QFileInfo(file).absoluteFilePath()) + recentFiles();
        files.removeDuplicates();
        QSettings().setValue("recent", files.mid(0, 10));
        setWorkingFolder(QFileInfo(file).absolutePath());
    }
    Q_EMIT changed();
}

} // namespace defilade::ui
