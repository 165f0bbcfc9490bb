#include "ui/picture/export_pictures.h"

#include "ui/layers/layer_kind.h"
#include "ui/paint/symbols.h"
#include "ui/picture/legend.h"
#include "ui/picture/picture.h"

namespace defilade::ui {
namespace {

QImage clearImage(QSize size) {
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    return image;
}

std::string iconOf(Affiliation side, Symbol symbol) {
    QImage image = clearImage({80, 80});
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(2, 2);
    drawUnitSymbol(painter, {20, 20}, side, symbol);
    painter.end();
    return encodePng(image);
}

} // namespace

ExportPictures picturesFor(const Frame& frame, const World* world, const UnitId& focus,
                           const LayerSet& layers) {
    constexpr double longestSide = 2048;
    LayerSet heatMaps = layers;
    for (const LayerKind& kind : layerKinds()) {
        heatMaps[kind.name].visible = layers[kind.name].visible && kind.heatMap;
    }
    const Scenario& scenario = *frame.scenario;
    const Fields fields = FieldMaker().make(FieldRequest(frame, focus, heatMaps), world);
    const Grid& grid = scenario.terrain.grid;
    const double perCell = std::min(6.0, longestSide / std::max(grid.columns, grid.rows));
    const Viewport view{grid.bounds().centre(), perCell / grid.cellSize,
                        (QSize(grid.columns, grid.rows) * perCell).expandedTo({1, 1})};
    const QImage overlay = GroundPainter().paintHeatMaps({scenario.terrain, fields, heatMaps}, view, 1);
    if (overlay.isNull()) {
        return {iconOf};
    }
    QImage legend = clearImage({legendRoom, 800});
    QPainter painter(&legend);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF card = paintLegend(painter, legend.rect(), {&scenario, &frame, heatMaps, focus}, fields, 0,
                                    LegendDetail::Scales);
    painter.end();
    return {iconOf, encodePng(overlay),
            encodePng(legend.copy(0, 0, legendRoom, static_cast<int>(card.bottom()) + 8))};
}

} // namespace defilade::ui
