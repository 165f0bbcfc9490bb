#pragma once

#include "core/base/geometry.h"

namespace defilade {

/// What a mind wants its body to do in this tick.
struct Intent {
    enum class Action {
        Hold,   ///< Stay put.
        Travel, ///< Go through the targets by the cheapest way that is known.
        March,  ///< Go straight to the one target, leaving the line only to get round what cannot be crossed.
    };

    Action action = Action::Hold;
    std::span<const Point> targets; ///< Owned by the mind, and good until it is next used.
};

} // namespace defilade
