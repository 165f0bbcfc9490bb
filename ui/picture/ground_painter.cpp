#include "ui/picture/ground_painter.h"

#include "ui/layers/layer_kind.h"
#include "ui/paint/colours.h"
#include "ui/paint/mesh_painter.h"

#include <QPainter>

namespace defilade::ui {
namespace {

void printValues(QImage& image, const Grid& grid, const Viewport& view, const Field& field,
                 PixelRatio ratio) {
    const double cellPixels = view.scale() * grid.cellSize;
    const QImage under = image.copy();
    QPainter painter(&image);
    painter.setFont(mapFont(static_cast<int>(std::min(cellPixels / 3.9, 14 * ratio)), QFont::Medium));
    grid.cellsUnder(view.visible()).forEach([&](Cell cell) {
        const double value = field.values.at(cell);
        if (std::isnan(value)) {
            return;
        }
        const QRectF box = view.toScreen(grid.boundsOf(CellRect::of(cell)));
        painter.setPen(QColor(0, 0, 0, 28));
        painter.drawRect(box.toRect());
        const QPoint middle = (box & under.rect()).center().toPoint();
        painter.setPen(under.valid(middle) && qGray(under.pixel(middle)) < 118 ? QColor(Qt::white)
                                                                               : colours::ink);
        // Neighbours differ by about a cell's length, so that is the precision that tells.
        const int decimals = grid.cellSize < 5 && value < 1000 ? 1 : 0;
        painter.drawText(box, Qt::AlignCenter,
                         value < 999'999 ? QString::number(value, 'f', decimals) : formatCompact(value));
    });
}

/// Close up, danger often fills the view, and would hide the ground on which a contact is judged.
GroundContent thinnedCloseUp(GroundContent content, double cellPixels) {
    constexpr double wholeUpTo = 16;
    for (const LayerKind& kind : layerKinds()) {
        if (kind.topic == Topic::Danger) {
            content.layers[kind.name].opacity *= std::clamp(wholeUpTo / cellPixels, 0.4, 1.0);
        }
    }
    return content;
}

} // namespace

const Field* GroundPainter::paintLayers(QImage& image, const GroundContent& content, const Viewport& view,
                                        PixelRatio ratio) {
    const Grid& grid = content.terrain.grid;
    const Field* labelled = nullptr;
    for (const LayerKind& kind : layerKinds()) {
        const Field* field = content.fields.find(kind.name);
        if (!content.layers[kind.name].visible ||
            (field != nullptr && field->values.cells() != grid.cells())) {
            continue;
        }
        LandPass pass{
            image, content, view, ratio, field, content.layers.strengthOf(kind.name), memories_[kind.name]};
        if (kind.paintLand != nullptr) {
            kind.paintLand(pass);
        } else if (kind.scale) {
            pass.tint(*kind.scale->ramp);
        }
        if (field != nullptr && kind.scale && kind.scale->printed) {
            labelled = field;
        }
    }
    return labelled;
}

QImage GroundPainter::paintHeatMaps(const GroundContent& content, const Viewport& view, PixelRatio ratio) {
    GroundContent marks = content;
    for (const LayerKind& kind : layerKinds()) {
        if (kind.ofTheMap && kind.topic == Topic::Land) {
            marks.layers[kind.name].visible = false;
        }
        // Real land is darker than a map's paper, and would otherwise dull the colours.
        double& opacity = marks.layers[kind.name].opacity;
        opacity = 1 - (1 - opacity) * (1 - opacity);
    }
    QImage image(view.size(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    paintLayers(image, marks, view, ratio);
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / 4);
    return std::ranges::all_of(pixels, [](QRgb pixel) { return pixel == 0; }) ? QImage() : image;
}

QImage GroundPainter::paint(const GroundContent& content, const Viewport& view, PixelRatio ratio) {
    const Grid& grid = content.terrain.grid;
    shadeLand(content.terrain, view, content.layers.strengthOf("contours"), ratio);
    QImage image = land_;
    const double cellPixels = view.scale() * grid.cellSize;
    const std::shared_ptr<const Mesh>& mesh = content.fields.mesh;
    const Field* labelled = paintLayers(image, thinnedCloseUp(content, cellPixels / ratio), view, ratio);
    if (labelled != nullptr && mesh && !labelled->triangles.empty()) {
        printTriangleValues(image, view, *mesh, *labelled, ratio);
    } else if (labelled != nullptr && cellPixels >= narrowestLabelledCell * ratio) {
        printValues(image, grid, view, *labelled, ratio);
    }
    return image;
}

void GroundPainter::shadeLand(const Terrain& terrain, const Viewport& view, double contours,
                              PixelRatio ratio) {
    QRect stale(QPoint(), view.size());
    if (view == view_ && contours == contours_ && ratio == ratio_ && terrain.grid == terrain_.grid &&
        contourInterval(view.scale() / ratio, terrain) == contourInterval(view.scale() / ratio, terrain_)) {
        const CellRect changed = terrain.differenceFrom(terrain_);
        if (changed.empty()) {
            return;
        }
        // A cell bears on the shade and the lines of its neighbours.
        const int spread = static_cast<int>(8 * ratio);
        const QRectF touched =
            view.toScreen(terrain.grid.boundsOf(changed.grown(4))).adjusted(-spread, -spread, spread, spread);
        stale &= (touched & QRectF(stale)).toAlignedRect();
    } else {
        land_ = QImage(view.size(), QImage::Format_ARGB32_Premultiplied);
    }
    shadeTerrain(land_, stale, view, terrain, contours, ratio);
    terrain_ = terrain;
    view_ = view;
    contours_ = contours;
    ratio_ = ratio;
}

} // namespace defilade::ui
