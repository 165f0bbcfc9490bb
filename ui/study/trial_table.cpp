#include "ui/study/trial_table.h"

#include "core/study/charts.h"
#include "ui/panels/theme.h"

#include <numeric>

namespace defilade::ui {
namespace {

constexpr std::array leadingColumns{"Trial", "Condition", "Outcome", "Seed"};
constexpr int firstMetricColumn = leadingColumns.size();

bool holdsWords(int column) {
    return column == 1 || column == 2;
}

Qt::Alignment alignmentOf(int column) {
    return (column == 0 || holdsWords(column) ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter;
}

} // namespace

void TrialTable::display(std::shared_ptr<const Findings> findings) {
    beginResetModel();
    findings_ = std::move(findings);
    metrics_.clear();
    order_.resize(findings_ ? findings_->trials.size() : 0);
    std::iota(order_.begin(), order_.end(), 0);
    if (findings_) {
        std::ranges::transform(findings_->reported(), std::back_inserter(metrics_), &MetricFindings::metric);
    }
    endResetModel();
    sort(sorting_.first < columnCount({}) ? sorting_.first : 0, sorting_.second);
}

int TrialTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : firstMetricColumn + static_cast<int>(metrics_.size());
}

double TrialTable::figureIn(std::size_t trial, int column) const {
    const Trial& one = findings_->trials[trial];
    if (column >= firstMetricColumn) {
        return one.values.at(metrics_.at(column - firstMetricColumn) - allMetrics().data());
    }
    // Outcomes differ within their first two letters.
    const std::string outcome = one.outcome + "  ";
    const std::array<std::uint64_t, 4> figures{one.key.number, one.key.variant,
                                               static_cast<std::uint64_t>(outcome[0] * 256 + outcome[1]),
                                               findings_->plan.seedOf(one.key.variant, one.key.number)};
    return static_cast<double>(figures.at(column));
}

QVariant TrialTable::data(const QModelIndex& index, int role) const {
    const Trial& trial = findings_->trials[trialAt(index.row())];
    const bool words = holdsWords(index.column());
    if (role == Qt::TextAlignmentRole) {
        return QVariant::fromValue(alignmentOf(index.column()));
    }
    if (role == Qt::ToolTipRole) {
        return plainTip(trial.error.empty() ? "Click to open this run."
                                            : QString::fromStdString(trial.error));
    }
    const double figure = figureIn(trialAt(index.row()), index.column());
    if (role != Qt::DisplayRole || std::isnan(figure)) {
        return {};
    }
    const std::string& text =
        index.column() == 1 ? findings_->plan.variants[trial.key.variant].name : trial.outcome;
    return QString::fromStdString(words ? text : formatFigure(figure));
}

QVariant TrialTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role == Qt::TextAlignmentRole) {
        return QVariant::fromValue(alignmentOf(section));
    }
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal) {
        return {};
    }
    return QString::fromStdString(section < firstMetricColumn
                                      ? leadingColumns.at(section)
                                      : metrics_.at(section - firstMetricColumn)->title());
}

void TrialTable::sort(int column, Qt::SortOrder order) {
    sorting_ = {std::max(column, 0), order};
    std::vector<double> keys(order_.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const double figure = figureIn(i, sorting_.first) * (order == Qt::AscendingOrder ? 1 : -1);
        keys[i] = std::isnan(figure) ? std::numeric_limits<double>::infinity() : figure;
    }
    Q_EMIT layoutAboutToBeChanged();
    std::ranges::sort(order_, {}, [&](std::size_t i) { return std::pair{keys[i], i}; });
    Q_EMIT layoutChanged();
}

} // namespace defilade::ui
