#include "ui/why/tasks_view.h"

#include "core/base/text.h"
#include "core/plans/doctrine.h"
#include "core/scenario/parameters.h"
#include "ui/panels/theme.h"
#include "ui/why/tree_rows.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace defilade::ui {
namespace {

enum TaskColumn : std::uint8_t {
    BehaviourColumn,
    StateColumn,
    ActivationColumn,
    PriorityColumn,
    ValueColumn,
    LatchColumn,
    TriggerColumn
};

bool isEditable(int column) {
    return column == PriorityColumn || column == LatchColumn || column == TriggerColumn;
}

TreeRow behaviourRow(const tasks::Task::Entry& entry, const tasks::TaskRunner::Standing& standing) {
    QStringList states;
    for (const tasks::Behaviour::Node& node : entry.machine->nodes) {
        states << QString::fromStdString(std::string(node.state.name));
    }
    const QString present = states.at(static_cast<qsizetype>(standing.state));
    QString state = standing.over ? "ended" : "";
    if (standing.active || standing.preEmpted) {
        state = standing.active ? "▶ " + present + (standing.latched ? ", latched" : "")
                                : "pre-empted in " + present;
    }
    return {{QString::fromStdString(entry.behaviour), state, QString::number(standing.activation, 'f', 2),
             QString::number(entry.priority), QString::number(standing.trigger, 'f', 2),
             QString::number(entry.latch) + " s", QString::fromStdString(entry.trigger)},
            QString::fromStdString(entry.machine->help) + (entry.ends ? " The task ends with it." : "") +
                "\nStates: " + states.join(", ") +
                ".\nClick a priority, a latch or a trigger to change it; empty it for the usual one.",
            standing.active};
}

} // namespace

class TasksView::Editing : public QStyledItemDelegate {
public:
    explicit Editing(TasksView& view) : QStyledItemDelegate(&view), view_(&view) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        return isEditable(index.column()) ? new QLineEdit(parent) : nullptr;
    }

    void setModelData(QWidget* editor, QAbstractItemModel* /*model*/,
                      const QModelIndex& index) const override {
        if (const QString text = editor->property("text").toString().trimmed();
            text != index.data().toString()) {
            view_->tune(index.siblingAtColumn(BehaviourColumn).data().toString().toStdString(),
                        index.column(), text);
        }
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (isEditable(index.column())) {
            option->palette.setColor(QPalette::Text, option->palette.color(QPalette::Highlight));
        }
    }

private:
    TasksView* view_;
};

TasksView::TasksView(Workspace& workspace)
    : workspace_(&workspace),
      duty_(plainLabel()),
      task_(new QComboBox()),
      behaviours_(makeTree(
          "behaviours", {"Behaviour", "State", "Activation", "= Priority", "× Value", "Latch", "Trigger"})),
      board_(makeTree("blackboard", {"Blackboard", ""})) {
    duty_->setObjectName("duty");
    duty_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    task_->setObjectName("task");
    task_->setAccessibleName("Task");
    task_->setToolTip("The task of every unit in this role");
    task_->setFocusPolicy(Qt::TabFocus);
    behaviours_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    behaviours_->header()->setSectionResizeMode(StateColumn, QHeaderView::Fixed);
    behaviours_->setColumnWidth(StateColumn, 130);
    board_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    behaviours_->setItemDelegate(new Editing(*this));
    behaviours_->setEditTriggers(QAbstractItemView::EditKeyPressed);
    auto* heading = new QHBoxLayout();
    heading->setContentsMargins(8, 4, 8, 2);
    heading->addWidget(duty_, 1);
    heading->addSpacing(8);
    heading->addWidget(plainLabel("Task"));
    heading->addWidget(task_);
    auto* left = new QWidget();
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(heading);
    column->addWidget(behaviours_);
    addWidget(left);
    addWidget(board_);
    board_->setMinimumWidth(165);
    setSizes({4000, 1000});

    connect(behaviours_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item, int clicked) {
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        behaviours_->editItem(item, clicked);
    });
    connect(task_, &QComboBox::textActivated, this, [this](const QString& task) {
        Scenario next = *workspace_->document().scenario();
        next.overrides.roles[role_] = task.toStdString();
        if (Doctrine().roles().at(role_) == task.toStdString()) {
            next.overrides.roles.erase(role_);
        }
        workspace_->document().edit("Change Task", std::move(next));
    });
}

void TasksView::tune(const std::string& behaviour, int column, const QString& text) {
    Scenario next = *workspace_->document().scenario();
    auto& tunings = next.overrides.tasks[taskName_];
    const std::map<int, std::string> keys{
        {PriorityColumn, "priority"}, {LatchColumn, "latch"}, {TriggerColumn, "trigger"}};
    const Parameter<Tuning>& described = *findParameter(parametersOf<Tuning>(), keys.at(column));
    const std::string typed = text.toStdString();
    Value value = described.parse(typed);
    if (const std::optional<double> span = parseSpan(typed);
        span && column == LatchColumn && !parseNumber(typed)) {
        value = *span;
    }
    std::optional<std::string> fault = described.fault(value);
    if (const auto read = tasks::Trigger::parse(typed);
        column == TriggerColumn && !typed.empty() && !read.value) {
        fault = read.problems.front().message;
    }
    if (fault) {
        Q_EMIT workspace_->notice(QString::fromStdString(described.label + ": " + *fault));
        return;
    }
    described.set(tunings[behaviour], value);
    if (tunings[behaviour] == Tuning() && Doctrine().tasks().contains(taskName_)) {
        tunings.erase(behaviour);
    }
    std::erase_if(next.overrides.tasks, [](const auto& task) { return task.second.empty(); });
    workspace_->document().edit("Change " + QString::fromStdString(described.label), std::move(next));
}

void TasksView::display(const Agent& agent, const tasks::TaskRunner& mind) {
    // The rows stay where they are while one is being typed in.
    if (const auto* editor = behaviours_->findChild<QLineEdit*>(); editor != nullptr && editor->isVisible()) {
        return;
    }
    role_ = mind.orders().role;
    taskName_ = mind.task().name;
    constexpr std::array results{"", "   ·   Task done", "   ·   Task failed"};
    const std::string result = agent.ending ? "   ·   " + std::string(nameOf(agent.outcome()))
                                            : results.at(static_cast<std::size_t>(mind.result()));
    duty_->setText(QString::fromStdString(
        (agent.commanded() ? "Command: " + agent.orders.command.text : "No command") + "   ·   Role: " +
        role_ + result + (agent.body.suppression.pinned ? "   ·   Pinned, so nothing runs" : "")));
    if (!task_->view()->isVisible()) {
        const Doctrine doctrine(workspace_->shownScenario().overrides);
        task_->clear();
        std::ranges::for_each(doctrine.tasks(),
                              [&](const auto& task) { task_->addItem(QString::fromStdString(task.first)); });
        task_->setCurrentText(QString::fromStdString(taskName_));
    }
    std::vector<TreeRow> rows;
    std::ranges::transform(mind.ranking(), std::back_inserter(rows), [&](std::size_t i) {
        return behaviourRow(mind.task().entries[i],
                            agent.ending ? tasks::TaskRunner::Standing() : mind.standings()[i]);
    });
    fillTree(behaviours_->invisibleRootItem(), rows, 0);
    rows.clear();
    for (std::size_t i = 0; i < mind.blackboard().size(); ++i) {
        const tasks::Fact& fact = tasks::allFacts()[i];
        rows.push_back({{QString::fromStdString(fact.name), QString::number(mind.blackboard()[i], 'f', 2)},
                        QString::fromStdString(fact.help),
                        mind.blackboard()[i] > 0});
    }
    fillTree(board_->invisibleRootItem(), rows, 0);
}

} // namespace defilade::ui
