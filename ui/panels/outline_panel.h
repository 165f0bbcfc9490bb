#pragma once

#include "ui/document/workspace.h"

#include <QWidget>

class QLineEdit;
class QTreeWidget;

namespace defilade::ui {

/// The scenario and its items by name, with a search box, and an eye and a padlock for each.
class OutlinePanel : public QWidget {
    Q_OBJECT

public:
    explicit OutlinePanel(Workspace& workspace);

    void startSearch();

Q_SIGNALS:
    /// The analyst wants to see the selection on the map.
    void sought();

private:
    struct Entry {
        Selection item;
        std::pair<int, int> look; ///< What decides its picture: its side, and its symbol or kind.
        QString words;            ///< All that a search can find it by.
        Handling handling;

        bool operator==(const Entry&) const = default;
    };

    std::vector<Entry> entries() const;
    void refresh();
    void showSelection();
    void filter();
    void takeSelection();
    bool eventFilter(QObject* watched, QEvent* event) override;

    Workspace* workspace_;
    QLineEdit* search_;
    QTreeWidget* list_;
    std::vector<Entry> entries_;
};

} // namespace defilade::ui
