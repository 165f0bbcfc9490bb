#include "ui/scenery/scenery.h"

#include "ui/layers/land_pass.h"
#include "ui/scenery/noise.h"

namespace defilade::ui {
namespace {

/// Metres. A road that is painted in wider cells is drawn down their middle.
constexpr double widestPaintedRoad = 8;

Ground coverOf(const Scenery& land, Cell cell) {
    const Terrain& terrain = land.terrain;
    const Cell on{std::clamp(cell.column, 0, terrain.grid.columns - 1),
                  std::clamp(cell.row, 0, terrain.grid.rows - 1)};
    const Ground ground = terrain.ground.at(on);
    if (ground == Ground::Bridge) {
        return land.isPaintedTrack(on) ? Ground::Water : Ground::Road;
    }
    const bool cleared = land.grounds[ground].height > 0 && terrain.standingAt(on, land.grounds) == 0;
    return cleared || (ground == Ground::Road && land.isPaintedTrack(on)) ? Ground::Open : ground;
}

/// A gate or a door that is drawn over a wall is as high as that, which still blocks sight.
double heightOf(const Graphic& barrier, const Scenario& scenario) {
    double height = barrier.height;
    const Point middle = placeAlong(barrier.points, length(barrier.points) / 2);
    for (const Wall& wall : scenario.terrain.walls) {
        if (distance(middle, nearestOnSegment(middle, wall.from, wall.to)) < 1) {
            height = std::max(height, wall.height);
        }
    }
    return height;
}

/// A road is level from side to side, in a cutting and on a bank that are too small for the cells to show.
double benchedHeightAt(const Terrain& terrain, Point place) {
    constexpr double bank = 4;
    const WayNetwork& ways = terrain.ways();
    double height = terrain.heightAt(place);
    double least = bank;
    Point middle;
    if (!ways.empty()) {
        ways.forEachPieceNear(place, bank, [&](const WayPiece& piece) {
            const Way& way = ways.wayOf(piece);
            if (way.level == WayLevel::Ground && (way.kind == WayKind::Road || way.kind == WayKind::Track)) {
                const Point near = ways.nearestOn(piece, place);
                if (const double gap = distance(place, near) - way.verge(); gap < least) {
                    least = gap;
                    middle = near;
                }
            }
        });
    }
    if (least < bank) {
        height = std::lerp(terrain.heightAt(middle), height, std::max(0.0, least / bank));
    }
    return height;
}

} // namespace

Scenery Scenery::of(const Scenario& scenario, std::span<const Opening> openings, double exaggeration) {
    Scenery land{scenario.terrain, scenario.grounds, {}, hiddenWaysOf(scenario), exaggeration};
    for (const Graphic& graphic : scenario.graphics) {
        if (isBarrier(graphic.kind) && !graphic.handling.hidden) {
            for (Polyline& line : scenario.remainsOf(graphic, openings)) {
                land.barriers.push_back({graphic.kind,
                                         graphic.isEntrance() ? heightOf(graphic, scenario) : graphic.height,
                                         std::move(line)});
            }
        }
    }
    if (!openings.empty()) {
        Scenario opened{.terrain = scenario.terrain, .graphics = scenario.graphics};
        opened.raiseWalls(openings);
        land.terrain = opened.terrain;
    }
    if (scenario.certainSight) {
        for (const Ground ground : allGrounds) {
            land.grounds[ground].seeThrough = 0;
        }
    }
    const Box map = land.terrain.grid.bounds();
    land.plain = land.terrain.heightAt(map.low);
    for (int bearing = 0; bearing < 360; bearing += 15) {
        const Point beyond = map.centre() + directionOf(bearing) * (map.width() + map.height());
        land.plain = std::min(land.plain, land.terrain.heightAt(beyond));
    }
    return land;
}

double Scenery::heightAt(Point place) const {
    const Box map = terrain.grid.bounds();
    const double beyond =
        std::max({map.low.x - place.x, place.x - map.high.x, map.low.y - place.y, place.y - map.high.y});
    if (beyond <= 0) {
        return benchedHeightAt(terrain, place) * exaggeration;
    }
    const double height = terrain.heightAt(place);
    const double share = std::min(1.0, beyond / (100 + 4 * std::abs(height - plain)));
    return std::lerp(height, plain, share * share * (3 - 2 * share)) * exaggeration;
}

double Scenery::heightOnLevel(Point place, WayLevel level) const {
    if (level == WayLevel::Ground) {
        return heightAt(place);
    }
    const double height = terrain.heightOnLevel(place, level) * exaggeration;
    return level == WayLevel::Bridge ? std::max(height, heightAt(place)) + deckThickness : height;
}

double Scenery::deckAt(Point place) const {
    const bool bridged =
        !terrain.ways().empty() && terrain.ways().pieceBeside(place, WayLevel::Bridge) != nullptr;
    return bridged ? heightOnLevel(place, WayLevel::Bridge) - heightAt(place) : 0;
}

Point Scenery::slopeAt(Point place, double step) const {
    const double reach = std::max(step, terrain.grid.cellSize / 2);
    return Point{heightAt(place + Point{reach, 0}) - heightAt(place - Point{reach, 0}),
                 heightAt(place + Point{0, reach}) - heightAt(place - Point{0, reach})} *
           (0.5 / reach);
}

Ground Scenery::coverAt(Point place) const {
    const Grid& grid = terrain.grid;
    const Point shifted = place + Point{-grid.cellSize, grid.cellSize} * 0.5;
    const Cell corner = grid.cellAt(shifted);
    const std::array covers{coverOf(*this, corner), coverOf(*this, corner + Cell{1, 0}),
                            coverOf(*this, corner + Cell{0, 1}), coverOf(*this, corner + Cell{1, 1})};
    if (std::ranges::count(covers, covers[0]) == 4) {
        return covers[0];
    }
    const Point cells = grid.inCells(shifted);
    const double x = cells.x - corner.column;
    const double y = cells.y - corner.row;
    const std::array shares{(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y};
    std::array<double, allGrounds.size()> votes{};
    for (std::size_t i = 0; i < covers.size(); ++i) {
        votes.at(indexOf(covers.at(i))) += shares.at(i);
    }
    const double ragged = 0.5 * (noiseAt(place, std::max(3.0, grid.cellSize / 3)) - 0.5);
    for (const Ground ground : {Ground::Forest, Ground::Scrub, Ground::Marsh}) {
        votes.at(indexOf(ground)) *= 1 + ragged * (ground == Ground::Forest ? 1 : -2);
    }
    return allGrounds.at(std::ranges::max_element(votes) - votes.begin());
}

double Scenery::canopyAt(Point place) const {
    if (!terrain.grid.contains(place)) {
        return 0;
    }
    const Ground cover = coverAt(place);
    return cover == Ground::Building ? 0 : grounds[cover].height;
}

double Scenery::buildingAt(Cell cell) const {
    return terrain.grid.contains(cell) && terrain.ground.at(cell) == Ground::Building
               ? terrain.standingAt(cell, grounds)
               : 0;
}

bool Scenery::isPaintedTrack(Cell cell) const {
    // One that is two cells wide, or more, is drawn as it was painted.
    const auto inBlock = [&](Cell way) {
        return isPaved(cell + Cell{way.column, 0}) && isPaved(cell + Cell{0, way.row}) && isPaved(cell + way);
    };
    return terrain.grid.cellSize > widestPaintedRoad && isPaved(cell) &&
           std::ranges::none_of(std::array<Cell, 4>{{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}}, inBlock);
}

bool Scenery::isPaved(Cell cell) const {
    return terrain.grid.contains(cell) &&
           (terrain.ground.at(cell) == Ground::Road || terrain.ground.at(cell) == Ground::Bridge);
}

} // namespace defilade::ui
