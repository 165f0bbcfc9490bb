#include "core/sim/systems.h"
#include "core/sim/systems/following.h"
#include "core/sim/systems/scattering.h"

namespace defilade {
namespace {

/// Where their leader has given up, so do they.
void giveUpWith(const Surroundings& world, GroupTurn& turn, const Party& party) {
    for (Agent* agent : party) {
        if (const std::optional<std::size_t>& leader = agent->following.leader;
            leader && agent->inPlay() && !agent->captive() && !agent->commanded() &&
            turn.member(*leader).ending == Outcome::GaveUp) {
            agent->end(Outcome::GaveUp, world.seconds);
            turn.raise(EventKind::GaveUp, *agent).cause = Cause::GivesUp;
        }
    }
}

/// Each follows the first of those that it is still with.
void assignLeaders(GroupTurn& turn, const Party& party) {
    Party leaders;
    for (Agent* agent : party) {
        Following& own = agent->following;
        own.followers = 0;
        own.passengersOut = false;
        agent->body.tiredness.mateSpent = false;
        if (isLost(*agent)) {
            // If it is freed, it goes on by itself.
            stopFollowing(turn, *agent);
            continue;
        }
        // In a fight, each soldier uses its own drills.
        if (own.rally || (agent->kind->tactical && turn.group.contact && !agent->riding())) {
            stopFollowing(turn, *agent);
            continue;
        }
        const auto with = std::ranges::find(leaders, own.partedAt,
                                            [](const Agent* leader) { return leader->following.partedAt; });
        if (with == leaders.end()) {
            // A command that has a leader says who takes over.
            const bool recast = agent->orders.task && (agent->orders.task->orders().role == "leader" ||
                                                       agent->orders.task->orders().role == "follower");
            if (own.leader && isLost(turn.member(*own.leader)) && !recast) {
                turn.raise(EventKind::TookCommand, *agent).other = turn.member(*own.leader).unit.id;
            }
            stopFollowing(turn, *agent);
            leaders.push_back(agent);
            continue;
        }
        Agent& leader = **with;
        own.leader = leader.index;
        leader.body.tiredness.mateSpent =
            leader.body.tiredness.mateSpent ||
            (agent->body.tiredness.spent() && !agent->riding() && !agent->commanded());
        own.stranded = leader.outcome() == Outcome::NoRoute;
        if (!agent->arrived()) {
            ++leader.following.followers;
        }
        // At the goal each keeps its place, and does not move up as those ahead of it arrive.
        if (!agent->arrived() && (!leader.arrived() || agent->unit.platform == Platform::Foot)) {
            own.number = leader.following.followers;
        }
        leader.following.passengersOut =
            leader.following.passengersOut || (agent->ridesWith(leader) && !agent->riding());
    }
    for (Agent* leader : leaders) {
        noteWayBack(*leader);
    }
}

} // namespace

void organiseParties(const Snapshot& snapshot, GroupTurn& turn) {
    for (const std::vector<std::size_t>& places : turn.group.parties) {
        Party party;
        party.reserve(places.size());
        for (const std::size_t place : places) {
            party.push_back(&turn.member(place));
        }
        giveUpWith(snapshot.world, turn, party);
        scatter(snapshot.world, turn, party);
        rally(snapshot.world, turn, party);
        assignLeaders(turn, party);
    }
}

} // namespace defilade
