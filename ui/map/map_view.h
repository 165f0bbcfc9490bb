#pragma once

#include "ui/map/ground_image.h"
#include "ui/map/surface.h"
#include "ui/paint/camera_mark.h"

namespace defilade::ui {

/// The 2D map. It needs no OpenGL.
class MapView : public Surface {
public:
    MapView(Workspace& workspace, Toolbox& toolbox, QWidget* parent = nullptr);

    const Viewport& projection() const override { return view_; }
    std::optional<Point> placeAt(QPointF pixel) const override { return view_.toMap(pixel); }
    void showWholeMap() override;
    void centreOn(Point place) override { look(place, view_.scale()); }
    void zoom(QPointF pixel, double factor) override;
    double across() const override { return view_.visible().width(); }
    bool landPending() const override { return ground_.busy(); }

    /// Makes each of the two show the same land as the other from now on.
    void linkWith(MapView& other);

    /// Where the 3D view is seen from; nothing while that is not on show.
    void showCamera(const std::optional<CameraMark>& camera);

private:
    void pan(QPointF from, QPointF to) override;
    void requestLand() override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    Viewport wholeMap() const;

    void look(Point centre, double scale);
    void leadLinked() const;
    void drawGround(QPainter& painter, const GroundImage& ground) const;

    MapView* linked_ = nullptr;
    std::optional<CameraMark> camera_;
    Viewport view_;
    bool fitted_ = true; ///< It shows the whole map, and goes on doing so as the window changes.
    GroundImage ground_;
    GroundImage overview_; ///< Small, for the edges that a pan or a zoom uncovers before they are drawn.
};

} // namespace defilade::ui
