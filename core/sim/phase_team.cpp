// Who is in which team, who leads it, and what its members tell each other.
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {

void World::formTeams() {
    teams_.clear();
    views_ = {};
    const auto last = scenario_->hasFighters() ? agents_.end() : agents_.begin();
    for (auto agent = agents_.begin(); agent != last; ++agent) {
        const auto mate = std::find_if(
            agents_.begin(), agent, [&](const Agent& other) { return agent->unit.teamedWith(other.unit); });
        agent->fighting.team = mate != agent ? mate->fighting.team : teams_.size();
        teams_.resize(teams_.size() + (mate != agent ? 0 : 1));
    }
    const auto present = [&](Side side) {
        return std::ranges::count(scenario_->units, side, &Unit::side) > 0;
    };
    opposed_ = present(Side::Blue) && present(Side::Red);
    progressAt_ = seconds();
    for (Agent& agent : agents_) {
        agent.fighting.standsBy = agent.drills && opposed_ && agent.unit.side != Side::Neutral;
    }
}

void World::noticeFighting(const Agent& agent, Percepts& percepts) const {
    for (const Agent& other : teams_.empty() ? std::span<const Agent>() : agents_) {
        if (!opposed(agent.unit.side, other.unit.side)) {
            continue;
        }
        for (const Shot& shot : other.fighting.shots) {
            if (shot.result != Shot::Result::Lost &&
                distance(shot.to, agent.body.position) < scenario_->combat.range) {
                percepts.impacts.push_back(shot.to);
            }
        }
        if (other.ending == Outcome::Killed && !agent.beliefs.knowsFallen(other.unit.id) &&
            sees(scenario_->terrain, scenario_->grounds, visibility_.limited(agent.viewpoint(), 1),
                 other.body.position, other.unit.height)) {
            percepts.fallen.push_back(other.unit.id);
        }
    }
    for (const Outsider& outsider : outsiders_) {
        if (!outsider.active() && !agent.beliefs.knowsFallen(outsider.report.id) &&
            sees(scenario_->terrain, scenario_->grounds, visibility_.limited(agent.viewpoint(), 1),
                 outsider.position, outsider.asUnit().height)) {
            percepts.fallen.push_back(outsider.report.id);
        }
    }
}

void World::shareSightings(std::vector<Percepts>& percepts) const {
    if (teams_.empty()) {
        return;
    }
    std::vector<Percepts> pooled(teams_.size());
    const auto add = [](std::vector<Sighting>& known, Sighting sighting) {
        const auto same = std::ranges::find(known, sighting.id, &Sighting::id);
        sighting.relayed = true;
        if (same == known.end()) {
            known.push_back(std::move(sighting));
        } else if (same->heard) {
            *same = std::move(sighting);
        }
    };
    const auto pool = [&](const Percepts& from, Percepts& to) {
        for (const Sighting& sighting : from.sightings) {
            if (!sighting.heard) {
                add(to.sightings, sighting);
            }
        }
        to.missing.insert(to.missing.end(), from.missing.begin(), from.missing.end());
        to.fallen.insert(to.fallen.end(), from.fallen.begin(), from.fallen.end());
        std::erase_if(to.missing, [&](const UnitId& id) {
            return std::ranges::count(to.sightings, id, &Sighting::id) > 0;
        });
    };
    for (std::size_t i = 0; i < agents_.size(); ++i) {
        pool(percepts[i], pooled[agents_[i].fighting.team]);
    }
    for (std::size_t i = 0; i < agents_.size(); ++i) {
        pool(pooled[agents_[i].fighting.team], percepts[i]);
        for (Sighting& sighting : percepts[i].sightings) {
            sighting.range = sighting.relayed
                                 ? distance(agents_[i].body.position, sighting.viewpoint.position)
                                 : sighting.range;
        }
    }
}

void World::briefTeams() {
    std::vector<std::vector<std::reference_wrapper<Agent>>> rolls(teams_.size());
    for (Agent& agent : teams_.empty() ? std::span<Agent>() : agents_) {
        rolls[agent.fighting.team].emplace_back(agent);
    }
    for (std::size_t i = 0; i < teams_.size(); ++i) {
        Team& team = teams_[i];
        team.members.clear();
        team.casualties = 0;
        Agent* leader = nullptr;
        bool lostLeader = false;
        for (Agent& agent : rolls[i]) {
            team.casualties += agent.ending == Outcome::Killed ? 1 : 0;
            lostLeader = (std::exchange(agent.fighting.leads, false) && agent.ending) || lostLeader;
            if (agent.inPlay()) {
                team.members.push_back(agent.asMate(now_));
                const bool outranks =
                    leader == nullptr || (agent.unit.soldiering.leader && !leader->unit.soldiering.leader);
                leader = outranks ? &agent : leader;
            }
        }
        if (leader == nullptr) {
            continue;
        }
        leader->fighting.leads = true;
        team.leader = leader->unit.id;
        if (lostLeader) {
            raise(EventKind::TookCommand, *leader, fmt::format("{} takes command.", team.leader.text));
        }
        team.aim(spotsOf(leader->beliefs, team.members, scenario_->combat, seconds()),
                 scenario_->combat.spots, leader->body.position,
                 leader->unit.goal.value_or(leader->unit.position));
    }
}

} // namespace defilade
