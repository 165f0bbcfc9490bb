#include "ui/layers/layer_kind.h"
#include "ui/layers/overlay_pass.h"
#include "ui/paint/terrain_shader.h"

namespace defilade::ui {
namespace {

// The lines themselves are drawn with the shading of the land.

/// Empty for flat land, which is judged from a lattice of cells, as the legend is drawn at every frame.
QString contourText(const Terrain& terrain, double interval) {
    constexpr int samples = 16;
    bool flat = true;
    CellRect{0, 0, samples, samples}.forEach([&](Cell one) {
        const Cell cell{one.column * terrain.grid.columns / samples, one.row * terrain.grid.rows / samples};
        flat = flat && terrain.elevation.at(cell) == terrain.elevation.at({0, 0});
    });
    return interval > 0 && !flat ? QString("Contours every %1 m").arg(interval) : "";
}

/// Calls `visit` with each square of about `pixels` that is in view. They stay where they are as it pans.
template <class Visit>
void forEachSquare(const Viewport& view, const Grid& grid, double pixels, Visit visit) {
    const double side = std::exp2(std::round(std::log2(pixels / view.scale())));
    const Box seen = boundsOf(grid.clamp(view.visible().low), grid.clamp(view.visible().high));
    const Point first{side * std::floor(seen.low.x / side), side * std::floor(seen.low.y / side)};
    CellRect{0, 0, static_cast<int>((seen.high.x - first.x) / side) + 1,
             static_cast<int>((seen.high.y - first.y) / side) + 1}
        .forEach([&](Cell square) {
            const Point corner = first + Point{side * square.column, side * square.row};
            visit(Box{corner, corner + Point{side, side}});
        });
}

/// Goes up or down the slope from `place` to a contour of that height. Nothing if it does not get there.
std::optional<Point> contourNear(Point place, double height, const Terrain& terrain, double pixel) {
    for (int tries = 0; tries < 8 && terrain.grid.contains(place); ++tries) {
        const Point gradient = gradientAt(place, terrain, terrain.grid.cellSize / 2);
        const double rise = height - terrain.heightAt(place);
        if (length(gradient) < 1e-3) {
            break;
        }
        const double way = rise / length(gradient);
        if (std::abs(way) < pixel) {
            return place;
        }
        place = place + gradient * (std::clamp(way, -25 * pixel, 25 * pixel) / length(gradient));
    }
    return std::nullopt;
}

/// The top of the highest hill in a square, if it stands clear of all the land within `reach`.
std::optional<Point> summitIn(const Box& square, const Terrain& terrain, double reach, double clearance) {
    const Grid& grid = terrain.grid;
    const auto heightOf = [&](Point place) { return terrain.heightAt(grid.clamp(place)); };
    Point top = square.centre();
    double step = square.width() / 7;
    while (step > grid.cellSize / 4) {
        const Point middle = top;
        CellRect{-3, -3, 4, 4}.forEach([&](Cell one) {
            top = std::ranges::max(top, middle + Point{step * one.column, step * one.row}, {}, heightOf);
        });
        step /= 3;
    }
    for (int bearing = 0; bearing < 360; bearing += 30) {
        if (const Point around = top + directionOf(bearing) * reach;
            !grid.contains(around) || heightOf(around) > heightOf(top) - clearance) {
            return std::nullopt;
        }
    }
    return grid.centreOf(grid.cellAt(top));
}

void letterHeights(OverlayPass& pass) {
    if (pass.map() == nullptr) {
        return;
    }
    const Viewport& view = *pass.map();
    const Terrain& terrain = pass.content.scenario->terrain;
    const double pixel = 1 / view.scale();
    const double interval = contourInterval(view.scale(), terrain);
    forEachSquare(view, terrain.grid, 190, [&](const Box& square) {
        if (const std::optional<Point> top =
                summitIn(square, terrain, std::max(28 * pixel, 2 * terrain.grid.cellSize), interval / 4)) {
            pass.labels.add({view.toScreen(*top), QString("▲%1").arg(std::lround(terrain.heightAt(*top))),
                             Lettering::Style::Summit});
        }
        // Those that are drawn heavier.
        const Point middle = terrain.grid.clamp(square.centre());
        const double height = 5 * interval * std::round(terrain.heightAt(middle) / 5 / interval) + 0.0;
        const std::optional<Point> place = contourNear(middle, height, terrain, pixel);
        const Point margin{20 * pixel, 20 * pixel};
        if (place && terrain.grid.contains(*place - margin) && terrain.grid.contains(*place + margin) &&
            terrain.groundAt(*place) != Ground::Water && terrain.groundAt(*place) != Ground::Building) {
            const Point uphill = gradientAt(*place, terrain, std::max(6 * pixel, terrain.grid.cellSize / 2));
            pass.labels.add({view.toScreen(*place),
                             QString::number(height),
                             Lettering::Style::Contour,
                             {uphill.y, uphill.x}});
        }
    });
}

LegendKeys contourKeys(const LegendContext& context) {
    const QString text = contourText(context.content.scenario->terrain, context.contours);
    return text.isEmpty() ? LegendKeys() : LegendKeys{{text}};
}

} // namespace

LayerKind contoursLayer() {
    return {.name = "contours",
            .title = "Contours and heights",
            .topic = Topic::Land,
            .help = "Lines of equal height, and the heights of summits, in metres.",
            .usual = {true, 0.6},
            .ofTheMap = true,
            .paintMarks = letterHeights,
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    const QPainterPath line = lineAcross(box);
                    painter.strokePath(line, linePen(colours::contour, 1));
                },
            .keys = contourKeys};
}

} // namespace defilade::ui
