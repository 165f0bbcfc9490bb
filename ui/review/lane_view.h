#pragma once

#include "ui/panels/time_scale.h"
#include "ui/review/lanes.h"

#include <QAbstractScrollArea>

namespace defilade::ui {

/// The run as a lane for each unit: a band for what it is doing, and a dot for each event. A run that it is
/// compared with lies under it in each lane. A click goes to an event or a moment, a drag scrubs, and Ctrl
/// with the wheel zooms.
class LaneView : public QAbstractScrollArea {
public:
    explicit LaneView(Workspace& workspace);

    const std::vector<Lane>& lanes() const { return lanes_; }

    /// In the viewport. `which` is 0 for the run on show and 1 for the other.
    QPointF pixelOf(std::size_t lane, std::size_t which, Tick tick) const;

    /// About the moment on show. A factor above 1 goes closer.
    void zoom(double factor);

private:
    /// What is at a pixel.
    struct Hit {
        const Lane* lane = nullptr;
        std::size_t which = 0;
        std::vector<const Event*> events; ///< Nearest first.
    };

    void refresh();
    void fitScrollBars();
    void zoomAbout(double x, double factor);
    TimeScale scale() const;
    int laneHeight() const { return workspace_->comparison() != nullptr ? 32 : 20; }
    const Recording* runOf(std::size_t which) const;
    Hit hitAt(QPointF pixel) const;
    QString tipAt(QPointF pixel) const;

    void paintLane(QPainter& painter, std::size_t index, const TimeScale& axis) const;
    void paintBand(QPainter& painter, const Lane& lane, std::size_t which, double y,
                   const TimeScale& axis) const;
    void paintRuler(QPainter& painter, const TimeScale& axis) const;

    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

    Workspace* workspace_;
    std::vector<Lane> lanes_;
    std::optional<Mark> listedTo_; ///< The end of the run for which the lanes were made.
    double whole_ = 60;            ///< Seconds.
    double zoom_ = 1;
    std::optional<double> pressedAt_; ///< While scrubbing.
};

} // namespace defilade::ui
