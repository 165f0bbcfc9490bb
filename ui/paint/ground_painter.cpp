#include "ui/paint/ground_painter.h"

#include "core/base/parallel.h"
#include "ui/paint/colours.h"

#include <QPainter>

namespace defilade::ui {
namespace {

/// The cell under each column and each row of pixels; −1 off the map.
struct PixelCells {
    PixelCells(const Grid& grid, const Viewport& view) {
        for (int x = 0; x < view.size().width(); ++x) {
            const int column = grid.cellAt(view.toMap({x + 0.5, 0})).column;
            columns.push_back(column >= 0 && column < grid.columns ? column : -1);
        }
        for (int y = 0; y < view.size().height(); ++y) {
            const int row = grid.cellAt(view.toMap({0, y + 0.5})).row;
            rows.push_back(row >= 0 && row < grid.rows ? row : -1);
        }
    }

    std::vector<int> columns;
    std::vector<int> rows;
};

/// Calls `tint(pixel, value, x, y)` for each pixel at which the field has a value.
template <class Tint>
void tintPixels(QImage& image, const PixelCells& cells, const Field& field, Tint tint) {
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    const qsizetype pitch = image.bytesPerLine() / 4;
    const int width = image.width();
    inParallel(image.height(), [&](std::size_t line) {
        const int y = static_cast<int>(line);
        for (int x = 0; x < width && cells.rows[y] >= 0; ++x) {
            if (cells.columns[x] >= 0) {
                if (const float value = field.values.at({cells.columns[x], cells.rows[y]});
                    !std::isnan(value)) {
                    tint(pixels[y * pitch + x], value, x, y);
                }
            }
        }
    });
}

/// The colour of each value, in a layer that has no pattern.
auto paletteOf(Layer layer, const Field& field) {
    const std::map<Layer, QColor> plain{{Layer::Frontier, colours::frontier},

                                        {Layer::CursorView, colours::cursorView}};
    return [only = plain.contains(layer) ? plain.at(layer).rgb() : 0, &ramp = rampOf(layer), &field,
            perUnit = 1 / std::max(field.high - field.low, 1e-9)](double value) {
        if (only != 0) {
            return only;
        }
        return value > field.high ? ramp.overflow() : ramp.at((value - field.low) * perUnit);
    };
}

/// Hatched, so that it can be told from believed danger where the two overlap.
void paintHatched(QImage& image, const PixelCells& cells, Layer layer, const Field& field, double strength,
                  PixelRatio ratio) {
    const int period = static_cast<int>(std::lround(5 * ratio));
    const bool repair = layer == Layer::Repair;
    const QRgb colour = (repair ? colours::repair : colours::opponentView).rgb();
    tintPixels(image, cells, field, [&](QRgb& pixel, double /*value*/, int x, int y) {
        pixel =
            mixed(pixel, colour,
                  strength * ((x + (repair ? image.height() - y : y)) % period < 1.5 * ratio ? 0.9 : 0.18));
    });
}

/// Cells are filled while they are small, and outlined once there is room.
void paintFrontier(QImage& image, const PixelCells& cells, const Field& field, double strength,
                   double cellPixels) {
    const int rim = static_cast<int>(std::max(2.0, cellPixels / 20));
    const auto atRim = [&](const std::vector<int>& line, int place) {
        return line[std::max(place - rim, 0)] != line[std::min<std::size_t>(place + rim, line.size() - 1)];
    };
    const QRgb colour = colours::frontier.rgb();
    tintPixels(image, cells, field, [&](QRgb& pixel, double /*value*/, int x, int y) {
        if (cellPixels < 8 || atRim(cells.columns, x) || atRim(cells.rows, y)) {
            pixel = mixed(pixel, colour, strength);
        }
    });
}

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

} // namespace

const Ramp& rampOf(Layer layer) {
    return isDangerLayer(layer) ? Ramp::danger() : Ramp::cost();
}

QImage GroundPainter::paint(const GroundContent& content, const Viewport& view, PixelRatio ratio) {
    const Grid& grid = content.terrain.grid;
    shadeLand(content.terrain, view, content.layers.strengthOf(Layer::Contours), ratio);
    QImage image = land_;
    backdrop_.paint(image, content.backdrop, view, content.layers.strengthOf(Layer::Backdrop));
    const PixelCells cells(grid, view);
    const double cellPixels = view.scale() * grid.cellSize;
    const std::shared_ptr<const Mesh>& mesh = content.fields.mesh;
    const Field* labelled = nullptr;
    for (const auto& [layer, field] : content.fields.byLayer) {
        const double strength = content.layers.strengthOf(layer);
        if (!content.layers[layer].visible || field->values.cells() != grid.cells()) {
            continue;
        }
        const auto colourFor = paletteOf(layer, *field);
        if (mesh && !field->triangles.empty() && cellPixels >= narrowestTriangledCell) {
            fillTriangles(image, view, *mesh, *field, colourFor,
                          layer == Layer::Frontier ? strength / 2 : strength);
        } else if (layer == Layer::Frontier) {
            paintFrontier(image, cells, *field, strength, cellPixels);
        } else if (layer == Layer::OpponentView || layer == Layer::Repair) {
            paintHatched(image, cells, layer, *field, strength, ratio);
        } else {
            tintPixels(image, cells, *field, [&](QRgb& pixel, double value, int /*x*/, int /*y*/) {
                pixel = mixed(pixel, colourFor(value), strength);
            });
        }
        labelled = isCostLayer(layer) ? field.get() : labelled;
    }
    mesh_.paint(image, mesh, grid, view, content.layers.strengthOf(Layer::Mesh));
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
    if (view == view_ && contours == contours_ && ratio == ratio_ && terrain.grid == terrain_.grid) {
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
