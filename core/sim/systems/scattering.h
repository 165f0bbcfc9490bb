#pragma once

#include "core/sim/systems/following.h"

namespace defilade {

/// Keeps the last few places that a leader has come by, one of which may become its rally point.
void noteWayBack(Agent& leader);

/// Evaders who are together break up when one of them is seized or killed, or a pursuer is upon them.
void scatter(const Surroundings& world, GroupTurn& turn, const Party& party);

/// Those at the rally point go on when all who got away are in, or when the first has waited long enough.
void rally(const Surroundings& world, GroupTurn& turn, const Party& party);

} // namespace defilade
