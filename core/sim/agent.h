#pragma once

#include "core/agent/danger_map.h"
#include "core/agent/tactics.h"
#include "core/mind/chaser.h"
#include "core/mind/drills/drills.h"
#include "core/mind/evader.h"
#include "core/mind/goals/goal_mind.h"
#include "core/mind/tasks/task_mind.h"
#include "core/mind/wayfarer.h"
#include "core/route/navigator.h"
#include "core/sim/event.h"

namespace defilade {

/// What an agent keeps for a fight.
struct Fighting {
    Fighting(const Unit& unit, std::uint64_t seed)
        : aimLuck(seed, unit.id.text, "shooting"),
          nerveLuck(seed, unit.id.text, "being suppressed"),
          post(unit.position) {}

    Random aimLuck;
    Random nerveLuck;
    std::optional<double> firesAt; ///< The second at which it will have taken aim.
    std::vector<Shot> shots;       ///< Those of the latest tick.
    std::optional<double> firedAt;
    std::optional<double> shotAt;
    std::optional<Engagement> engagement; ///< As a command last set it.

    std::size_t team = 0; ///< Its place among the world's.
    bool leads = false;
    bool standsBy = false; ///< It does not count as arrived until the battle is over.

    Point post;    ///< The firing position that it steps out from.
    Polyline left; ///< Its latest ones on the way to the present target.
    std::shared_ptr<const Survey> survey;
    std::string announced = "advances"; ///< The last decision that was reported.
    DangerField danger;                 ///< As it was when its way to the goal was last planned.
};

/// A unit while it runs.
struct Agent {
    Agent(const Unit& authored, std::uint64_t seed);

    Unit unit;
    Body body;
    Beliefs beliefs;
    DangerMap danger; ///< Kept up only while the unit has a goal, arms or a command.
    Mobility mobility;

    Wayfarer mind; ///< Follows its orders, unless one of the others has an urge.
    std::optional<Evader> evader;
    std::optional<Drills> drills;
    std::optional<GoalMind> goals;
    std::optional<tasks::TaskMind> taskMind; ///< It decides in place of the others, while there is one.
    Chaser chaser;
    Urge urge;
    bool hot = false;
    bool looked = false; ///< In this tick, and so has something to think about.

    Fighting fighting;

    CommandId command; ///< The one that holds it; empty if none does.
    UnitId aboard;
    std::pair<std::uint64_t, Viewpoint> post; ///< Where it stood at that start of a command to guard.
    Polyline trail;          ///< The last of its way under a command, for followers to tread.
    double lag = 0;          ///< Metres by which it is behind its station.
    std::size_t reached = 0; ///< See Situation.
    bool working = false;    ///< At a barrier.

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
    double endedAt = 0;
    int replans = 0;
    int reversals = 0;

    /// Why its route must be looked at again, to follow the word "because"; empty if it need not be.
    std::string cause = "it has just set out";
    std::string doubt; ///< If the cause is this, nothing new has been learnt, and a small saving is not worth
                       ///< a replan.

    Outcome outcome() const;
    bool arrived() const { return mind.arrived() && !fighting.standsBy && !commanded(); }
    bool commanded() const { return !command.text.empty(); }
    bool riding() const { return !aboard.text.empty(); }

    /// True if it plans routes, and so keeps a danger map.
    bool travels() const { return unit.goal || commanded(); }

    /// Where its command, or else its own orders, send it.
    Intent intent() const;

    /// True if it has that role from that start of a command.
    bool plays(std::string_view role, std::uint64_t serial) const {
        return taskMind && taskMind->orders().serial == serial && taskMind->orders().role == role;
    }

    /// See TaskMind::assign().
    void takeOn(const tasks::Assignment& orders, const tasks::TaskPtr& task, std::size_t passed = 0);

    /// Goes back to its own mind.
    void standDown() { taskMind.reset(); }

    /// True while it can act, and be shot at.
    bool inPlay() const { return !ending && !arrived(); }

    /// As its team-mates know it.
    Mate asMate(Tick now) const;

    void rename(const HazardId& from, const HazardId& to);

    bool free(Tick now) const { return !ending && now >= std::max(heldUntil, waitingUntil); }

    /// The navigator that its body is following; null while it stays where it is.
    const Navigator* guide() const;

    /// Whether an onlooker would take it to be on the move.
    bool moving(Tick now) const;

    Viewpoint viewpoint() const { return {body.position, body.facing, unit.sensor}; }
    const Weights& weights() const { return urge.weights ? *urge.weights : unit.weights; }

    const DangerField& believedDanger() const { return unit.armed() ? fighting.danger : danger.field(); }

    /// The map as this unit now prices it.
    TerrainGraph graph(const Scenario& scenario) const {
        return {scenario.terrain, scenario.grounds,        weights(),
                believedDanger(), Heuristic::StraightLine, mobility};
    }

    /// The grid as it prices it when it is going somewhere by the shortest way, or when it is in a `hurry` to
    /// get out of sight.
    TerrainGraph plainGraph(const Scenario& scenario, bool hurry = false) const;
};

} // namespace defilade
