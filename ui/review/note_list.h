#pragma once

#include "ui/document/workspace.h"

#include <QListWidget>

namespace defilade::ui {

/// The notes on a run. A click brings back the view of one, a double click edits it, and Delete removes it.
class NoteList : public QListWidget {
    Q_OBJECT

public:
    explicit NoteList(Workspace& workspace);

Q_SIGNALS:
    /// `across` is as in Note.
    void sought(defilade::Point place, double across);

private:
    void refresh();
    void goToCurrent();
    void removeCurrent();
    bool event(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

    Workspace* workspace_;
};

} // namespace defilade::ui
