#include "core/base/text.h"
#include "core/sim/world.h"

namespace defilade {
namespace {

constexpr std::size_t smallestCrowd = 16;

/// A set of landmarks costs about as much as thirty long searches, and saves most of each.
constexpr int fewestForLandmarks = 40;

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

void World::mobilise(const std::stop_token& stop) {
    const Scenario& scenario = *scenario_;
    const std::array zones{scenario.zonesOf(Side::Blue), scenario.zonesOf(Side::Red),
                           scenario.zonesOf(Side::Neutral)};
    for (Agent& agent : agents_) {
        const Unit& unit = agent.unit;
        const ZoneField& own = zones.at(static_cast<std::size_t>(unit.side));
        std::shared_ptr<const Mesh>& mesh = meshes_.at(static_cast<std::size_t>(unit.side));
        const bool meshed = unit.goal && unit.graph != GraphKind::Grid;
        if (meshed && !mesh) {
            mesh = std::make_shared<Mesh>(
                scenario.terrain,
                [&](Cell cell) { return own.empty() ? 0 : static_cast<int>(own.marks().at(cell)); }, stop);
        }
        agent.mobility = {scenario.platforms[unit.platform], own, meshed ? mesh : nullptr,
                          unit.graph == GraphKind::MeshCorners ? 1 : 2};
    }
}

void World::equip(const Scenario* before, const std::stop_token& stop) {
    const Scenario& scenario = *scenario_;
    if (before != nullptr && (before->terrain != scenario.terrain || before->graphics != scenario.graphics)) {
        meshes_ = {};
    }
    const bool newRules = before != nullptr && before->rules != scenario.rules;
    rules_ = newRules ? nullptr : rules_;
    mobilise(stop);
    plans_.brief(scenario, before);
    for (Agent& agent : agents_) {
        const Unit& unit = agent.unit;
        if (unit.mind != MindKind::Evader || !unit.goal) {
            agent.evader.reset();
        } else if (!agent.evader || newRules) {
            rules_ = rules_ ? rules_ : ruleBookOf(scenario.rules);
            agent.evader.emplace(rules_, Random(seed_, unit.id.text, "choosing operators"));
            agent.remarks.clear();
            // New rules are a new start for a unit that the old ones failed.
            agent.ending = agent.ending == Outcome::RuleError || agent.ending == Outcome::GaveUp
                               ? std::nullopt
                               : agent.ending;
        }
        if ((unit.mind == MindKind::Drills) != agent.drills.has_value()) {
            agent.drills = agent.drills
                               ? std::nullopt
                               : std::optional(Drills(unit.soldiering.start,
                                                      Random(seed_, unit.id.text, "firing for a time")));
        }
        if ((unit.mind == MindKind::Goals) != agent.goals.has_value()) {
            agent.goals = agent.goals
                              ? std::nullopt
                              : std::optional(GoalMind(Random(seed_, unit.id.text, "feeling stimuli")));
        }
    }
    formTeams();
    prepareForNumbers(before);
}

void World::prepareForNumbers(const Scenario* before) {
    const Scenario& scenario = *scenario_;
    crowded_ = agents_.size() >= smallestCrowd && teams_.empty() && scenario.commands.empty() &&
               std::ranges::none_of(agents_, [](const Agent& agent) {
                   return agent.taskMind || agent.urge.stance != Stance::None;
               });
    const auto searchers = std::ranges::count_if(
        scenario.units, [](const Unit& unit) { return unit.goal && unit.planner == Planner::DStarLite; });
    if (!landmarks_ || before == nullptr || before->terrain != scenario.terrain ||
        before->grounds != scenario.grounds || before->graphics != scenario.graphics) {
        landmarks_ = searchers >= fewestForLandmarks ? std::make_shared<LandmarkStore>() : nullptr;
    }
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
