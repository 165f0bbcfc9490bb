#include "ui/layers/land_pass.h"

#include "core/base/parallel.h"
#include "ui/paint/mesh_painter.h"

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

template <class ColourFor>
void tintBy(const LandPass& pass, ColourFor colourFor) {
    if (pass.triangled()) {
        fillTriangles(pass.image, pass.view, *pass.content.fields.mesh, *pass.field, colourFor,
                      pass.strength);
        return;
    }
    tintPixels(pass.image, {pass.content.terrain.grid, pass.view}, *pass.field,
               [&](QRgb& pixel, double value, int /*x*/, int /*y*/) {
                   pixel = laidOver(pixel, colourFor(value), pass.strength);
               });
}

} // namespace

std::vector<std::size_t> hiddenWaysOf(const Scenario& scenario) {
    std::vector<std::size_t> hidden;
    for (std::size_t i = 0; i < scenario.ways.size(); ++i) {
        if (scenario.ways[i].handling.hidden) {
            hidden.push_back(i);
        }
    }
    return hidden;
}

bool LandPass::triangled() const {
    return content.fields.mesh && !field->triangles.empty() && cellPixels() >= narrowestTriangledCell;
}

void LandPass::tint(const Ramp& ramp) const {
    if (field == nullptr) {
        return;
    }
    const double perUnit = 1 / std::max(field->high - field->low, 1e-9);
    tintBy(*this, [&](double value) {
        return value > field->high ? ramp.overflow() : ramp.at((value - field->low) * perUnit);
    });
}

void LandPass::tint(const QColor& colour) const {
    if (field != nullptr) {
        tintBy(*this, [rgb = colour.rgb()](double /*value*/) { return rgb; });
    }
}

void LandPass::tintClasses(std::span<const QRgb> classes) const {
    if (field != nullptr) {
        tintBy(*this, [&](double value) { return classes[static_cast<std::size_t>(std::lround(value))]; });
    }
}

void LandPass::hatch(const QColor& colour, bool falling) const {
    if (field == nullptr) {
        return;
    }
    const int period = static_cast<int>(std::lround(5 * ratio));
    const int height = image.height();
    const QRgb rgb = colour.rgb();
    tintPixels(image, {content.terrain.grid, view}, *field, [&](QRgb& pixel, double value, int x, int y) {
        pixel = laidOver(pixel, rgb,
                         strength * std::clamp(0.15 + value, 0.0, 1.0) *
                             ((x + (falling ? height - y : y)) % period < 1.5 * ratio ? 0.9 : 0.18));
    });
}

void LandPass::outline(const QColor& colour) const {
    if (field == nullptr) {
        return;
    }
    const QRgb rgb = colour.rgb();
    if (triangled()) {
        fillTriangles(
            image, view, *content.fields.mesh, *field, [rgb](double /*value*/) { return rgb; }, strength / 2);
        return;
    }
    const PixelCells cells(content.terrain.grid, view);
    const bool small = cellPixels() < 8;
    const int rim = static_cast<int>(std::max(2.0, cellPixels() / 20));
    const auto atRim = [&](const std::vector<int>& line, int place) {
        return line[std::max(place - rim, 0)] != line[std::min<std::size_t>(place + rim, line.size() - 1)];
    };
    tintPixels(image, cells, *field, [&](QRgb& pixel, double /*value*/, int x, int y) {
        if (small || atRim(cells.columns, x) || atRim(cells.rows, y)) {
            pixel = laidOver(pixel, rgb, strength);
        }
    });
}

double darknessOf(const Scenario& scenario, double seconds) {
    const Visibility visibility = scenario.visibilityAt(seconds);
    return std::round(10 * (1 - (visibility.daylight + visibility.light) / 2)) / 10;
}

} // namespace defilade::ui
