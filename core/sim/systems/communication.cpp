#include "core/base/neighbour_index.h"
#include "core/sim/systems.h"
#include "core/unit/links.h"

namespace defilade {
namespace {

/// Seconds between one radio report of an opponent and the next.
constexpr double reportInterval = 15;

bool onTheNet(const Agent& agent, Comms comms) {
    return agent.senses.looked && (agent.unit.comms == Comms::Radio || agent.unit.comms == comms);
}

/// What a unit has to pass on. What is only heard is not.
Percepts newsOf(const Agent& agent) {
    const Percepts& own = agent.senses.percepts;
    Percepts news{.missing = own.missing,
                  .fallen = own.fallen,
                  .hazardsTold = own.hazardsTold,
                  .breaches = own.breaches};
    for (const Sighting& sighting : own.sightings) {
        if (!sighting.heard) {
            news.sightings.push_back(sighting);
            news.sightings.back().toldBy = sighting.relayed ? sighting.toldBy : agent.unit.id;
        }
    }
    for (const HazardId& hazard : own.hazardsFound) {
        news.hazardsTold.push_back({hazard, agent.unit.id});
    }
    for (BreachNews& breach : news.breaches) {
        if (breach.toldBy.text.empty()) {
            breach.toldBy = agent.unit.id;
        }
    }
    return news;
}

/// Keeps the best of two words of one opponent: the latest, and what is seen before what is heard.
void addSighting(Sighting sighting, Percepts& to) {
    sighting.relayed = true;
    const auto same = std::ranges::find(to.sightings, sighting.id, &Sighting::id);
    if (same == to.sightings.end()) {
        to.sightings.push_back(std::move(sighting));
    } else if (std::tuple(sighting.age, false, sighting.error) <
               std::tuple(same->age, same->heard, same->error)) {
        *same = std::move(sighting);
    }
}

void addOnce(const UnitId& id, std::vector<UnitId>& ids) {
    if (std::ranges::count(ids, id) == 0) {
        ids.push_back(id);
    }
}

/// `news` is that many seconds old.
void tell(Agent& agent, const Percepts& news, double age, double now) {
    Percepts& own = agent.senses.percepts;
    for (Sighting sighting : news.sightings) {
        if (sighting.toldBy != agent.unit.id &&
            (!sighting.neutral || agent.heeds(Side::Neutral, sighting.missing))) {
            sighting.age += age;
            sighting.range = distance(agent.body.position, sighting.viewpoint.position);
            addSighting(std::move(sighting), own);
        }
    }
    for (const UnitId& id : news.missing) {
        if (const Contact* contact = agent.beliefs.contactWith(id);
            contact != nullptr && contact->seenAt < now - age) {
            addOnce(id, own.missing);
        }
    }
    std::erase_if(own.missing,
                  [&](const UnitId& id) { return std::ranges::count(own.sightings, id, &Sighting::id) > 0; });
    for (const UnitId& id : news.fallen) {
        addOnce(id, own.fallen);
    }
    for (const HazardNews& told : news.hazardsTold) {
        const bool known = told.safe ? agent.beliefs.knowsSafe(told.hazard)
                                     : agent.beliefs.hasLearntOf(told.hazard) ||
                                           std::ranges::count(own.hazardsFound, told.hazard) > 0;
        const auto same = [&](const HazardNews& other) {
            return other.hazard == told.hazard && other.safe == told.safe;
        };
        if (!known && std::ranges::none_of(own.hazardsTold, same)) {
            own.hazardsTold.push_back(told);
        }
    }
    for (const BreachNews& breach : news.breaches) {
        if (!agent.beliefs.knowsOfBreach(breach.place) &&
            std::ranges::count(own.breaches, breach.place, &BreachNews::place) == 0) {
            own.breaches.push_back(breach);
        }
    }
}

/// Each who has news tells those of `listeners` who are within earshot. It is not passed on again by voice.
void speak(const Surroundings& world, const GroupTurn& turn, const std::vector<Agent*>& listeners) {
    std::vector<std::pair<const Agent*, Percepts>> speakers;
    for (const Agent& agent : turn.members()) {
        if (!listeners.empty() && onTheNet(agent, Comms::Voice) && agent.senses.percepts.worthTelling()) {
            speakers.emplace_back(&agent, newsOf(agent));
        }
    }
    if (speakers.empty()) {
        return;
    }
    Polyline places;
    for (const Agent* listener : listeners) {
        places.push_back(listener->body.position);
    }
    const NeighbourIndex index(std::move(places), speakers.size());
    for (const auto& [speaker, news] : speakers) {
        for (const std::size_t i : index.within(speaker->body.position, world.scenario->links.voice)) {
            if (listeners[i] != speaker) {
                tell(*listeners[i], news, 0, world.seconds);
            }
        }
    }
}

void transmit(const Surroundings& world, Group& group, const Agent& sender) {
    const Links& links = world.scenario->links;
    Percepts news = newsOf(sender);
    std::erase_if(news.sightings, [&](const Sighting& sighting) {
        const auto [entry, fresh] = group.reportedAt.try_emplace(
            {links.unlimited() ? UnitId() : sender.unit.id, sighting.id}, world.seconds);
        if (!fresh && world.seconds - entry->second < (links.delay > 0 ? reportInterval : 1e-6)) {
            return true;
        }
        entry->second = world.seconds;
        return false;
    });
    for (Sighting& sighting : news.sightings) {
        blurForRadio(*world.scenario, world.seed, sighting);
    }
    if (news.worthTelling()) {
        group.inTransit.push_back(
            {world.seconds, world.seconds + links.delay, sender.body.position, std::move(news)});
    }
}

/// What a unit has found out for itself about a danger area or a breach goes to its whole side, and not only
/// its team.
void reportObstacles(const Surroundings& world, GroupTurn& turn, const Agent& agent) {
    const Percepts& own = agent.senses.percepts;
    if ((own.hazardsFound.empty() && own.hazardsTold.empty() && own.breaches.empty()) ||
        !onTheNet(agent, Comms::Radio) || agent.unit.side == Side::Neutral) {
        return;
    }
    Percepts news = newsOf(agent);
    Percepts report{.hazardsTold = std::move(news.hazardsTold), .breaches = std::move(news.breaches)};
    std::erase_if(report.hazardsTold, [&](const HazardNews& told) { return told.toldBy != agent.unit.id; });
    if (report.worthTelling()) {
        turn.outbox.tips.emplace_back(agent.unit.side,
                                      Message{world.seconds, world.seconds + world.scenario->links.delay,
                                              agent.body.position, std::move(report)});
    }
}

/// So does where a missing person is.
void reportMissing(const Surroundings& world, GroupTurn& turn, const Agent& agent) {
    constexpr double interval = 60;
    for (const Sighting& sighting : agent.senses.percepts.sightings) {
        if (!sighting.missing || sighting.heard || !onTheNet(agent, Comms::Radio)) {
            continue;
        }
        // No unit reports itself, so its own name is free to stand for the whole side.
        const auto [entry, fresh] =
            turn.group.reportedAt.try_emplace({sighting.id, sighting.id}, world.seconds);
        if (fresh || world.seconds - entry->second >= interval) {
            entry->second = world.seconds;
            Sighting told = sighting;
            told.toldBy = agent.unit.id;
            blurForRadio(*world.scenario, world.seed, told);
            turn.outbox.tips.emplace_back(agent.unit.side,
                                          Message{world.seconds,
                                                  world.seconds + world.scenario->links.delay,
                                                  agent.body.position,
                                                  {.sightings = {told}}});
        }
    }
}

/// False if nothing was due.
bool deliver(const Surroundings& world, GroupTurn& turn) {
    return std::erase_if(turn.group.inTransit, [&](const Message& message) {
               if (message.dueAt > world.seconds) {
                   return false;
               }
               for (Agent& agent : turn.members()) {
                   if (onTheNet(agent, Comms::Radio) &&
                       (!message.sentFrom ||
                        radioReaches(*world.scenario, *message.sentFrom, agent.body.position))) {
                       tell(agent, message.news, world.seconds - message.sentAt, world.seconds);
                   }
               }
               return true;
           }) > 0;
}

} // namespace

void communicate(const Snapshot& snapshot, GroupTurn& turn) {
    const Surroundings& world = snapshot.world;
    for (const Agent& agent : turn.members()) {
        reportObstacles(world, turn, agent);
        reportMissing(world, turn, agent);
    }
    if (turn.group.agents.size() == 1) {
        deliver(world, turn);
        return;
    }
    std::vector<Agent*> everyone;
    std::vector<Agent*> withoutRadios;
    for (Agent& agent : turn.members()) {
        if (onTheNet(agent, Comms::Voice)) {
            everyone.push_back(&agent);
        }
        if (agent.senses.looked && agent.unit.comms == Comms::Voice) {
            withoutRadios.push_back(&agent);
        }
    }
    // Where radios are perfect and all have them, voices add nothing.
    const Links& links = world.scenario->links;
    if (links.delay > 0 || links.error > 0 || !links.unlimited() || !withoutRadios.empty()) {
        speak(world, turn, everyone);
    }
    for (const Agent* agent : everyone) {
        if (agent->unit.comms == Comms::Radio && agent->senses.percepts.worthTelling()) {
            transmit(world, turn.group, *agent);
        }
    }
    if (deliver(world, turn)) {
        speak(world, turn, withoutRadios);
    }
}

} // namespace defilade
