#pragma once

#include "ui/scenery/scene_mesh.h"
#include "ui/scenery/scenery.h"

namespace defilade::ui {

/// A road, a path or a watercourse that lies on the ground.
struct Ribbon {
    WayKind kind = WayKind::Road;
    double width = 0;
    Polyline points;
    Box bounds;

    QRgb colour() const;
};

/// Those of the ways, with the water first.
std::vector<Ribbon> ribbonsOf(const Scenery& land);

/// Short ones down the middle of the roads that are painted in that box.
std::vector<Ribbon> paintedRibbonsIn(const Scenery& land, const Box& box);

/// Adds the stretches whose middles are in the box, each at most `step` metres long.
void layRibbon(SceneMesh& mesh, const Scenery& land, const Ribbon& ribbon, const Box& box, double step);

/// True if the box holds the place. Of two boxes that meet, only one holds a place between them.
inline bool holds(const Box& box, Point place) {
    return place.x >= box.low.x && place.x < box.high.x && place.y > box.low.y && place.y <= box.high.y;
}

} // namespace defilade::ui
