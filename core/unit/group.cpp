#include "core/unit/group.h"

namespace defilade {

void Group::aim(std::vector<const Contact*> spots, std::size_t count, Point from, Point flag) {
    std::ranges::stable_sort(spots, {}, [&](const Contact* spot) {
        return std::pair{-spot->seenAt, distance(from, spot->place())};
    });
    spots.resize(std::min(spots.size(), count));
    contact = !spots.empty();
    Point sum;
    std::ranges::for_each(spots, [&](const Contact* spot) { sum = sum + spot->place(); });
    target = contact ? sum * (1.0 / static_cast<double>(spots.size())) : flag;
}

bool Group::turnOf(const UnitId& id) const {
    const auto found = std::ranges::find(members, id, &TeamMember::id);
    // One who had arrived, and has just been given a command, is not listed until the next tick.
    if (found == members.end()) {
        return true;
    }
    const TeamMember& own = *found;
    bool alone = true;
    bool covered = false;
    for (const TeamMember& member : members) {
        // Those with other minds share their sightings, but do not take turns.
        if (&member == &own || !takesTurns(member.stance)) {
            continue;
        }
        if (!member.stalled && distance(member.position, target) > distance(own.position, target)) {
            return false;
        }
        alone = false;
        covered = covered || member.stance == Stance::Engage || member.stance == Stance::HangingBack;
    }
    return alone || covered;
}

void Group::rename(const UnitId& from, const UnitId& to) {
    if (leader == from) {
        leader = to;
    }
    for (Message& message : inTransit) {
        std::ranges::replace(message.news.missing, from, to);
        std::ranges::replace(message.news.fallen, from, to);
        for (Sighting& sighting : message.news.sightings) {
            if (sighting.id == from) {
                sighting.id = to;
            }
        }
    }
}

std::vector<const Contact*> spotsOf(const Beliefs& beliefs, std::span<const TeamMember> members,
                                    const Combat& combat, double now, bool armedOnly) {
    std::vector<const Contact*> spots;
    for (const Contact& contact : beliefs.contacts()) {
        const auto near = [&](const TeamMember& member) {
            return distance(member.position, contact.place()) < combat.horizon();
        };
        if (contact.last.isTarget(armedOnly) && now - contact.seenAt <= combat.spotMemory &&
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
