#pragma once

#include "core/sim/state.h"

namespace defilade {

/// Metres.
double widthOf(const Agent& agent);
double lengthOf(const Agent& agent);

/// True if it is there to be stepped round.
bool takesRoom(const Agent& agent);

/// Metres from `place`, along the unit vector `way`, for which it could stand on that level; at most `most`.
double roomBeside(const Scenario& scenario, const Agent& agent, Point place, WayLevel level, Point way,
                  double most);

/// Call after a move: draws one who has stepped aside back towards its route, as far as a wall or water
/// needs.
void keepOnOpenGround(const Scenario& scenario, Agent& agent);

} // namespace defilade
