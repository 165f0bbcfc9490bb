#include "ui/why/goals_view.h"

#include "ui/paint/colours.h"
#include "ui/paint/symbols.h"
#include "ui/why/tree_rows.h"

#include <QHeaderView>
#include <QTreeWidget>

namespace defilade::ui {
namespace {

class ActivationChart : public QWidget {
public:
    explicit ActivationChart(Workspace& workspace) : workspace_(&workspace) {
        setObjectName("activations");
        setAccessibleName("Activation of each goal over time");
        setMinimumWidth(240);
        connect(&workspace.player(), &Player::frameChanged, this, qOverload<>(&QWidget::update));
    }

private:
    /// Seconds.
    static constexpr double span = 180;

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(rect(), palette().base());
        const Frame& frame = workspace_->player().frame();
        const UnitFrame* unit = frame.find(workspace_->focus());
        if (unit == nullptr) {
            return;
        }
        const TickLength tick = workspace_->player().recording().tickLength();
        const double start = std::max(0.0, frame.seconds - span);
        const std::size_t first =
            std::ranges::upper_bound(unit->statuses, tick.ticksIn(start), {}, &Status::tick) -
            unit->statuses.begin();
        const std::span<const Status> shown = unit->statuses.subspan(std::max<std::size_t>(first, 1) - 1);
        int most = 200;
        for (const Status& status : shown) {
            std::ranges::for_each(status.fight.activations, [&](int one) { most = std::max(most, one); });
        }
        const double top = 2 * std::ceil(most / 200.0);
        const QRectF plot = QRectF(rect()).adjusted(34, 28, -30, -22);
        const auto at = [&](double seconds, double activation) {
            return QPointF(plot.left() + plot.width() * std::max(0.0, seconds - start) / span,
                           plot.bottom() - plot.height() * activation / top);
        };
        painter.setFont(mapFont(11));
        paintScales(painter, at, start, top);
        for (std::size_t goal = 0; goal < allGoals.size(); ++goal) {
            QPolygonF line;
            for (std::size_t i = 0; i < shown.size() && goal < shown[i].fight.activations.size(); ++i) {
                const double level = shown[i].fight.activations[goal] / 100.0;
                line << at(tick.secondsAt(shown[i].tick), level)
                     << at(i + 1 < shown.size() ? tick.secondsAt(shown[i + 1].tick) : frame.seconds, level);
            }
            painter.setPen(linePen(colourOfFactor(goal), 2));
            painter.drawPolyline(line);
            const QPointF key(plot.left() + 84.0 * static_cast<double>(goal), 13);
            painter.drawLine(key, key + QPointF(14, 0));
            painter.setPen(palette().color(QPalette::Text));
            painter.drawText(key + QPointF(19, 4), capitalised(nameOf(allGoals.at(goal))));
        }
    }

    void paintScales(QPainter& painter, const std::function<QPointF(double, double)>& at, double start,
                     double top) const {
        const QColor muted = palette().color(QPalette::PlaceholderText);
        for (const double level : {0.0, top / 2, top}) {
            painter.setPen(linePen(muted, 0.6, {4, 6}));
            painter.drawLine(at(start, level), at(start + span, level));
            painter.setPen(muted);
            painter.drawText(QRectF(0, at(start, level).y() - 8, 28, 16), Qt::AlignRight | Qt::AlignVCenter,
                             QString::number(level));
        }
        for (int minute = static_cast<int>(std::ceil(start / 60)); 60 * minute <= start + span; ++minute) {
            painter.drawText(
                QRectF(at(60.0 * minute, 0) + QPointF(-30, 4), QSizeF(60, 16)), Qt::AlignCenter,
                QString::fromStdString(
                    workspace_->shownScenario().start.after(60.0 * minute).timeOfDay().substr(0, 5)));
        }
    }

    Workspace* workspace_;
};

TreeRow rowOf(const GoalNode& node) {
    constexpr std::array states{"To do", "Running", "Done", "Not possible", "Failed"};
    TreeRow row{
        {capitalised(nameOf(node.kind)), states.at(static_cast<std::size_t>(node.progress)), "", "", ""},
        {},
        node.progress == GoalNode::Progress::Running};
    std::ranges::transform(node.parts, std::back_inserter(row.rows), rowOf);
    return row;
}

} // namespace

GoalsView::GoalsView(Workspace& workspace)
    : tree_(makeTree("goal-tree", {"Goal", "State", "Expects", "Strength", "Activation"})),
      chart_(new ActivationChart(workspace)) {
    tree_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    addWidget(tree_);
    addWidget(chart_);
    setSizes({1000, 1000});
}

void GoalsView::display(const Agent& agent) {
    const GoalMind& mind = *agent.goals;
    std::vector<TreeRow> rows;
    for (std::size_t i = 0; i < allGoals.size(); ++i) {
        const Arbiter::Standing& standing = mind.arbiter().standings().at(i);
        const bool runs = mind.arbiter().running() == allGoals.at(i) && agent.inPlay();
        TreeRow& row = rows.emplace_back(runs ? rowOf(mind.goal())
                                              : TreeRow{{capitalised(nameOf(allGoals.at(i))), "Waiting"}});
        row.cells.resize(2);
        row.tip = "Activation = strength × (inertia × last expectation + expectation). Strength falls with "
                  "fatigue. A goal that is not possible, such as Attack with no opponent known, expects 0.";
        for (const double figure : {standing.expectation, standing.strength, standing.activation}) {
            row.cells << QString::number(figure, 'f', 2);
        }
    }
    constexpr std::array reflexes{"None", "Drops", "Returns fire"};
    rows.push_back({{"Reflex", reflexes.at(static_cast<std::size_t>(mind.reflex()))},
                    "Reflexes run beside the goal.",
                    mind.reflex() != GoalMind::Reflex::None});
    const std::optional<int> rounds = agent.body.roundsLeft(agent.unit);
    rows.push_back({{"Rounds left", rounds ? QString::number(*rounds) : "No limit"}});
    rows.push_back({{"Suppression", QString::number(agent.body.suppression.level, 'f', 1)}});
    fillTree(tree_->invisibleRootItem(), rows, 3);
    tree_->expandAll();
}

} // namespace defilade::ui
