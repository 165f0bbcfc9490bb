#include "core/base/text.h"
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {

void World::move() {
    for (Agent& agent : agents_) {
        // An area can also come to a unit that stands still: at the start, or through an edit.
        if (!agent.ending && (edited_ || now_.count == 1)) {
            meetHazards(agent, agent.body.position);
        }
        const double work = agent.body.work;
        walk(agent);
        if (agent.inPlay()) {
            tire(agent, agent.body.work - work);
        }
        watchTheClock(agent);
    }
    catchOpponents();
}

void World::walk(Agent& agent) {
    const bool onErrand = agent.guide() == &agent.errand;
    Navigator& guide = onErrand ? agent.errand : agent.navigator;
    double left = tickLength_.seconds;
    while (left > 0 && !agent.riding() && agent.guide() != nullptr && guide.underWay() && agent.free(now_)) {
        const Point from = agent.body.position;
        const Point next = guide.nextPoint();
        // A patrol knows its next leg only when it gets there, and does not stop for it.
        const std::optional<Point> beyond = guide.pointAfterNext();
        const bool marching = !onErrand && !agent.travels();
        left = agent.body.walk(*scenario_, agent.unit, next, left, marching ? beyond.value_or(next) : beyond);
        meetHazards(agent, from);
        lively_ = lively_ || (agent.urge.stance != Stance::None && agent.body.position == next);
        if (agent.ending || agent.body.position != next || !guide.passPoint()) {
            continue;
        }
        if (onErrand) {
            // A follower's station moves on.
            agent.errandState =
                agent.urge.action == Urge::Action::Follow ? agent.errandState : Situation::Errand::There;
        } else if (agent.commanded()) {
            agent.urge.way = guide.targets();
            ++agent.reached;
        } else {
            reachTarget(agent);
        }
    }
    agent.body.speed = left == tickLength_.seconds ? 0 : agent.body.speed;
}

void World::reachTarget(Agent& agent) {
    const Waypoint stop = agent.mind.nextStop() != nullptr ? *agent.mind.nextStop() : Waypoint();
    const double late = seconds() - stop.deadline.value_or(seconds());
    const std::string lateness = late >= 1 ? ", " + formatSpan(std::floor(late)) + " late" : "";
    const std::string& name = agent.unit.id.text;
    agent.mind.reachedTarget();
    if (agent.mind.arrived() && !agent.arrived()) {
        raise(EventKind::Waypoint, agent,
              fmt::format("{} reaches its goal{}, and holds it.", name, lateness));
    } else if (agent.arrived()) {
        raise(EventKind::Arrived, agent,
              fmt::format("{} arrives after {}{}.", name, formatDistance(agent.body.travelled), lateness));
    } else if (agent.unit.goal) {
        const std::size_t number = agent.unit.waypoints.size() + 1 - agent.navigator.targets().size();
        agent.waitingUntil = stop.wait > 0 ? now_ + Tick{1} + tickLength_.ticksIn(stop.wait) : Tick();
        raise(EventKind::Waypoint, agent,
              stop.wait > 0 ? fmt::format("{} reaches waypoint {}{}, and waits for {}.", name, number,
                                          lateness, formatSpan(stop.wait))
                            : fmt::format("{} passes waypoint {}{}.", name, number, lateness));
        profile(agent);
    }
}

// All are judged before any is caught, so that the order of the units does not matter.
void World::catchOpponents() {
    const auto inSight = [&](const Agent& catcher, const Agent& other) {
        const std::optional<Presence> presence = presenceOf(other);
        return presence && !sense(catcher, *presence).value_or(Sighting{.heard = true}).heard;
    };
    std::vector<std::pair<Agent*, const Agent*>> catches;
    // For each side, its opponents. They are listed when first needed.
    std::array<std::optional<std::vector<std::reference_wrapper<Agent>>>, 3> quarries;
    for (const Agent& catcher : agents_) {
        if (catcher.ending || catcher.evader || catcher.unit.armed() ||
            catcher.unit.reaction == Reaction::Ignore) {
            continue;
        }
        auto& quarry = quarries.at(static_cast<std::size_t>(catcher.unit.side));
        if (!quarry) {
            std::ranges::copy_if(agents_, std::back_inserter(quarry.emplace()), [&](const Agent& other) {
                return opposed(catcher.unit.side, other.unit.side) && other.inPlay();
            });
        }
        for (Agent& other : *quarry) {
            if (std::abs(catcher.body.position.x - other.body.position.x) <= catcher.unit.catchRange + 1 &&
                distance(catcher.body.position, other.body.position) <= catcher.unit.catchRange &&
                inSight(catcher, other) &&
                !scenario_->terrain.wallBetween(catcher.body.position, other.body.position)) {
                catches.emplace_back(&other, &catcher);
            }
        }
    }
    for (const auto& [caught, catcher] : catches) {
        if (!caught->ending) {
            end(*caught, Outcome::Caught, EventKind::Caught,
                fmt::format("{} is caught by {}.", caught->unit.id.text, catcher->unit.id.text));
        }
    }
}

void World::watchTheClock(Agent& agent) {
    if (agent.mind.nextStop() != nullptr && !agent.ending) {
        for (const std::size_t number : agent.mind.newlyLate(seconds())) {
            raise(EventKind::Late, agent,
                  fmt::format("{} misses the deadline at {}.", agent.unit.id.text,
                              number == 0 ? "its goal" : fmt::format("waypoint {}", number)));
        }
    }
}

void World::meetHazards(Agent& agent, Point from) {
    watchStandOffs(agent, from);
    const std::string& name = agent.unit.id.text;
    for (std::size_t i = 0; i < hazardShapes_.size() && !agent.ending; ++i) {
        const Hazard& hazard = scenario_->hazards[i];
        if (!hazardShapes_[i].enteredBy(from, agent.body.position)) {
            if (!agent.inside.empty()) {
                agent.inside.erase(hazard.id);
            }
            continue;
        }
        if (hazard.belongsTo(agent.unit.side) || !agent.inside.insert(hazard.id).second) {
            continue;
        }
        raise(EventKind::HazardEntered, agent,
              fmt::format("{} enters the danger area {}.", name, hazard.id.text));
        if (!agent.triggerLuck.chance(hazard.effectChance)) {
            continue;
        }
        // Only a unit that sets an area off learns of it this way; one that is lucky walks on unaware.
        if (!agent.beliefs.knows(hazard, agent.unit.side)) {
            agent.beliefs.learnOf(hazard.id);
            agent.cause = "it set off " + hazard.id.text;
        }
        bangs_.push_back({hazard.id, agent.body.position, hazard.noise, hazard.id.text + " go off"});
        if (hazard.effect == HazardEffect::Stop) {
            end(agent, Outcome::Stopped, EventKind::Stopped,
                fmt::format("{} is stopped by {}.", name, hazard.id.text));
        } else {
            agent.heldUntil = std::max(agent.heldUntil, now_ + Tick{1}) + tickLength_.ticksIn(hazard.delay);
            raise(EventKind::Delayed, agent,
                  fmt::format("{} is held up by {} for {}.", name, hazard.id.text,
                              formatDuration(hazard.delay)));
        }
    }
}

} // namespace defilade
