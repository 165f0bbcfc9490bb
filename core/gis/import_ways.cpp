// Lines as roads, paths, rivers and cliffs.
#include "core/base/text.h"
#include "core/gis/features.h"
#include "core/scenario/check.h"

#include <fmt/format.h>

namespace defilade::gis {
namespace {

/// A river ends at the shore, and the cells of a lake or the sea may begin a little beyond it.
void leadIntoWater(Polyline& river, const Terrain& terrain) {
    const Grid& grid = terrain.grid;
    for (int side = 0; side < 2; ++side) {
        const Point end = river.back();
        std::optional<Point> nearest;
        CellRect::of(grid.cellAt(end)).grown(1).within(grid.cells()).forEach([&](Cell cell) {
            if (terrain.ground.at(cell) == Ground::Water &&
                (!nearest || distance(end, grid.centreOf(cell)) < distance(end, *nearest))) {
                nearest = grid.centreOf(cell);
            }
        });
        if (nearest && terrain.groundAt(end) != Ground::Water) {
            river.push_back(toCentimetres(*nearest));
        }
        std::ranges::reverse(river);
    }
}

/// A ford is a point. Any way that passes it fords the water there; and where none does, a short track is
/// laid across.
void addFord(Point place, const WayNetwork& network, std::vector<Way>& ways, NameGiver& names) {
    constexpr double slack = 1;
    bool passed = false;
    network.forEachPieceNear(place, slack, [&](const WayPiece& piece) {
        if (network.wayOf(piece).level == WayLevel::Ground &&
            distance(place, network.nearestOn(piece, place)) <= slack) {
            ways[piece.way].crossing = WaterCrossing::Ford;
            passed = true;
        }
    });
    for (const SegmentIndex::Segment& water : network.obstacles().segments()) {
        const Point along = water.to - water.from;
        if (!passed && along != Point() &&
            distance(place, nearestOnSegment(place, water.from, water.to)) <= water.reach) {
            const Point across = Point{-along.y, along.x} * ((2 * water.reach + slack) / length(along));
            ways.push_back({.id = {names.nameFor("", "ford")},
                            .kind = WayKind::Track,
                            .points = {toCentimetres(place - across), toCentimetres(place + across)},
                            .crossing = WaterCrossing::Ford});
            passed = true;
        }
    }
}

} // namespace

std::string NameGiver::nameFor(const std::string& wanted, const std::string& noun) {
    constexpr std::size_t roomForNumber = 8;
    const std::string own = asName(firstCharacters(asName(wanted), longestName - roomForNumber));
    const std::string& stem = own.empty() ? noun : own;
    for (;;) {
        const int number = ++counts_[stem];
        if (std::string name = number == 1 ? stem : fmt::format("{} {}", stem, number);
            taken_.insert(name).second) {
            return name;
        }
    }
}

std::vector<Polyline> linesOnMap(const Polyline& line, const Grid& grid) {
    constexpr std::size_t mostPoints = 5000;
    std::vector<Polyline> lines;
    for (const Polyline& part : partsWithin(grid.bounds().grown(grid.cellSize), line)) {
        lines.push_back({toCentimetres(part.front())});
        for (const Point place : part) {
            if (lines.back().size() == mostPoints) {
                lines.push_back({lines.back().back()});
            }
            if (toCentimetres(place) != lines.back().back()) {
                lines.back().push_back(toCentimetres(place));
            }
        }
    }
    std::erase_if(lines, [](const Polyline& points) { return points.size() < 2; });
    return lines;
}

void addWays(const std::vector<Feature>& features, ImportJob& job) {
    Scenario& scenario = job.result.scenario;
    NameGiver names;
    for (const Feature& feature : features) {
        if (!feature.way) {
            continue;
        }
        for (Polyline& line : linesOnMap(feature.parts.front(), scenario.terrain.grid)) {
            Way& way = scenario.ways.emplace_back(*feature.way);
            way.id.text = names.nameFor(feature.name, nameOf(way.kind));
            way.points = std::move(line);
            if (way.kind == WayKind::River || way.kind == WayKind::Canal) {
                leadIntoWater(way.points, scenario.terrain);
            }
        }
    }
    scenario.derive();
    for (const Feature& feature : features) {
        if (feature.landmark == Landmark::Ford && feature.form == Feature::Form::Point) {
            addFord(feature.parts.front().front(), scenario.terrain.ways(), scenario.ways, names);
        }
    }
    if (scenario.ways.size() > mostWays) {
        throw Failure(
            fmt::format("The features make {} ways, and a map can have at most {}. Crop it (--crop).",
                        scenario.ways.size(), mostWays));
    }
    scenario.derive();
}

} // namespace defilade::gis
