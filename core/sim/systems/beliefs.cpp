#include "core/sim/setup.h"
#include "core/sim/systems.h"
#include "core/sim/systems/danger.h"
#include "core/sim/systems/drills.h"

namespace defilade {
namespace {

/// It is told of whichever of the two has somewhere to get to. Between fighters, it is told only once.
void reportSighting(GroupTurn& turn, const Agent& agent, const Presence& seen, const Sighting& sighting) {
    const double metres = sighting.range;

    if (seen.travels && !seen.look.finished && !seen.look.neutral && !(seen.tactical && agent.travels())) {
        Event& event = turn.raise(EventKind::Detected, agent);
        event.unit = seen.look.id;
        event.other = agent.unit.id;
        event.place = sighting.viewpoint.position;
        event.metres = metres;
    }
    const auto saidAlready = [&](const std::pair<std::size_t, Event>& raised) {
        return raised.second.kind == EventKind::Sighted && raised.second.other == seen.look.id &&
               std::ranges::binary_search(turn.group.agents, raised.first);
    };
    if ((agent.travels() || !seen.travels || seen.look.missing) &&
        !(agent.inFormation() && std::ranges::any_of(turn.outbox.events, saidAlready))) {
        Event& event = turn.raise(EventKind::Sighted, agent);
        event.other = seen.look.id;
        event.metres = metres;
    }
}

/// Those who follow a leader are told with it, and that is not said again for each.
void reportNews(GroupTurn& turn, const Agent& agent, const UnitId& teller, const Cause& cause,
                const Sighting* sighting = nullptr) {
    if (agent.followsAnother()) {
        return;
    }
    Event& event = turn.raise(EventKind::Told, agent);
    event.other = teller;
    event.cause = cause;
    if (sighting != nullptr) {
        event.duration = sighting->age;
        event.metres = sighting->range;
    }
}

/// True if it already knows of another near that one, or has one before it among those who are `fresh`. One
/// event does for a whole group.
bool isOneOfMany(const Agent& agent, const UnitId& id, double now, const std::vector<UnitId>& fresh) {
    const Contact* contact = agent.beliefs.contactWith(id);
    return contact != nullptr && std::ranges::any_of(agent.beliefs.contacts(), [&](const Contact& other) {
               const auto place = std::ranges::find(fresh, other.last.id);
               return (place == fresh.end() || &*place < &id) && other.seenAt > now - 120 &&
                      distance(other.place(), contact->place()) < 300;
           });
}

void noticeWhatIsTold(GroupTurn& turn, Agent& agent, const Beliefs::News& news, double now) {
    const Percepts& percepts = agent.senses.percepts;
    Cause& cause = agent.navigation.cause;
    for (const BreachNews& breach : percepts.breaches) {
        const bool sensed = breach.toldBy.text.empty();
        cause = {sensed ? Cause::Breach : Cause::ToldOfBreach, breach.barrier.text};
        if (!sensed) {
            reportNews(turn, agent, breach.toldBy, cause);
        }
    }
    for (const UnitId& id : news.told) {
        const Sighting& sighting = *std::ranges::find(percepts.sightings, id, &Sighting::id);
        cause = {Cause::ToldOfOpponent, id.text};
        if (!isOneOfMany(agent, id, now, news.told)) {
            reportNews(turn, agent, sighting.toldBy, cause, &sighting);
        }
    }
    for (const HazardNews& told : percepts.hazardsTold) {
        if (told.toldBy != agent.unit.id) {
            cause = {told.safe ? Cause::HazardSafe : Cause::ToldOfHazard, told.hazard.text};
            reportNews(turn, agent, told.toldBy, cause);
        } else if (told.safe && cause.kind != Cause::SetOffHazard) {
            cause = {Cause::HazardSafe, told.hazard.text};
        }
    }
}

/// It takes a moment to grasp that there is someone, unless it is already on its guard.
void startle(const Surroundings& world, Agent& agent, const Beliefs::News& news) {
    constexpr double onGuardFor = 60;
    double& reactsAt = agent.senses.reactsAt;
    if ((!news.sighted.empty() || !news.heard.empty()) && agent.unit.sensor.model == SensorModel::Chance &&
        !agent.kind->tactical && !takesTurns(agent.decision.stance) && world.now > Tick() &&
        !world.editTouches(agent) && (reactsAt == 0 || world.seconds > reactsAt + onGuardFor)) {
        reactsAt = world.seconds + agent.unit.reactionTime;
    }
}

/// Gives the unit a cause to look at its route again: from the least telling to the most.
void takeNotice(const Snapshot& snapshot, GroupTurn& turn, Agent& agent, const Beliefs::News& news) {
    const Poses& poses = snapshot.poses;
    const Percepts& percepts = agent.senses.percepts;
    const auto sightingOf = [&](const UnitId& id) {
        return std::ranges::find(percepts.sightings, id, &Sighting::id);
    };
    Cause& cause = agent.navigation.cause;
    if (!news.faded.empty() && !cause) {
        cause = {Cause::ContactFaded, news.faded.front().text};
    }
    for (const UnitId& id : news.dropped) {
        cause = {Cause::ContactGone, id.text};
    }
    for (const UnitId& id : news.moved) {
        cause = {sightingOf(id)->heard ? Cause::HeardMove : Cause::SawMove, id.text};
        if (sightingOf(id)->relayed) {
            cause.kind = Cause::ToldOfOpponent;
        }
    }
    noticeWhatIsTold(turn, agent, news, snapshot.world.seconds);
    for (const Noise& noise : percepts.noises) {
        Event& event = turn.raise(EventKind::Heard, agent);
        event.cause = cause = noise.sound;
        event.metres = distance(agent.body.position, noise.place);
    }
    for (const UnitId& id : news.heard) {
        cause = {Cause::Heard, id.text};
        if (!agent.followsAnother() && !isOneOfMany(agent, id, snapshot.world.seconds, news.heard)) {
            Event& event = turn.raise(EventKind::Heard, agent);
            event.other = id;
            if (sightingOf(id)->armed) {
                event.cause = Cause::Gunfire;
            }
            event.metres = distance(agent.body.position, poses.find(id)->place());
        }
    }
    for (const UnitId& id : news.sighted) {
        cause = {sightingOf(id)->relayed ? Cause::ToldOfOpponent : Cause::Saw, id.text};
        if (!sightingOf(id)->relayed && std::ranges::count(news.reappeared, id) == 0) {
            reportSighting(turn, agent, *poses.find(id), *sightingOf(id));
        }
    }
    for (const HazardId& id : percepts.hazardsFound) {
        turn.raise(EventKind::HazardFound, agent).subject = id.text;
        cause = {Cause::FoundHazard, id.text};
    }
}

bool noticesAttack(const Snapshot& snapshot, const Agent& agent) {
    const Percepts& percepts = agent.senses.percepts;
    const auto fires = [&](const Sighting& sighting) {
        const Presence* other = snapshot.poses.find(sighting.id);
        return !sighting.relayed && other != nullptr && other->firing &&
               opposed(agent.unit.side, other->side);
    };
    return std::ranges::any_of(percepts.sightings, fires) ||
           std::ranges::any_of(percepts.noises,
                               [](const Noise& noise) { return noise.sound.kind == Cause::Blast; });
}

void absorb(const Snapshot& snapshot, GroupTurn& turn, Agent& agent) {
    const double now = snapshot.world.seconds;
    const Percepts& percepts = agent.senses.percepts;
    Beliefs::News news = agent.beliefs.absorb(percepts, now, agent.unit.memory);
    agent.beliefs.noteImpacts(percepts.impacts, now, snapshot.scenario().combat.fireMemory);
    if (!percepts.impacts.empty()) {
        agent.exposure.shotAt = now;
    }
    if (agent.engagement() == Engagement::ReturnFire && noticesAttack(snapshot, agent)) {
        agent.exposure.attackNoticedAt = now;
    }
    if (!percepts.breaches.empty()) {
        agent.navigation.land = landKnownTo(snapshot.world, agent);
    }
    startle(snapshot.world, agent, news);
    heedHazards(snapshot.world, agent);
    // In a fight, a unit does not replan at each step that an opponent takes.
    if (agent.kind->tactical) {
        news.faded = news.moved = {};
    }
    // What it notices after arriving is no part of its story.
    if (!agent.arrived()) {
        takeNotice(snapshot, turn, agent, news);
    }
    agent.senses.percepts = {};
}

} // namespace

void believe(const Snapshot& snapshot, GroupTurn& turn) {
    const Surroundings& world = snapshot.world;
    for (Agent& agent : turn.members()) {
        if (agent.senses.looked) {
            absorb(snapshot, turn, agent);
        }
        // A tactical mind's is otherwise brought up to date as it plans.
        const bool stale = agent.kind->tactical ? world.editTouches(agent) || world.now == Tick()
                                                : agent.navigation.cause && agent.travels();
        if (stale && (agent.kind->tactical || !agent.inFormation())) {
            updateDanger(snapshot, turn, agent);
        }
    }
}

} // namespace defilade
