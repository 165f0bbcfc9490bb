#include "core/base/text.h"
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {

void World::senseAndBelieve(const std::stop_token& stop) {
    for (Agent& agent : agents_) {
        if (!agent.stopped && (edited_ || tickLength_.due(now_, agent.unit.lookInterval))) {
            believe(agent, lookRound(agent));
        }
        if (agent.unit.goal && !agent.cause.empty()) {
            agent.danger.update(*scenario_, agent.unit, agent.beliefs, stop);
        }
    }
}

Percepts World::lookRound(Agent& agent) const {
    const auto inView = [&](Point place, double height) {
        return sees(scenario_->terrain, scenario_->grounds, agent.viewpoint(), place, height);
    };
    Percepts percepts;
    for (const Agent& other : agents_) {
        if (opposed(agent.unit.side, other.unit.side) && inView(other.body.position, other.unit.height)) {
            percepts.sightings.push_back(
                {other.unit.id, other.viewpoint(), other.moving(now_), other.unit.height});
        }
    }
    for (const Contact& contact : agent.beliefs.contacts()) {
        const Sighting& last = contact.last;
        if (!last.moving && std::ranges::count(percepts.sightings, last.id, &Sighting::id) == 0 &&
            inView(last.viewpoint.position, last.height)) {
            percepts.missing.push_back(last.id);
        }
    }

    for (std::size_t i = 0; i < hazardShapes_.size(); ++i) {
        const Hazard& hazard = scenario_->hazards[i];
        if (agent.beliefs.knows(hazard, agent.unit.side)) {
            continue;
        }
        // One roll an approach, or the chance would depend on how often the unit looks. To approach again it
        // must first go clearly out of range.
        const double gap = hazardShapes_[i].signedDistance(agent.body.position);
        if (gap > hazard.detectionRange * 1.25) {
            agent.approached.erase(hazard.id);
        } else if (gap <= hazard.detectionRange && agent.approached.insert(hazard.id).second &&
                   agent.findingLuck.chance(hazard.detectionChance)) {
            percepts.hazardsFound.push_back(hazard.id);
        }
    }
    return percepts;
}

void World::believe(Agent& agent, const Percepts& percepts) {
    const Beliefs::News news = agent.beliefs.absorb(percepts, seconds(), agent.unit.memory);
    const std::string& name = agent.unit.id.text;
    // From the least telling cause to the most.
    for (const UnitId& id : news.dropped) {
        agent.cause = fmt::format("it no longer expects {} where it last saw it", id.text);
    }
    for (const UnitId& id : news.moved) {
        agent.cause = fmt::format("it saw {} move", id.text);
    }
    for (const UnitId& id : news.sighted) {
        const Agent& other = *find(id);
        const std::string away = formatDistance(distance(agent.body.position, other.body.position));
        if (agent.unit.side == Side::Red) {
            raise(EventKind::Detected, other, fmt::format("{} is seen by {}, from {}.", id.text, name, away));
        } else {
            raise(EventKind::Sighted, agent, fmt::format("{} sees {}, {} away.", name, id.text, away));
        }
        agent.cause = "it saw " + id.text;
    }
    for (const HazardId& id : percepts.hazardsFound) {
        raise(EventKind::HazardFound, agent, fmt::format("{} finds the danger area {}.", name, id.text));
        agent.cause = "it found the danger area " + id.text;
    }
}

} // namespace defilade
