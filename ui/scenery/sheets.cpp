#include "ui/scenery/sheets.h"

#include "core/base/parallel.h"
#include "ui/scenery/noise.h"
#include "ui/scenery/structures.h"

#include <QPainter>
#include <QtMath>

namespace defilade::ui {
namespace {

/// With a whole number of pixels for each cell of the whole map, where there is room.
Viewport viewOf(const Box& box, const Grid& grid) {
    if (box != grid.bounds()) {
        constexpr int side = 1024;
        return {box.centre(), side / box.width(), {side, side}};
    }
    const double room = 1500.0 / std::max(grid.columns, grid.rows);
    const double perCell = room >= 1 ? std::floor(room) : room;
    return {box.centre(), perCell / grid.cellSize,
            QSize(static_cast<int>(grid.columns * perCell), static_cast<int>(grid.rows * perCell))
                .expandedTo({1, 1})};
}

/// Sets each pixel to `paint(place, x, y)`.
template <class Paint>
QImage paintPixels(const Viewport& view, QImage::Format format, Paint paint) {
    QImage image(view.size(), format);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    const int width = image.width();
    inParallel(image.height(), [&](std::size_t row) {
        const int y = static_cast<int>(row);
        for (int x = 0; x < width; ++x) {
            pixels[row * width + x] = paint(view.toMap({x + 0.5, y + 0.5}), x, y);
        }
    });
    return image;
}

/// The same for what changes smoothly over a cell, and so need not be found for each pixel.
template <class Paint>
QImage paintSmoothly(const Viewport& view, const Grid& grid, Paint paint) {
    int stride = 1;
    while (4 * stride < grid.cellSize * view.scale() && view.size().width() % (2 * stride) == 0 &&
           view.size().height() % (2 * stride) == 0 && stride < 16) {
        stride *= 2;
    }
    return paintPixels({view.centre(), view.scale() / stride, view.size() / stride}, QImage::Format_RGB32,
                       paint)
        .scaled(view.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

QRgb pixelOf(const QImage& image, int x, int y) {
    return reinterpret_cast<const QRgb*>(
        image.constScanLine(std::clamp(y, 0, image.height() - 1)))[std::clamp(x, 0, image.width() - 1)];
}

/// `pixel` is in metres.
QRgb naturalColourOf(Ground cover, Point place, double pixel) {
    const double broad = 0.6 * noiseAt(place, 330) + 0.4 * noiseAt(place, 47);
    switch (cover) {
    case Ground::Forest:
        return mixed(0x2E4424, 0x4E6230, 0.5 * broad + 0.5 * noiseAt(place, std::max(7.0, 1.5 * pixel)));
    case Ground::Scrub:
        return mixed(mixed(0x74804A, 0x98905E, broad), 0x4E5C34,
                     std::max(0.0, noiseAt(place, std::max(2.5, 1.5 * pixel)) - 0.45));
    case Ground::Marsh:
        return noiseAt(place, std::max(4.0, pixel)) > 0.78 ? 0x3C5C70 : mixed(0x566C44, 0x748050, broad);
    case Ground::Water:
        return Ribbon{WayKind::River}.colour();
    case Ground::Road:
        return Ribbon{WayKind::Road}.colour();
    case Ground::Building:
        return pixel > 4 ? 0x9C8474 : 0x8C8468;
    case Ground::Unknown:
        return 0x8A8A8A;
    default:
        return mixed(
            0x627E3E, 0xA09662,
            std::clamp(1.1 * broad + 0.35 * noiseAt(place, std::max(6.0, 2 * pixel)) - 0.2, 0.0, 1.0));
    }
}

void paintRibbons(QImage& image, const Viewport& view, const std::vector<Ribbon>& ribbons) {
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    const Box seen = view.visible();
    for (const Ribbon& ribbon : ribbons) {
        if (const double pixels = ribbon.width * view.scale();
            ribbon.bounds.grown(ribbon.width).overlaps(seen) && pixels > 0.05) {
            // A thin one is drawn wider than it is, and paler, or from afar there would be no roads.
            const QRgb colour = pixels < 1 && !isWatercourse(ribbon.kind)
                                    ? mixed(ribbon.colour(), 0xE0D4BC, 0.6)
                                    : ribbon.colour();
            painter.strokePath(view.trace(ribbon.points),
                               QPen(QColor(colour), std::max(pixels, std::min(1.3, 2.5 * std::sqrt(pixels))),
                                    Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        }
    }
}

/// `cast` is from the foot of something a metre high to the end of its shadow.
void paintWallShadows(QImage& light, const Viewport& view, const Scenery& land, Point cast) {
    constexpr std::size_t mostCells = 1'200'000;
    QPainter painter(&light);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::black);
    const auto shade = [&](Point from, Point to, double height) {
        painter.drawConvexPolygon(
            QPolygonF{{view.toScreen(from), view.toScreen(to), view.toScreen(to + cast * height),
                       view.toScreen(from + cast * height)}});
    };
    const CellRect cells = land.terrain.grid.cellsUnder(view.visible().grown(20 * length(cast)));
    if (cells.count() < mostCells && view.scale() > 0.1) {
        forEachBuildingWall(land, cells, [&](Point left, Point right, Cell cell) {
            shade(left, right, land.buildingAt(cell));
        });
    }
    for (const Wall& wall : land.terrain.walls) {
        if (const auto seen = clippedTo(view.visible().grown(wall.height * length(cast)), wall.from, wall.to);
            seen && wall.height > 0) {
            shade(seen->first, seen->second, wall.height);
        }
    }
}

QImage withSunlight(const QImage& colours, const Viewport& view, const SheetRequest& request,
                    const HillShadows& shadows) {
    const Scenery& land = *request.land;
    const QVector3D sun = request.towardsLight;
    QImage light = paintSmoothly(view, land.terrain.grid, [&](Point place, int /*x*/, int /*y*/) {
        const Point slope = land.slopeAt(place, 0.5 / view.scale());
        const double facing =
            (sun.y() - slope.x * sun.x() + slope.y * sun.z()) / std::sqrt(1 + dot(slope, slope));
        return qRgb(static_cast<int>(255 * std::clamp(facing, 0.0, 1.0) * shadows.sunlightAt(place, 0)), 0,
                    0);
    });
    const Point cast = Point{-sun.x(), sun.z()} * (1 / std::max(sun.y(), 0.12F));
    if (request.castsShadows) {
        paintWallShadows(light, view, land, cast);
    }
    const double usualCanopy = land.grounds[Ground::Forest].height;
    const bool dappled = view.scale() > 0.3;
    return paintPixels(
               view, QImage::Format_ARGB32,
               [&](Point place, int x, int y) {
                   const QRgb colour = pixelOf(colours, x, y);
                   const auto shadedFrom = [&](double height) {
                       const QPoint back = (view.toScreen(place - cast * height)).toPoint();
                       return qAlpha(pixelOf(colours, back.x(), back.y())) >= height * 0.9;
                   };
                   double share = 1;
                   if (!dappled) {
                       share = qAlpha(colour) > 0 ? 0.35 + 0.75 * noiseAt(place + cast * 2,
                                                                          std::max(8.0, 1.5 / view.scale()))
                                                  : 1;
                   } else if (request.castsShadows && usualCanopy > 0 &&
                              (shadedFrom(0.4 * usualCanopy) ||
                               shadedFrom(usualCanopy * (0.6 + 0.4 * noiseAt(place, 4))))) {
                       share = std::clamp(5 * (0.6 * noiseAt(place, 5) + 0.4 * noiseAt(place, 1.1) - 0.55),
                                          0.08, 1.0);
                   }
                   return (colour & 0xFFFFFFU) |
                          static_cast<QRgb>(std::min(255.0, qRed(pixelOf(light, x, y)) * share)) << 24U;
               })
        .convertToFormat(QImage::Format_RGBA8888);
}

/// The sea, if that is round most of the map; or else a plain that is duller than the map.
QVector3D colourBeyond(const Scenery& land) {
    const Box map = land.terrain.grid.bounds();
    int wet = 0;
    for (int bearing = 0; bearing < 360; bearing += 10) {
        const Point edge =
            land.terrain.grid.clamp(map.centre() + directionOf(bearing) * (map.width() + map.height()) * 0.5);
        wet += land.terrain.groundAt(edge) == Ground::Water ? 1 : 0;
    }
    return sharesOf(wet > 24 ? Ribbon{WayKind::River}.colour() : 0x747E58);
}

/// Of a picture of `box` in four bytes a pixel; all 0 off it.
QVector4D sampleOf(const QImage& image, const Box& box, Point place) {
    const QPoint pixel(static_cast<int>((place.x - box.low.x) / box.width() * image.width()),
                       static_cast<int>((box.high.y - place.y) / box.height() * image.height()));
    if (!image.valid(pixel)) {
        return {};
    }
    const uchar* bytes = image.constScanLine(pixel.y()) + 4 * pixel.x();
    return QVector4D(bytes[0], bytes[1], bytes[2], bytes[3]) / 255;
}

} // namespace

QVector4D Sheet::heatMapsAt(Point place) const {
    return sampleOf(heatMaps, box, place);
}

QVector4D Sheet::groundAt(Point place) const {
    return sampleOf(ground, box, place);
}

std::size_t Sheets::indexFor(const Box& box) const {
    const Point low = grid.clamp(box.low);
    const Point high = grid.clamp(box.high);
    for (std::size_t i = 0; i + 1 < all.size(); ++i) {
        if (box.overlaps(all[i].box) && holds(all[i].box, low) && holds(all[i].box, high)) {
            return i;
        }
    }
    return all.size() - 1;
}

std::vector<Box> sheetBoxesFor(const Grid& grid, Point focus, double metres) {
    const Box map = grid.bounds();
    const double longest = std::max(map.width(), map.height());
    double side = std::exp2(std::ceil(std::log2(std::max(2 * metres, 64.0))));
    const double growth =
        std::max(4.0, std::exp2(std::round(std::log2(longest / side) / (Sheets::most - 1))));
    std::vector<Box> boxes;
    while (boxes.size() + 1 < Sheets::most && side < longest * 0.55) {
        const double step = side / 4;
        const Point middle{std::round(focus.x / step) * step, std::round(focus.y / step) * step};
        boxes.push_back(Box{middle, middle}.grown(side / 2));
        side *= growth;
    }
    boxes.push_back(map);
    return boxes;
}

QVector3D inSteps(QVector3D direction) {
    const auto stepped = [](float radians, float degrees) {
        return qDegreesToRadians(std::round(qRadiansToDegrees(radians) / degrees) * degrees);
    };
    const float up =
        stepped(std::asin(std::clamp(direction.y(), -1.0F, 1.0F)), direction.y() < 0.2F ? 0.5F : 2);
    const float round = stepped(std::atan2(direction.x(), direction.z()), 2);
    return {std::cos(up) * std::sin(round), std::sin(up), std::cos(up) * std::cos(round)};
}

QImage SheetMaker::paintColours(const SheetRequest& request, const Viewport& view) {
    const Scenery& land = *request.land;
    const QImage rock = paintSmoothly(view, land.terrain.grid, [&](Point place, int /*x*/, int /*y*/) {
        const double steepness = length(land.slopeAt(place, 0)) / land.exaggeration;
        return qRgb(static_cast<int>(255 * std::clamp((steepness - 0.65) / 0.45, 0.0, 1.0)), 0, 0);
    });
    std::vector<std::uint8_t> woods(static_cast<std::size_t>(rock.width()) * rock.height());
    QImage image = paintPixels(view, QImage::Format_ARGB32_Premultiplied, [&](Point place, int x, int y) {
        const Ground cover = land.coverAt(place);
        const QRgb colour = naturalColourOf(cover, place, 1 / view.scale());
        if (cover != Ground::Building) {
            woods[y * rock.width() + x] =
                static_cast<std::uint8_t>(std::min(std::ceil(land.grounds[cover].height), 255.0));
        }
        const bool bare = cover == Ground::Open || cover == Ground::Scrub;
        return mixed(colour, 0x8E877C, bare ? qRed(pixelOf(rock, x, y)) / 255.0 : 0);
    });
    paintRibbons(image, view, ribbons_);
    paintRibbons(image, view, paintedRibbonsIn(land, view.visible()));
    backdrop_.paint(image, request.backdrop, view, request.backdropStrength);
    return paintPixels(view, QImage::Format_ARGB32, [&](Point /*place*/, int x, int y) {
        return (pixelOf(image, x, y) & 0xFFFFFFU) | QRgb{woods[y * rock.width() + x]} << 24U;
    });
}

Sheets SheetMaker::make(const SheetRequest& request) {
    const Grid& grid = request.land->terrain.grid;
    const bool reshaped = request.land != last_.land;
    const bool relit =
        reshaped || request.towardsLight != last_.towardsLight || request.castsShadows != last_.castsShadows;
    if (reshaped || request.backdrop != last_.backdrop ||
        request.backdropStrength != last_.backdropStrength) {
        kept_.clear();
        ribbons_ = ribbonsOf(*request.land);
    }
    if (relit) {
        shadows_ = request.castsShadows ? std::make_shared<HillShadows>(*request.land, request.towardsLight)
                                        : std::make_shared<HillShadows>();
    }
    Sheets sheets{grid, {}, colourBeyond(*request.land), shadows_};
    std::vector<Kept> made;
    for (const Box& box : request.boxes) {
        const Viewport view = viewOf(box, grid);
        const auto found = std::ranges::find(kept_, box, &Kept::box);
        const bool fresh = found == kept_.end();
        Kept kept = fresh ? Kept{box, paintColours(request, view), {box}} : *found;
        if (fresh || relit) {
            kept.sheet.ground = withSunlight(kept.colours, view, request, *shadows_);
        }
        if (fresh || request.heatMaps != last_.heatMaps) {
            kept.sheet.heatMaps = request.heatMaps
                                      ? heatMaps_.paintHeatMaps(*request.heatMaps, view, 1.4)
                                            .convertToFormat(QImage::Format_RGBA8888_Premultiplied)
                                      : QImage();
        }
        sheets.all.push_back(kept.sheet);
        made.push_back(std::move(kept));
    }
    kept_ = std::move(made);
    last_ = request;
    return sheets;
}

} // namespace defilade::ui
