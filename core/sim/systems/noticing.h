#pragma once

#include "core/sim/group_turn.h"

namespace defilade {

/// One unit's look round, with what is the same for everyone that it looks for.
class Look {
public:
    Look(const Snapshot& snapshot, const Agent& agent);

    /// Where it sees another now, or glimpsed it since its last look; nothing if it does not.
    std::optional<Point> notice(const Presence& other) const;

private:
    const Contact* contactWith(const Presence& other) const;
    std::optional<Point> glimpse(const Presence& other, const Viewpoint& now, double boost) const;

    const Surroundings* world_;
    const Agent* agent_;
    Viewpoint view_;     ///< Of a person.
    std::int64_t first_; ///< The whole seconds that it covers.
    std::int64_t last_;
    Hash luck_;
    std::vector<std::pair<const Presence*, const Contact*>> contacts_; ///< In order.
};

/// True if it would soon see anyone who stood where that contact is thought to be.
bool hasGoodViewOf(const Surroundings& world, const Agent& agent, const Contact& contact);

/// Seconds since its last look.
double sinceLastLook(const Surroundings& world, const Agent& agent);

} // namespace defilade
