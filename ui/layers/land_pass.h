#pragma once

#include "ui/layers/fields.h"
#include "ui/paint/colours.h"
#include "ui/paint/terrain_shader.h"

namespace defilade::ui {

/// Everything that lies flat on the land. It owns it all, so that another thread can draw it.
struct GroundContent {
    Terrain terrain;
    Fields fields;
    LayerSet layers;
    Backdrop backdrop;
    std::vector<std::size_t> hiddenWays; ///< Their places among the ways.
    double darkness = 0;                 ///< From 0 by day to 1, in tenths.

    bool operator==(const GroundContent&) const = default;
};

/// For GroundContent.
std::vector<std::size_t> hiddenWaysOf(const Scenario& scenario);
double darknessOf(const Scenario& scenario, double seconds);

/// One layer's turn to paint on the shaded land.
struct LandPass {
    QImage& image;
    const GroundContent& content;
    const Viewport& view; ///< In device pixels.
    PixelRatio ratio = 1;
    const Field* field = nullptr; ///< The layer's own, if it has one.
    double strength = 1;
    std::any& memory; ///< The layer's own. See recall().

    double cellPixels() const { return view.scale() * content.terrain.grid.cellSize; }

    /// True if the field is of a mesh, whose triangles are large enough to draw.
    bool triangled() const;

    // Ways of painting the field. Each does nothing if there is none.
    void tint(const Ramp& ramp) const;
    void tint(const QColor& colour) const;
    void tintClasses(std::span<const QRgb> classes) const; ///< The values are places in that list.

    /// Hatching can be told from a heat map where the two overlap. It is fainter for values below 1.
    void hatch(const QColor& colour, bool falling) const;

    /// Cells are filled while they are small, and outlined once there is room.
    void outline(const QColor& colour) const;
};

} // namespace defilade::ui
