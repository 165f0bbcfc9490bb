#pragma once

#include "core/route/terrain_graph.h"

namespace defilade {

/// Visits the centres of cells and the nodes of ways that can be reached from `from`, cheapest first, until
/// as many as there are cells within `reach` have been.
void spreadFrom(const TerrainGraph& graph, Point from, double reach,
                const std::function<void(Point, double cost)>& visit);

/// True if woods or buildings taller than a person stand on every side of the cell, and so hide it from all
/// but its neighbours.
bool isScreened(const Terrain& terrain, const GroundTable& grounds, Cell cell);

/// Metres to the nearest road or track, or `most` if that is nearer.
double gapToRoad(const TerrainGraph& graph, Point place, double most);

/// How much nearer to a threat one comes along that way, counting only the last 200 m.
double groundLostTo(std::span<const Point> threats, std::span<const Point> way);

/// The best place to hide within about `reach` metres: screened if that is not much farther; or else one that
/// is believed to be unseen, on ground that conceals if possible. Nothing if there is none. It searches the
/// grid. `drawback` is how many metres it is worth going to avoid a place that is not screened. It goes past
/// none of the `threats`.
std::optional<Point> findCover(const TerrainGraph& graph, Point from, double reach,
                               const std::function<double(Point)>& drawback = {},
                               std::span<const Point> threats = {});

/// Where to make for, within about `reach` metres, to get farthest from `threats`, if possible into cover and
/// towards `goal`, of which a metre is worth `pull` metres of lead. Nothing if it is cornered.
std::optional<Point> findEscape(const TerrainGraph& graph, Point from, double reach,
                                std::span<const Point> threats, Point goal, double pull = 0.25);

/// The best place from which to get at `wanted`, which may itself be out of reach, on a graph that is priced
/// by time.
Point nearestApproach(const TerrainGraph& graph, Point from, Point wanted);

} // namespace defilade
