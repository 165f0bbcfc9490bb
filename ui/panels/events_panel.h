#pragma once

#include "ui/document/workspace.h"

#include <QListWidget>

namespace defilade::ui {

/// What has happened, in words. A click on an event goes to its moment.
class EventsPanel : public QListWidget {
    Q_OBJECT

public:
    explicit EventsPanel(Workspace& workspace);

    QSize sizeHint() const override { return {250, 260}; }

Q_SIGNALS:
    /// A sighting has been clicked: on the eye beside it, or elsewhere.
    void sightingChosen(const defilade::Event& sighting, bool byItsEye);

private:
    void refresh();
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    Player* player_;
    EventFilter filter_; ///< As it was when the list was made.
    std::vector<Event> listed_;
    bool chosenByHand_ = false;
    int pressedAt_ = 0; ///< Pixels from the left.
};

} // namespace defilade::ui
