#include "core/base/text.h"
#include "core/scenario/setting_words.h"
#include "core/sim/world.h"

namespace defilade {
namespace {

/// Adds the names of the items that are in only one list, or differ.
template <class Item>
void nameChanges(const std::vector<Item>& before, const std::vector<Item>& after,
                 std::vector<std::string>& names) {
    std::map<decltype(Item::id), const Item*> gone;
    std::ranges::for_each(before, [&](const Item& item) { gone[item.id] = &item; });
    for (const Item& item : after) {
        if (const auto former = gone.extract(item.id); !former || *former.mapped() != item) {
            names.push_back(item.id.text);
        }
    }
    for (const Item& item : before) {
        if (gone.contains(item.id)) {
            names.push_back(item.id.text);
        }
    }
}

/// Only the unit with that name is compared, as there may be thousands.
std::vector<std::string> changesToUnit(const UnitId& name, const Scenario& before, const Scenario& after) {
    const Unit* old = before.find(name);
    const Unit* fresh = after.find(name);
    return old != nullptr && fresh != nullptr ? settingsChanged({.units = {*old}}, {.units = {*fresh}})
                                              : std::vector<std::string>();
}

std::string describeEdit(const Scenario& before, const Scenario& after) {
    std::vector<std::string> names;
    if (before.terrain.elevation != after.terrain.elevation ||
        before.terrain.ground != after.terrain.ground || before.grounds != after.grounds) {
        names.emplace_back("the terrain");
    }
    if (before.rules != after.rules) {
        names.emplace_back("the rules");
    }
    if (before.weather != after.weather || before.heat != after.heat) {
        names.emplace_back("the weather");
    }
    if (before.overrides != after.overrides) {
        names.emplace_back("the tasks");
    }
    if (before.combat != after.combat) {
        names.emplace_back("the combat model");
    }
    forEachList([&](const auto& old, const auto& fresh) { nameChanges(old, fresh, names); }, before, after);
    const bool ordered =
        after.commands.size() == before.commands.size() + 1 && after.commands.back().byHand();
    if (ordered && names.size() == 1) {
        return "Order to " + listOf(after.commands.back().team, "and") + '.';
    }
    if (names.size() == 1) {
        const std::vector<std::string> changes = changesToUnit({names.front()}, before, after);
        names = changes.size() == 1 ? changes : names;
    }
    return "Edit to " + (names.empty() ? "the scenario's settings" : listOf(names, "and")) + '.';
}

/// What a unit knows of something holds under its new name.
void followRenamings(const Scenario& before, const Scenario& after, std::vector<Agent>& agents) {
    for (const Unit& unit : after.units) {
        if (const Unit* former = formerly(unit, before, after); former != nullptr && former->id != unit.id) {
            std::ranges::for_each(agents, [&](Agent& agent) {
                agent.beliefs.rename(former->id, unit.id);
                agent.aboard = agent.aboard == former->id ? unit.id : agent.aboard;
            });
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

void World::takeOrder(const ScenarioPtr& revised, const std::stop_token& stop) {
    edited_ = revised != nullptr;
    if (!edited_) {
        return;
    }
    const ScenarioPtr before = scenario_;
    // The list only grows, as a recording's must: a gap is entered again under its barrier's new name.
    for (const Graphic& graphic : revised->graphics) {
        const Graphic* former = formerly(graphic, *before, *revised);
        for (const Opening& gap :
             former != nullptr && former->id != graphic.id ? openings_ : std::vector<Opening>()) {
            openings_.insert(openings_.end(), gap.barrier == former->id ? 1 : 0,
                             {now_, graphic.id, gap.place, gap.radius});
        }
    }
    authored_ = revised;
    scenario_ = breached(revised, openings_);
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
    equip(before.get(), stop);
}

void World::revise(Agent& agent, const Unit& unit, const Scenario& before) {
    const Unit old = std::exchange(agent.unit, unit);
    if (unit.stamina.start != old.stamina.start || unit.tires() != old.tires()) {
        agent.body.tiredness = {unit.stamina.start};
    }
    if (unit.soldiering.engagement != old.soldiering.engagement) {
        agent.fighting.engagement.reset();
    }
    if (unit.facing != old.facing) {
        agent.body.facing = directionOf(unit.facing);
    }
    if (unit.position != old.position) {
        agent.body.position = unit.position;
        agent.aboard = {};
        agent.navigator.leaveRoute();
        agent.waitingUntil = {};
        agent.body.speed = 0;
        agent.errand.leaveRoute();
        agent.fighting.post = unit.position;
        agent.cause = "it was moved";
    } else if (unit.itinerary() != old.itinerary() || unit.patrol != old.patrol) {
        agent.cause = "it was given somewhere else to go";
    } else if (unit.weights != old.weights) {
        agent.cause = "its weights changed";
    } else if (unit.planner != old.planner || unit.smooth != old.smooth || unit.heat != old.heat ||
               unit.graph != old.graph || unit.standOff != old.standOff || unit.height != old.height ||
               unit.side != old.side || unit.soldiering != old.soldiering || unit.armed() != old.armed() ||
               scenario_->platforms[unit.platform] != before.platforms[old.platform]) {
        agent.cause = "its settings changed";
    } else if (scenario_->terrain != before.terrain || scenario_->grounds != before.grounds) {
        agent.cause = "the terrain changed";
    } else if (scenario_->heat != before.heat) {
        agent.cause = "the heat changed";
    } else if (scenario_->hazards != before.hazards) {
        agent.cause = "the danger areas changed";
    } else if (scenario_->graphics != before.graphics) {
        agent.cause = "its no-go areas or corridors changed";
    }
    // An edit is not dithering, and must show its full effect.
    agent.reversals = agent.cause.empty() ? agent.reversals : 0;
    agent.chaser = unit.reaction == old.reaction ? agent.chaser : Chaser();
    agent.mind.brief(unit, agent.body.position);
}

} // namespace defilade
