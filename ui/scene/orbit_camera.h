#pragma once

#include "core/sight/sight.h"
#include "core/terrain/terrain.h"
#include "ui/paint/projection.h"

#include <QQuaternion>
#include <QVector3D>

namespace defilade::ui {

/// Lays a terrain out in 3D: x east, y up and z south of the map's middle, with its longer side 1000 long so
/// that floats are precise enough.
class SceneSpace {
public:
    /// Hills seen from afar look flatter than they feel, so heights are drawn this many times as large.
    static constexpr double exaggeration = 1.5;

    explicit SceneSpace(const Grid& grid = {1, 1})
        : middle_(grid.bounds().centre()),
          scale_(1000 / (grid.cellSize * std::max(grid.columns, grid.rows))) {}

    double scale() const { return scale_; }

    QVector3D toScene(Point place, double height) const {
        return {static_cast<float>((place.x - middle_.x) * scale_),
                static_cast<float>(height * exaggeration * scale_),
                static_cast<float>((middle_.y - place.y) * scale_)};
    }
    Point placeOf(QVector3D position) const {
        return middle_ + Point{position.x(), -position.z()} * (1 / scale_);
    }

private:
    Point middle_;
    double scale_;
};

/// A camera that circles a place on the ground. It projects and picks by itself, against the true terrain and
/// not the coarser mesh, so that it works the same with any renderer, and in tests.
class OrbitCamera : public Projection {
public:
    static constexpr float fieldOfView = 38; ///< Degrees, from the top of the view to the bottom.

    void setTerrain(const Terrain& terrain);
    void setBuildingHeight(double metres) { buildingHeight_ = metres; }
    void setSize(QSize size) { size_ = size; }

    /// Stands the camera at a unit's eyes, until this is called with nothing. It then turns on the spot, and
    /// does not pan or zoom.
    void lookFrom(const std::optional<Viewpoint>& eyes);
    bool atEyes() const { return eyes_.has_value(); }

    /// Degrees from the top of the view to the bottom.
    float lens() const { return eyes_ ? 55 : fieldOfView; }

    /// In the scene's units: nothing nearer is drawn.
    double nearest() const { return eyes_ ? space_.scale() / 2 : range_ / 50; }

    void showWholeMap();
    void centreOn(Point place);
    void turn(double degreesRound, double degreesUp);
    void zoom(QPointF pixel, double factor);
    void pan(QPointF from, QPointF to);

    Point target() const { return eyes_ ? eyes_->position : target_; }
    double heading() const { return eyes_ ? bearingOf(eyes_->facing) + glance_.x : heading_; }
    double range() const { return range_ / space_.scale(); } ///< Metres from the target.
    QVector3D position() const { return position_; }
    QQuaternion rotation() const { return rotation_; }

    /// The ground under a pixel; or where the target's level is, beyond the map; or nothing for the sky.
    std::optional<Point> pick(QPointF pixel) const;

    std::optional<QPointF> project(Point place) const override { return projectAbove(place, 0); }
    std::optional<QPointF> projectAbove(Point place, double metres) const override;
    bool showsHeights() const override { return true; }
    bool hidden(Point place) const override;
    QPainterPath trace(std::span<const Point> line) const override;
    QPolygonF area(std::span<const Point> ring) const override;
    QSize size() const override { return size_; }

private:
    void place();
    QVector3D onGround(Point place) const { return space_.toScene(place, terrain_.heightAt(place)); }
    QVector3D rayThrough(QPointF pixel) const;
    std::optional<Point> onLevel(QPointF pixel) const;
    float focalLength() const;
    bool underground(QVector3D position, float margin = 0) const;
    bool behindBuilding(Point place) const;

    /// `line` with points added, so that it follows the ground.
    Polyline draped(std::span<const Point> line) const;

    Terrain terrain_ = Terrain::flat({1, 1});
    double buildingHeight_ = 0;
    SceneSpace space_;
    QSize size_{1, 1};
    Point target_;
    double targetHeight_ = 0; ///< Metres. It is not the ground's while panning, or the view would bob.
    double heading_ = 0;
    double pitch_ = 40;
    double range_ = 1500;
    std::optional<Viewpoint> eyes_;
    Point glance_; ///< Degrees to the right of where the unit faces, and up.
    QVector3D position_;
    QQuaternion rotation_;
};

} // namespace defilade::ui
