#pragma once

#include "ui/document/workspace.h"

#include <QListWidget>

namespace defilade::ui {

/// What has happened, in words. A click on an event goes to its moment.
class EventsPanel : public QListWidget {
public:
    explicit EventsPanel(Workspace& workspace);

    QSize sizeHint() const override { return {250, 260}; }

private:
    void refresh();
    void paintEvent(QPaintEvent* event) override;

    Player* player_;
    EventFilter filter_; ///< As it was when the list was made.
    std::vector<Event> listed_;
    bool chosenByHand_ = false;
};

} // namespace defilade::ui
