#pragma once

#include "ui/map/surface.h"
#include "ui/paint/camera_mark.h"
#include "ui/scene/scene_image.h"
#include "ui/scenery/camera_rig.h"

#include <QVariantAnimation>

namespace defilade::ui {

/// The 3D view. It shows the latest picture of the scene, and draws routes and symbols over that from the
/// same camera, so that they stay sharp.
class SceneView : public Surface {
    Q_OBJECT

public:
    SceneView(Workspace& workspace, Toolbox& toolbox);

    /// That of the picture on show.
    const Camera& projection() const override { return shown_; }
    std::optional<Point> placeAt(QPointF pixel) const override;
    void showWholeMap() override;
    void centreOn(Point place) override;
    void zoom(QPointF pixel, double factor) override;
    double across() const override;
    bool landPending() const override { return image_.busy(); }

    const CameraRig& rig() const { return rig_; }
    const SceneImage& image() const { return image_; }

    /// Nothing while it is not on show.
    std::optional<CameraMark> cameraMark() const;

    void lookFromAbove();

    /// Moves the camera above, whether or not it is in use. `across` is in metres.
    void lookAt(Point place, double across);

    void lookThrough(const UnitId& unit);
    void standAt(Point place);
    void showSighting(const SightingPair& pair);

    /// Comes down close behind a unit.
    void closeInOn(const UnitFrame& unit);

    /// Along the way that a unit has gone, and means to go. Throws Failure if it has none.
    void fly(const UnitId& unit);
    bool flying() const { return !flightPath_.empty(); }

    void setSensor(SensorKind sensor);

    /// It applies only from above.
    void setExaggeration(double factor);
    double exaggeration() const { return exaggeration_; }

    /// Whether heat maps, routes and areas are drawn on the ground as they are from above.
    void setMarkedOnTheGround(bool marked);
    bool markedOnTheGround() const { return markedOnTheGround_; }

    void setFullQuality(bool full) { image_.setFullQuality(full); }

    /// While a film is made, only finished pictures are drawn, and any flight is `share` of the way along.
    /// With no share, filming ends.
    void setFilming(std::optional<double> share);

    /// What is on the screen. Throws Failure if there is no OpenGL.
    QImage picture();

Q_SIGNALS:
    /// The vantage, the sensor, or whether it flies.
    void vantageChanged();
    void cameraMoved();

private:
    void requestLand() override;
    void pan(QPointF from, QPointF to) override;
    void swing(QPointF from, QPointF to) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    void changeVantage(const std::function<void()>& change);
    void movedByHand();
    void flyTo(double share);
    void refreshLand();
    Camera orbitCamera() const { return {land_, rig_.orbit.poseOver(*land_), size()}; }
    Visibility visibility() const;
    OverlayContent overlay() const;
    QRect insetRoom() const;

    /// Of one from the ground.
    QString viewInWords() const;
    void paintScene(QPainter& painter);

    CameraRig rig_;
    bool fitted_ = true;
    double exaggeration_ = 1;
    bool markedOnTheGround_ = false;
    Polyline flightPath_;
    QVariantAnimation flight_;
    SceneryPtr land_;
    Camera shown_; ///< Of the picture on show.
    SceneImage image_;
};

} // namespace defilade::ui
