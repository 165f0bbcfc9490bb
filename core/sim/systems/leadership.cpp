#include "core/sim/systems.h"

namespace defilade {

void lead(const Snapshot& snapshot, GroupTurn& turn) {
    const Surroundings& world = snapshot.world;
    if (std::ranges::none_of(turn.members(), [](const Agent& agent) { return agent.senses.looked; })) {
        return;
    }
    Group& group = turn.group;
    group.members.clear();
    group.losses.clear();
    const Agent* leader = nullptr;
    bool lostLeader = false;
    for (const Agent& agent : turn.members()) {
        if (agent.ending == Outcome::Killed) {
            group.losses.push_back(agent.body.position);
        }
        lostLeader = lostLeader || ((agent.ending || agent.captive()) && agent.unit.id == group.leader);
        if (!agent.inPlay() || agent.captive()) {
            continue;
        }
        group.members.push_back(agent.asTeamMember(world.now));
        if (leader == nullptr || (agent.unit.soldiering.leader && !leader->unit.soldiering.leader)) {
            leader = &agent;
        }
    }
    if (leader == nullptr) {
        group.leader = {};
        return;
    }
    // One who takes over a party has been reported already.
    if (lostLeader && leader->unit.follows.empty()) {
        turn.raise(EventKind::TookCommand, *leader).other = group.leader;
    }
    group.leader = leader->unit.id;
    group.hasFlag = leader->unit.goal.has_value();
    const Combat& combat = world.scenario->combat;
    group.aim(spotsOf(leader->beliefs, group.members, combat, world.seconds, leader->weapon.sparesUnarmed),
              combat.spots, leader->body.position, leader->unit.goal.value_or(leader->unit.position));
}

} // namespace defilade
