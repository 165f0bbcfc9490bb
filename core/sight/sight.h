#pragma once

#include "core/terrain/terrain.h"

#include <stop_token>
#include <vector>

// Sight runs between cell centres, over bare ground that is interpolated between them and over forest and
// buildings that fill their cells to a flat top. Neither end's own cell hides anything. Walls stand on
// their true lines. The earth is curved, with a refraction coefficient of 1/7.
namespace defilade {

/// Replays store these two by number.
enum class SensorModel : std::uint8_t { Chance, Certain };
enum class SensorKind : std::uint8_t { Eye, Binoculars, NightSight, Thermal };

/// What someone can see with nothing in the way.
struct Sensor {
    double range = 3000;      ///< Metres, measured horizontally.
    double fieldOfView = 360; ///< Degrees, centred on the way the observer faces.
    double eyeHeight = 1.7;   ///< Metres above bare ground.

    double night = 0.15; ///< The share of its range that is left in the dark.
    double hearing = 1;  ///< Multiplies the distance at which sounds are heard.

    SensorModel model = SensorModel::Chance;
    SensorKind kind = SensorKind::Eye;

    bool operator==(const Sensor&) const = default;

    /// Metres beyond which it never sees a standing person.
    double farthest() const { return kind == SensorKind::Binoculars ? 2 * range : range; }
};

/// A sensor in a place.
struct Viewpoint {
    Point position;
    Point facing{0, 1}; ///< A unit vector.
    Sensor sensor;
    double gloom = 1; ///< How many times as much as by day a metre of woods hides.

    bool operator==(const Viewpoint&) const = default;
};

/// True if `viewpoint` sees something `targetHeight` metres above the bare ground at `target`. Both must be
/// on the map, or nothing is seen.
bool sees(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& viewpoint, Point target,
          double targetHeight);

/// What stands in the way of a line of sight.
struct Obstacle {
    Point place;
    std::optional<Ground> cover; ///< Nothing where it is a wall, or the land itself.
    bool wall = false;
};

/// The nearest to `from`, whatever the range; nothing if the line is clear. Both ends must be on the map.
std::optional<Obstacle> obstacleBetween(const Terrain& terrain, const GroundTable& grounds, Point from,
                                        double eyeHeight, Point to, double targetHeight);

/// The cells that are seen from one viewpoint.
struct Viewshed {
    CellRect window;                ///< Nothing outside it is seen.
    std::vector<std::uint8_t> seen; ///< For each cell of the window, row by row: 0 if it is not seen.

    bool contains(Cell cell) const { return window.contains(cell) && seen[window.indexOf(cell)] != 0; }
};

/// Exactly the cells at whose centres sees() is true, found in far less time. Throws Cancelled.
Viewshed computeViewshed(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& viewpoint,
                         double targetHeight, const std::stop_token& stop = {});

} // namespace defilade
