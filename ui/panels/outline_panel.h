#pragma once

#include "ui/document/workspace.h"

#include <QListWidget>

namespace defilade::ui {

/// The scenario, its units and its danger areas, by name.
class OutlinePanel : public QListWidget {
    Q_OBJECT

public:
    explicit OutlinePanel(Workspace& workspace);

Q_SIGNALS:
    /// The analyst wants to see the selection on the map.
    void sought();

private:
    struct Entry {
        Selection selection;
        Side side = Side::Blue;
        Symbol symbol = Symbol::Infantry;

        bool operator==(const Entry&) const = default;
    };

    void refresh();

    Workspace* workspace_;
    std::vector<Entry> entries_;
};

} // namespace defilade::ui
