#include "ui/layers/search_layers.h"

namespace defilade::ui {

LayerKind repairLayer() {
    return {.name = "repair",
            .title = "Last rethink (repair)",
            .topic = Topic::Reasons,
            .help = "The cells whose costs D* Lite changed when it last mended its search.",
            .usual = {false, 0.8},
            .offered = hasTravellers,
            .needsAgent = always,
            .field =
                [](FieldContext& context) {
                    return fieldOfSearch(context,
                                         [](const ShownSearch& shown) { return repairField(*shown.search); });
                },
            .paintLand = [](LandPass& pass) { pass.hatch(colours::repair, true); },
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    painter.fillRect(box, QColor(222, 220, 244));
                    painter.fillRect(box, QBrush(colours::repair, Qt::FDiagPattern));
                }};
}

} // namespace defilade::ui
