#include "ui/layers/layer_kind.h"
#include "ui/paint/backdrop_painter.h"

namespace defilade::ui {

LayerKind backdropLayer() {
    return {.name = "backdrop",
            .title = "Backdrop",
            .topic = Topic::Land,
            .help = "A map or a photograph. Choose one with Scenario ▸ Set Backdrop.",
            .usual = {true, 0.75},
            .ofTheMap = true,
            .offered = [](const Scenario& scenario) { return scenario.backdrop.picture() != nullptr; },
            .paintLand =
                [](LandPass& pass) {
                    recall<BackdropPainter>(pass.memory)
                        .paint(pass.image, pass.content.backdrop, pass.view, pass.strength);
                },
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    painter.fillRect(box, QColor(96, 122, 84));
                    painter.fillRect(QRectF(box.center(), box.bottomRight()), QColor(176, 160, 120));
                    painter.fillRect(QRectF(box.topLeft(), box.size() * 0.4), QColor(60, 84, 62));
                }};
}

} // namespace defilade::ui
