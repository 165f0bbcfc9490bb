#pragma once

#include <QStringList>

#include <vector>

class QTreeWidget;
class QTreeWidgetItem;

namespace defilade::ui {

struct TreeRow {
    QStringList cells;
    QString tip;
    bool strong = false;
    int line = 0; ///< Of the rule behind it.
    std::vector<TreeRow> rows;
};

/// Keeps the items that are already there, so that what the analyst has opened or scrolled to stays so.
void fillTree(QTreeWidgetItem* parent, const std::vector<TreeRow>& rows, int openDepth);

QTreeWidget* makeTree(const char* name, const QStringList& headings);

} // namespace defilade::ui
