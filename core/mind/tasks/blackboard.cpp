// The facts that triggers are made of.
#include "core/mind/reflexes.h"
#include "core/mind/tasks/trigger.h"

namespace defilade::tasks {
namespace {

double level(bool holds) {
    return holds ? 1 : 0;
}

double underFire(const Situation& now, bool /*ordered*/) {
    double most = 0;
    for (const Impact& impact : now.beliefs->impacts()) {
        if (distance(impact.place, now.body->position) <= now.combat->near) {
            most = std::max(most, 1 - (now.now - impact.at) / now.combat->fireMemory);
        }
    }
    return most;
}

double closeness(const Situation& now, bool /*ordered*/) {
    return now.enemyCloseness();
}

double noise(const Situation& now, bool /*ordered*/) {
    const auto& noise = now.beliefs->lastNoise();
    return noise && now.now - noise->at < now.combat->spotMemory
               ? 1 - (now.now - noise->at) / now.combat->spotMemory
               : 0;
}

double ammunition(const Situation& now, bool /*ordered*/) {
    return now.ammunition();
}

} // namespace

const std::vector<Fact>& allFacts() {
    using Now = const Situation&;
    static const std::vector<Fact> facts{
        {"ordered", "Its task has neither ended nor been called off.",
         [](Now, bool ordered) { return level(ordered); }},
        {"contact", "Its team has seen or heard an opponent lately.",
         [](Now now, bool) { return level(!now.spots.empty()); }},
        {"enemy-in-sight", "It sees an opponent within range.",
         [](Now now, bool) { return level(closestInSight(now) != nullptr); }},
        {"gunman-near", "It has lately seen an armed opponent within half the weapon's range.",
         [](Now now, bool) {
             // Not only one in sight, or it would leave its cover for having found it.
             return level(std::ranges::any_of(now.spots, [&](const Contact* spot) {
                 return spot->last.armed && now.now - spot->ownSightAt < now.combat->spotMemory &&
                        distance(spot->place(), now.body->position) < now.combat->range / 2;
             }));
         }},
        {"enemy-near", "1 beside the nearest contact, and 0 at twice the weapon's range.", closeness},
        {"under-fire", "1 when a shot has just landed near it. It fades.", underFire},
        {"fired-on",
         "Shots have landed within a weapon's range of it, in the time for which it returns fire.",
         [](Now now, bool) { return level(now.weapon->provoked); }},
        {"suppression", "Its level of suppression.",
         [](Now now, bool) { return now.body->suppression.share(*now.combat); }},
        {"may-fire", "It has a weapon and rounds, and its rules of engagement allow it.",
         [](Now now, bool) { return level(now.canFire() || now.canFire(true)); }},
        {"ammunition", "The share of its rounds that is left.", ammunition},
        {"noise", "1 when it has just heard a breach or a blast. It fades.", noise},
        {"tired", "It is tired out, too hot or due a halt, and not yet rested.",
         [](Now now, bool) { return level(now.body->tiredness.wantsRest()); }},
        {"tiredness", "Its level of tiredness.", [](Now now, bool) { return now.body->tiredness.level; }},
        {"hot", "It feels the heat.", [](Now now, bool) { return level(now.body->hot); }},
        {"on-foot", "It is neither a vehicle nor in one.",
         [](Now now, bool) { return level(now.unit->platform == Platform::Foot && !now.aboard()); }},
    };
    return facts;
}

Blackboard blackboardOf(const Situation& situation, bool ordered) {
    Blackboard board(allFacts().size());
    std::ranges::transform(allFacts(), board.begin(),
                           [&](const Fact& fact) { return fact.measure(situation, ordered); });
    return board;
}

} // namespace defilade::tasks
