#pragma once

#include "core/sim/state.h"

namespace defilade {

/// Tells each vehicle whether it must stop short of a bridge, a tunnel or a gate on which two cannot pass.
void giveWayAtNarrows(SimState& state);

} // namespace defilade
