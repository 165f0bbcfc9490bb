#include "core/sim/world.h"

#include "core/base/parallel.h"

namespace defilade {

World::World(ScenarioPtr scenario, Unstarted /*unused*/, const std::stop_token& stop)
    : authored_(scenario),
      scenario_(std::move(scenario)),
      seed_(scenario_->seed),
      tickLength_{scenario_->tick} {
    outlineHazards();
    for (const Unit& unit : scenario_->units) {
        agents_.emplace_back(unit, seed_);
    }
    equip(nullptr, stop);
}

World::World(ScenarioPtr scenario, const std::stop_token& stop)
    : World(std::move(scenario), Unstarted(), stop) {
    senseAndBelieve(stop);
    runPlans(stop);
    decideAndRoute(stop);
    judgeBattle();
    hashState();
}

TerrainGraph World::graphAtStart(ScenarioPtr scenario, const UnitId& unit) {
    World world(std::move(scenario), Unstarted(), {});
    world.senseAndBelieve({});
    Agent& agent = world.agents_[world.find(unit) - world.agents_.data()];
    world.fearTheFight(agent, {});
    return agent.graph(*world.scenario_);
}

void World::step(const ScenarioPtr& revised, const std::stop_token& stop) {
    ++now_.count;
    events_.clear();
    lively_ = false;
    takeOrder(revised, stop);
    takeReports();
    senseAndBelieve(stop);
    runPlans(stop);
    decideAndRoute(stop);
    setPace();
    move();
    fire();
    doDeeds(stop);
    judgeBattle();
    hashState();
}

bool World::finished() const {
    return errandsDone() || now_ >= tickLength_.ticksIn(scenario_->timeLimit);
}

bool World::errandsDone() const {
    if (plans_.busy() ? verdict_ != EventKind::Drawn : plans_.halted()) {
        return !plans_.busy();
    }
    const bool anyGoal = plans_.anyOver() || std::ranges::any_of(agents_, [](const Agent& agent) {
                             return agent.unit.goal.has_value();
                         });
    const auto keepsItGoing = [&](const Agent& agent) {
        if (agent.commanded()) {
            return false;
        }
        if (agent.fighting.standsBy && !agent.ending) {
            return true;
        }
        const bool stoodDown = verdict_ == EventKind::Drawn
                                   ? agent.unit.armed()
                                   : agent.drills && (opposed_ || agent.urge.stance != Stance::Patrol);
        return agent.unit.goal && agent.outcome() == Outcome::Active && !stoodDown;
    };
    return (anyGoal || verdict_) && std::ranges::none_of(agents_, keepsItGoing);
}

const Agent* World::find(const UnitId& id) const {
    const auto found = std::ranges::find_if(agents_, [&](const Agent& agent) { return agent.unit.id == id; });
    return found == agents_.end() ? nullptr : &*found;
}

void World::hashState() {
    for (const Agent& agent : agents_) {
        hash_.add(agent.body.position)
            .addBits(agent.findingLuck.state() ^ agent.triggerLuck.state())
            .addBits(static_cast<std::uint64_t>(agent.outcome()) + (agent.beliefs.contacts().size() << 8U));
        if (!teams_.empty()) {
            hash_.addBits(agent.fighting.aimLuck.state() ^ agent.fighting.nerveLuck.state())
                .addBits(static_cast<std::uint64_t>(agent.urge.stance));
        }
    }
    for (const Outsider& outsider : outsiders_) {
        hash_.add(outsider.position);
    }
    // Not their text, so that rewording a message does not fail old replays.
    for (const Event& event : events_) {
        hash_.addBits(static_cast<std::uint64_t>(event.kind)).add(event.unit.text);
    }
    hash_.addBits(static_cast<std::uint64_t>(now_.count));
}

void World::raise(EventKind kind, const Agent& agent, std::string text) {
    raise(agent, {now_, kind, agent.unit.id, agent.body.position, std::move(text)});
}

void World::raise(const Agent& witness, Event event) {
    (raised_.empty() ? events_ : raised_[&witness - agents_.data()]).push_back(std::move(event));
}

void World::forEachAgentInParallel(const std::function<void(Agent&)>& work) {
    raised_.resize(agents_.size());
    inParallel(agents_.size(), [&](std::size_t i) { work(agents_[i]); });
    for (std::vector<Event>& own : std::exchange(raised_, {})) {
        std::ranges::move(own, std::back_inserter(events_));
    }
}

void World::outlineHazards() {
    hazardShapes_.clear();
    for (const Hazard& hazard : scenario_->hazards) {
        hazardShapes_.push_back(hazard.shape());
    }
}

void World::end(Agent& agent, Outcome outcome, EventKind kind, std::string text) {
    agent.ending = outcome;
    agent.endedAt = seconds();
    agent.body.speed = 0;
    agent.errand.halt();
    raise(kind, agent, std::move(text));
}

} // namespace defilade
