#include "core/terrain/obstacles.h"

namespace defilade {
namespace {

/// One that ends within a cell of the map's edge is taken to run off it, or there would be a way round.
Polyline carriedOffMap(Polyline line, const Grid& grid) {
    const Box map = grid.bounds();
    for (int side = 0; side < 2 && line.front() != line.back(); ++side) {
        const Point end = line.back();
        const Point edge = std::ranges::min({Point{map.low.x, end.y}, Point{map.high.x, end.y},
                                             Point{end.x, map.low.y}, Point{end.x, map.high.y}},
                                            {}, [&](Point place) { return distance(place, end); });
        if (grid.contains(end) && distance(edge, end) <= grid.cellSize) {
            line.push_back(edge);
        }
        std::ranges::reverse(line);
    }
    return line;
}

void keepDeeper(Obstruction& met, const Obstruction& other) {
    if (other.depth > met.depth) {
        met.depth = other.depth;
        met.way = other.way;
    }
}

} // namespace

Obstacles::Obstacles(const Grid& grid, std::span<const Way> ways) {
    constexpr double leastHalfWidth = 0.05;
    for (std::uint32_t i = 0; i < ways.size(); ++i) {
        const Way& way = ways[i];
        const double depth =
            way.kind == WayKind::Cliff ? std::numeric_limits<double>::infinity() : way.depthOrUsual();
        if (carriesTraffic(way.kind) || way.level != WayLevel::Ground || depth == 0 ||
            way.points.size() < 2) {
            continue;
        }
        const Polyline line = carriedOffMap(way.points, grid);
        for (std::size_t j = 1; j < line.size(); ++j) {
            segments_.push_back({line[j - 1], line[j], std::max(way.widthOrUsual() / 2, leastHalfWidth)});
            kinds_.push_back({way.widthOrUsual(), depth, i});
        }
    }
    index_ = SegmentIndex(grid, segments_);
}

Obstruction Obstacles::along(Point a, Point b) const {
    Obstruction met;
    if (segments_.empty()) {
        return met;
    }
    std::vector<std::pair<double, double>> stretches;
    const Box bounds = boundsOf(a, b);
    index_.forEachAlong(a, b, [&](std::uint32_t i) {
        const SegmentIndex::Segment& segment = segments_[i];
        if (!boundsOf(segment.from, segment.to).grown(segment.reach).overlaps(bounds)) {
            return;
        }
        if (const auto stretch = stretchNear(a, b, segment.from, segment.to, segment.reach)) {
            stretches.push_back(*stretch);
            keepDeeper(met, kinds_[i]);
        }
    });
    std::ranges::sort(stretches);
    double counted = 0;
    for (const auto& [from, to] : stretches) {
        met.metres += std::max(0.0, to - std::max(from, counted)) * distance(a, b);
        counted = std::max(counted, to);
    }
    return met;
}

Obstruction Obstacles::crossedBy(Point a, Point b) const {
    Obstruction met;
    index_.forEachAlong(a, b, [&](std::uint32_t i) {
        if (const std::optional<double> share = crossingOf(a, b, segments_[i].from, segments_[i].to);
            share && std::isfinite(kinds_[i].depth)) {
            met.share = *share;
            met.metres = std::max(met.metres, kinds_[i].metres);
            keepDeeper(met, kinds_[i]);
        }
    });
    return met;
}

} // namespace defilade
