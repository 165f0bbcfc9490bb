#include "core/sim/systems.h"
#include "core/sim/systems/danger.h"

namespace defilade {
namespace {

/// It has been taken from its own schedule, or given back to it.
void changeHands(SimState& state, Agent& agent, const std::stop_token& stop) {
    agent.senses.looked = true;
    agent.decision = {.weights = agent.decision.weights};
    agent.navigation.main.halt();
    agent.schedule.waitUntil({});
    agent.navigation.cause = Cause::LeftRoute;
    agent.schedule.brief(agent.unit, agent.body.position);
    std::ranges::move(updateDanger(state, agent, stop), std::back_inserter(state.events));
}

/// Others must see it, or be told.
void makeSafe(SimState& state, const HazardId& hazard, Agent& clearer) {
    if (state.safeHazards.insert(hazard).second) {
        state.raise(EventKind::Cleared, clearer).subject = hazard.text;
    }
    clearer.senses.percepts.hazardsTold.push_back({hazard, clearer.unit.id, true});
}

} // namespace

void runPlans(SimState& state, const std::stop_token& stop) {
    std::vector<bool> commanded;
    if (state.edited || !state.scenario->commands.empty()) {
        std::ranges::transform(state.agents, std::back_inserter(commanded), &Agent::commanded);
    }
    state.plans.step({*state.scenario, state.agents, state.groups, state.openings, state.events, state.now,
                      state.seconds, state.seed});
    for (const auto& [hazard, clearer] : state.plans.takeCleared()) {
        makeSafe(state, hazard, state.agents[clearer]);
    }
    for (std::size_t i = 0; i < commanded.size(); ++i) {
        if (Agent& agent = state.agents[i]; !agent.ending && agent.commanded() != commanded[i]) {
            changeHands(state, agent, stop);
        }
    }
    forEachAgent(std::span(state.agents),
                 [&](Agent& agent) { agent.keepRulesOfEngagement(state.scenario->combat, state.seconds); });
}

} // namespace defilade
