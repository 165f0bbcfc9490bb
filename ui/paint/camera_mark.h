#pragma once

#include "ui/paint/projection.h"

class QPainter;

namespace defilade::ui {

/// Where the 3D view is seen from, and what it faces.
struct CameraMark {
    Point place;
    double heading = 0;
    double breadth = 0; ///< Degrees.
    double reach = 0;   ///< Metres to which its wedge is drawn, if that is more than a short way.

    bool operator==(const CameraMark&) const = default;
};

void paintCameraMark(QPainter& painter, const Viewport& view, const CameraMark& camera);

} // namespace defilade::ui
