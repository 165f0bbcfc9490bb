#include "ui/layers/search_layers.h"

namespace defilade::ui {

LayerKind frontierLayer() {
    return {.name = "frontier",
            .title = "Edge of the search (frontier)",
            .topic = Topic::Reasons,
            .help = "Cells that the search reached but did not expand.",
            .usual = {true, 0.8},
            .inBattle = LayerSet::Setting{false, 0.8},
            .offered = hasTravellers,
            .needsAgent = always,
            .field = [](FieldContext& context) { return fieldOfSearch(context, SearchValue::Frontier); },
            .paintLand = [](LandPass& pass) { pass.outline(colours::frontier); },
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    painter.setPen(QPen(colours::frontier, 2));
                    painter.setBrush(Qt::NoBrush);
                    painter.drawRect(QRectF(box.center() - QPointF(5, 5), QSizeF(10, 10)));
                }};
}

} // namespace defilade::ui
