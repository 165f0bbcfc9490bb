#include "core/terrain/drawing.h"

#include "core/terrain/brush.h"

namespace defilade {
void forEachCellOfLine(const Grid& grid, std::span<const Point> line, double width,
                       const std::function<void(Cell)>& visit) {
    const Box reach = grid.bounds().grown(width + grid.cellSize);
    // Halving keeps the search for cells close to a long diagonal, and skips what is far off the map.
    const auto draw = [&](const auto& self, Point a, Point b) -> void {
        if (!boundsOf(a, b).overlaps(reach)) {
            return;
        }
        if (distance(a, b) > 32 * grid.cellSize + width) {
            self(self, a, between(a, b, 0.5));
            self(self, between(a, b, 0.5), b);
            return;
        }
        forEachCellOfStroke(grid, a, b, width / 2, visit);
    };
    for (std::size_t i = 1; i < line.size(); ++i) {
        draw(draw, line[i - 1], line[i]);
    }
}

void forEachRunOfArea(const Grid& grid, std::span<const Polyline> rings,
                      const std::function<void(const CellRect&)>& visit) {
    const auto firstCentreFrom = [](double place, int limit) {
        return static_cast<int>(std::clamp<double>(std::ceil(place - 0.5), 0, limit));
    };
    std::vector<std::pair<int, double>> crossings; // The row, and where along it.
    for (const Polyline& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Point a = grid.inCells(ring[i]);
            const Point b = grid.inCells(ring[(i + 1) % ring.size()]);
            const int end = firstCentreFrom(std::max(a.y, b.y), grid.rows);
            for (int row = firstCentreFrom(std::min(a.y, b.y), grid.rows); row < end; ++row) {
                crossings.emplace_back(row, between(a, b, (row + 0.5 - a.y) / (b.y - a.y)).x);
            }
        }
    }
    std::ranges::sort(crossings);

    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
        const int row = crossings[i].first;
        const CellRect run{firstCentreFrom(crossings[i].second, grid.columns), row,
                           firstCentreFrom(crossings[i + 1].second, grid.columns), row + 1};
        visit(run);
    }
}

void drawLine(Terrain& terrain, std::span<const Point> line, double width, Ground ground) {
    forEachCellOfLine(terrain.grid, line, width, [&](Cell cell) { terrain.ground.set(cell, ground); });
}

void fillArea(Terrain& terrain, std::span<const Polyline> rings, Ground ground) {

    forEachRunOfArea(terrain.grid, rings, [&](const CellRect& run) {
        terrain.ground.write(run, std::vector(run.count(), ground));
    });
}

void floodFill(Terrain& terrain, Point place, Ground ground) {
    const Ground old = terrain.groundAt(place);
    if (!terrain.grid.contains(place) || old == ground) {
        return;
    }
    std::vector<Cell> edge{terrain.grid.cellAt(place)};
    terrain.ground.set(edge.front(), ground);
    while (!edge.empty()) {
        for (const Cell cell : std::exchange(edge, {})) {
            for (const Cell step : fourSteps) {
                const Cell near = cell + step;
                if (terrain.grid.contains(near) && terrain.ground.at(near) == old) {
                    terrain.ground.set(near, ground);
                    edge.push_back(near);
                }
            }
        }
    }
}

void forEachPartedPair(const Grid& grid, std::span<const Point> line,
                       const std::function<void(Cell, Cell, Cell)>& visit) {
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Point a = line[i - 1];
        const Point b = line[i];
        forEachCellOfLine(grid, std::array{a, b}, 2 * grid.cellSize, [&](Cell cell) {
            for (const Cell next : {cell + Cell{1, 0}, cell + Cell{0, 1}}) {
                const std::optional<double> share =
                    crossingOf(grid.centreOf(cell), grid.centreOf(next), a, b);
                if (share && grid.contains(next)) {
                    const bool onTheRight = cross(b - a, grid.centreOf(cell) - a) < 0;
                    visit(onTheRight ? next : cell, onTheRight ? cell : next, *share < 0.5 ? cell : next);
                }
            }
        });
    }
}

void sealArea(Terrain& terrain, std::span<const Polyline> rings, Ground ground) {
    for (const Polyline& ring : rings) {
        forEachPartedPair(terrain.grid, ring, [&](Cell left, Cell right, Cell nearer) {
            if (terrain.ground.at(left) != ground && terrain.ground.at(right) != ground) {
                terrain.ground.set(nearer, ground);
            }
        });
    }
}

Raster<Ground> groundWithWays(const Terrain& terrain) {
    Raster<Ground> ground = terrain.ground;
    const WayNetwork& network = terrain.ways();
    const auto draw = [&](std::span<const Point> line, double width, Ground drawn) {
        forEachCellOfLine(terrain.grid, line, width, [&](Cell cell) {
            // A road beside water is no crossing.
            if (drawn != Ground::Road || ground.at(cell) != Ground::Water) {
                ground.set(cell, drawn);
            }
        });
    };
    for (const Way& way : network.ways()) {
        if ((way.kind == WayKind::River || way.kind == WayKind::Canal) && way.level == WayLevel::Ground &&
            way.depthOrUsual() > 0) {
            draw(way.points, way.widthOrUsual(), Ground::Water);
        }
    }
    for (const Way& way : network.ways()) {
        if (carriesTraffic(way.kind) && way.level == WayLevel::Ground) {
            draw(way.points, way.widthOrUsual(), Ground::Road);
        }
    }
    for (const WayPiece& piece : network.pieces()) {
        if (const Way& way = network.wayOf(piece); way.level == WayLevel::Bridge || piece.bridged) {
            draw(std::array{network.placeOf(piece.from), network.placeOf(piece.to)}, way.widthOrUsual(),
                 Ground::Bridge);
        }
    }
    return ground;
}

} // namespace defilade
