#include "core/sim/setup.h"
#include "core/sim/systems.h"

namespace defilade {
namespace {

/// Metres from which a vehicle can be boarded.
constexpr double boardingReach = 5;

/// Tools are heard as the work begins and as it ends, and explosives only as it ends.
void makeNoise(SimState& state, const Agent& breacher, bool opening) {
    const tasks::Assignment orders =
        breacher.orders.task ? breacher.orders.task->orders() : tasks::Assignment();
    const Combat& combat = state.scenario->combat;
    const bool explosive = orders.breach == Breach::Explosive;
    if (opening || !explosive) {
        state.noises.push_back({.place = orders.front.value_or(breacher.body.position),
                                .range = explosive ? combat.explosiveNoise : combat.mechanicalNoise,
                                .sound = {explosive ? Cause::Blast : Cause::Tools, orders.subject},
                                .maker = breacher.unit.side});
    }
}

void openBarrier(SimState& state, const Agent& breacher, const std::stop_token& stop) {
    const Graphic* barrier = state.authored->find(GraphicId{breacher.decision.subject});
    if (barrier == nullptr) {
        return;
    }
    Opening gap = state.scenario->openingIn(*barrier, breacher.decision.place);
    gap.tick = state.now;
    state.openings.push_back(gap);
    state.scenario = breached(state.authored, state.openings);
    state.views = std::make_shared<ViewCache>();
    state.meshes = {};
    assignMobility(state, stop);
    makeNoise(state, breacher, true);
    state.raise(EventKind::Breached, breacher).subject = barrier->id.text;
}

void board(SimState& state, Agent& agent) {
    const Agent* vehicle = state.find({agent.decision.subject});
    if (vehicle == nullptr || vehicle->ending || agent.riding() || vehicle->unit.platform == Platform::Foot ||
        distance(agent.body.position, vehicle->body.position) > boardingReach) {
        return;
    }
    const auto riders = std::ranges::count_if(
        state.agents, [&](const Agent& other) { return other.body.aboard == vehicle->unit.id; });
    if (std::cmp_less(riders, vehicle->unit.seats)) {
        agent.body.aboard = vehicle->unit.id;
        agent.body.aside = {};
        // Those who start aboard are no news.
        if (state.now.count > 1 || !agent.inFormation()) {
            state.raise(EventKind::Mounted, agent).other = vehicle->unit.id;
        }
    }
}

// Those in a vehicle that is lost get out unhurt. So does one that has somewhere of its own to go.
void carry(SimState& state, Agent& passenger) {
    Body& body = passenger.body;
    const Agent* vehicle = state.find(body.aboard);
    if (vehicle != nullptr) {
        const double metres = distance(body.position, vehicle->body.position);
        body.travelled += metres;
        body.ridden += metres;
        body.position = vehicle->body.position;
        body.facing = vehicle->body.facing;
        body.level = vehicle->body.level;
        body.aloft = vehicle->body.aloft;
    }
    if (vehicle == nullptr || vehicle->ending ||
        passenger.decision.interaction == Decision::Interaction::Dismount ||
        (!passenger.commanded() && passenger.destination().kind != Destination::Kind::None)) {
        Event& event = state.raise(EventKind::Mounted, passenger);
        event.other = body.aboard;
        event.cause = Cause::GetsOut;
        body.aboard = {};
        passenger.navigation.main.leaveRoute();
        passenger.navigation.cause = Cause::LeftRoute;
    }
}

} // namespace

void applyInteractions(SimState& state, const std::stop_token& stop) {
    using enum Decision::Interaction;
    for (const std::size_t index : state.roll->byName) {
        Agent& agent = state.agents[index];
        const Decision::Interaction interaction = agent.free(state.now) ? agent.decision.interaction : None;
        if (interaction == Work && !agent.orders.working) {
            makeNoise(state, agent, false);
        }
        agent.orders.working = interaction == Work;
        if (interaction == Open) {
            openBarrier(state, agent, stop);
        } else if (interaction == Mount) {
            board(state, agent);
        }
        if (agent.riding()) {
            carry(state, agent);
        }
    }
}

} // namespace defilade
