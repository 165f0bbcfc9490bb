#include "core/base/text.h"
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {

void World::move() {
    for (Agent& agent : agents_) {
        // An area can also come to a unit that stands still: at the start, or through an edit.
        if (!agent.stopped && (edited_ || now_.count == 1)) {
            meetHazards(agent, agent.body.position);
        }
        walk(agent);
        watchTheClock(agent);
    }
}

void World::walk(Agent& agent) {
    double left = tickLength_.seconds;
    while (left > 0 && agent.navigator.underWay() && !agent.stopped && agent.free(now_)) {
        const Point from = agent.body.position;
        const Point next = agent.navigator.nextPoint();
        left = agent.body.walk(*scenario_, agent.unit, next, left);
        meetHazards(agent, from);
        if (agent.stopped || agent.body.position != next || !agent.navigator.passPoint()) {
            continue;
        }
        const Waypoint stop = agent.mind.nextStop() != nullptr ? *agent.mind.nextStop() : Waypoint();
        const double late = seconds() - stop.deadline.value_or(seconds());
        const std::string lateness = late >= 1 ? ", " + formatSpan(std::floor(late)) + " late" : "";
        agent.mind.reachedTarget();
        const std::string& name = agent.unit.id.text;
        if (agent.mind.arrived()) {
            raise(
                EventKind::Arrived, agent,
                fmt::format("{} arrives after {}{}.", name, formatDistance(agent.body.travelled), lateness));
        } else if (agent.unit.goal) {
            const std::size_t number = agent.unit.waypoints.size() + 1 - agent.navigator.targets().size();
            agent.waitingUntil = stop.wait > 0 ? now_ + Tick{1} + tickLength_.ticksIn(stop.wait) : Tick();
            raise(EventKind::Waypoint, agent,
                  stop.wait > 0 ? fmt::format("{} reaches waypoint {}{}, and waits for {}.", name, number,
                                              lateness, formatSpan(stop.wait))
                                : fmt::format("{} passes waypoint {}{}.", name, number, lateness));
        }
    }
}

void World::watchTheClock(Agent& agent) {
    if (agent.mind.nextStop() != nullptr && !agent.stopped) {
        for (const std::size_t number : agent.mind.newlyLate(seconds())) {
            raise(EventKind::Late, agent,
                  fmt::format("{} misses the deadline at {}.", agent.unit.id.text,
                              number == 0 ? "its goal" : fmt::format("waypoint {}", number)));
        }
    }
}

void World::meetHazards(Agent& agent, Point from) {
    const std::string& name = agent.unit.id.text;
    for (std::size_t i = 0; i < hazardShapes_.size() && !agent.stopped; ++i) {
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
        if (hazard.effect == HazardEffect::Stop) {
            agent.stopped = true;
            raise(EventKind::Stopped, agent, fmt::format("{} is stopped by {}.", name, hazard.id.text));
        } else {
            agent.heldUntil = std::max(agent.heldUntil, now_ + Tick{1}) + tickLength_.ticksIn(hazard.delay);
            raise(EventKind::Delayed, agent,
                  fmt::format("{} is held up by {} for {}.", name, hazard.id.text,
                              formatDuration(hazard.delay)));
        }
    }
}

} // namespace defilade
