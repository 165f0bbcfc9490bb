#pragma once

#include "ui/document/workspace.h"
#include "ui/plan/graph.h"

#include <QWidget>

namespace defilade::ui {

/// Shows one plan's graph, and lets its boxes be selected and moved, and its arrows be drawn and removed.
class PlanCanvas : public QWidget {
    Q_OBJECT

public:
    explicit PlanCanvas(Workspace& workspace);

    const PlanId& plan() const { return plan_; }
    void setPlan(const PlanId& plan);

    const PlanGraph& graph() const { return graph_; }
    QPointF pixelOf(QPointF place) const { return origin_ + place * scale_; }

    /// Shows the whole graph, and keeps doing so until the view is moved by hand.
    void fit();
    void refresh();

private:
    enum class Drag : std::uint8_t { Nothing, View, Node, Arrow };

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    QPointF placeAt(QPointF pixel) const { return (pixel - origin_) / scale_; }
    std::optional<PlanGraph::Arrow> portAt(QPointF pixel) const;
    std::optional<QPointF> crossOfArrow() const;
    void setArrow(const PlanGraph::Arrow& arrow, bool present);
    void moveNode(QPointF place);

    Workspace* workspace_;
    PlanId plan_{"plan"};
    PlanGraph graph_;
    ScenarioPtr checked_;
    Problems problems_;
    QPointF origin_;
    double scale_ = 1;
    bool fitted_ = true;

    Drag drag_ = Drag::Nothing;
    Gesture gesture_ = Gesture::None;
    QPointF pressedAt_;
    QPointF mouse_;
    QPointF grip_;
    bool moved_ = false;
    PlanGraph::Arrow drawn_; ///< With no end yet.
    std::optional<PlanGraph::Arrow> chosen_;
};

} // namespace defilade::ui
