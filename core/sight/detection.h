#pragma once

#include "core/sight/sight.h"

#include <functional>

// How soon a sensor notices someone, by the inverse cube law of B. O. Koopman, Search and Screening (1946).
// The range of each sensor here is already that for the target's size, the light and the weather.
namespace defilade {

enum class Motion : std::uint8_t { Still, Walking, Running, Firing };

/// How hard it is to make out something `height` metres tall, from 0 to just under 1: the share of the range
/// that it is at, and of the depth of woods that would hide it. Nothing if it cannot be seen at all. To a
/// certain sensor it is 0 wherever sees() is true.
std::optional<double> faintnessOf(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& view,
                                  Point target, double height);

/// Sightings a second of a still person on open ground, by one who is looking that way.
double noticeRate(double metres, double faintness);

/// Multiplies that rate. One who moves looks mostly ahead, and one who stands scans its field of view evenly.
double attentionTo(Point target, const Viewpoint& view, bool moving);

/// Multiplies it too. `exposure` is that of the ground that the target is on.
double contrastOf(const Sensor& sensor, double exposure, Motion motion);

/// Metres within which a standing observer would most likely notice a walker on open ground in five minutes.
double likelyRange(const Sensor& sensor);

/// For each cell, the chance that a standing observer notices a walker there in five minutes, from 0 to 255.
/// For a certain sensor it is 255 all over its viewshed. Throws Cancelled.
Viewshed watchedGround(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& view,
                       double height, const std::stop_token& stop = {});

/// Visits each cell in which a sensor that stands still could notice a walker, with the sightings a second.
/// Those of a certain one are infinite. Throws Cancelled.
void forEachWatchedCell(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& view,
                        double height, const std::function<void(Cell, double)>& visit,
                        const std::stop_token& stop = {});

} // namespace defilade
