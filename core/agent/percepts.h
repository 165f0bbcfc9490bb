#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

/// An opponent in sight. To see one is to know its sensor.
struct Sighting {
    UnitId id;
    Viewpoint viewpoint;
    bool moving = false;
    double height = 0; ///< Metres.
};

/// What one look round brings in.
struct Percepts {
    std::vector<Sighting> sightings;
    std::vector<UnitId> missing; ///< Those believed to be standing in a place that is now seen to be empty.
    std::vector<HazardId> hazardsFound;
};

} // namespace defilade
