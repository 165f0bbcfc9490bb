#pragma once

#include "ui/scenery/camera.h"
#include "ui/scenery/plants.h"
#include "ui/scenery/ribbons.h"

#include <map>

namespace defilade::ui {

/// How finely a picture is made.
struct Detail {
    double sharpness = 1;    ///< The pixels that are drawn for each of the view's, each way.
    double tilePixels = 200; ///< The most that a tile may span. It sets how far off there are trees.
    double tolerance = 0.5;  ///< The pixels by which the mesh may miss the land.
};

/// A square of the land, of 16 × 16 quads. At level 0 their corners are the centres of cells, and each level
/// is twice as coarse as the one below.
struct Tile {
    Box square;
    SceneMesh land; ///< With the ribbons on it.
    std::vector<Plant> plants;
};

/// The land in levels of detail. It keeps the tiles that it has lately made.
class LandTiles {
public:
    explicit LandTiles(SceneryPtr land);

    const SceneryPtr& land() const { return land_; }

    /// What a camera needs, nearest first. It is good until the next call.
    struct Choice {
        std::vector<const Tile*> tiles;
        std::vector<const SceneMesh*> structures;
    };
    Choice choose(const Camera& camera, const Detail& detail);

private:
    using Key = std::tuple<int, std::int64_t, std::int64_t>; ///< The level, column and row.

    struct Node {
        Box square;
        float lowest = 0;
        float highest = 0;
        double error = 0; ///< Metres by which its mesh misses the land.
        std::uint64_t lastUse = 0;
        std::optional<Tile> tile;
        std::optional<SceneMesh> structures;
    };

    Box squareOf(const Key& key) const;
    Node& nodeAt(const Key& key);
    Tile makeTile(const Node& node) const;
    void chooseAmong(std::vector<Key> keys, const Camera& camera, const Detail& detail, Choice& choice);
    const SceneMesh& structuresOf(const Key& key, Node& node) const;

    SceneryPtr land_;
    std::vector<Ribbon> ribbons_;
    double tallest_ = 0; ///< Of what stands on the land.
    std::map<Key, Node> nodes_;
    std::uint64_t uses_ = 0;
};

} // namespace defilade::ui
