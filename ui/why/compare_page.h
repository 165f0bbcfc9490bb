#pragma once

#include "ui/why/page.h"

class QTreeWidget;
class QTreeWidgetItem;

namespace defilade::ui {

/// The planned route beside those of pinned weightings, and beside one that the analyst has drawn.
class ComparePage : public Page {
    Q_OBJECT

public:
    explicit ComparePage(Workspace& workspace);

Q_SIGNALS:
    void wantsOwnRoute();

private:
    QString display(const Agent& agent) override;
    QTreeWidgetItem* addRow(const Explanation::Entry& entry, const QColor& colour);
    void keyPressEvent(QKeyEvent* event) override;
    void enableButtons();

    /// The place among the pins of the one that is selected.
    std::optional<std::size_t> chosenPin() const;

    void change(const QString& label, const std::function<void(Unit&)>& how);
    void pinWeights();
    void pinPresets();
    void removeChosen();

    std::shared_ptr<const Explanation> shown_;
    bool typedOver_ = false; ///< The table may show a name that was refused.
    QTreeWidget* table_;
    QLabel* verdict_;
    QPushButton* use_;
    QPushButton* remove_;
    QWidget* buttons_;
};

} // namespace defilade::ui
