#include "ui/why/tree_rows.h"

#include "ui/paint/colours.h"
#include "ui/panels/theme.h"

#include <QHeaderView>
#include <QTreeWidget>

namespace defilade::ui {

void fillTree(QTreeWidgetItem* parent, const std::vector<TreeRow>& rows, int openDepth) {
    for (int i = 0; i < std::ssize(rows); ++i) {
        const TreeRow& row = rows[i];
        int found = i;
        while (found < parent->childCount() && parent->child(found)->text(0) != row.cells.front()) {
            ++found;
        }
        const bool added = found == parent->childCount();
        if (added) {
            parent->insertChild(i, new QTreeWidgetItem());
        }
        for (; !added && found > i; --found) {
            delete parent->child(i);
        }
        QTreeWidgetItem* item = parent->child(i);
        for (int column = 0; column < row.cells.size(); ++column) {
            item->setText(column, row.cells[column]);
            item->setToolTip(column, plainTip(row.tip));
            item->setFont(column, mapFont(12, row.strong && column == 0 ? QFont::DemiBold : QFont::Normal));
        }
        item->setData(0, Qt::UserRole, row.line);
        fillTree(item, row.rows, openDepth - 1);
        item->setExpanded(added ? openDepth > 0 : item->isExpanded());
    }
    while (parent->childCount() > std::ssize(rows)) {
        delete parent->child(parent->childCount() - 1);
    }
}

QTreeWidget* makeTree(const char* name, const QStringList& headings) {
    auto* tree = new QTreeWidget();
    tree->setObjectName(name);
    tree->setAccessibleName(headings.front());
    tree->setHeaderLabels(headings);
    tree->setRootIsDecorated(false);
    tree->setIndentation(14);
    tree->setUniformRowHeights(true);
    tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    tree->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    return tree;
}

} // namespace defilade::ui
