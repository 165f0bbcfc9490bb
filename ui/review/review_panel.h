#pragma once

#include "ui/document/workspace.h"

#include <QWidget>

namespace defilade::ui {

/// The lanes with their filters, the notes, and what the run is compared with.
class ReviewPanel : public QWidget {
    Q_OBJECT

public:
    /// `commands` become its buttons.
    ReviewPanel(Workspace& workspace, const QList<QAction*>& commands);

    QSize sizeHint() const override { return {600, 200}; }

Q_SIGNALS:
    void sought(defilade::Point place, double across);
};

} // namespace defilade::ui
