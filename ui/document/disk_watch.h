#pragma once

#include "ui/document/document.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace defilade::ui {

/// Notices when another program changes the open scenario's file or its rasters.
class DiskWatch : public QObject {
    Q_OBJECT

public:
    explicit DiskWatch(const Document& document);

    /// Takes the files as they now are for the ones that the document came from.
    void accept();

    bool changedOnDisk() const { return stamps() != accepted_; }

Q_SIGNALS:
    /// Once the other program has been quiet for a moment.
    void changed();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    std::vector<Path> files() const;
    std::vector<Stamp> stamps() const;
    void watch();

    const Document* document_;
    std::vector<Stamp> accepted_;
    QFileSystemWatcher watcher_;
    QTimer quiet_;
};

} // namespace defilade::ui
