#pragma once

#include "ui/scenery/scenery.h"

#include <QColor>
#include <QImage>

namespace defilade::ui {

/// In the order of their pictures, four to a row.
enum class Species : std::uint8_t { Oak, Beech, Spruce, Pine, Bush, Sapling, Grass, Reeds };

constexpr bool isTree(Species species) {
    return species == Species::Oak || species == Species::Beech || species == Species::Spruce ||
           species == Species::Pine;
}

struct Plant {
    Point place;
    float ground = 0; ///< Its height there.
    float height = 0;
    float width = 0;
    Species species = Species::Oak;
    QRgb colour = 0;
};

/// In a square wider than this many metres, woods are one raised canopy, and not trees.
inline constexpr double widestPlantedSquare = 900;

/// What grows in a square. The wider it is, the fewer and broader its trees; and only a small one has
/// undergrowth and grass. A plant is in the same place in every square that has it.
std::vector<Plant> plantsIn(const Scenery& land, const Box& square);

/// Of every species. Red is how much light a leaf gets, green how far it faces right, and blue is wood.
const QImage& plantPictures();

} // namespace defilade::ui
