#include "ui/layers/land_pass.h"
#include "ui/layers/layer_kind.h"
#include "ui/paint/colours.h"
#include "ui/paint/projection.h"

#include <QPainter>

namespace defilade::ui {
namespace {

constexpr QColor nightColour{10, 40, 150};

/// Roads, heat maps and all that is placed lie over it, and so are as bright as by day.
void paintNight(LandPass& pass) {
    if (pass.content.darkness > 0) {
        // Multiplied in, which keeps the contrast of the shading and the contours.
        const QColor shade(mixed(0xFFFFFF, nightColour.rgb(), pass.strength * pass.content.darkness));
        QPainter painter(&pass.image);
        painter.setCompositionMode(QPainter::CompositionMode_Multiply);
        painter.fillRect(pass.view.toScreen(pass.content.terrain.grid.bounds()) & QRectF(pass.image.rect()),
                         shade);
    }
}

} // namespace

LayerKind nightLayer() {
    return {.name = "night",
            .title = "Night",
            .topic = Topic::Land,
            .help = "The land darkens as the light goes.",
            .usual = {true, 0.45},
            .ofTheMap = true,
            .paintLand = paintNight,
            .swatch = [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                painter.fillRect(box, faded(nightColour, 130));
            }};
}

} // namespace defilade::ui
