#pragma once

#include "ui/scenery/camera.h"

namespace defilade::ui {

/// A camera that circles a place on the ground.
struct Orbit {
    static constexpr double lens = 38;

    Point target;
    double targetHeight = 0; ///< True metres. It is not the ground's while panning, or the view would bob.
    double heading = 0;
    double tilt = 42; ///< Degrees down.
    double range = 1000;

    static Orbit overAll(const Terrain& terrain, QSize size);

    /// Behind and above the place that is `share` of the way along a line, which must have a length.
    static Orbit along(const Terrain& terrain, const Polyline& line, double share);

    /// It keeps above the ground and the woods.
    CameraPose poseOver(const Scenery& land) const;

    void centreOn(const Terrain& terrain, Point place);
    void turn(double degreesRound, double degreesDown);

    // `camera` is its own.
    void zoom(const Camera& camera, QPointF pixel, double factor);
    void pan(const Camera& camera, QPointF from, QPointF to);
};

} // namespace defilade::ui
