#include "core/sim/systems/danger.h"

namespace defilade {
namespace {

CombatDanger combatDangerOf(const Surroundings& world, const Group& group, const Agent& agent) {
    return {*world.scenario, agent.unit, agent.beliefs, group, world.seconds, *world.views};
}

} // namespace

std::vector<Event> updateDanger(const Surroundings& world, Agent& agent, const std::stop_token& stop) {
    std::map<HazardId, double> before;
    for (const Judgement& judged : agent.beliefs.judgements()) {
        before[judged.hazard] = judged.standOff;
    }
    agent.beliefs.judge(*world.scenario, agent.unit, world.seed, agent.body.hot);
    std::vector<Event> events;
    for (const Judgement& judged : agent.beliefs.judgements()) {
        if (const auto old = before.find(judged.hazard);
            (old == before.end() || old->second != judged.standOff) && agent.unit.follows.empty() &&
            !agent.beliefs.knowsSafe(judged.hazard)) {
            events.push_back({.tick = world.now,
                              .kind = EventKind::Judged,
                              .unit = agent.unit.id,
                              .place = agent.body.position,
                              .subject = judged.hazard.text,
                              .cause = agent.body.hot ? Cause::Hot : Cause::Cool,
                              .metres = judged.standOff + agent.unit.standOff});
        }
    }
    agent.navigation.danger.update(*world.scenario, agent.unit, agent.beliefs, world.visibility,
                                   *world.commons, stop);
    return events;
}

void updateDanger(const Snapshot& snapshot, GroupTurn& turn, Agent& agent) {
    for (Event& event : updateDanger(snapshot.world, agent, snapshot.stop)) {
        turn.outbox.events.emplace_back(agent.index, std::move(event));
    }
}

void updateCombatDanger(const Surroundings& world, const Group& group, Agent& agent) {
    const DangerField& known = agent.navigation.danger.field();
    agent.navigation.withCombat =
        agent.report().heedsCombatDanger ? combatDangerOf(world, group, agent).addedTo(known) : known;
}

TerrainGraph graphUnderFire(const Surroundings& world, const Group& group, const Agent& agent) {
    const Navigation& navigation = agent.navigation;
    return {agent.land(*world.scenario),
            world.scenario->grounds,
            agent.weights(),
            combatDangerOf(world, group, agent).addedTo(navigation.danger.field()),
            Heuristic::Octile,
            agent.mobility(false)};
}

} // namespace defilade
