#pragma once

#include "core/agent/orders.h"
#include "core/mind/mind.h"
#include "core/route/enclosure.h"
#include "core/tactics/firing_positions.h"
#include "core/unit/exposure.h"
#include "core/unit/following.h"
#include "core/unit/schedule.h"
#include "core/unit/senses.h"

namespace defilade {

/// A unit while it runs: what its author wrote, and its parts.
struct Agent {
    /// Throws Failure if its mind cannot be made.
    Agent(const Scenario& scenario, const Unit& authored, std::uint64_t seed);

    Unit unit;
    const MindKind* kind;  ///< Of its mind.
    std::size_t index = 0; ///< Its place among the scenario's units.
    std::size_t group = 0; ///< The place of its group among the run's.

    Body body;
    Senses senses;
    Beliefs beliefs;
    Schedule schedule;
    Navigation navigation;
    Weapon weapon;
    Exposure exposure;
    FiringPositions positions;
    Orders orders;
    Following following;
    std::optional<Custody> custody;
    double guardsUntil = 0; ///< Seconds into the run at which it leads its captives away.
    UnitId guard;           ///< Who stands over it, from its arrest until it is led away.
    OwnedMind mind;
    Decision decision;

    std::optional<Outcome> ending; ///< If it is out of the run, other than by arriving.
    double endedAt = 0;
    bool holdsGoal = false; ///< It does not count as arrived until the battle is over.

    Outcome outcome() const;
    bool atGoal() const { return schedule.arrived() && !commanded() && !unit.isMissing(); }
    bool arrived() const { return atGoal() && !holdsGoal; }
    bool commanded() const { return !orders.command.text.empty(); }
    bool riding() const { return !body.aboard.text.empty(); }

    /// True while its leader plans for it.
    bool inFormation() const { return following.leader && !commanded(); }

    /// True if it is a passenger of that leader, with a seat of its own.
    bool ridesWith(const Agent& leader) const {
        return unit.rides && !commanded() && unit.platform == Platform::Foot &&
               leader.unit.platform != Platform::Foot && following.number <= leader.unit.seats;
    }

    /// True in a party, or in a command's formation.
    bool followsAnother() const {
        return inFormation() || (orders.task && orders.task->orders().role == "follower");
    }

    bool captive() const { return custody && custody->captive; }

    /// True if it has somewhere to get to, by the cheapest way that it knows.
    bool travels() const { return unit.goal || commanded(); }

    /// True while it can act, and be caught or shot at.
    bool inPlay() const { return !ending && !arrived(); }

    /// False while it is out of the run, or held up by a danger area or an arrest.
    bool free(Tick now) const { return !ending && !custody && now >= exposure.heldUntil; }

    /// True while a wait at a waypoint keeps it where it is. It still fires, flees and takes cover.
    bool waiting(Tick now) const { return schedule.waiting(now) && navigation.sideTrip == SideTrip::None; }

    /// True if it has a part in a battle.
    bool fights() const { return weapon.carried && unit.side != Side::Neutral; }

    bool canFire(bool sidearm = false) const {
        return !body.suppression.pinned && weapon.ready(unit, sidearm);
    }

    /// Its own, unless a command has set others.
    Engagement engagement() const { return orders.engagement.value_or(unit.soldiering.engagement); }

    /// Works out whether, and at whom, they now let it fire.
    void keepRulesOfEngagement(const Combat& combat, double seconds);

    /// True if it keeps track of a unit of that side.
    bool heeds(Side side, bool missing) const {
        return opposed(unit.side, side) ||
               (side == Side::Neutral && unit.side != side && (missing || (kind->evades && travels())));
    }

    /// True if it would arrest or rescue that other, on reaching it. One who can shoot back does not come
    /// quietly.
    bool seeks(const Agent& other) const {
        if (other.unit.isMissing()) {
            return unit.side != Side::Neutral;
        }
        return opposed(unit.side, other.unit.side) && !other.weapon.ready(other.unit, false) &&
               unit.reaction != Reaction::Ignore && report().catches;
    }

    /// Metres from which it does so. A vehicle's crew walks the last of the way to one who is missing.
    double reach(bool rescuing) const {
        return rescuing && unit.platform != Platform::Foot ? std::max(unit.catchRange, 100.0)
                                                           : unit.catchRange;
    }

    bool hears(const Noise& noise, const Visibility& visibility) const;

    /// Where its command, or else its schedule, sends it.
    Destination destination() const;

    /// The navigator that its body is following; null while it stays where it is.
    const Navigator* guide() const;

    /// Whether an onlooker would take it to be on the move.
    bool moving(Tick now) const;

    /// Of its mind; or of its task, while it has one.
    MindReport report() const;
    TeamMember asTeamMember(Tick now) const;
    Viewpoint viewpoint() const;
    const Weights& weights() const { return decision.weights ? *decision.weights : unit.weights; }

    /// What limits where it goes from where it now is; on its mesh, if it has one and that is `wanted`.
    Mobility mobility(bool meshWanted) const;

    /// As it believes that it can be crossed.
    const Terrain& land(const Scenario& scenario) const {
        return navigation.land ? *navigation.land : scenario.terrain;
    }

    /// The map as this unit now prices it.
    TerrainGraph graph(const Scenario& scenario) const;

    /// The grid as it prices it when it is going somewhere by the shortest way, or when it is in a `hurry` to
    /// get out of sight.
    TerrainGraph plainGraph(const Scenario& scenario, bool hurry = false) const;

    /// The grid priced by the time that it takes, with no thought of being seen.
    TerrainGraph quickGraph(const Scenario& scenario) const;

    /// Why it has no route; nothing if it has one, or needs none. Throws Cancelled.
    std::optional<Enclosure> enclosure(const Scenario& scenario, const std::stop_token& stop) const;

    /// That it, or any who follow it, is seen on that route by those that it knows of.
    double chanceSeenOn(const Scenario& scenario, const RouteProfile& route) const;

    /// Takes the cheapest point of its goal area for its goal, if it has one. Throws Cancelled.
    void chooseGoal(const Scenario& scenario, Commons& commons, const std::stop_token& stop);

    /// Prices the land by the light that it will have for most of its way, if it sets out that many seconds
    /// into the run, in the light that its body is in.
    void expectLight(const Scenario& scenario, double seconds);

    /// Closes to its planner each danger area that it believes to be live, but for one that it has to get out
    /// of.
    void closeLiveAreas(const Scenario& scenario);

    /// True if it believes that danger area to be live, and not its own side's.
    bool fearsHarmFrom(const Hazard& hazard) const {
        return hazard.effectChance > 0 && !hazard.belongsTo(unit.side) && beliefs.fears(hazard, unit.side);
    }

    /// What it keeps out of round a danger area, as it has judged that.
    Shape standOffFrom(const Hazard& hazard) const;

    /// In a fight, or under a command, detection is at once.
    bool looksEveryTick() const {
        return kind->tactical || orders.task || exposure.drill || body.suppression.level > 0 ||
               decision.stance != Stance::None || !decision.fireAt.text.empty();
    }
    /// True while a command has it look for danger areas.
    bool searching() const { return orders.task && orders.task->orders().stance == Stance::Searching; }

    /// Takes it out of the run.
    void end(Outcome how, double now);

    void rename(const HazardId& from, const HazardId& to);
};

/// The grid as that unit prices it on patrol.
TerrainGraph patrolGraph(const Scenario& scenario, const Terrain& land, const Unit& unit,
                         const Mobility& mobility);

/// On that graph. Throws Cancelled.
Navigator::Change planPatrolLeg(Navigator& navigator, const TerrainGraph& graph, const Unit& unit, Point from,
                                Point to, Commons& commons, const std::stop_token& stop);

} // namespace defilade
