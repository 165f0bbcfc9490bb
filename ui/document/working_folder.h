#pragma once

#include <QDir>
#include <QSettings>

namespace defilade::ui {

/// Where file dialogs open: beside what was last opened, saved or chosen.
inline QString workingFolder() {
    return QSettings().value("folder", QDir::homePath()).toString();
}

inline void setWorkingFolder(const QString& folder) {
    QSettings().setValue("folder", folder);
}

} // namespace defilade::ui
