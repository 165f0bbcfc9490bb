#include "core/terrain/terrain.h"

namespace defilade {
namespace {

/// The north-western of two cells, or of the four that meet at their shared corner.
Cell northWestOf(Cell a, Cell b) {
    return {std::min(a.column, b.column), std::min(a.row, b.row)};
}

std::uint8_t sideBetween(Cell a, Cell b) {
    return a.row == b.row ? Terrain::eastSide : Terrain::southSide;
}

/// Calls `visit(y, x)` wherever the segment crosses a whole y from 0 to below `limit`, with x rounded down.
template <class Visit>
void forEachWholeCrossing(Point a, Point b, int limit, Visit visit) {
    const auto held = [](double value, int most) {
        return static_cast<int>(std::clamp<double>(value, -2, most));
    };
    const int end = held(std::ceil(std::max(a.y, b.y)), limit);
    for (int y = held(std::ceil(std::min(a.y, b.y)), limit); y < end; ++y) {
        visit(y, held(std::floor(between(a, b, (y - a.y) / (b.y - a.y)).x), Grid::largestSide));
    }
}

} // namespace

const WayNetwork Terrain::noWays;

Terrain Terrain::flat(const Grid& grid, float height) {
    return {.grid = grid,
            .elevation = {grid, height},
            .ground = {grid, Ground::Open},
            .buildingHeights = {grid, 0},
            .closedSides = {grid, 0}};
}

double Terrain::heightAt(Point point) const {
    const Point place = grid.inCells(point);
    const double x = std::clamp(place.x - 0.5, 0.0, grid.columns - 1.0);
    const double y = std::clamp(place.y - 0.5, 0.0, grid.rows - 1.0);
    const Cell corner{static_cast<int>(x), static_cast<int>(y)};
    const auto [northWest, northEast, southWest, southEast] = elevation.square(corner);
    const double north = northWest + (double{northEast} - northWest) * (x - corner.column);
    const double south = southWest + (double{southEast} - southWest) * (x - corner.column);
    return north + (south - north) * (y - corner.row);
}

void Terrain::setWays(std::span<const Way> ways) {
    if (ways.empty()) {
        laid = {};
        return;
    }
    if (!laid.network || !laid.network->isOf(grid, ways)) {
        laid = {std::make_shared<WayNetwork>(grid, ways)};
    }
    if (!laid.heights || laid.heights->elevation != elevation) {
        laid.heights = std::make_shared<WayHeights>(WayHeights::of(*laid.network, *this));
    }
}

double Terrain::heightOn(const WayPiece& piece, Point place) const {
    const double span = ways().lengthOf(piece);
    const double share =
        span > 0 ? distance(ways().placeOf(piece.from), ways().nearestOn(piece, place)) / span : 0;
    const std::vector<double>& heights = laid.heights->ofNodes;
    return heights[piece.from] + (heights[piece.to] - heights[piece.from]) * share;
}

double Terrain::heightOnLevel(Point place, WayLevel level) const {
    const WayPiece* piece = level != WayLevel::Ground ? ways().pieceBeside(place, level) : nullptr;
    return piece != nullptr ? heightOn(*piece, place) : heightAt(place);
}

double Terrain::riseBetween(Point a, Point b) const {
    if (const WayPiece* piece = ways().pieceJoining(a, b)) {
        return heightOn(*piece, b) - heightOn(*piece, a);
    }
    return heightAt(b) - heightAt(a);
}

void Terrain::setWalls(std::vector<Wall> raised) {
    // A hair aside, so that a wall drawn through a cell's centre leaves that cell on one side of it.
    const Point hair = Point{1e-5, 0.618e-5} * grid.cellSize;
    for (Wall& wall : raised) {
        wall = {wall.from + hair, wall.to + hair, wall.height};
    }
    if (walls == raised) {
        return;
    }
    walls = raised;
    closedSides = {grid, 0};
    std::vector<SegmentIndex::Segment> segments;
    segments.reserve(walls.size());
    for (const Wall& wall : walls) {
        segments.push_back({wall.from, wall.to});
    }
    wallIndex.value = std::make_shared<SegmentIndex>(grid, segments);
    const auto close = [&](Cell a, Cell b) {
        if (grid.contains(a) && grid.contains(b)) {
            setSideClosed(a, b, true);
        }
    };
    for (const Wall& wall : walls) {
        const Point a = grid.inCells(wall.from) - Point{0.5, 0.5};
        const Point b = grid.inCells(wall.to) - Point{0.5, 0.5};
        forEachWholeCrossing(a, b, grid.rows,
                             [&](int row, int column) { close({column, row}, {column + 1, row}); });
        forEachWholeCrossing({a.y, a.x}, {b.y, b.x}, grid.columns,
                             [&](int column, int row) { close({column, row}, {column, row + 1}); });
    }
}

bool Terrain::wallBetween(Point a, Point b) const {
    bool crossed = false;
    if (!walls.empty()) {
        wallIndex.value->forEachAlong(a, b, [&](std::uint32_t i) {
            crossed = crossed || crossingOf(a, b, walls[i].from, walls[i].to);
        });
    }
    return crossed;
}

void Terrain::setSideClosed(Cell a, Cell b, bool closed) {
    const Cell owner = northWestOf(a, b);
    const unsigned side = sideBetween(a, b);
    const unsigned others = closedSides.at(owner) & ~side;
    closedSides.set(owner, static_cast<std::uint8_t>(closed ? others | side : others));
}

bool Terrain::barrierBetween(Cell a, Cell b) const {
    if (closedSides.untouched()) {
        return false;
    }
    const Cell owner = northWestOf(a, b);
    if (a.row == b.row || a.column == b.column) {
        return (closedSides.at(owner) & sideBetween(a, b)) != 0;
    }
    return closedSides.at(owner) != 0 || (closedSides.at(owner + Cell{1, 0}) & southSide) != 0 ||
           (closedSides.at(owner + Cell{0, 1}) & eastSide) != 0;
}

CellRect Terrain::differenceFrom(const Terrain& other) const {
    CellRect changed;
    const auto include = [&](Cell cell) { changed = changed.joined(CellRect::of(cell)); };
    elevation.forEachDifference(other.elevation, include);
    ground.forEachDifference(other.ground, include);
    closedSides.forEachDifference(other.closedSides, include);
    buildingHeights.forEachDifference(other.buildingHeights, include);
    if (ways().empty() != other.ways().empty()) {
        return grid.cells();
    }
    ways().marks().forEachDifference(other.ways().marks(), include);
    if (walls != other.walls) {
        for (const std::vector<Wall>* list : {&walls, &other.walls}) {
            for (const Wall& wall : *list) {
                changed = changed.joined(grid.cellsUnder(boundsOf(wall.from, wall.to)));
            }
        }
    }
    return changed;
}

std::pair<float, float> Terrain::heightRange() const {
    std::pair range{highestHeight, lowestHeight};
    for (int row = 0; row < grid.rows; ++row) {
        for (const float height : elevation.read({0, row, grid.columns, row + 1})) {
            range = {std::min(range.first, height), std::max(range.second, height)};
        }
    }
    return range;
}

} // namespace defilade
