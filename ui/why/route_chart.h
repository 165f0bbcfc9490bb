#pragma once

#include "ui/why/page.h"

namespace defilade::ui {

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
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

    QRectF plot() const;
    const RouteProfile& route() const { return *shown_->planned.route; }
    double xOf(double metres) const;

    /// What each factor, times its weight, costs for a metre between those two distances.
    std::vector<double> ratesBetween(double from, double to) const;

    void paintCosts(QPainter& painter) const;
    void paintLand(QPainter& painter) const;
    void paintDistances(QPainter& painter) const;
    void paintKey(QPainter& painter) const;

    std::shared_ptr<const Explanation> shown_; ///< Null, or with a route that has some length.
    std::optional<double> along_;              ///< Where the unit has got to.
    std::optional<double> hovered_;
};

} // namespace defilade::ui
