#pragma once

#include "core/scenario/scenario.h"

#include <stop_token>

// The posts and patrols that a unit has to get past, and what they see.
namespace defilade {

/// Those of its opponents who stay where they are, and can see.
std::vector<const Unit*> postsAgainst(const Scenario& scenario, const Unit& unit);

/// Those, and the leaders of opposing patrols.
std::vector<const Unit*> watchersAgainst(const Scenario& scenario, const Unit& unit);

/// A unit where it was placed, as it would see that other that many seconds after the start.
Viewpoint viewpointOf(const Scenario& scenario, const Unit& observer, const Unit& target, double seconds);

/// So many who are like `unit`, that many seconds after the start.
struct Passers {
    const Unit* unit = nullptr;
    double count = 1;
    double seconds = 0;
};

/// Gives the sightings a second of them, in each cell that a post or a patrol can see. A patrol may be
/// anywhere on its round, and is counted to see them at most once each time it passes. Throws Cancelled.
void forEachCellWatchedBy(const Scenario& scenario, const Unit& watcher, const Passers& passers,
                          const std::function<void(Cell, double rate)>& visit, const std::stop_token& stop);

} // namespace defilade
