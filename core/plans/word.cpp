#include "core/plans/word.h"

#include "core/unit/links.h"

namespace defilade {
namespace {

std::optional<double> timeBetween(const Scenario& scenario, const Agent& teller, const Agent& hearer) {
    const Comms from = teller.unit.comms;
    const Comms to = hearer.unit.comms;
    const bool near = distance(teller.body.position, hearer.body.position) <= scenario.links.voice;
    // One who falls close by has no need to say so.
    const bool spoken = near && (teller.ending || (from != Comms::None && to != Comms::None));
    if (spoken || &teller == &hearer || teller.unit.side != hearer.unit.side) {
        return 0;
    }
    if (from == Comms::Radio && to == Comms::Radio &&
        radioReaches(scenario, teller.body.position, hearer.body.position)) {
        return scenario.links.delay;
    }
    return std::nullopt;
}

bool opensAWay(const Percepts& news, const Beliefs& beliefs) {
    return std::ranges::any_of(
               news.breaches,
               [&](const BreachNews& breach) { return !beliefs.knowsOfBreach(breach.place); }) ||
           std::ranges::any_of(news.hazardsTold, [&](const HazardNews& told) {
               return told.safe && !beliefs.knowsSafe(told.hazard);
           });
}

} // namespace

std::optional<double> timeToTell(const PlanRunner::Scene& scene, std::span<const Agent* const> tellers,
                                 const Command& command) {
    std::optional<double> soonest;
    bool anyHearer = false;
    for (const Agent& hearer : scene.agents) {
        if (hearer.ending || !hearer.unit.answersTo(command.team)) {
            continue;
        }
        anyHearer = true;
        for (const Agent* teller : tellers) {
            if (const std::optional<double> seconds = timeBetween(scene.scenario, *teller, hearer)) {
                soonest = std::min(*seconds, soonest.value_or(*seconds));
            }
        }
    }
    return anyHearer && !tellers.empty() ? soonest : 0;
}

std::optional<double> timeToTell(const PlanRunner::Scene& scene, const std::vector<UnitId>& tellers,
                                 const Command& command) {
    std::vector<const Agent*> left;
    std::vector<const Agent*> lost;
    for (const Agent& agent : scene.agents) {
        if (std::ranges::count(tellers, agent.unit.id) > 0) {
            (agent.ending ? lost : left).push_back(&agent);
        }
    }
    return timeToTell(scene, left.empty() ? lost : left, command);
}

bool awaitsNewsOfAWay(const PlanRunner::Scene& scene, const Command& command) {
    return std::ranges::any_of(scene.agents, [&](const Agent& agent) {
        return !agent.ending && agent.unit.answersTo(command.team) &&
               std::ranges::any_of(scene.groups[agent.group].inTransit, [&](const Message& message) {
                   return opensAWay(message.news, agent.beliefs);
               });
    });
}

} // namespace defilade
