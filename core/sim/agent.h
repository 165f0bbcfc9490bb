#pragma once

#include "core/agent/body.h"
#include "core/agent/danger_map.h"
#include "core/base/random.h"
#include "core/mind/wayfarer.h"
#include "core/route/navigator.h"
#include "core/sim/event.h"

namespace defilade {

/// A unit while it runs.
struct Agent {
    Agent(const Unit& authored, std::uint64_t seed);

    Unit unit;
    Body body;
    Beliefs beliefs;
    DangerMap danger; ///< Kept up only while the unit has a goal.
    ZoneField zones;  ///< Those of its side.
    Wayfarer mind;
    Navigator navigator;

    Random findingLuck;
    Random triggerLuck;
    std::set<HazardId> approached; ///< The unknown areas that it is near and has had its chance to find.
    std::set<HazardId> inside;

    Tick heldUntil;    ///< By a danger area.
    Tick waitingUntil; ///< At a waypoint.
    bool stopped = false;
    int replans = 0;

    /// Why its route must be looked at again, to follow the word "because"; empty if it need not be.
    std::string cause = "it has just set out";

    Outcome outcome() const;

    void rename(const HazardId& from, const HazardId& to);

    bool free(Tick now) const { return now >= std::max(heldUntil, waitingUntil); }

    /// Whether an onlooker would take it to be on the move.
    bool moving(Tick now) const {
        return outcome() == Outcome::Active && free(now) && mind.decide().action != Intent::Action::Hold;
    }

    Viewpoint viewpoint() const { return {body.position, body.facing, unit.sensor}; }

    /// The map as this unit now prices it.
    TerrainGraph graph(const Scenario& scenario) const {
        return {scenario.terrain, scenario.grounds,        unit.weights,
                danger.field(),   Heuristic::StraightLine, mobility(scenario)};
    }

    Mobility mobility(const Scenario& scenario) const { return {scenario.platforms[unit.platform], zones}; }
};

} // namespace defilade
