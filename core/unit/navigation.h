#pragma once

#include "core/route/navigator.h"
#include "core/unit/danger_map.h"
#include "core/unit/route_profile.h"

namespace defilade {

/// How a trip away from the route is getting on: to cover, after an opponent, or to a firing position.
enum class SideTrip : std::uint8_t { None, UnderWay, There, Impossible, TooRisky };

/// The map as a unit sees it, and its ways across it.
struct Navigation {
    Mobility mobility;
    DangerMap danger; ///< Kept up only while the unit plans routes.

    /// For a tactical mind, that with the combat danger added, as it was when its route was last planned.
    DangerField withCombat;

    /// The land with the gaps that it knows of, and its own gates open; null if that is how the land is.
    std::shared_ptr<const Terrain> land;

    Navigator main; ///< To its goal, round its patrol, or where it is sent.
    Navigator side; ///< For a side trip, so that the main search is kept meanwhile.
    SideTrip sideTrip = SideTrip::None;
    double sentAt = 0; ///< When that trip began.

    /// The way to the goal as it was last looked at, and how far the unit had come then.
    std::shared_ptr<const RouteProfile> profile;
    double profiledAt = 0;
    Polyline profiledTargets;

    Cause cause = Cause::SetOut; ///< Why its route must be looked at again, if it must.
    int replans = 0;
    std::optional<Tick> revisedAt; ///< When an edit, news of danger or its release last bore on it.
    int reversals = 0;

    /// Forgets the last side trip's way, at the start of another.
    void beginSideTrip(double now) {
        sentAt = now;
        side = {};
    }

    /// Call after asking `side` for a way.
    void noteSideTrip() { sideTrip = side.underWay() ? SideTrip::UnderWay : SideTrip::Impossible; }
};

} // namespace defilade
