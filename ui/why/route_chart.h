#pragma once

#include "ui/why/page.h"

class QCategoryAxis;
class QLineSeries;

namespace defilade::ui {

class Plot;

/// What each metre of the route costs, factor by factor. Pointing at the chart marks the place on the map,
/// and pointing at the route marks the chart.
class RouteChart : public Page {
    Q_OBJECT

public:
    explicit RouteChart(Workspace& workspace);

    /// Length, time, climb and time exposed.
    QString summary() const;

    /// Metres along the route of the place that is pointed at, here or on the map.
    std::optional<double> pointedAlong() const;

Q_SIGNALS:
    void sought(defilade::Point place);

private:
    QString display(const Agent& agent) override;

    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    const RouteProfile& route() const { return *shown_->planned.route; }

    /// What each factor, times its weight, costs for a metre between those two distances.
    std::vector<double> ratesBetween(double from, double to) const;

    void showCosts();
    void showLand();

    /// Marks where the unit is and what is pointed at, and gives the costs there.
    void showPointers();

    QLabel* heading_;
    QLabel* gist_;
    QLabel* key_;
    Plot* plot_;
    QCategoryAxis* distance_;
    QCategoryAxis* cost_;
    QCategoryAxis* height_;
    std::vector<std::pair<QLineSeries*, QLineSeries*>> factors_;
    std::vector<std::pair<QLineSeries*, QLineSeries*>> grounds_; ///< A strip along the foot, for each class.
    QLineSeries* land_ = nullptr;
    QLineSeries* unit_ = nullptr;
    QLineSeries* pointer_ = nullptr;

    std::shared_ptr<const Explanation> shown_; ///< Null, or with a route that has some length.
    std::optional<double> along_;              ///< Where the unit has got to.
    std::optional<double> hovered_;
};

} // namespace defilade::ui
