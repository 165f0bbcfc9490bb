#include "ui/paint/terrain_shader.h"

#include "core/base/parallel.h"
#include "ui/paint/colours.h"
#include "ui/paint/terrain_sample.h"

namespace defilade::ui {
namespace {

double saturated(double share) {
    return std::clamp(share, 0.0, 1.0);
}

/// A block of an image's pixels.
struct Canvas {
    QRgb* bits;
    qsizetype pitch;
    QRect part;
    Viewport view;
    PixelRatio ratio;

    QRgb& at(int x, int y) const { return bits[y * pitch + x]; }
};

/// Colours the areas of ground, with hill shade and contours.
class AreaShader {
public:
    AreaShader(const TerrainSample& sample, const Canvas& canvas, double interval, double contourStrength)
        : sample_(&sample),
          pixelsPerNode_(canvas.view.scale() * sample.grid().cellSize),
          interval_(interval),
          contourStrength_(contourStrength),
          ratio_(canvas.ratio) {
        std::ranges::transform(allGrounds, colours_.begin(),
                               [](Ground ground) { return colourOf(ground).rgb(); });
    }

    /// `place` is in nodes from the map's north-west corner.
    QRgb colourAt(Point place) const {
        // Truncating a figure that is never negative is much quicker than std::floor.
        const Point shifted = place + Point{0.5, 0.5};
        const Cell corner{static_cast<int>(shifted.x) - 1, static_cast<int>(shifted.y) - 1};
        const double x = place.x - 0.5 - corner.column;
        const double y = place.y - 0.5 - corner.row;
        const Corners nodes{sample_->at(corner), sample_->at(corner + Cell{1, 0}),
                            sample_->at(corner + Cell{0, 1}), sample_->at(corner + Cell{1, 1})};
        const Shares shares{(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y};
        if (nodes[(x < 0.5 ? 0 : 1) + (y < 0.5 ? 0 : 2)].ground == Ground::Building) {
            return colours_[indexOf(Ground::Building)];
        }
        double height = 0;
        double light = 0;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            height += shares[i] * nodes[i].height;
            light += shares[i] * nodes[i].light;
        }
        const auto [colour, wetness] = groundColour(nodes, shares);
        const double relief = light * (1 - wetness);
        const QRgb shaded =
            relief > 0 ? mixed(colour, 0xFFFFF8, relief * 0.42) : mixed(colour, 0x28344A, -relief * 0.52);
        const Point gradient{
            (1 - y) * (nodes[1].height - nodes[0].height) + y * (nodes[3].height - nodes[2].height),
            (1 - x) * (nodes[2].height - nodes[0].height) + x * (nodes[3].height - nodes[1].height)};
        return mixed(shaded, contourColour_,
                     (1 - wetness) * contourAt(height, length(gradient) / pixelsPerNode_));
    }

private:
    using Corners = std::array<TerrainSample::Node, 4>;
    using Shares = std::array<double, 4>;

    /// The class with the greatest share wins, which rounds off the steps of the grid. Also how much of it is
    /// water.
    std::pair<QRgb, double> groundColour(const Corners& nodes, const Shares& shares) const {
        constexpr std::size_t water = indexOf(Ground::Water);
        std::size_t first = indexOf(nodes[0].backdrop);
        if (std::ranges::count(nodes, nodes[0].backdrop, &TerrainSample::Node::backdrop) == 4) {
            return {colours_[first], first == water ? 1 : 0};
        }
        std::array<double, allGrounds.size()> votes{};
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            votes[indexOf(nodes[i].backdrop)] += shares[i];
        }
        first = std::ranges::max_element(votes) - votes.begin();
        const double most = std::exchange(votes[first], -1);
        const std::size_t second = std::ranges::max_element(votes) - votes.begin();
        const double lead = saturated(0.5 + (most - votes[second]) * pixelsPerNode_ / 2);
        return {mixed(colours_[second], colours_[first], lead),
                (first == water ? lead : 0) + (second == water ? 1 - lead : 0)};
    }

    /// How much of a pixel a contour covers. Every fifth is heavier, and they fade where they would run
    /// together.
    double contourAt(double height, double risePerPixel) const {
        if (contourStrength_ == 0 || risePerPixel < 1e-6) {
            return 0;
        }
        // A little above round heights, or ground that was levelled to one would be ringed on both sides.
        const double level = height / interval_ - 1e-3;
        const auto nearest = static_cast<long>(level + (level < 0 ? -0.5 : 0.5));
        const double spacing = interval_ / risePerPixel;
        const double gap = std::abs(level - static_cast<double>(nearest)) * spacing;
        const bool heavy = nearest % 5 == 0;
        const double cover = saturated((heavy ? 0.6 : 0.4) * ratio_ + 0.5 - gap);
        return cover * contourStrength_ * (heavy ? 0.9 : 0.55 * saturated(spacing / ratio_ / 5 - 0.3));
    }

    const TerrainSample* sample_;
    double pixelsPerNode_;
    double interval_;
    double contourStrength_;
    PixelRatio ratio_;
    QRgb contourColour_ = colours::contour.rgb();
    std::array<QRgb, allGrounds.size()> colours_{};
};

/// Draws chains of cells as smooth lines: roads and streams.
class LineShader {
public:
    using Member = bool (*)(Ground);

    /// The line is `share` of a node wide, but at least `least` logical pixels.
    LineShader(const TerrainSample& sample, const Canvas& canvas, Member member, double share, double least)
        : sample_(&sample),
          canvas_(&canvas),
          member_(member),
          halfWidth_(std::max(share * canvas.view.scale() * sample.grid().cellSize, least * canvas.ratio) /
                     2) {}

    /// Joins `node` to each of its neighbours that is a member.
    void join(Cell node) {
        const Point here = positionOf(node);
        addSegment(here, here);
        CellRect::of(node).grown(1).forEach([&](Cell near) {
            if (near != node && member_(sample_->at(near).ground)) {
                addSegment(here, positionOf(near));
            }
        });
    }

    void paint(QRgb fill, QRgb casing, double casingWidth) const {
        const QRect& part = canvas_->part;
        for (std::size_t i = 0; i < gaps_.size(); ++i) {
            const double inside = halfWidth_ + 0.5 - gaps_[i];
            if (inside + casingWidth > 0) {
                const int place = static_cast<int>(i);
                QRgb& pixel =
                    canvas_->at(part.left() + place % part.width(), part.top() + place / part.width());
                // Within a wide paved area there is no edge to case.
                pixel = pixel == fill ? fill
                                      : mixed(mixed(pixel, casing, saturated(inside + casingWidth)), fill,
                                              saturated(inside));
            }
        }
    }

private:
    /// In pixels. It is drawn towards its fellows, which straightens a staircase of cells.
    Point positionOf(Cell node) const {
        Point sum;
        double count = 0;
        CellRect::of(node).grown(1).forEach([&](Cell near) {
            if (member_(sample_->at(near).ground)) {
                sum = sum + sample_->grid().centreOf(near);
                ++count;
            }
        });
        const QPointF pixel = canvas_->view.toScreen(sum * (1 / count));
        return {pixel.x(), pixel.y()};
    }

    void addSegment(Point a, Point b) {
        const QRect& part = canvas_->part;
        gaps_.resize(static_cast<std::size_t>(part.width()) * part.height(), 1e9F);
        const Box box = boundsOf(a, b).grown(halfWidth_ + 2 * canvas_->ratio);
        const QRect near = QRectF(box.low.x, box.low.y, box.width(), box.height()).toAlignedRect() & part;
        for (int y = near.top(); y <= near.bottom(); ++y) {
            for (int x = near.left(); x <= near.right(); ++x) {
                const Point pixel{x + 0.5, y + 0.5};
                float& gap = gaps_[static_cast<std::size_t>(y - part.top()) * part.width() + x - part.left()];
                gap = std::min(gap, static_cast<float>(distance(pixel, nearestOnSegment(pixel, a, b))));
            }
        }
    }

    const TerrainSample* sample_;
    const Canvas* canvas_;
    Member member_;
    double halfWidth_;
    std::vector<float>
        gaps_; ///< For each pixel of the part, how far it is from the middle of the nearest line.
};

void shadeLines(const TerrainSample& sample, const Canvas& canvas) {
    LineShader streams(sample, canvas, TerrainSample::isWet, 0.9, 2);
    LineShader roads(sample, canvas, TerrainSample::isWay, 0.62, 1.8);
    LineShader bridges(sample, canvas, [](Ground ground) { return ground == Ground::Bridge; }, 0.8, 2);
    sample.nodes().grown(-2).forEach([&](Cell node) {
        const TerrainSample::Node& here = sample.at(node);
        if (sample.isStream(node)) {
            streams.join(node);
        }
        if (TerrainSample::isWay(here.ground) && here.backdrop != Ground::Road) {
            roads.join(node);
        }
        if (here.ground == Ground::Bridge) {
            bridges.join(node);
        }
    });
    streams.paint(colourOf(Ground::Water).darker(108).rgb(), 0, 0);
    roads.paint(colourOf(Ground::Road).rgb(), qRgb(138, 92, 44), 0.7 * canvas.ratio);
    bridges.paint(colourOf(Ground::Bridge).rgb(), colours::ink.rgb(), 0.9 * canvas.ratio);
}

} // namespace

double contourInterval(double scale, const Terrain& terrain) {
    // On the steeper slopes, as a lattice of cells finds them, the lines are about this many pixels apart.
    constexpr double spacing = 10;
    constexpr int samples = 16;
    const Grid& grid = terrain.grid;
    std::vector<double> slopes;
    CellRect{0, 0, samples, samples}.forEach([&](Cell one) {
        const Point place =
            grid.centreOf({one.column * grid.columns / samples, one.row * grid.rows / samples});
        if (const double slope = length(gradientAt(place, terrain, grid.cellSize)); slope > 0) {
            slopes.push_back(slope);
        }
    });
    std::ranges::sort(slopes);
    const double usual = slopes.size() < samples ? 0.3 : std::clamp(slopes[slopes.size() * 3 / 4], 0.02, 0.6);
    return roundNumberBelow(std::max(usual * std::max(spacing / scale, grid.cellSize), 0.2));
}

Point gradientAt(Point place, const Terrain& terrain, double step) {
    const auto rise = [&](Point way) {
        return terrain.heightAt(terrain.grid.clamp(place + way)) -
               terrain.heightAt(terrain.grid.clamp(place - way));
    };
    return Point{rise({step, 0}), rise({0, step})} * (0.5 / step);
}

void shadeTerrain(QImage& image, const QRect& part, const Viewport& view, const Terrain& terrain,
                  double contourStrength, PixelRatio ratio) {
    const QRectF map = view.toScreen(terrain.grid.bounds()) & QRectF(part);
    const Canvas canvas{reinterpret_cast<QRgb*>(image.bits()), image.bytesPerLine() / 4,
                        QRect(map.topLeft().toPoint(), map.bottomRight().toPoint() - QPoint(1, 1)), view,
                        ratio};
    for (int y = part.top(); y <= part.bottom(); ++y) {
        std::fill_n(&canvas.at(part.left(), y), part.width(), 0);
    }
    if (canvas.part.isEmpty()) {
        return;
    }
    const int stride = std::max(1, static_cast<int>(std::ceil(0.9 / (view.scale() * terrain.grid.cellSize))));
    const Box box = boundsOf(view.toMap(map.topLeft()), view.toMap(map.bottomRight()));
    const TerrainSample sample(terrain, box.grown(4 * ratio / view.scale()), stride);
    const AreaShader areas(sample, canvas, contourInterval(view.scale() / ratio, terrain), contourStrength);
    const Point origin = sample.grid().inCells(view.toMap({0.5, 0.5}));
    const double step = 1 / (view.scale() * sample.grid().cellSize);
    inParallel(canvas.part.height(), [&](std::size_t row) {
        const int y = canvas.part.top() + static_cast<int>(row);
        for (int x = canvas.part.left(); x <= canvas.part.right(); ++x) {
            canvas.at(x, y) = areas.colourAt({origin.x + x * step, origin.y + y * step});
        }
    });
    shadeLines(sample, canvas);
}

} // namespace defilade::ui
