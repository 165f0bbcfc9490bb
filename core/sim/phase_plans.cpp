// Gives out commands, and carries out what members do to barriers and vehicles.
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {
namespace {

/// Metres from which a vehicle can be boarded.
constexpr double boardingReach = 5;

/// In cells. A narrower gap may open no side of any cell.
constexpr double narrowestGap = 2.2;

} // namespace

void World::runPlans(const std::stop_token& stop) {
    std::vector<CommandId> before(scenario_->commands.empty() && !edited_ ? 0 : agents_.size());
    std::ranges::transform(std::span(agents_).first(before.size()), before.begin(), &Agent::command);
    plans_.step({*scenario_, agents_, openings_, events_, now_, seconds()});
    for (std::size_t i = 0; i < before.size(); ++i) {
        Agent& agent = agents_[i];
        if (agent.ending || before[i].text.empty() != agent.commanded()) {
            continue;
        }
        // It has been taken from its own orders, or given back to them.
        agent.looked = true;
        agent.urge = {.weights = agent.urge.weights};
        agent.navigator.halt();
        agent.mind.brief(agent.unit, agent.body.position);
        agent.cause = leavingCover;
        judgeStandOffs(agent);
        agent.danger.update(*scenario_, agent.unit, agent.beliefs, visibility_, stop);
    }
    for (Agent& agent : agents_) {
        const Engagement rule = agent.fighting.engagement.value_or(agent.unit.soldiering.engagement);
        const bool provoked =
            agent.fighting.shotAt && seconds() - *agent.fighting.shotAt <= scenario_->combat.provocation;
        agent.body.holdsFire = rule == Engagement::Hold || (rule == Engagement::ReturnFire && !provoked);
    }
}

void World::doDeeds(const std::stop_token& stop) {
    for (Agent& agent : agents_) {
        const Urge::Deed deed = agent.ending || !agent.free(now_) ? Urge::Deed::None : agent.urge.deed;
        if (!std::exchange(agent.working, deed == Urge::Deed::Work) && agent.working) {
            makeNoise(agent, false);
        }
        if (deed == Urge::Deed::Open) {
            openBarrier(agent, stop);
        } else if (deed == Urge::Deed::Mount) {
            board(agent);
        }
        if (agent.riding()) {
            carry(agent);
        }
    }
}

void World::makeNoise(const Agent& breacher, bool opening) {
    const tasks::Assignment orders = breacher.taskMind ? breacher.taskMind->orders() : tasks::Assignment();
    const Combat& combat = scenario_->combat;
    const bool explosive = orders.breach == Breach::Explosive;
    if (opening || !explosive) {
        bangs_.push_back({.place = orders.front.value_or(breacher.body.position),
                          .noise = explosive ? combat.explosiveNoise : combat.mechanicalNoise,
                          .sound = (explosive ? "a blast at " : "tools at ") + orders.subject,
                          .maker = breacher.unit.side});
    }
}

void World::openBarrier(const Agent& breacher, const std::stop_token& stop) {
    const Graphic* barrier = authored_->find(GraphicId{breacher.urge.subject});
    if (barrier == nullptr) {
        return;
    }
    const double width = barrier->isEntrance() ? length(barrier->points) : scenario_->combat.breachWidth;
    openings_.push_back({now_, barrier->id, breacher.urge.place,
                         std::max(width, narrowestGap * scenario_->terrain.grid.cellSize) / 2});
    scenario_ = breached(authored_, openings_);
    views_ = {};
    meshes_ = {};
    mobilise(stop);
    std::ranges::for_each(agents_, [&](Agent& agent) { agent.cause = barrier->id.text + " was breached"; });
    makeNoise(breacher, true);
    raise(EventKind::Breached, breacher,
          fmt::format("{} breaches {}.", breacher.unit.id.text, barrier->id.text));
}

void World::board(Agent& agent) {
    const Agent* vehicle = find({agent.urge.subject});
    if (vehicle != nullptr && !vehicle->ending && !agent.riding() &&
        vehicle->unit.platform != Platform::Foot &&
        distance(agent.body.position, vehicle->body.position) <= boardingReach &&
        std::cmp_less(std::ranges::count(agents_, vehicle->unit.id, &Agent::aboard), vehicle->unit.seats)) {
        agent.aboard = vehicle->unit.id;
        raise(EventKind::Mounted, agent,
              fmt::format("{} gets into {}.", agent.unit.id.text, agent.aboard.text));
    }
}

// Those in a vehicle that is lost get out unhurt. So does one that has somewhere of its own to go.
void World::carry(Agent& passenger) {
    const Agent* vehicle = find(passenger.aboard);
    if (vehicle != nullptr) {
        passenger.body.travelled +=
            distance(std::exchange(passenger.body.position, vehicle->body.position), vehicle->body.position);
        passenger.body.facing = vehicle->body.facing;
    }
    if (vehicle == nullptr || vehicle->ending || passenger.urge.deed == Urge::Deed::Dismount ||
        (!passenger.commanded() && passenger.intent().action != Intent::Action::Hold)) {
        raise(EventKind::Mounted, passenger,
              fmt::format("{} gets out of {}.", passenger.unit.id.text, passenger.aboard.text));
        passenger.aboard = {};
        passenger.navigator.leaveRoute();
        passenger.cause = leavingCover;
    }
}

} // namespace defilade
