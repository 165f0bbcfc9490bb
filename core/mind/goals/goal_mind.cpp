#include "core/mind/goals/goal_mind.h"

#include "core/mind/reflexes.h"

namespace defilade {
namespace {

/// Adds the opponents who were standing still when last seen, however long ago, if they are its `quarry` or
/// beside a fresh sighting. Or a long stalk would end in forgetting, and one of a known pair look alone.
Situation withThoseRecalled(Situation situation, const UnitId& quarry) {
    const std::vector<const Contact*> fresh = situation.spots;
    for (const Contact& contact : situation.beliefs->contacts()) {
        const auto beside = [&](const Contact* spot) {
            return distance(spot->place(), contact.place()) < situation.combat->bound;
        };
        if (contact.last.isTarget(situation.weapon->sparesUnarmed) && !contact.last.moving &&
            std::ranges::count(fresh, &contact) == 0 &&
            (contact.last.id == quarry || std::ranges::any_of(fresh, beside))) {
            situation.spots.push_back(&contact);
        }
    }
    return situation;
}

} // namespace

Stimuli stimuliOf(const Situation& situation) {
    const Unit& unit = *situation.unit;
    const Body& body = *situation.body;
    const Contact* nearest = nearestOf(situation.spots, body.position);
    const std::optional<int> rounds = situation.roundsLeft();
    const bool helpless = body.tiredness.weary || rounds == 0;
    const auto level = [](bool holds) { return holds ? 1.0 : 0.0; };

    Stimuli stimuli;
    stimuli[Stimulus::Enemy] = situation.enemyCloseness();
    stimuli[Stimulus::Duty] = level(unit.goal || !unit.patrol.empty());
    stimuli[Stimulus::Quiet] = 1 - stimuli[Stimulus::Enemy];
    stimuli[Stimulus::Energy] = 1 - body.tiredness.level;
    stimuli[Stimulus::Ammunition] = situation.ammunition();
    stimuli[Stimulus::Outnumbered] = level(situation.spots.size() > 1);
    stimuli[Stimulus::Suppression] = body.suppression.share(*situation.combat);
    stimuli[Stimulus::Helplessness] = level(helpless);
    stimuli[Stimulus::Tiredness] = body.tiredness.level;
    stimuli[Stimulus::Weariness] =
        level(body.tiredness.spent() || (body.tiredness.wantsRest() && nearest == nullptr));
    stimuli.possible = {true, nearest != nullptr && !helpless, nearest != nullptr,
                        unit.tires() &&
                            (body.tiredness.level > unit.stamina.resumeAt || body.tiredness.wantsRest())};
    return stimuli;
}

Decision GoalMind::think(const Situation& present) {
    const Situation situation = withThoseRecalled(present, tree_.quarry());
    const Motivation& motivation = situation.unit->motivation;
    const double elapsed = situation.now - choseAt_.value_or(situation.now);
    if (!choseAt_ || elapsed >= motivation.cycle - 1e-6 || tree_.root().over()) {
        choseAt_ = situation.now;
        const Goal before = arbiter_.running();
        if (arbiter_.choose(motivation, stimuliOf(situation), elapsed) != before || tree_.root().over()) {
            tree_.begin(arbiter_.running());
        }
    }
    if (situation.body->suppression.pinned) {
        reflex_ = Reflex::Drop;
        return decision_ = whenPinned(situation, decision_);
    }
    decision_ = tree_.pursue(situation);
    const auto goal = static_cast<std::size_t>(arbiter_.running());
    decision_.stance = std::array{Stance::Advance, Stance::Attack, Stance::Avoid, Stance::Rest}.at(goal);
    decision_.reason = std::array{Cause::Advances, Cause::Attacks, Cause::Avoids, Cause::Rests}.at(goal);

    const Contact* threat = closestInSight(situation);
    const bool still =
        decision_.action == Decision::Action::Stay || decision_.action == Decision::Action::Rest;
    reflex_ = still && decision_.fireAt.text.empty() && threat != nullptr &&
                      situation.body->suppression.level > 0 && situation.canFire()
                  ? Reflex::ReturnFire
                  : Reflex::None;
    if (reflex_ == Reflex::ReturnFire) {
        decision_.fireAt = threat->last.id;
        decision_.place = threat->place();
    }
    return decision_;
}

Cause GoalMind::news(const Decision& /*before*/, const Decision& now, SideTrip /*trip*/) {
    if (!now.reason || now.reason == announced_) {
        return {};
    }
    announced_ = now.reason;
    return announced_;
}

MindReport GoalMind::inspect(const Unit& /*unit*/) const {
    MindReport report;
    for (const Arbiter::Standing& standing : arbiter_.standings()) {
        report.activations.push_back(standing.activation);
    }
    return report;
}

MindKind goalsMindKind() {
    const auto settings = [](const Unit& /*unit*/) {
        std::vector<std::string> keys{"Choosing a goal", "goals.cycle", "goals.persistence", "goals.recovery",
                                      "goals.noise"};
        for (const Goal goal : allGoals) {
            keys.insert(keys.end(),
                        {"Goal: " + std::string(nameOf(goal)), "goals." + std::string(nameOf(goal)) + '.'});
        }
        keys.insert(keys.end(), {"Fears", "fears."});
        return keys;
    };
    return {.name = "goals",
            .help = "Goals chooses whether to advance, attack, avoid or rest.",
            .armed = true,
            .tactical = true,
            .settings = settings,
            .make = [](const Scenario& /*scenario*/, const Unit& unit,
                       std::uint64_t seed) -> std::unique_ptr<Mind> {
                return std::make_unique<GoalMind>(Random(seed, unit.id.text, "feeling stimuli"));
            }};
}

} // namespace defilade
