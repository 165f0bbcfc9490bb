#pragma once

#include "ui/layers/land_pass.h"

namespace defilade::ui {

/// A cell must be this many logical pixels wide for its value to be printed in it.
inline constexpr double narrowestLabelledCell = 36;

/// Draws the land and its heat maps, for the map and for pictures alike. It keeps the shaded
/// land from one call to the next, and shades again only what an edit has changed.
class GroundPainter {
public:
    /// `view` is in device pixels.
    QImage paint(const GroundContent& content, const Viewport& view, PixelRatio ratio = 1);

    /// Only what lies on the land, on a clear sheet for the 3D view; null if nothing does.
    QImage paintHeatMaps(const GroundContent& content, const Viewport& view, PixelRatio ratio);

private:
    /// Returns the field whose values are to be printed, if any are.
    const Field* paintLayers(QImage& image, const GroundContent& content, const Viewport& view,
                             PixelRatio ratio);
    void shadeLand(const Terrain& terrain, const Viewport& view, double contours, PixelRatio ratio);

    std::map<std::string, std::any> memories_; ///< Of each layer.
    QImage land_;
    Terrain terrain_;
    Viewport view_;
    double contours_ = 0;
    PixelRatio ratio_ = 1;
};

} // namespace defilade::ui
