#include "core/facade/simulation.h"

#include "core/mind/script/script_mind.h"

namespace defilade {

Simulation::Simulation(ScenarioPtr scenario, const std::stop_token& stop) : run_(std::move(scenario), stop) {
    noteDecisions();
}

void Simulation::edit(ScenarioPtr revised) {
    const Scenario& before = *world().authored();
    if (revised->seed != before.seed || revised->tick != before.tick) {
        throw Failure("A run keeps its seed and its tick. To change them, run the scenario afresh.");
    }
    for (const Unit& unit : revised->units) {
        const Unit* former = formerly(unit, before, *revised);
        if (former != nullptr && before.thinkers.contains(former->id) &&
            (former->id != unit.id || former->script != unit.script)) {
            throw Failure(former->id.text +
                          " has a function for a mind, and so keeps its name and its script.");
        }
    }
    edit_ = *revised == before ? nullptr : std::move(revised);
}

void Simulation::step() {
    run_.step(std::exchange(edit_, nullptr));
    noteDecisions();
}

void Simulation::noteDecisions() {
    for (const auto& [id, thinker] : world().authored()->thinkers) {
        const Agent* agent = world().find(id);
        const ScriptMind* mind = agent != nullptr ? agent->mind.as<ScriptMind>() : nullptr;
        if (Decided& decided = decided_[id];
            mind != nullptr && mind->latest() && mind->latest()->seconds > decided.until) {
            decided.script += mind->latest()->text();
            decided.until = mind->latest()->seconds;
        }
    }
}

const Recording& Simulation::recording() {
    if (recording_.empty()) {
        recording_ = run_.take();
    } else {
        recording_.append(run_.take());
    }
    return recording_;
}

Recording Simulation::replay() {
    Recording whole = recording();
    for (Order& order : whole.orders) {
        Scenario scripted = *order.scenario;
        scripted.thinkers.clear();
        for (const auto& [id, decided] : decided_) {
            if (Unit* unit = scripted.find(id)) {
                unit->script = decided.script;
            }
        }
        order.scenario = std::make_shared<Scenario>(std::move(scripted));
    }
    return whole;
}

} // namespace defilade
