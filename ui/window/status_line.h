#pragma once

#include "core/gis/locator.h"
#include "ui/document/workspace.h"

#include <QStatusBar>

class QLabel;

namespace defilade::ui {

/// What is under the mouse, whether anything is being worked out, and the run's hash.
class StatusLine : public QStatusBar {
public:
    explicit StatusLine(Workspace& workspace);

    void describe(std::optional<Point> place);
    void showHint(const QString& hint);

private:
    Workspace* workspace_;
    QLabel* place_;
    QLabel* hint_;
    std::optional<Point> pointed_;
};

} // namespace defilade::ui
