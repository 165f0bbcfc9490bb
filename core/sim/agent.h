#pragma once

#include "core/agent/danger_map.h"
#include "core/mind/chaser.h"
#include "core/mind/evader.h"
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
    Mobility mobility;

    Wayfarer mind; ///< Follows its orders, unless one of the others has an urge.
    std::optional<Evader> evader;
    Chaser chaser;
    Urge urge;
    bool hot = false;
    bool looked = false; ///< In this tick, and so has something to think about.

    Navigator navigator;
    Navigator errand; ///< For an urge to go somewhere, so that the search for the goal is kept meanwhile.
    Situation::Errand errandState = Situation::Errand::None;
    double sentAt = 0; ///< When that errand began.

    /// The way to the goal as it was last looked at, and how far the unit had come then.
    std::shared_ptr<const RouteProfile> profile;
    double profiledAt = 0;

    Random findingLuck;
    Random triggerLuck;
    std::set<HazardId> approached; ///< The unknown areas that it is near and has had its chance to find.
    std::set<HazardId> inside;
    std::set<HazardId> tooClose;
    std::set<std::string> remarks; ///< Those of its rules that have been reported.

    Tick heldUntil;                ///< By a danger area.
    Tick waitingUntil;             ///< At a waypoint.
    std::optional<Outcome> ending; ///< If it is out of the run, other than by arriving.
    int replans = 0;
    int reversals = 0;

    /// Why its route must be looked at again, to follow the word "because"; empty if it need not be.
    std::string cause = "it has just set out";
    std::string doubt; ///< If the cause is this, nothing new has been learnt, and a small saving is not worth
                       ///< a replan.

    Outcome outcome() const;

    void rename(const HazardId& from, const HazardId& to);

    bool free(Tick now) const { return !ending && now >= std::max(heldUntil, waitingUntil); }

    /// The navigator that its body is following; null while it stays where it is.
    const Navigator* guide() const;

    /// Whether an onlooker would take it to be on the move.
    bool moving(Tick now) const;

    Viewpoint viewpoint() const { return {body.position, body.facing, unit.sensor}; }
    const Weights& weights() const { return urge.weights ? *urge.weights : unit.weights; }

    /// The map as this unit now prices it.
    TerrainGraph graph(const Scenario& scenario) const {
        return {scenario.terrain, scenario.grounds,        weights(),
                danger.field(),   Heuristic::StraightLine, mobility};
    }

    /// The grid as it prices it when it is going somewhere by the shortest way, or when it is in a `hurry` to
    /// get out of sight.
    TerrainGraph plainGraph(const Scenario& scenario, bool hurry = false) const;
};

} // namespace defilade
