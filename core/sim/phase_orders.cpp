#include "core/base/text.h"
#include "core/sim/world.h"

namespace defilade {
namespace {

/// Adds the names of the items that are in only one list, or differ.
template <class Item>
void nameChanges(const std::vector<Item>& before, const std::vector<Item>& after,
                 std::vector<std::string>& names) {
    for (const Item& item : after) {
        if (std::ranges::find(before, item) == before.end()) {
            names.push_back(item.id.text);
        }
    }
    for (const Item& item : before) {
        if (std::ranges::find(after, item.id, &Item::id) == after.end()) {
            names.push_back(item.id.text);
        }
    }
}

std::string describeEdit(const Scenario& before, const Scenario& after) {
    std::vector<std::string> names;
    if (before.terrain.elevation != after.terrain.elevation ||
        before.terrain.ground != after.terrain.ground || before.grounds != after.grounds) {
        names.emplace_back("the terrain");
    }
    forEachList([&](const auto& old, const auto& fresh) { nameChanges(old, fresh, names); }, before, after);
    return "Edit to " + (names.empty() ? "the scenario's settings" : listOf(names, "and")) + '.';
}

/// What a unit knows of something holds under its new name.
void followRenamings(const Scenario& before, const Scenario& after, std::vector<Agent>& agents) {
    for (const Unit& unit : after.units) {
        if (const Unit* former = formerly(unit, before, after); former != nullptr && former->id != unit.id) {
            std::ranges::for_each(agents, [&](Agent& agent) { agent.beliefs.rename(former->id, unit.id); });
        }
    }
    for (const Hazard& hazard : after.hazards) {
        if (const Hazard* former = formerly(hazard, before, after);
            former != nullptr && former->id != hazard.id) {
            std::ranges::for_each(agents, [&](Agent& agent) { agent.rename(former->id, hazard.id); });
        }
    }
}

} // namespace

void World::takeOrder(const ScenarioPtr& revised) {
    edited_ = revised != nullptr;
    if (!edited_) {
        return;
    }
    const ScenarioPtr before = std::exchange(scenario_, revised);
    outlineHazards();
    events_.push_back({.tick = now_, .kind = EventKind::Edited, .text = describeEdit(*before, *revised)});

    std::vector<Agent> earlier = std::exchange(agents_, {});
    followRenamings(*before, *revised, earlier);
    for (const Unit& unit : revised->units) {
        if (const Unit* former = formerly(unit, *before, *revised)) {
            revise(agents_.emplace_back(std::move(earlier[former - before->units.data()])), unit, *before);
        } else {
            agents_.emplace_back(unit, seed_);
        }
    }
    markZones();
}

void World::revise(Agent& agent, const Unit& unit, const Scenario& before) {
    const Unit old = std::exchange(agent.unit, unit);
    if (unit.facing != old.facing) {
        agent.body.facing = directionOf(unit.facing);
    }
    if (unit.position != old.position) {
        agent.body.position = unit.position;
        agent.navigator.leaveRoute();
        agent.waitingUntil = {};
        agent.cause = "it was moved";
    } else if (unit.itinerary() != old.itinerary() || unit.patrol != old.patrol) {
        agent.cause = "it was given somewhere else to go";
    } else if (unit.weights != old.weights) {
        agent.cause = "its weights changed";
    } else if (unit.planner != old.planner || unit.standOff != old.standOff || unit.height != old.height ||
               unit.side != old.side ||
               scenario_->platforms[unit.platform] != before.platforms[old.platform]) {
        agent.cause = "its settings changed";
    } else if (scenario_->terrain != before.terrain || scenario_->grounds != before.grounds) {
        agent.cause = "the terrain changed";
    } else if (scenario_->hazards != before.hazards) {
        agent.cause = "the danger areas changed";
    } else if (scenario_->graphics != before.graphics) {
        agent.cause = "its no-go areas or corridors changed";
    }
    agent.mind.brief(unit, agent.body.position);
}

} // namespace defilade
