#pragma once

#include "core/study/findings.h"

#include <QAbstractTableModel>

namespace defilade::ui {

/// A row for each trial.
class TrialTable : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void display(std::shared_ptr<const Findings> findings);

    /// Its place among the findings' trials.
    std::size_t trialAt(int row) const { return order_.at(row); }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(order_.size());
    }
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    /// What the column is sorted by.
    double figureIn(std::size_t trial, int column) const;

    std::shared_ptr<const Findings> findings_;
    std::vector<const Metric*> metrics_;
    std::vector<std::size_t> order_;
    std::pair<int, Qt::SortOrder> sorting_{0, Qt::AscendingOrder};
};

} // namespace defilade::ui
