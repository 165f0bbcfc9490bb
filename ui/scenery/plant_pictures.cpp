// Each plant is a flat picture that turns to face the camera. They are painted here, a leaf at a time.
#include "core/base/random.h"
#include "ui/scenery/plants.h"

#include <QPainter>
#include <QPainterPath>

namespace defilade::ui {
namespace {

constexpr int squarePixels = 512;

/// It works in a square from −½ to ½ across, and from 0 to 1 up.
class PlantPainter {
public:
    PlantPainter(QImage& image, Species species)
        : painter_(&image), random_(static_cast<std::uint64_t>(species) + 1) {
        const int number = static_cast<int>(species);
        const QRect square(QPoint(number % 4, number / 4) * squarePixels, QSize(squarePixels, squarePixels));
        painter_.setClipRect(square);
        painter_.translate(square.center().x(), square.bottom() + 1);
        painter_.scale(squarePixels * 0.97, -squarePixels * 0.985);
        painter_.setPen(Qt::NoPen);
    }

    void broadleaf(double crownBase, int clumps, double leaf) {
        const double middle = (1 + crownBase) / 2;
        const double high = (1 - crownBase) / 2;
        limb({0, 0}, {random_.uniform(-0.02, 0.02), middle}, crownBase > 0.1 ? 0.024 : 0.008);
        for (int i = 0; i < clumps; ++i) {
            // From the rim, which is farthest, to the middle.
            const double out = std::sqrt(1 - 1.0 * i / clumps);
            const Point way = directionOf(137.5 * i);
            const double radius = random_.uniform(0.075, 0.125);
            const double reach = out * random_.uniform(0.8, 1);
            const QPointF centre(way.x * reach * (0.5 - radius),
                                 middle + way.y * reach * (high - radius * 0.7));
            if (i < clumps / 3) {
                limb({0, std::max(crownBase * 0.8, centre.y() - 0.3)}, centre, 0.007);
            }
            const double light = 0.62 + 0.24 * way.y * reach + random_.uniform(-0.07, 0.07);
            for (int count = static_cast<int>(0.8 * radius * radius / (leaf * leaf)); count > 0; --count) {
                const Point offset = directionOf(random_.uniform(0, 360)) * std::sqrt(random_.uniform(0, 1));
                dab(centre + QPointF(offset.x, offset.y * 0.7) * radius, leaf, light + 0.2 * offset.y,
                    1.4 * centre.x() + 0.4 * offset.x);
            }
        }
    }

    void conifer(double crownBase, double fullness) {
        constexpr int whorls = 24;
        limb({0, 0}, {0, 0.99}, 0.03);
        for (int whorl = 0; whorl < whorls; ++whorl) {
            const double up = (whorl + 0.5) / whorls;
            const double reach = 0.03 + 0.45 * std::pow(1 - up, fullness) * std::min(1.0, 0.7 + 3 * up);
            for (const double way : {-1.0, 1.0, -0.65, 0.65, -0.3, 0.3, 0.0}) {
                const double tip = way * reach * random_.uniform(0.72, 1);
                const double level = crownBase + (1 - crownBase) * up + random_.uniform(-0.012, 0.012);
                for (int count = static_cast<int>(8 + 150 * reach); count > 0; --count) {
                    const double along = std::sqrt(random_.uniform(0, 1));
                    const double hang = random_.uniform(0, 1);
                    dab({tip * along + random_.uniform(-0.03, 0.03) * (1.2 - up),
                         level - 0.13 * reach * along - 0.022 * hang},
                        0.008, 0.36 + 0.25 * up + 0.28 * along - 0.22 * hang, 0.9 * way * along);
                }
            }
        }
    }

    void blades(int count, double lean) {
        for (int i = 0; i < count; ++i) {
            const double foot = random_.uniform(-0.3, 0.3);
            const QPointF tip(std::clamp(foot * 1.3 + random_.uniform(-lean, lean), -0.5, 0.5),
                              random_.uniform(0.4, 1) * (1 - std::abs(foot)));
            QPainterPath blade({foot - 0.011, 0});
            blade.quadTo({foot, tip.y() * 0.75}, tip);
            blade.quadTo({foot + 0.016, tip.y() * 0.7}, {foot + 0.011, 0});
            painter_.fillPath(blade, shade(random_.uniform(0.58, 0.92), tip.x(), false));
        }
    }

private:
    static QColor shade(double light, double facing, bool wood) {
        const auto byteOf = [](double share) { return std::clamp(static_cast<int>(255 * share), 0, 255); };
        return {byteOf(light), byteOf(0.5 + facing / 2), wood ? 255 : 0};
    }

    void dab(QPointF centre, double radius, double light, double facing) {
        const Point along = directionOf(random_.uniform(0, 180)) * (1.6 * radius);
        const QPointF tip(along.x, 0.8 * along.y);
        const QPointF edge(0.6 * along.y, -0.5 * along.x);
        painter_.setBrush(
            shade(light + random_.uniform(-0.11, 0.11), facing + random_.uniform(-0.25, 0.25), false));
        painter_.drawConvexPolygon(QPolygonF{{centre + tip, centre + edge, centre - tip, centre - edge}});
    }

    void limb(QPointF from, QPointF to, double radius) {
        constexpr int strips = 6;
        for (int i = 0; i < strips; ++i) {
            const QPointF left(radius * (2.0 * i / strips - 1), 0);
            const QPointF right(radius * (2.0 * (i + 1) / strips - 1), 0);
            painter_.setBrush(shade(random_.uniform(0.5, 0.7), (left.x() + right.x()) / 2 / radius, true));
            painter_.drawConvexPolygon(
                QPolygonF{{from + left, from + right, to + right * 0.3, to + left * 0.3}});
        }
    }

    QPainter painter_;
    Random random_;
};

} // namespace

const QImage& plantPictures() {
    static const QImage pictures = [] {
        QImage image(4 * squarePixels, 2 * squarePixels, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        PlantPainter(image, Species::Oak).broadleaf(0.2, 70, 0.008);
        PlantPainter(image, Species::Beech).broadleaf(0.27, 52, 0.008);
        PlantPainter(image, Species::Spruce).conifer(0.2, 0.95);
        PlantPainter(image, Species::Pine).conifer(0.36, 0.55);
        PlantPainter(image, Species::Bush).broadleaf(-0.35, 80, 0.011);
        PlantPainter(image, Species::Sapling).broadleaf(-0.05, 46, 0.012);
        PlantPainter(image, Species::Grass).blades(46, 0.25);
        PlantPainter(image, Species::Reeds).blades(30, 0.08);
        return image.convertToFormat(QImage::Format_RGBA8888_Premultiplied);
    }();
    return pictures;
}

} // namespace defilade::ui
