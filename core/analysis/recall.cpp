#include "core/analysis/recall.h"

#include "core/sim/setup.h"
#include "core/sim/systems/danger.h"

namespace defilade {
namespace {

BeliefNote::Opponent estimateOpponent(const Frame& frame, const Unit& self, const ContactNote& contact,
                                      const UnitFrame& other) {
    const double seenAt =
        contact.lostAt ? TickLength{frame.scenario->tick}.secondsAt(*contact.lostAt) : frame.seconds;
    const bool moving = contact.lostAt ? contact.heading != Point() : !other.routeAhead().empty();
    BeliefNote::Opponent opponent{.place = contact.lastSeen.value_or(other.pose.position),
                                  .velocity = contact.heading * frame.scenario->speedOf(*other.unit),
                                  .moving = moving,
                                  .seenAt = seenAt,
                                  .feared = other.viewpoint()};
    opponent.feared.sensor.model = SensorModel::Certain; // As all were when such replays were made.
    opponent.feared.position = opponent.place;
    if (moving) {
        const double age = std::clamp(frame.seconds - seenAt, 0.0, self.memory);
        opponent.feared.sensor.fieldOfView = 360;
        opponent.stage = static_cast<int>(age / (self.memory + 1) * Contact::stages);
        opponent.spread = length(opponent.velocity) * age;
    }
    return opponent;
}

} // namespace

std::optional<BeliefNote> beliefsOf(const Frame& frame, const UnitFrame& unit) {
    if (unit.beliefs != nullptr) {
        return *unit.beliefs;
    }
    const auto planned =
        std::ranges::find_if(unit.routes.rbegin(), unit.routes.rend(),
                             [](const RouteNote& route) { return !route.sideTrip && !route.points.empty(); });
    if (planned == unit.routes.rend() || !frame.scenario->plansRoutes(*unit.unit)) {
        return std::nullopt;
    }
    const Status& status = *unit.status;
    BeliefNote note{.tick = planned->tick,
                    .position = planned->points.front(),
                    .weights = planned->weights.value_or(unit.unit->weights),
                    .hazards = status.hazards,
                    .judgements = status.judgements};
    for (const Waypoint& stop : unit.unit->waypoints) {
        if (std::ranges::count(planned->points, stop.position) > 0 && stop.position != note.position) {
            note.targets.push_back(stop.position);
        }
    }
    note.targets.push_back(planned->points.back());
    const Heat& heat = frame.scenario->heat;
    note.hot = frame.scenario->wbgtAt(frame.seconds, unit.unit->armoured) >= heat.hotFrom;
    for (const ContactNote& contact : status.contacts) {
        if (const UnitFrame* other = frame.find(contact.id)) {
            note.opponents.push_back(estimateOpponent(frame, *unit.unit, contact, *other));
        }
    }
    return note;
}

SimState stateFromBeliefs(const Scenario& scenario, const UnitId& unit, const BeliefNote& note,
                          double seconds, const std::stop_token& stop) {
    auto alone = std::make_shared<Scenario>(scenario);
    alone->units = {scenario.asRun(*scenario.find(unit))};
    alone->commands.clear();
    // A unit that was sent by a command is shown as if that were its goal.
    if (!note.targets.empty() && !alone->units.front().goal) {
        alone->units.front().goal = note.targets.back();
    }
    SimState state = initialState(alone, stop);
    state.seconds = seconds;
    state.visibility = scenario.visibilityAt(seconds);
    assignMobility(state, stop);
    Group& group = state.groups.front();
    for (const BeliefNote::Aim& aim : note.aims) {
        group.members.push_back({.position = aim.from, .aim = aim.to, .firing = aim.firing});
    }
    Agent& agent = state.agents.front();
    agent.body.putAt(scenario.terrain, scenario.terrain.grid.clamp(note.position));
    agent.beliefs = note.beliefs();
    agent.decision.weights = note.weights;
    agent.navigation.danger.update(scenario, agent.unit, agent.beliefs, state.visibility, *state.commons,
                                   stop);
    if (agent.kind->tactical) {
        updateCombatDanger(state, group, agent);
    }
    if (!note.targets.empty()) {
        agent.navigation.main.steer(agent.unit.planner, agent.graph(scenario), agent.body.position,
                                    note.targets, stop);
    }
    return state;
}

} // namespace defilade
