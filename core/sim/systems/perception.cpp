#include "core/sim/systems.h"
#include "core/sim/systems/danger_areas.h"
#include "core/sim/systems/noticing.h"

namespace defilade {
namespace {

bool seesAt(const Surroundings& world, const Agent& agent, Point place, double height, double signature,
            bool underground = false) {
    return faintnessFrom(*world.scenario, agent.body, world.visibility.limited(agent.viewpoint(), signature),
                         place, height, underground)
        .has_value();
}

/// Most are too far off to be worth a closer look. `slack` is how far the two may have drawn apart since the
/// last.
bool isWithinReach(const Agent& agent, const Presence& other, double slack) {
    const Sensor& sensor = agent.unit.sensor;
    const Point gap = other.place() - agent.body.position;
    const double farthest =
        std::max(sensor.farthest() * other.look.signature + slack, sensor.hearing * other.noise) + 2;
    return dot(gap, gap) <= farthest * farthest;
}

std::optional<Sighting> sense(const Surroundings& world, const Agent& agent, const Look& look,
                              const Presence& other) {
    const Sensor& sensor = agent.unit.sensor;
    const Point gap = other.place() - agent.body.position;
    const std::optional<Point> seen = look.notice(other);
    const double earshot = world.visibility.earshot(sensor, other.noise);
    if (!seen && dot(gap, gap) >= earshot * earshot) {
        return std::nullopt;
    }
    Sighting sighting = other.look;
    sighting.heard = !seen;
    sighting.range = length(gap);
    if (seen) {
        sighting.viewpoint.position = *seen;
        sighting.range = distance(agent.body.position, *seen);
    } else {
        sighting.armed = other.firing;
        // An ear is out by up to a tenth of the distance, in a way that stays the same for each pair.
        Random error(world.seed, agent.unit.id.text, sighting.id.text);
        sighting.viewpoint.position = world.scenario->terrain.grid.clamp(
            other.place() + directionOf(error.uniform(0, 360)) * (length(gap) * error.uniform(0.03, 0.1)));
    }
    return sighting;
}

/// A villager who sees a side's opponent may tell that side.
void considerInforming(const Surroundings& world, GroupTurn& turn, Agent& agent, const Presence& other,
                       Sighting sighting) {
    constexpr double secondThoughts = 1800;
    const Informing& informing = agent.unit.informing;
    const Side told = informing.side == Informs::Blue ? Side::Blue : Side::Red;
    std::optional<double>& informedAt = agent.senses.informedAt;
    if (agent.unit.side != Side::Neutral || informing.side == Informs::Nobody || !opposed(told, other.side) ||
        sighting.finished || (informedAt && world.seconds - *informedAt < secondThoughts)) {
        return;
    }
    informedAt = world.seconds;
    if (agent.senses.informing.chance(informing.chance)) {
        sighting.toldBy = agent.unit.id;
        turn.outbox.tips.emplace_back(told, Message{.sentAt = world.seconds,
                                                    .dueAt = world.seconds + informing.delay,
                                                    .news = {.sightings = {std::move(sighting)}}});
    }
}

/// Others' shots are one noise for as long as they go on.
void noteShots(const Surroundings& world, Agent& agent, Point place) {
    std::vector<Noise>& noises = agent.senses.percepts.noises;
    if (!agent.beliefs.hearsMoreShots(place, world.seconds) && noises.empty()) {
        noises.push_back({.place = place, .sound = Cause::Gunfire});
    }
}

/// One that is nothing to it is only remarked on, and not again while it stays about.
void noteBystander(const Surroundings& world, GroupTurn& turn, Agent& agent, const Presence& other,
                   const std::optional<Sighting>& sighting) {
    constexpr double forgottenAfter = 900;

    if (sighting && other.firing) {
        noteShots(world, agent, sighting->viewpoint.position);
    }
    if (!sighting || sighting->heard) {
        return;
    }
    const auto [entry, fresh] = agent.senses.bystanders.try_emplace(sighting->id, world.seconds);
    if ((fresh || world.seconds - entry->second > forgottenAfter) && !agent.inFormation() &&
        !agent.arrived()) {
        Event& event = turn.raise(EventKind::Sighted, agent);
        event.other = sighting->id;
        event.metres = sighting->range;
    }
    entry->second = world.seconds;
    considerInforming(world, turn, agent, other, *sighting);
}

/// True if one that was thought to stand somewhere is plainly not there.
bool isMissing(const Snapshot& snapshot, const Agent& agent, const Contact& contact) {
    constexpr double sameSpot = 5;
    const Presence* truth = snapshot.poses.find(contact.last.id);
    const bool overlooked = agent.unit.sensor.model == SensorModel::Chance && truth != nullptr &&
                            truth->sensible &&
                            distance(truth->place(), contact.place()) <= contact.last.error + sameSpot;
    return !overlooked && hasGoodViewOf(snapshot.world, agent, contact);
}

void senseOthers(const Snapshot& snapshot, GroupTurn& turn, Agent& agent) {
    const Surroundings& world = snapshot.world;
    Percepts& percepts = agent.senses.percepts;
    const double slack = (agent.body.speed + snapshot.poses.greatestSpeed()) * sinceLastLook(world, agent);
    std::optional<Look> look;
    for (const Presence* other : snapshot.poses.othersNear(
             agent.unit.side, agent.body.position, snapshot.poses.reachOf(agent.unit.sensor) + slack)) {
        std::optional<Sighting> sighting;
        if (other->sensible && isWithinReach(agent, *other, slack)) {
            if (!look) {
                look.emplace(snapshot, agent);
            }
            sighting = sense(world, agent, *look, *other);
        }
        if (!agent.heeds(other->side, other->look.missing)) {
            noteBystander(world, turn, agent, *other, sighting);
        } else if (sighting) {
            percepts.sightings.push_back(std::move(*sighting));
        } else if (other->fallen && !agent.beliefs.knowsFallen(other->look.id) &&
                   seesAt(world, agent, other->place(), other->stature, 1, other->underground)) {
            percepts.fallen.push_back(other->look.id);
        }
    }
    for (const Contact& contact : agent.beliefs.contacts()) {
        const Sighting& last = contact.last;
        if (!last.moving && std::ranges::count(percepts.sightings, last.id, &Sighting::id) == 0 &&
            isMissing(snapshot, agent, contact)) {
            percepts.missing.push_back(last.id);
        }
    }
}

/// A gap is known to those who see it, stand by it, or hear it blown.
void senseBreaches(const Snapshot& snapshot, const Agent& agent, Percepts& percepts) {
    const Surroundings& world = snapshot.world;
    constexpr double beside = 10;
    constexpr double farthestSeen = 300;
    for (const Opening& gap : world.openings) {
        const double metres = distance(agent.body.position, gap.place);
        // Its own side's charge is no alarm, and so is not among its percepts.
        const auto blowsIt = [&](const Noise& noise) {
            return noise.sound == Cause(Cause::Blast, gap.barrier.text) &&
                   metres < world.visibility.earshot(agent.unit.sensor, noise.range);
        };
        if (!agent.beliefs.knowsOfBreach(gap.place) &&
            (metres < beside || std::ranges::any_of(snapshot.noises, blowsIt) ||
             (metres < farthestSeen && seesAt(world, agent, gap.place, 1, 1)))) {
            percepts.breaches.push_back({gap.barrier, gap.place});
        }
    }
}

void senseFireAndNoise(const Snapshot& snapshot, const Agent& agent, Percepts& percepts) {
    const Point here = agent.body.position;
    for (const auto& [side, place] : snapshot.poses.impacts()) {
        if (opposed(agent.unit.side, side) && distance(place, here) < snapshot.scenario().combat.range) {
            percepts.impacts.push_back(place);
        }
    }
    for (const Noise& noise : snapshot.noises) {
        if (agent.hears(noise, snapshot.world.visibility)) {
            percepts.noises.push_back(noise);
        }
    }
}

void lookRound(const Snapshot& snapshot, GroupTurn& turn, Agent& agent) {
    senseOthers(snapshot, turn, agent);
    senseFireAndNoise(snapshot, agent, agent.senses.percepts);
    senseBreaches(snapshot, agent, agent.senses.percepts);
    findHazards(snapshot.world, agent);
    agent.senses.lookedAt = snapshot.world.seconds;
}

} // namespace

void perceive(const Snapshot& snapshot, GroupTurn& turn) {
    bool contact = false;
    for (Agent& agent : turn.members()) {
        if (agent.senses.looked) {
            lookRound(snapshot, turn, agent);
            contact = contact || agent.senses.percepts.worthTelling();
        }
    }
    // Those who were not due to look may be told at once, and so look for themselves.
    for (Agent& agent : turn.members()) {
        if (contact && !agent.senses.looked && !agent.ending && !agent.captive()) {
            agent.senses.looked = true;
            lookRound(snapshot, turn, agent);
        }
    }
}

} // namespace defilade
