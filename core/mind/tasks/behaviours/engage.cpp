#include "core/mind/reflexes.h"
#include "core/mind/tasks/states.h"

namespace defilade::tasks {
namespace {

/// The shots after which it thinks again.
constexpr int burst = 3;

const Contact* quarryOf(const Thought& thought) {
    const Situation& situation = thought.situation;
    const auto named = std::ranges::find_if(situation.spots, [&](const Contact* spot) {
        return spot->last.id.text == thought.orders.subject && spot->inSight &&
               spot->last.range < situation.combat->range;
    });
    const Contact* closest = closestInSight(situation);
    const bool gunmanFirst =
        named != situation.spots.end() && !(*named)->last.armed && closest != nullptr && closest->last.armed;
    return named != situation.spots.end() && !gunmanFirst ? *named : closest;
}

int mainShots(const Thought& thought) {
    return thought.situation.weapon->shotsFired - thought.situation.weapon->sidearmShots;
}

bool loaded(const Thought& thought) {
    const Unit& unit = *thought.situation.unit;
    return thought.situation.canFire() &&
           mainShots(thought) - thought.loadedAt < static_cast<int>(unit.soldiering.magazine);
}

/// False if it has nobody to point at, or nothing to do it with.
bool pointWeapon(Thought& thought) {
    const Situation& situation = thought.situation;
    const Contact* quarry = quarryOf(thought);
    if (quarry == nullptr || !(thought.memory.sidearm ? situation.canFire(true) : loaded(thought))) {
        return false;
    }
    thought.decision.fireAt = quarry->last.id;
    thought.decision.place = quarry->place();
    thought.decision.sidearm = thought.memory.sidearm;
    return true;
}

Step chooseWeapon(Thought& thought) {
    const Situation& situation = thought.situation;
    const Contact* quarry = quarryOf(thought);
    thought.memory.shots = situation.weapon->shotsFired;
    thought.memory.sidearm = !loaded(thought) && situation.canFire(true) && quarry != nullptr &&
                             quarry->last.range < situation.combat->sidearmRange;
    return thought.memory.sidearm || loaded(thought) ? Step::Done : Step::Failed;
}

Step aim(Thought& thought) {
    if (thought.situation.weapon->shotsFired > thought.memory.shots) {
        return Step::Done;
    }
    return pointWeapon(thought) ? Step::Again : Step::Failed;
}

Step fireBurst(Thought& thought) {
    if (!thought.memory.sidearm && !loaded(thought) && !thought.situation.canFire(true)) {
        return Step::Failed;
    }
    return thought.situation.weapon->shotsFired - thought.memory.shots < burst && pointWeapon(thought)
               ? Step::Again
               : Step::Done;
}

Step reload(Thought& thought) {
    if (!thought.lasted(thought.situation.combat->reload)) {
        return Step::Again;
    }
    thought.loadedAt = mainShots(thought);
    return Step::Done;
}

Step reconsider(Thought& thought) {
    return quarryOf(thought) != nullptr ? Step::Done : Step::Failed;
}

} // namespace

Behaviour engageBehaviour() {
    return {.name = "engage",
            .help = "Fires at its quarry if it sees it, or else at the closest opponent that it sees. The "
                    "armed come first.",
            .claim = Behaviour::Claim::Hands,
            .stance = Stance::Engage,
            .nodes = {{{"choose weapon", chooseWeapon}, "aim", "reload"},
                      {{"aim", aim}, "fire", "reconsider"},
                      {{"fire", fireBurst}, "reconsider", "reload"},
                      {{"reload", reload}, "reconsider"},
                      {{"reconsider", reconsider}, "choose weapon", "success"}}};
}

} // namespace defilade::tasks
