#include "ui/why/mind_page.h"

#include "core/mind/rules/inspection.h"
#include "ui/panels/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QSplitter>
#include <QTreeWidget>

#include <ranges>

namespace defilade::ui {
namespace {

struct TreeRow {
    QStringList cells;
    QString tip;
    bool strong = false;
    int line = 0; ///< Of the rule behind it.
    std::vector<TreeRow> rows;
};

/// Keeps the items that are already there, so that what the analyst has opened or scrolled to stays so.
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
    tree->setHeaderLabels(headings);
    tree->setRootIsDecorated(false);
    tree->setIndentation(14);
    tree->setUniformRowHeights(true);
    tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    tree->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    return tree;
}

std::vector<TreeRow> goalRows(const rules::Reasoner& reasoner, const Urge& urge) {
    std::vector<TreeRow> rows;
    for (const std::string& name : rules::goalStackOf(reasoner)) {
        if (name != "(operator no-change)") {
            rows.push_back({{QString(2 * std::ssize(rows), ' ') + QString::fromStdString(name)},
                            QString::fromStdString(urge.reason),
                            true});
        }
    }
    rows.push_back({{QString::fromStdString("Last: " + urge.reason)}, "The ^reason on its output link"});
    rows.resize(rows.size() - (urge.reason.empty() ? 1 : 0));
    return rows;
}

std::vector<TreeRow> operatorRows(const rules::Reasoner& reasoner) {
    std::vector<TreeRow> rows;
    for (const rules::Proposal& proposal : rules::proposalsOf(reasoner)) {
        const rules::Rule& rule = reasoner.book().rules[proposal.rule];
        rows.push_back(
            {{QString(2 * static_cast<int>(proposal.level), ' ') + QString::fromStdString(proposal.name),
              QString::fromStdString(proposal.preferences)},
             QString::fromStdString((proposal.selected ? "Selected. It is " : "It is ") +
                                    proposal.preferences + ". Double-click to see " + rule.name +
                                    ", which proposed it."),
             proposal.selected,
             rule.place.line});
    }
    return rows;
}

std::vector<TreeRow> firedRows(const rules::Reasoner& reasoner) {
    std::vector<TreeRow> rows;
    std::set<std::size_t> listed;
    for (const rules::Reasoner::Fired& fired : std::views::reverse(reasoner.fired())) {
        if (const rules::Rule& rule = reasoner.book().rules[fired.rule]; listed.insert(fired.rule).second) {
            rows.push_back(
                {{QString::fromStdString(rule.name), QString::number(reasoner.firings()[fired.rule])},
                 QString("Last in decision %L1, of %L2 so far. Double-click to see it.")
                     .arg(fired.cycle)
                     .arg(reasoner.cycles()),
                 fired.cycle == reasoner.fired().back().cycle,
                 rule.place.line});
        }
    }
    return rows;
}

std::vector<TreeRow> memoryRows(const std::vector<rules::MemoryBranch>& branches) {
    std::vector<TreeRow> rows(branches.size());
    std::ranges::transform(branches, rows.begin(), [](const rules::MemoryBranch& branch) {
        return TreeRow{{QString::fromStdString(branch.attribute), QString::fromStdString(branch.value)},
                       QString::fromStdString(branch.value + " (" + branch.support + ')'),
                       branch.support == "lasting",
                       0,
                       memoryRows(branch.branches)};
    });
    return rows;
}

} // namespace

MindPage::MindPage(Workspace& workspace)
    : Page(workspace),
      goals_(makeTree("goals", {"Goal stack"})),
      operators_(makeTree("operators", {"Proposed", "Preferences"})),
      fired_(makeTree("fired", {"Rules fired, latest first", "Times"})),
      memory_(makeTree("memory", {"Working memory", "Value"})) {
    memory_->setRootIsDecorated(true);
    fired_->header()->setStretchLastSection(false);
    fired_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    fired_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    auto* deciding = new QSplitter(Qt::Vertical);
    deciding->addWidget(goals_);
    deciding->addWidget(operators_);
    deciding->setSizes({90, 130});
    auto* all = new QSplitter();
    all->addWidget(deciding);
    all->addWidget(fired_);
    all->addWidget(memory_);
    all->setSizes({1000, 1000, 1000});
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(all);
    for (const QTreeWidget* tree : {operators_, fired_}) {
        connect(tree, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
            Q_EMIT wantsRule(item->data(0, Qt::UserRole).toInt());
        });
    }
}

QString MindPage::display(const Agent& agent) {
    if (!agent.evader) {
        return "Its mind is simple: it follows its route, and has no rules. Set its Mind to Evader in the "
               "inspector.";
    }
    const rules::Reasoner& reasoner = agent.evader->reasoner();
    fillTree(goals_->invisibleRootItem(),
             goalRows(reasoner, agent.ending == Outcome::RuleError ? Urge{.reason = "is stopped by its rules"}
                                                                   : agent.urge),
             0);
    fillTree(operators_->invisibleRootItem(), operatorRows(reasoner), 0);
    fillTree(fired_->invisibleRootItem(), firedRows(reasoner), 0);
    fillTree(memory_->invisibleRootItem(), memoryRows(rules::memoryOf(reasoner)), 1);
    return {};
}

} // namespace defilade::ui
