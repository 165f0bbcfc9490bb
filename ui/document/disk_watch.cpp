#include "ui/document/disk_watch.h"

namespace defilade::ui {

DiskWatch::DiskWatch(const Document& document) : document_(&document) {
    quiet_.setSingleShot(true);
    quiet_.setInterval(400);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &quiet_, qOverload<>(&QTimer::start));
    connect(&quiet_, &QTimer::timeout, this, [this] {
        // A program that saves by renaming ends the watch on the old file.
        watch();
        if (changedOnDisk()) {
            Q_EMIT changed();
        }
    });
    connect(&document, &Document::opened, this, &DiskWatch::accept);
}

void DiskWatch::accept() {
    accepted_ = stamps();
    watch();
}

std::vector<Path> DiskWatch::files() const {
    const std::optional<ScenarioFile>& file = document_->file();
    return file ? std::vector{file->path, file->rasters.elevation, file->rasters.cover, file->backdrop,
                              file->rules}
                : std::vector<Path>();
}

std::vector<DiskWatch::Stamp> DiskWatch::stamps() const {
    std::vector<Stamp> found;
    for (const Path& file : files()) {
        std::error_code absent;
        found.emplace_back(std::filesystem::last_write_time(file, absent),
                           std::filesystem::file_size(file, absent));
    }
    return found;
}

void DiskWatch::watch() {
    if (!watcher_.files().isEmpty()) {
        watcher_.removePaths(watcher_.files());
    }
    for (const Path& file : files()) {
        if (std::error_code absent; std::filesystem::exists(file, absent)) {
            watcher_.addPath(QString::fromStdString(file.string()));
        }
    }
}

} // namespace defilade::ui
