#include "ui/layers/layer_kind.h"
#include "ui/layers/overlay_pass.h"
#include "ui/paint/grid_lines.h"

#include <QPainter>

namespace defilade::ui {
namespace {

/// A small made-up site reads better without.
bool hasGrid(const Scenario& scenario) {
    const Box map = scenario.terrain.grid.bounds();
    return scenario.terrain.site.value.has_value() || std::max(map.width(), map.height()) > 1000;
}

void paintMapGrid(OverlayPass& pass) {
    thread_local LocatorCache locators;
    const Terrain& terrain = pass.content.scenario->terrain;
    if (pass.map() != nullptr && hasGrid(*pass.content.scenario)) {
        paintGrid(pass.painter, *pass.map(), terrain.grid.bounds(), locators.of(terrain),
                  terrain.grid.bounds().centre(), pass.labels);
    }
}

/// A reference is not whole without its zone and its square of 100 km.
LegendKeys gridKeys(const LegendContext& context) {
    thread_local LocatorCache locators;
    const Terrain& terrain = context.content.scenario->terrain;
    const Box map = terrain.grid.bounds();
    QStringList squares;
    for (const Point corner :
         {map.low, Point{map.high.x, map.low.y}, Point{map.low.x, map.high.y}, map.high}) {
        squares += QString::fromStdString(locators.of(terrain).mgrsOf(corner)).section(' ', 0, -3);
    }
    squares.removeDuplicates();
    squares.removeAll("");
    return squares.empty() ? LegendKeys() : LegendKeys{{"Grid: " + squares.join(", ")}};
}

} // namespace

LayerKind gridLayer() {
    return {.name = "grid",
            .title = "Grid",
            .topic = Topic::Land,
            .help = "The lines of the military grid, with the figures that begin a reference. On made-up "
                    "land they give metres.",
            .ofTheMap = true,
            .offered = hasGrid,
            .paintLines = paintMapGrid,
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    painter.setPen(QPen(gridColour, 1));
                    painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
                    painter.drawLine(QLineF(box.center().x(), box.top(), box.center().x(), box.bottom()));
                },
            .keys = gridKeys};
}

} // namespace defilade::ui
