#pragma once

#include "core/study/charts.h"

#include <QWidget>

namespace defilade::ui {

/// The charts of one metric, one under another. Each bar and dot stands for a trial, which a click opens.
class ChartView : public QWidget {
    Q_OBJECT

public:
    ChartView();

    /// `metric` is one of those of `findings`, or null for none.
    void display(std::shared_ptr<const Findings> findings, const MetricFindings* metric);

    /// In this widget's pixels.
    const std::vector<Chart::Mark>& marks() const { return marks_; }

Q_SIGNALS:
    void trialChosen(std::size_t index);

private:
    void layOut();
    const Chart::Mark* markAt(QPointF pixel) const;
    void paintMark(QPainter& painter, const Chart::Mark& mark) const;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

    std::shared_ptr<const Findings> findings_;
    const MetricFindings* metric_ = nullptr;
    std::vector<Chart::Mark> marks_;
    std::vector<std::pair<double, QString>> titles_;
    const Chart::Mark* hovered_ = nullptr;
};

} // namespace defilade::ui
