#include "ui/scenery/land_tiles.h"

#include "ui/scenery/noise.h"
#include "ui/scenery/structures.h"

namespace defilade::ui {
namespace {

constexpr int quads = 16;

/// Metres. No quad need be smaller, unless the cells are.
constexpr double finestStep = 1.6;

/// Metres from the map to which there is land, at least.
constexpr double horizon = 80'000;

/// Structures come with tiles of these levels: from the first that holds whole cells, to the last whose cells
/// are few enough to look through.
constexpr int lowestBuiltLevel = 1;
constexpr int highestBuiltLevel = 6;

Point cornerOf(const Box& square, double column, double row) {
    return {square.low.x + square.width() * column / quads, square.high.y - square.height() * row / quads};
}

/// Only well within the woods, so that its slopes hide nothing in the open.
double raisedCanopyAt(const Scenery& land, Point place, double step) {
    double canopy = land.canopyAt(place);
    for (const Point way : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
        if (canopy > 0) {
            canopy = std::min(canopy, land.canopyAt(place + way * (0.6 * step)));
        }
    }
    return canopy * (0.8 + 0.2 * noiseAt(place, 40));
}

/// It hangs from the rim, and hides the cracks between tiles of different levels.
void addSkirt(SceneMesh& mesh, double depth) {
    constexpr int row = quads + 1;
    const std::size_t first = mesh.vertices.size();
    std::vector<std::size_t> rim;
    // Anticlockwise from the south-west corner.
    std::size_t corner = std::size_t{quads} * row;
    for (const int stride : {1, -row, -1, row}) {
        for (int i = 0; i < quads; ++i, corner += stride) {
            rim.push_back(corner);
            Vertex hem = mesh.vertices[corner];
            hem.position -= QVector3D(0, static_cast<float>(depth), 0);
            mesh.vertices.push_back(hem);
        }
    }
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const std::size_t next = (i + 1) % rim.size();
        mesh.join(first + i, first + next, rim[next], rim[i]);
    }
}

} // namespace

LandTiles::LandTiles(SceneryPtr land) : land_(std::move(land)), ribbons_(ribbonsOf(*land_)) {
    for (const Ground ground : allGrounds) {
        tallest_ = std::max(tallest_, land_->grounds[ground].height);
    }
    tallest_ = std::max(tallest_, land_->terrain.buildingHeights.untouched() ? 6.0 : 100.0);
}

Box LandTiles::squareOf(const Key& key) const {
    const auto [level, column, row] = key;
    const double side = std::ldexp(quads * land_->terrain.grid.cellSize, level);
    const Point northWest = land_->terrain.grid.centreOf({0, 0}) +
                            Point{static_cast<double>(column), -static_cast<double>(row)} * side;
    return {northWest - Point{0, side}, northWest + Point{side, 0}};
}

LandTiles::Node& LandTiles::nodeAt(const Key& key) {
    const auto [entry, fresh] = nodes_.try_emplace(key);
    Node& node = entry->second;
    node.lastUse = uses_;
    if (!fresh) {
        return node;
    }
    node.square = squareOf(key);
    constexpr CellRect halves{0, 0, 2 * quads + 1, 2 * quads + 1};
    std::vector<float> heights;
    halves.forEach([&](Cell half) {
        heights.push_back(
            static_cast<float>(land_->heightAt(cornerOf(node.square, half.column / 2.0, half.row / 2.0))));
    });
    node.lowest = std::ranges::min(heights);
    node.highest = std::ranges::max(heights);
    halves.forEach([&](Cell half) {
        // The ends of the edge that it is on. Diagonals run from south-west to north-east.
        const Cell along{half.column % 2, -(half.row % 2)};
        const float drawn =
            (heights[halves.indexOf(half + along)] + heights[halves.indexOf(half - along)]) / 2;
        node.error = std::max<double>(node.error, std::abs(drawn - heights[halves.indexOf(half)]));
    });
    return node;
}

Tile LandTiles::makeTile(const Node& node) const {
    const Box& square = node.square;
    const double step = square.width() / quads;
    const bool raised = square.width() > widestPlantedSquare && step < 30 * tallest_;
    Tile tile{square, {square.centre()}, plantsIn(*land_, square)};
    SceneMesh& mesh = tile.land;
    constexpr CellRect corners{0, 0, quads + 1, quads + 1};
    corners.forEach([&](Cell corner) {
        const Point place = cornerOf(square, corner.column, corner.row);
        const Point slope = land_->slopeAt(place, step / 2);
        mesh.vertices.push_back(
            {mesh.at(place, land_->heightAt(place) + (raised ? raisedCanopyAt(*land_, place, step) : 0)),
             QVector3D(static_cast<float>(-slope.x), 1, static_cast<float>(slope.y)).normalized()});
        if (corner.column > 0 && corner.row > 0) {
            mesh.join(corners.indexOf(corner - Cell{1, 0}), corners.indexOf(corner),
                      corners.indexOf(corner - Cell{0, 1}), corners.indexOf(corner - Cell{1, 1}));
        }
    });
    addSkirt(mesh, 4 * node.error + step / 4 + (raised ? tallest_ : 0));

    // From farther off, the sheets show them well enough.
    const auto lay = [&](const std::vector<Ribbon>& ribbons) {
        for (const Ribbon& ribbon : ribbons) {
            if (step < 10 * ribbon.width) {
                layRibbon(mesh, *land_, ribbon, square, step / 2);
            }
        }
    };
    lay(ribbons_);
    if (square.width() <= widestPlantedSquare) {
        lay(paintedRibbonsIn(*land_, square));
    }
    return tile;
}

const SceneMesh& LandTiles::structuresOf(const Key& key, Node& node) const {
    if (!node.structures) {
        const auto [level, column, row] = key;
        const int side = quads << static_cast<unsigned>(level);
        const Cell first{static_cast<int>(column * side), static_cast<int>(row * side)};
        const CellRect cells =
            CellRect{first.column, first.row, first.column + side, first.row + side}.within(
                land_->terrain.grid.cells());
        node.structures = cells.empty() ? SceneMesh() : structuresOn(*land_, cells);
    }
    return *node.structures;
}

void LandTiles::chooseAmong(std::vector<Key> keys, const Camera& camera, const Detail& detail,
                            Choice& choice) {
    const Grid& grid = land_->terrain.grid;
    std::ranges::sort(keys, {},
                      [&](const Key& key) { return distance(squareOf(key).centre(), camera.pose().place); });
    for (const Key& key : keys) {
        const auto [level, column, row] = key;
        Node& node = nodeAt(key);
        const double side = node.square.width();
        const Point eye = camera.pose().place;
        const Point nearest{std::clamp(eye.x, node.square.low.x, node.square.high.x),
                            std::clamp(eye.y, node.square.low.y, node.square.high.y)};
        const double away =
            std::max(0.1, std::hypot(distance(eye, nearest),
                                     camera.pose().height - std::clamp<double>(camera.pose().height,
                                                                               node.lowest, node.highest)));

        // What stands on it may lean out of it, and its corners fall away with the earth.
        const auto wide = static_cast<float>(side / 2 + 16 + (level > 0 ? grid.cellSize : 0));
        const double curve = Camera::dropOver(Point{distance(eye, node.square.centre()) + side, 0}) -
                             Camera::dropOver(node.square.centre() - eye);
        const auto high =
            static_cast<float>((node.highest - node.lowest + tallest_) / 2 + 2 * node.error + curve);
        if (!camera.mayShow(camera.toScene(node.square.centre(), (node.lowest + node.highest + tallest_) / 2),
                            {wide, high, wide})) {
            continue;
        }
        const bool onMap = node.square.overlaps(grid.bounds());
        const double pixels = camera.focalLength() / away / (onMap ? 1 : 5);
        const bool split = side / quads > std::min(finestStep, grid.cellSize) &&
                           (side * pixels > detail.tilePixels || node.error * pixels > detail.tolerance);
        const bool built =
            level == lowestBuiltLevel || (!split && level > lowestBuiltLevel && level <= highestBuiltLevel);
        if (onMap && built && tallest_ * pixels > 0.25) {
            choice.structures.push_back(&structuresOf(key, node));
        }
        if (split) {
            chooseAmong({{level - 1, 2 * column, 2 * row},
                         {level - 1, 2 * column + 1, 2 * row},
                         {level - 1, 2 * column, 2 * row + 1},
                         {level - 1, 2 * column + 1, 2 * row + 1}},
                        camera, detail, choice);
            continue;
        }
        if (!node.tile) {
            node.tile = makeTile(node);
        }
        choice.tiles.push_back(&*node.tile);
    }
}

LandTiles::Choice LandTiles::choose(const Camera& camera, const Detail& detail) {
    constexpr std::size_t mostKept = 4000;
    if (nodes_.size() > mostKept) {
        std::erase_if(nodes_, [&](const auto& entry) { return entry.second.lastUse + 4 < uses_; });
    }
    ++uses_;
    const Box map = land_->terrain.grid.bounds();
    int level = lowestBuiltLevel + 1;
    while (squareOf({level, 0, 0}).width() < std::max({horizon, 4 * map.width(), 4 * map.height()})) {
        ++level;
    }
    Choice choice;
    chooseAmong({{level, -1, -1}, {level, 0, -1}, {level, -1, 0}, {level, 0, 0}}, camera, detail, choice);
    return choice;
}

} // namespace defilade::ui
