#include "ui/document/run_journal.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace defilade::ui {
namespace {

QDir journalFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/runs"};
}

} // namespace

RunJournal::RunJournal(Workspace& workspace)
    : workspace_(&workspace),
      file_(journalFolder().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces) + ".replay")),
      lock_(file_ + ".lock") {
    journalFolder().mkpath(".");
    lock_.setStaleLockTime(0);
    lock_.tryLock();
    connect(&due_, &QTimer::timeout, this, &RunJournal::writeNow);
    connect(worker_.get(), &Worker::failed, this, [this](const QString& why) {
        failed_ = true;
        Q_EMIT workspace_->notice("The run can no longer be backed up. " + why);
    });
    connect(&workspace.document(), &Document::opened, this, [this] {
        failed_ = false;
        startAfresh();
    });
    due_.start(1000);
}

RunJournal::~RunJournal() {
    worker_.reset();
    discard(file_);
}

void RunJournal::discard(const QString& orphan) {
    QFile::remove(orphan);
    QFile::remove(orphan + ".origin");
}

QString RunJournal::originOf(const QString& orphan) {
    QFile note(orphan + ".origin");
    return note.open(QIODevice::ReadOnly) ? QString::fromUtf8(note.readAll()) : "";
}

QStringList RunJournal::orphans() {
    QStringList found;
    for (const QFileInfo& entry : journalFolder().entryInfoList({"*.replay"}, QDir::Files, QDir::Time)) {
        QLockFile lock(entry.filePath() + ".lock");
        lock.setStaleLockTime(0);
        if (lock.tryLock()) {
            found << entry.filePath();
        }
    }
    return found;
}

void RunJournal::adopt(const QString& orphan) {
    worker_->submit([orphan, file = file_](const std::stop_token& /*stop*/) {
        discard(file);
        QFile::rename(orphan, file);
        QFile::rename(orphan + ".origin", file + ".origin");
        return nullptr;
    });
}

void RunJournal::startAfresh() {
    if (writer_) {
        writer_ = nullptr;
        worker_->submit([file = file_](const std::stop_token& /*stop*/) {
            discard(file);
            return nullptr;
        });
    }
}

void RunJournal::noteSaved() {
    const Recording& run = workspace_->player().recording();
    saved_ = {run.marks.back(), run.orders.back().scenario, workspace_->document().notes()};
    startAfresh();
}

void RunJournal::writeNow() {
    const Document& document = workspace_->document();
    const Recording& run = workspace_->player().recording();
    if (worker_->busy() || failed_) {
        return;
    }
    if (document.readOnly() ? !document.modified() : run.end() == Tick()) {
        startAfresh();
        return;
    }
    if (saved_ == std::tuple(run.marks.back(), run.orders.back().scenario, document.notes())) {
        return;
    }
    // A hash covers every tick before it, but not an edit that has had no effect yet.
    const bool continues = writer_ && upTo(run.marks, written_.tick).back() == written_ &&
                           upTo(run.orders, written_.tick).back().scenario == writtenOrder_ &&
                           document.notes() == writtenNotes_;
    if (continues && written_.tick == run.end()) {
        return;
    }
    if (!continues) {
        writer_ = std::make_shared<ReplayWriter>(file_.toStdString());
    }
    const auto part =
        std::make_shared<Recording>(run.growth(continues ? written_.tick : Tick{-1}, run.end()));
    part->notes = writtenNotes_ = document.notes();
    written_ = run.marks.back();
    writtenOrder_ = run.orders.back().scenario;
    worker_->submit([writer = writer_, part, file = file_,
                     origin = document.readOnly() ? origin_ : ""](const std::stop_token& /*stop*/) {
        if (!origin.isEmpty()) {
            writeFile((file + ".origin").toStdString(), origin.toStdString());
        }
        writer->add(*part);
        return nullptr;
    });
}

} // namespace defilade::ui
