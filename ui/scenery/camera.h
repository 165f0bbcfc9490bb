#pragma once

#include "ui/paint/projection.h"
#include "ui/scenery/scenery.h"

#include <QQuaternion>
#include <QVector3D>

namespace defilade::ui {

struct CameraPose {
    Point place;
    double height = 0;     ///< Metres, as the land is drawn.
    double heading = 0;    ///< Degrees clockwise from the top of the map.
    double pitch = 0;      ///< Degrees up.
    double lens = 55;      ///< Degrees from the top of the view to the bottom.
    double nearest = 0.25; ///< Metres within which nothing is drawn.

    bool operator==(const CameraPose&) const = default;

    /// Turned towards that height at that place.
    CameraPose aimedAt(Point target, double targetHeight) const;
};

/// It projects and picks by itself, against the true land and not the mesh, so that it needs no renderer.
class Camera : public Projection {
public:
    Camera(SceneryPtr land, const CameraPose& pose, QSize size);

    bool operator==(const Camera& other) const {
        return land_ == other.land_ && pose_ == other.pose_ && size_ == other.size_;
    }

    const SceneryPtr& land() const { return land_; }
    const CameraPose& pose() const { return pose_; }
    QQuaternion rotation() const { return rotation_; }

    /// The pixels that a metre covers from a metre away.
    double focalLength() const { return focalLength_; }

    /// Degrees from side to side.
    double breadth() const;

    /// The scene has the camera at its origin, and falls away with the earth's curve just as sight does.
    QVector3D toScene(Point place, double height) const {
        const Point offset = place - pose_.place;
        return {static_cast<float>(offset.x), static_cast<float>(height - pose_.height - dropOver(offset)),
                static_cast<float>(-offset.y)};
    }

    /// False if no part of that box of the scene is in view.
    bool mayShow(QVector3D centre, QVector3D halfSize) const;

    /// The ground under a pixel; nothing for the sky.
    std::optional<Point> pick(QPointF pixel) const;

    /// Where a pixel's ray comes to that height, if it does.
    std::optional<Point> pickLevel(QPointF pixel, double height) const;

    std::optional<QPointF> project(Point place) const override {
        return projectAbove(place, land_->deckAt(place));
    }
    std::optional<QPointF> projectAbove(Point place, double metres) const override;
    bool showsHeights() const override { return true; }
    bool hidden(Point place) const override;
    QPainterPath trace(std::span<const Point> line) const override;
    QPolygonF area(std::span<const Point> ring) const override;
    QSize size() const override { return size_; }

    static double dropOver(Point offset);

private:
    QVector3D rayThrough(QPointF pixel) const;
    Point placeOf(QVector3D position) const { return pose_.place + Point{position.x(), -position.z()}; }

    /// Metres by which a point of the scene is above the ground.
    double clearance(QVector3D position) const;
    bool behindSomethingBuilt(Point place, QVector3D position) const;

    /// `line` with points added, so that it follows the ground.
    Polyline draped(std::span<const Point> line) const;

    SceneryPtr land_;
    CameraPose pose_;
    QSize size_;
    QQuaternion rotation_;
    double focalLength_;
    std::array<QVector3D, 3> axes_;  ///< Right, up and ahead.
    std::array<QVector3D, 4> edges_; ///< Inward from each side of the view.
};

} // namespace defilade::ui
