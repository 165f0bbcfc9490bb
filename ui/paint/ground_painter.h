#pragma once

#include "ui/paint/backdrop_painter.h"
#include "ui/paint/colours.h"
#include "ui/paint/fields.h"
#include "ui/paint/mesh_painter.h"
#include "ui/paint/terrain_shader.h"

namespace defilade::ui {

/// Everything that lies flat on the land. It owns it all, so that another thread can draw it.
struct GroundContent {
    Terrain terrain;
    Fields fields;
    LayerSet layers;
    Backdrop backdrop;

    bool operator==(const GroundContent&) const = default;
};

/// A cell must be this many logical pixels wide for its value to be printed in it.
inline constexpr double narrowestLabelledCell = 36;

const Ramp& rampOf(Layer layer);

/// Draws the land and its heat maps, for the 2D map, the 3D drape and pictures alike. It keeps the shaded
/// land from one call to the next, and shades again only what an edit has changed.
class GroundPainter {
public:
    /// `view` is in device pixels.
    QImage paint(const GroundContent& content, const Viewport& view, PixelRatio ratio = 1);

private:
    void shadeLand(const Terrain& terrain, const Viewport& view, double contours, PixelRatio ratio);

    BackdropPainter backdrop_;
    MeshPainter mesh_;
    QImage land_;
    Terrain terrain_;
    Viewport view_;
    double contours_ = 0;
    PixelRatio ratio_ = 1;
};

} // namespace defilade::ui
