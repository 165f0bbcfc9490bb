#include "ui/document/recovery.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace defilade::ui {
namespace {

QDir recoveryRoot() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

/// Null if a living program holds it.
std::unique_ptr<QLockFile> lockOf(const QString& folder) {
    auto lock = std::make_unique<QLockFile>(folder + ".lock");
    lock->setStaleLockTime(0);
    return lock->tryLock() ? std::move(lock) : nullptr;
}

Path originalNoteIn(const QString& folder) {
    return Path(folder.toStdString()) / "original.txt";
}

} // namespace

Path Recovery::Orphan::scenario() const {
    return Path(folder.toStdString()) / "unsaved.scenario.json";
}

Recovery::Recovery(Document& document) : document_(&document) {
    lock(recoveryRoot().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces)));
    due_.setSingleShot(true);
    connect(&due_, &QTimer::timeout, this, &Recovery::copyNow);
    connect(worker_.get(), &Worker::failed, this,
            [this](const QString& why) { Q_EMIT failed("Unsaved work could not be backed up. " + why); });
    const auto copySoon = [this] {
        if (!due_.isActive()) {
            due_.start(3000);
        }
    };
    connect(&document, &Document::edited, this, copySoon);
    connect(&document.history(), &QUndoStack::cleanChanged, this,
            [=, this](bool clean) { clean ? copyNow() : copySoon(); });
}

Recovery::~Recovery() {
    worker_.reset();
    QDir(folder_).removeRecursively();
}

void Recovery::lock(const QString& folder) {
    recoveryRoot().mkpath(".");
    folder_ = folder;
    lock_ = lockOf(folder);
    copy_ = std::make_shared<std::optional<ScenarioFile>>();
}

std::vector<Recovery::Orphan> Recovery::orphans() {
    std::vector<Orphan> found;
    for (const QFileInfo& entry :
         recoveryRoot().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        Orphan orphan{entry.filePath()};
        if (QFileInfo::exists(orphan.scenario().c_str()) && lockOf(orphan.folder)) {
            QFile note(originalNoteIn(orphan.folder).c_str());
            orphan.original = note.open(QIODevice::ReadOnly) ? QString::fromUtf8(note.readAll()) : "";
            found.push_back(orphan);
        }
    }
    return found;
}

void Recovery::adopt(const Orphan& orphan) {
    lock(orphan.folder);
}

void Recovery::discard(const Orphan& orphan) {
    QDir(orphan.folder).removeRecursively();
}

void Recovery::copyNow() {
    due_.stop();
    worker_->submit(
        [place = Orphan{folder_}, copy = copy_,
         scenario = document_->modified() && !document_->readOnly() ? document_->scenario() : nullptr,
         original =
             document_->file() ? document_->file()->path.string() : ""](const std::stop_token& /*stop*/) {
            if (scenario) {
                QDir().mkpath(place.folder);
                writeFile(originalNoteIn(place.folder), original);
                *copy = saveScenario(*scenario, place.scenario(), *copy ? &**copy : nullptr);
            } else {
                discard(place);
                copy->reset();
            }
            return nullptr;
        });
}

} // namespace defilade::ui
