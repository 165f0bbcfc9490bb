#pragma once

#include "ui/tools/toolbox.h"

#include <QDeadlineTimer>
#include <QTimer>
#include <QWidget>

namespace defilade::ui {

/// What the 2D map and the 3D scene share: the mouse works the tool in hand or moves the view, and units,
/// routes and the legend are drawn over the land.
class Surface : public QWidget {
    Q_OBJECT

public:
    Surface(Workspace& workspace, Toolbox& toolbox, QWidget* parent);

    /// Always the same object, as a Pointer may be kept through a drag or while a menu is open.
    virtual const Projection& projection() const = 0;

    /// The place under a pixel, which may be off the map; nothing for the sky.
    virtual std::optional<Point> placeAt(QPointF pixel) const = 0;

    /// Empty if there is none.
    UnitId unitAt(QPointF pixel) const;

    virtual void showWholeMap() = 0;
    virtual void centreOn(Point place) = 0;

    /// Keeps what is under `pixel` there. A factor above 1 goes closer.
    virtual void zoom(QPointF pixel, double factor) = 0;

    /// About how many metres are in view from side to side.
    virtual double across() const { return terrain().grid.bounds().width(); }

    /// True while its picture of the land is out of date.
    virtual bool landPending() const = 0;

    /// The same, or while it waits to draw.
    bool busy() const { return landPending() || waiting_.isActive(); }

    /// Elsewhere means that another view has it.
    enum class Legend : std::uint8_t { Scales, Whole, Elsewhere };
    void showLegend(Legend legend);

    Perspective perspective() const { return perspective_; }
    void setPerspective(Perspective perspective);

Q_SIGNALS:
    /// Nothing when the mouse is not over the land.
    void pointed(std::optional<defilade::Point> place);

    /// The analyst has moved the view sideways.
    void panned();

    /// The analyst wants the whole key, or only the scales again.
    void legendSwitched();

    /// A right click, which has selected whatever was there.
    void menuWanted(const defilade::ui::Pointer& pointer, QPoint onScreen);

protected:
    /// Brings what was under `from` to `to`.
    virtual void pan(QPointF from, QPointF to) = 0;

    /// Asks for a picture of the land as it now is, if it is on show.
    virtual void requestLand() = 0;

    /// A drag with the right button.
    virtual void swing(QPointF from, QPointF to) { pan(from, to); }

    /// An edit brings a new route, heat map and picture of the land in turn. This draws them once, unless
    /// they are slow to come.
    void updateWhenWhole();

    /// `contours` is as for paintLegend().
    void paintOverLand(QPainter& painter, double contours, const OverlayContent& content);

    Workspace& workspace() const { return *workspace_; }
    const Terrain& terrain() const { return workspace_->shownScenario().terrain; }

    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Tool, Pan, Swing };

    std::optional<Pointer> pointerAt(QPointF pixel) const;
    bool isForTheTool(const Pointer& pointer) const;
    void offerMenu(const Pointer& pointer);

    Workspace* workspace_;
    Toolbox* toolbox_;
    Drag drag_ = Drag::None;
    QPointF pressedAt_;
    bool dragged_ = false; ///< The view has been moved since then.
    QPointF lastAt_;
    std::optional<Pointer> lastOnLand_;
    bool extending_ = false;
    bool bare_ = false; ///< Only the units were last drawn.
    Legend legend_ = Legend::Scales;
    QRectF legendCard_;
    QRectF legendSwitch_;
    bool underLegend_ = false; ///< The mouse is, and so the legend gives way.
    bool accounting_ = false;  ///< The mouse has rested, and so the place under it is explained.
    Perspective perspective_ = Perspective::Both;
    QTimer waiting_;
    QDeadlineTimer patience_;
};

} // namespace defilade::ui
