#pragma once

#include "ui/document/workspace.h"

#include <QListWidget>

namespace defilade::ui {

/// The notes of a replay. A click goes to one, a double click edits it, and Delete removes it.
class NoteList : public QListWidget {
    Q_OBJECT

public:
    explicit NoteList(Workspace& workspace);

Q_SIGNALS:
    void sought(defilade::Point place);

private:
    void refresh();
    void goToCurrent();
    void removeCurrent();
    bool event(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

    Workspace* workspace_;
};

} // namespace defilade::ui
