#include "core/sim/systems.h"
#include "core/tactics/corners.h"

namespace defilade {
namespace {

/// True if one of its own side stands in the line of fire.
bool isMasked(const Snapshot& snapshot, const Agent& shooter, const Presence& target) {
    constexpr double armsLength = 1;
    constexpr double margin = 0.75;
    const Terrain& terrain = snapshot.scenario().terrain;
    const Point from = shooter.body.position;
    const Point to = target.place();
    const double metres = distance(from, to);
    const double muzzle = terrain.heightAt(from) + shooter.viewpoint().sensor.eyeHeight;
    const double mark = terrain.heightAt(to) + target.look.height;
    return std::ranges::any_of(
        snapshot.poses.friendsNear(shooter.unit.side, between(from, to, 0.5), metres / 2),
        [&](const Presence* mate) {
            const Point nearest = nearestOnSegment(mate->place(), from, to);
            const double along = distance(from, nearest);
            return mate->target && mate->underground == target.underground && along > armsLength &&
                   distance(nearest, mate->place()) < margin &&
                   muzzle + (mark - muzzle) * along / metres <
                       terrain.heightAt(nearest) + mate->look.height + margin;
        });
}

void noteShot(GroupTurn& turn, const Agent& shooter, const Presence& target, double now) {
    constexpr double lull = 120;
    const std::optional<double> before = std::exchange(turn.group.firedAt, now);
    if (!before || now - *before > lull) {
        Event& event = turn.raise(EventKind::OpenedFire, shooter);
        event.other = target.look.id;
        event.metres = distance(shooter.body.position, target.place());
    }
}

void fireRound(const Snapshot& snapshot, GroupTurn& turn, Agent& shooter, const Presence& target) {
    const Scenario& scenario = snapshot.scenario();
    const Combat& combat = scenario.combat;
    Weapon& weapon = shooter.weapon;
    const bool sidearm = shooter.decision.sidearm;
    const Point from = shooter.body.position;
    const double metres = distance(from, target.place());
    const double spread = combat.spread * (metres < combat.pointBlank ? metres / combat.pointBlank : 1);
    const Point landing = target.place() + weapon.random.inDisc() * spread;
    const double roll = weapon.random.uniform();
    noteShot(turn, shooter, target, snapshot.world.seconds);
    weapon.firedAt = snapshot.world.seconds;
    ++weapon.shotsFired;
    if (sidearm) {
        ++weapon.sidearmShots;
    } else if (weapon.roundsLeft(shooter.unit) == 0) {
        turn.raise(EventKind::OutOfRounds, shooter);
    }
    // A shot goes through as much of a wood as sight does.
    constexpr double unlimited = 1e6;
    const Viewpoint muzzle{.position = from,
                           .sensor = {.range = unlimited,
                                      .eyeHeight = shooter.viewpoint().sensor.eyeHeight,
                                      .model = shooter.unit.sensor.model}};
    const auto reaches = [&](Point place, bool underground) {
        return distance(from, place) <= combat.horizon() + combat.spread &&
               faintnessFrom(scenario, shooter.body, muzzle, place, target.stature, underground);
    };
    if ((!target.underground && isSolid(scenario, scenario.terrain.grid.cellAt(landing))) ||
        !reaches(landing, target.underground)) {
        weapon.shots.push_back(
            {snapshot.world.now, from, endOfShot(scenario, from, landing), Shot::Result::Lost});
        return;
    }
    Shot& shot = weapon.shots.emplace_back(Shot{snapshot.world.now, from, landing});
    const Presence* struck = nullptr;
    double nearest = combat.hitRadius;
    for (const Presence* other : snapshot.poses.opponentsNear(shooter.unit.side, landing,
                                                              std::max(combat.near, combat.hitRadius) + 1)) {
        // Only its own simulator can harm an outsider.
        const bool proof = other->look.armoured && shooter.unit.platform != Platform::Tracked;
        if (!other->target || !other->agent || proof || other->underground != target.underground) {
            continue;
        }
        const double miss = distance(landing, other->place());
        const bool exposed = reaches(other->place(), other->underground);
        if (exposed && miss <= nearest &&
            miss <= combat.hitRadius * (other->prone ? combat.proneTarget : 1)) {
            nearest = miss;
            struck = other;
        }
        if (miss <= combat.near) {
            // One who lies down to fire still has its head up.
            turn.outbox.hits.push_back(
                {*other->agent, shooter.index, false,
                 (other->prone && other->pinned) || !exposed || behindCover(scenario, other->place(), from)});
        }
    }
    if (struck == nullptr) {
        return;
    }
    shot.result = Shot::Result::Hit;
    const double share =
        struck->wheeled && shooter.unit.platform != Platform::Tracked ? combat.vehicleKill : 1;
    if (roll < share * combat.killChance(distance(from, struck->place()), sidearm)) {
        shot.result = Shot::Result::Killed;
        turn.outbox.hits.push_back({*struck->agent, shooter.index, true, false});
    }
}

void takeHit(SimState& state, Agent& victim, const Hit& hit) {
    // A driver who comes under fire drives on.
    if (!hit.kills && victim.unit.platform != Platform::Foot && victim.body.speed > 0) {
        return;
    }
    if (victim.ending || !hit.kills) {

        victim.body.suppression.shock(state.scenario->combat, hit.sheltered,
                                      victim.exposure.suppressionRandom);
        return;
    }
    const Agent& shooter = state.agents[hit.shooter];
    state.battle.noteProgress(victim.unit.side, state.seconds);
    state.battle.noteProgress(shooter.unit.side, state.seconds);
    state.battle.closedTo.clear();
    victim.end(Outcome::Killed, state.seconds);
    Event& event = state.raise(EventKind::Killed, victim);
    event.other = shooter.unit.id;
    event.metres = distance(victim.body.position, shooter.body.position);
}

} // namespace

void shoot(const Snapshot& snapshot, GroupTurn& turn) {
    const Surroundings& world = snapshot.world;
    for (Agent& agent : turn.members()) {
        Weapon& weapon = agent.weapon;
        const Decision& decision = agent.decision;
        weapon.shots.clear();
        const Presence* target =
            decision.fireAt.text.empty() ? nullptr : snapshot.poses.find(decision.fireAt);
        if (target == nullptr || !target->target || agent.riding() || !agent.inPlay() ||
            !agent.free(world.now) || !agent.canFire(decision.sidearm)) {
            weapon.firesAt.reset();
            weapon.masked = false;
            continue;
        }
        const auto aiming = [&] { return world.scenario->combat.interval * weapon.random.uniform(0.5, 1.5); };
        if (!weapon.firesAt) {
            weapon.firesAt = world.seconds - world.tickLength.seconds + aiming();
        }
        while (*weapon.firesAt <= world.seconds && agent.canFire(decision.sidearm)) {
            weapon.masked = isMasked(snapshot, agent, *target);
            if (!weapon.masked) {
                fireRound(snapshot, turn, agent, *target);
            }
            *weapon.firesAt += aiming();
        }
    }
}

void applyHits(SimState& state, std::vector<Hit> hits) {
    if (hits.size() > 1) {
        std::ranges::stable_sort(
            hits, {}, [&](const Hit& hit) { return std::pair{hit.victim, state.roll->ranks[hit.shooter]}; });
    }
    auto next = hits.begin();
    for (Agent& agent : state.agents) {
        Suppression& suppression = agent.body.suppression;
        const bool wasPinned = suppression.pinned;
        suppression.recover(state.scenario->combat, state.tickLength.seconds);
        for (; next != hits.end() && next->victim == agent.index; ++next) {
            takeHit(state, agent, *next);
        }
        if (agent.ending) {
            suppression = {};
        } else if (suppression.pinned != wasPinned) {
            state.raise(wasPinned ? EventKind::Recovered : EventKind::Suppressed, agent);
        }
    }
}

} // namespace defilade
