#include "core/agent/team.h"

#include "core/base/sorting.h"

namespace defilade {

void Team::aim(std::vector<const Contact*> spots, std::size_t count, Point from, Point flag) {
    sortKeepingOrder(
        spots, [&](const Contact* spot) { return std::pair{-spot->seenAt, distance(from, spot->place())}; });
    spots.resize(std::min(spots.size(), count));
    contact = !spots.empty();
    Point sum;
    std::ranges::for_each(spots, [&](const Contact* spot) { sum = sum + spot->place(); });
    target = contact ? sum * (1.0 / static_cast<double>(spots.size())) : flag;
}

bool Team::turnOf(const UnitId& id) const {
    const auto found = std::ranges::find(members, id, &Mate::id);
    // One who had arrived, and has just been given a command, is not listed until the next tick.
    if (found == members.end()) {
        return true;
    }
    const Mate& own = *found;
    bool alone = true;
    bool covered = false;
    for (const Mate& mate : members) {
        // Those with other minds share their sightings, but do not take turns.
        if (&mate == &own || mate.stance == Stance::None || mate.stance >= Stance::Advance) {
            continue;
        }
        if (!mate.stalled && distance(mate.position, target) > distance(own.position, target)) {
            return false;
        }
        alone = false;
        covered = covered || mate.stance == Stance::Engage || mate.stance == Stance::HangingBack;
    }
    return alone || covered;
}

std::vector<const Contact*> spotsOf(const Beliefs& beliefs, std::span<const Mate> members,
                                    const Combat& combat, double now) {
    std::vector<const Contact*> spots;
    for (const Contact& contact : beliefs.contacts()) {
        const auto near = [&](const Mate& mate) {
            return distance(mate.position, contact.place()) < combat.horizon();
        };
        if (!contact.last.finished && now - contact.seenAt <= combat.spotMemory &&
            std::ranges::any_of(members, near)) {
            spots.push_back(&contact);
        }
    }
    return spots;
}

const Contact* nearestOf(std::span<const Contact* const> contacts, Point place) {
    const auto nearest = std::ranges::min_element(
        contacts, {}, [&](const Contact* contact) { return distance(place, contact->place()); });
    return nearest == contacts.end() ? nullptr : *nearest;
}

} // namespace defilade
