#include "core/mind/tasks/states.h"

namespace defilade::tasks {
namespace {

Step search(Thought& thought) {
    const Contact* spot = nearestOf(thought.situation.spots, thought.here());
    thought.decision.place = spot != nullptr ? spot->place() : thought.here();
    return spot != nullptr ? Step::Again : Step::Done;
}

/// The nearest gunman who had stopped close by, and has been seen neither to fall nor to be gone; or null.
const Contact* unaccountedFor(const Situation& situation) {
    constexpr double lately = 900;
    std::vector<const Contact*> left;
    for (const Contact& contact : situation.beliefs->contacts()) {
        const Sighting& last = contact.last;
        if (last.armed && !last.neutral && !last.finished && !last.moving &&
            situation.now - contact.seenAt < lately &&
            distance(contact.place(), situation.body->position) < situation.combat->range / 2) {
            left.push_back(&contact);
        }
    }
    return nearestOf(left, situation.body->position);
}

Step lookFor(Thought& thought) {
    const Contact* gunman = thought.situation.canFire() ? unaccountedFor(thought.situation) : nullptr;
    if (!thought.situation.spots.empty() ||
        (gunman != nullptr && !thought.fresh && gunman->place() != thought.memory.place)) {
        return Step::Done;
    }
    if (gunman == nullptr ||
        states::makeSideTrip(thought, Decision::Action::Close, gunman->place()) != Step::Again) {
        return Step::Failed;
    }
    thought.decision.gait = Gait::Walk;
    return Step::Again;
}

} // namespace

Behaviour clearBehaviour() {
    return {.name = "clear",
            .help = "Goes to its place, if it has one, and to where any gunman near it was last seen. It "
                    "ends when it knows of no opponent near.",
            .stance = Stance::Advance,
            .nodes = {{states::plan, "travel"},
                      {states::travel, "search", "plan"},
                      {{"search", search}, "look for"},
                      {{"look for", lookFor}, "search", "success"}},
            .fault = "has no route"};
}

} // namespace defilade::tasks
