#include "ui/scenery/ribbons.h"

#include "ui/paint/colours.h"

namespace defilade::ui {
namespace {

/// A line along a ribbon, from −1 at its left edge to 1 at its right.
struct Stripe {
    double aside;
    QRgb colour;
    float strength = 1; ///< With 0, the land beneath shows.
};

std::vector<Stripe> stripesOf(const Ribbon& ribbon, double step) {
    constexpr QRgb gravel = 0xA89C82;
    constexpr QRgb bank = 0x5A5638;
    const QRgb own = ribbon.colour();
    if (step > ribbon.width * 2) {
        return {{-1, own}, {1, own}};
    }
    if (isWatercourse(ribbon.kind)) {
        return {{-1.25, bank, 0}, {-1, bank},  {-0.92, own}, {-0.3, own},
                {0.3, own},       {0.92, own}, {1, bank},    {1.25, bank, 0}};
    }
    if (ribbon.kind == WayKind::Road) {
        const QRgb worn = mixed(own, 0, 0.07);
        return {{-1.3, gravel, 0}, {-1.03, gravel}, {-1, own},      {-0.45, worn},   {0, own},
                {0.45, worn},      {1, own},        {1.03, gravel}, {1.3, gravel, 0}};
    }
    if (ribbon.kind == WayKind::Track) {
        return {{-1.15, own, 0}, {-0.8, own}, {-0.35, own},  {0, 0x858C50},
                {0.35, own},     {0.8, own},  {1.15, own, 0}};
    }
    return {{-1.4, own, 0}, {-0.7, own}, {0.7, own}, {1.4, own, 0}};
}

/// To the right of a line at one of its points, so that the stretches on each side meet.
Point mitreAt(const Polyline& line, std::size_t i) {
    const auto rightOf = [&](std::size_t end) {
        const Point along = line[end] - line[end - 1];
        return Point{along.y, -along.x} * (1 / std::max(length(along), 1e-9));
    };
    const Point sum = rightOf(std::max<std::size_t>(i, 1)) + rightOf(std::min(i + 1, line.size() - 1));
    return sum * (2 / std::max(dot(sum, sum), 1.0));
}

/// Water lies under paths, and paths under roads.
float coatOf(WayKind kind) {
    if (isWatercourse(kind)) {
        return 1;
    }
    return kind == WayKind::Road ? 3 : 2;
}

} // namespace

QRgb Ribbon::colour() const {
    if (isWatercourse(kind)) {
        return 0x2C5470;
    }
    return kind == WayKind::Road ? 0x7E7B76 : 0xA8946E;
}

std::vector<Ribbon> ribbonsOf(const Scenery& land) {
    std::vector<Ribbon> ribbons;
    const std::vector<Way>& ways = land.terrain.ways().ways();
    for (std::size_t i = 0; i < ways.size(); ++i) {
        const Way& way = ways[i];
        if (way.level == WayLevel::Ground && way.kind != WayKind::Cliff && way.points.size() > 1 &&
            !std::ranges::binary_search(land.hiddenWays, i)) {
            ribbons.push_back({way.kind, way.widthOrUsual(), way.points, boundsOf(way.points)});
        }
    }
    std::ranges::stable_sort(ribbons, {}, [](const Ribbon& ribbon) { return coatOf(ribbon.kind); });
    return ribbons;
}

std::vector<Ribbon> paintedRibbonsIn(const Scenery& land, const Box& box) {
    constexpr std::size_t mostCells = 1'500'000;
    const Grid& grid = land.terrain.grid;
    const CellRect cells = grid.cellsUnder(box.grown(2 * grid.cellSize));

    std::vector<Ribbon> ribbons;
    if (cells.count() > mostCells) {
        return ribbons;
    }
    cells.forEach([&](Cell cell) {
        if (!land.isPaved(cell)) {
            return;
        }
        for (const Cell way : {Cell{1, 0}, Cell{0, 1}, Cell{1, 1}, Cell{-1, 1}}) {
            const bool shortCut =
                way.column != 0 && way.row != 0 &&
                (land.isPaved(cell + Cell{way.column, 0}) || land.isPaved(cell + Cell{0, 1}));
            if (land.isPaved(cell + way) && !shortCut &&
                (land.isPaintedTrack(cell) || land.isPaintedTrack(cell + way))) {
                const Polyline line{grid.centreOf(cell), grid.centreOf(cell + way)};
                ribbons.push_back({WayKind::Road, Way().widthOrUsual(), line, boundsOf(line)});
            }
        }
    });
    return ribbons;
}

void layRibbon(SceneMesh& mesh, const Scenery& land, const Ribbon& ribbon, const Box& box, double step) {
    if (!ribbon.bounds.overlaps(box)) {
        return;
    }
    const std::vector<Stripe> stripes = stripesOf(ribbon, step);
    const Polyline& line = ribbon.points;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double metres = distance(line[i - 1], line[i]);
        const auto within = metres > 0 ? clippedTo(box, line[i - 1], line[i]) : std::nullopt;
        if (!within) {
            continue;
        }
        const double count = std::ceil(metres / step);
        const auto addRow = [&](double share) {
            const Point right = between(mitreAt(line, i - 1), mitreAt(line, i), share) * (ribbon.width / 2);
            for (const Stripe& stripe : stripes) {
                const Point place = between(line[i - 1], line[i], share) + right * stripe.aside;
                mesh.vertices.push_back(
                    {.position = mesh.at(place, land.heightAt(place)),
                     .colour = {sharesOf(stripe.colour), stripe.strength},
                     .surface = {coatOf(ribbon.kind) - (std::abs(stripe.aside) > 1 ? 0.7F : 0), 0}});
            }
        };
        const auto stretchAt = [&](Point place) {
            return static_cast<int>(std::min(count - 1, distance(line[i - 1], place) / metres * count));
        };
        bool begun = false;
        for (int stretch = stretchAt(within->first); stretch <= stretchAt(within->second); ++stretch) {
            if (!holds(box, between(line[i - 1], line[i], (stretch + 0.5) / count))) {
                continue;
            }
            if (!begun) {
                addRow(stretch / count);
                begun = true;
            }
            const std::size_t ahead = mesh.vertices.size();
            const std::size_t behind = ahead - stripes.size();
            addRow((stretch + 1) / count);
            for (std::size_t stripe = 1; stripe < stripes.size(); ++stripe) {
                mesh.join(behind + stripe - 1, behind + stripe, ahead + stripe, ahead + stripe - 1);
            }
        }
    }
}

} // namespace defilade::ui
