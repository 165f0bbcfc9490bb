// What agents are given at the start, and again after an edit or a breach.
#include "core/sim/world.h"

namespace defilade {
namespace {

constexpr std::size_t smallestCrowd = 16;

/// A set of landmarks costs about as much as thirty long searches, and saves most of each.
constexpr int fewestForLandmarks = 40;

} // namespace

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

} // namespace defilade
