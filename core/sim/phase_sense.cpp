#include "core/base/text.h"
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {
namespace {

/// Metres within which a shot is heard.
constexpr double gunfireNoise = 1500;

/// In a fight, detection is at once.
bool alert(const Agent& agent) {
    return agent.unit.armed() || agent.taskMind || agent.body.suppression.pinned ||
           agent.urge.stance != Stance::None;
}

} // namespace

void World::senseAndBelieve(const std::stop_token& stop) {
    const bool onTheSecond = edited_ || tickLength_.due(now_, 1);
    const Visibility before =
        onTheSecond ? std::exchange(visibility_,
                                    Visibility::of(scenario_->weather, scenario_->start.after(seconds())))
                    : visibility_;
    const bool dimmed = before != visibility_;
    const bool stirred = edited_ || joined_ || !bangs_.empty();
    bool anyLooks = false;
    for (Agent& agent : agents_) {
        if (dimmed && !agent.beliefs.contacts().empty()) {
            agent.cause = before.light != visibility_.light ? "the light changed" : "the weather changed";
        }
        if (onTheSecond) {
            feelTheHeat(agent);
        }

        const double interval = agent.unit.lookInterval;
        agent.looked = !agent.ending && (stirred || alert(agent) ||
                                         (interval == 1 ? onTheSecond : tickLength_.due(now_, interval)));
        anyLooks = anyLooks || agent.looked;
    }
    std::vector<Percepts> percepts(anyLooks ? agents_.size() : 0);
    if (anyLooks) {
        const Presences others = presences();
        forEachAgent(true, [&](Agent& agent) {
            if (agent.looked) {
                percepts[&agent - agents_.data()] =
                    lookRound(agent, others.at(static_cast<std::size_t>(agent.unit.side)));
            }
        });
        shareSightings(percepts);
    }
    forEachAgent(anyLooks, [&](Agent& agent) {
        if (agent.looked) {
            believe(agent, percepts[&agent - agents_.data()]);
        }
        if (agent.unit.armed() ? edited_ || now_ == Tick() : !agent.cause.empty() && agent.travels()) {
            judgeStandOffs(agent);
            agent.danger.update(*scenario_, agent.unit, agent.beliefs, visibility_, stop);
        }
    });
    briefTeams();
    bangs_.clear();
}

std::optional<World::Presence> World::presenceOf(const Agent& agent) const {
    if (agent.ending == Outcome::Killed || agent.riding()) {
        return std::nullopt;
    }
    const Silhouette shape = Silhouette::of(*scenario_, agent.unit, agent.body.gait);
    const bool shooting = agent.fighting.firedAt && seconds() - *agent.fighting.firedAt <= 1;
    const bool moving = agent.moving(now_);
    const double speed = agent.body.speed > 0 ? agent.body.speed : scenario_->speedOf(agent.unit);
    const double din = moving ? agent.mobility.platform.noise : 0;
    return Presence{{.id = agent.unit.id,
                     .viewpoint = agent.viewpoint(),
                     .moving = moving,
                     .height = shape.height,
                     .signature = shape.signature,
                     .velocity = agent.body.facing * (moving ? speed : 0),
                     .finished = !agent.inPlay(),
                     .hurrying = moving && agent.body.gait == Gait::Run},
                    shooting ? gunfireNoise : din};
}

World::Presences World::presences() const {
    Presences all;
    const auto facing = [&](Side side) -> std::vector<Presence>& { return all[side == Side::Blue ? 1 : 0]; };
    for (const Agent& agent : agents_) {
        if (std::optional<Presence> presence =
                agent.unit.side != Side::Neutral ? presenceOf(agent) : std::nullopt) {
            facing(agent.unit.side).push_back(std::move(*presence));
        }
    }
    for (const Outsider& outsider : outsiders_) {
        const Report& report = outsider.report;
        const Silhouette shape = Silhouette::of(*scenario_, outsider.asUnit(), Gait::Walk);
        const bool moving = report.velocity != Point();
        if (outsider.active() && report.side != Side::Neutral &&
            scenario_->terrain.grid.contains(outsider.position)) {
            facing(report.side)
                .push_back({{report.id, outsider.viewpoint(), moving, shape.height, shape.signature,
                             report.velocity},
                            moving ? scenario_->platforms[report.platform].noise : 0});
        }
    }
    return all;
}

std::optional<Sighting> World::sense(const Agent& agent, const Presence& other) const {
    const Point place = other.look.viewpoint.position;
    const bool seen =
        sees(scenario_->terrain, scenario_->grounds,
             visibility_.limited(agent.viewpoint(), other.look.signature), place, other.look.height);
    const Point gap = place - agent.body.position;
    const double earshot = visibility_.earshot(agent.unit.sensor, other.noise);
    if (!seen && dot(gap, gap) >= earshot * earshot) {
        return std::nullopt;
    }
    Sighting sighting = other.look;
    sighting.heard = !seen;
    sighting.range = length(gap);
    if (!seen) {
        // An ear is out by up to a tenth of the distance, in a way that stays the same for each pair.
        Random error(seed_, agent.unit.id.text, sighting.id.text);
        sighting.viewpoint.position = scenario_->terrain.grid.clamp(
            place + directionOf(error.uniform(0, 360)) * (length(gap) * error.uniform(0.03, 0.1)));
    }
    return sighting;
}

Percepts World::lookRound(Agent& agent, std::span<const Presence> others) const {
    Percepts percepts;
    for (const Presence& other : others) {
        // Nearly all are too far off to be worth a closer look.
        const Point gap = other.look.viewpoint.position - agent.body.position;
        const double farthest = std::max(agent.unit.sensor.range * other.look.signature,
                                         agent.unit.sensor.hearing * other.noise) +
                                2;
        if (std::optional<Sighting> sighting =
                dot(gap, gap) <= farthest * farthest ? sense(agent, other) : std::nullopt) {
            percepts.sightings.push_back(std::move(*sighting));
        }
    }
    for (const Contact& contact : agent.beliefs.contacts()) {
        const Sighting& last = contact.last;
        if (!last.moving && std::ranges::count(percepts.sightings, last.id, &Sighting::id) == 0 &&
            sees(scenario_->terrain, scenario_->grounds,
                 visibility_.limited(agent.viewpoint(), last.signature), last.viewpoint.position,
                 last.height)) {
            percepts.missing.push_back(last.id);
        }
    }
    noticeFighting(agent, percepts);
    std::ranges::copy_if(bangs_, std::back_inserter(percepts.bangs), [&](const Bang& bang) {
        return bang.maker != agent.unit.side && !agent.inside.contains(bang.hazard) &&
               distance(bang.place, agent.body.position) < visibility_.earshot(agent.unit.sensor, bang.noise);
    });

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
    Beliefs::News news = agent.beliefs.absorb(percepts, seconds(), agent.unit.memory);
    agent.beliefs.noteImpacts(percepts.impacts, seconds(), scenario_->combat.fireMemory);
    agent.fighting.shotAt = percepts.impacts.empty() ? agent.fighting.shotAt : seconds();
    // What it notices after arriving is no part of its story.
    if (agent.arrived()) {
        return;
    }
    const std::string& name = agent.unit.id.text;
    // An armed unit does not replan at each step that an opponent takes.
    if (agent.unit.armed()) {
        news.faded = news.moved = {};
    }
    // From the least telling cause to the most.
    for (const UnitId& id : news.faded) {
        agent.doubt =
            agent.cause.empty() ? fmt::format("it is less sure where {} has got to", id.text) : agent.doubt;
        agent.cause = agent.cause.empty() ? agent.doubt : agent.cause;
    }
    for (const UnitId& id : news.dropped) {
        agent.cause = fmt::format("it no longer expects {} where it last saw it", id.text);
    }
    for (const UnitId& id : news.moved) {
        agent.cause = fmt::format(
            "it {} {} move",
            std::ranges::find(percepts.sightings, id, &Sighting::id)->heard ? "heard" : "saw", id.text);
    }
    for (const Bang& bang : percepts.bangs) {
        raise(EventKind::Heard, agent,
              fmt::format("{} hears {}, {} away.", name, bang.sound,
                          formatDistance(distance(agent.body.position, bang.place))));
        agent.cause = "it heard " + bang.sound;
    }
    for (const UnitId& id : news.heard) {
        raise(EventKind::Heard, agent,
              fmt::format("{} hears {}, {} away.", name, id.text,
                          formatDistance(distance(agent.body.position, placeOf(id).value_or(Point())))));
        agent.cause = "it heard " + id.text;
    }
    for (const UnitId& id : news.sighted) {
        agent.cause = "it saw " + id.text;
        if (std::ranges::find(percepts.sightings, id, &Sighting::id)->relayed) {
            continue;
        }
        const Point place = placeOf(id).value_or(Point());
        const std::string away = formatDistance(distance(agent.body.position, place));
        if (agent.unit.side == Side::Red) {
            raise(agent, {now_, EventKind::Detected, id, place,
                          fmt::format("{} is seen by {}, from {}.", id.text, name, away)});
        } else {
            raise(EventKind::Sighted, agent, fmt::format("{} sees {}, {} away.", name, id.text, away));
        }
    }
    for (const HazardId& id : percepts.hazardsFound) {
        raise(EventKind::HazardFound, agent, fmt::format("{} finds the danger area {}.", name, id.text));
        agent.cause = "it found the danger area " + id.text;
    }
}

} // namespace defilade
