#include "core/sim/agent.h"

namespace defilade {

Agent::Agent(const Unit& authored, std::uint64_t seed)
    : unit(authored),
      body{authored.position, directionOf(authored.facing)},
      fighting(authored, seed),
      findingLuck(seed, authored.id.text, "finding hazards"),
      triggerLuck(seed, authored.id.text, "setting off hazards") {
    body.tiredness.level = unit.tires() ? unit.stamina.start : 0;
    mind.brief(unit, body.position);
}

void Agent::rename(const HazardId& from, const HazardId& to) {
    beliefs.rename(from, to);
    for (std::set<HazardId>* areas : {&approached, &inside, &tooClose}) {
        if (areas->erase(from) > 0) {
            areas->insert(to);
        }
    }
}

Intent Agent::intent() const {
    if (!commanded()) {
        return mind.decide();
    }
    return urge.way.empty() ? Intent() : Intent{Intent::Action::Travel, urge.way};
}

void Agent::takeOn(const tasks::Assignment& orders, const tasks::TaskPtr& task, std::size_t passed) {
    (taskMind ? *taskMind : taskMind.emplace()).assign(orders, task, passed);
}

Outcome Agent::outcome() const {
    if (ending) {
        return *ending;
    }
    if (arrived()) {
        return Outcome::Arrived;
    }
    return !navigator.route() && !navigator.targets().empty() ? Outcome::NoRoute : Outcome::Active;
}

Mate Agent::asMate(Tick now) const {
    const bool going = errandState == Situation::Errand::UnderWay && errand.underWay();
    const bool firing = !urge.fireAt.text.empty();
    const bool watching = urge.action == Urge::Action::Stay && urge.stance == Stance::Engage;
    return {unit.id,
            body.position,
            going ? errand.targets().back() : body.position,
            drills && !taskMind ? drills->state() : urge.stance,
            firing || watching ? std::optional(urge.place) : std::nullopt,
            firing,
            moving(now),
            drills && !taskMind && (drills->stalled() || !unit.soldiering.bounds())};
}

const Navigator* Agent::guide() const {
    if (errandState != Situation::Errand::None) {
        return &errand;
    }
    return urge.action == Urge::Action::CarryOn ? &navigator : nullptr;
}

bool Agent::moving(Tick now) const {
    if (!inPlay() || !free(now) ||
        (outcome() == Outcome::NoRoute && errandState == Situation::Errand::None)) {
        return false;
    }
    return urge.action == Urge::Action::CarryOn ? intent().action != Intent::Action::Hold
                                                : errandState == Situation::Errand::UnderWay;
}

TerrainGraph Agent::plainGraph(const Scenario& scenario, bool hurry) const {
    return {scenario.terrain,
            scenario.grounds,
            hurry ? Weights{1, 1, 1, 0, 0.1, 1} : Weights{1, 0, 0, 0, 0, 0},
            hurry ? danger.field() : DangerField(scenario.terrain.grid),
            Heuristic::Octile,
            {mobility.platform, mobility.zones}};
}

} // namespace defilade
