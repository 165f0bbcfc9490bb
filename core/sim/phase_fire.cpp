#include "core/agent/corners.h"
#include "core/base/text.h"
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {
namespace {

bool shaken(const Agent& agent) {
    return agent.body.suppression.level > 0 || agent.body.suppression.pinned;
}

} // namespace

// All shoot before any is struck, so that the order of the units favours nobody.
void World::fire() {
    if (teams_.empty() && !edited_ && std::ranges::none_of(agents_, shaken)) {
        return;
    }
    const Combat& combat = scenario_->combat;
    std::vector<Blow> blows;
    for (Agent& agent : agents_) {
        Fighting& fighting = agent.fighting;
        fighting.shots.clear();
        const auto target = agent.urge.fireAt.text.empty() ? std::nullopt : targetNamed(agent.urge.fireAt);
        if (!target || agent.riding() || !agent.inPlay() || !agent.free(now_) ||
            !agent.body.canFire(agent.unit, agent.urge.sidearm)) {
            fighting.firesAt.reset();
            continue;
        }
        const auto aiming = [&] { return combat.interval * fighting.aimLuck.uniform(0.5, 1.5); };
        fighting.firesAt = fighting.firesAt ? *fighting.firesAt : seconds() - tickLength_.seconds + aiming();
        for (; *fighting.firesAt <= seconds() && agent.body.canFire(agent.unit, agent.urge.sidearm);
             *fighting.firesAt += aiming()) {
            shoot(agent, target->first, target->second, blows);
        }
    }
    for (Agent& agent : agents_) {
        Suppression& suppression = agent.body.suppression;
        const bool wasPinned = suppression.pinned;
        suppression.recover(combat, tickLength_.seconds);
        for (const Blow& blow : blows) {
            if (blow.victim == &agent && !agent.ending && blow.kills) {
                progressAt_ = seconds();
                end(agent, Outcome::Killed, EventKind::Killed,
                    fmt::format("{} is killed by {}, from {}.", agent.unit.id.text,
                                blow.shooter->unit.id.text,
                                formatDistance(distance(agent.body.position, blow.shooter->body.position))));
            } else if (blow.victim == &agent) {
                suppression.shock(combat, blow.sheltered, agent.fighting.nerveLuck);
            }
        }
        if (agent.ending) {
            suppression = {};
        } else if (suppression.pinned != wasPinned) {
            raise(wasPinned ? EventKind::Recovered : EventKind::Suppressed, agent,
                  fmt::format("{} {}.", agent.unit.id.text, wasPinned ? "recovers" : "is suppressed"));
        }
    }
}

std::optional<std::pair<Point, double>> World::targetNamed(const UnitId& id) const {
    if (const Agent* agent = find(id)) {
        return agent->inPlay() && !agent->riding()
                   ? std::optional(std::pair{agent->body.position, agent->unit.height})
                   : std::nullopt;
    }
    for (const Outsider& outsider : outsiders_) {
        if (outsider.report.id == id && outsider.active()) {
            return std::pair{outsider.position, outsider.asUnit().height};
        }
    }
    return std::nullopt;
}

void World::shoot(Agent& shooter, Point aim, double height, std::vector<Blow>& blows) {
    const Scenario& scenario = *scenario_;
    const Combat& combat = scenario.combat;
    Fighting& fighting = shooter.fighting;
    const Point from = shooter.body.position;
    const Point landing = aim + fighting.aimLuck.inDisc() * combat.spread;
    const double roll = fighting.aimLuck.uniform();
    fighting.firedAt = seconds();
    ++shooter.body.shotsFired;
    shooter.body.sidearmShots += shooter.urge.sidearm ? 1 : 0;
    if (!shooter.urge.sidearm && shooter.body.roundsLeft(shooter.unit) == 0) {
        raise(EventKind::OutOfRounds, shooter, fmt::format("{} fires its last round.", shooter.unit.id.text));
    }
    const Viewpoint muzzle{
        .position = from,
        .sensor = {.range = combat.horizon() + combat.spread, .eyeHeight = shooter.unit.sensor.eyeHeight}};
    const auto reaches = [&](Point place) {
        return sees(scenario.terrain, scenario.grounds, muzzle, place, height);
    };
    if (isSolid(scenario, scenario.terrain.grid.cellAt(landing)) || !reaches(landing)) {
        fighting.shots.push_back({now_, from, endOfShot(scenario, from, landing), Shot::Result::Lost});
        return;
    }
    Shot& shot = fighting.shots.emplace_back(Shot{now_, from, landing});
    std::pair<double, std::optional<std::size_t>> hit{combat.hitRadius, std::nullopt};
    for (Agent& other : agents_) {
        const Point place = other.body.position;
        const double miss = distance(landing, place);
        if (!opposed(shooter.unit.side, other.unit.side) || !other.inPlay() || other.riding() ||
            miss > std::max(combat.near, combat.hitRadius)) {
            continue;
        }
        const bool exposed = reaches(place);
        hit = exposed && miss <= hit.first
                  ? std::pair{miss, std::optional<std::size_t>(&other - agents_.data())}
                  : hit;
        if (miss <= combat.near) {
            blows.push_back(
                {&other, &shooter, false,
                 other.body.gait == Gait::Crawl || !exposed || behindCover(scenario, place, from)});
        }
    }
    if (hit.second) {
        Agent& victim = agents_[*hit.second];
        const bool kills =
            roll < combat.killChance(distance(from, victim.body.position), shooter.urge.sidearm);
        shot.result = kills ? Shot::Result::Killed : Shot::Result::Hit;
        blows.insert(blows.end(), kills ? 1 : 0, {&victim, &shooter, true, false});
    }
}

} // namespace defilade
