#pragma once

#include "core/agent/percepts.h"
#include "core/route/danger_field.h"

#include <set>

namespace defilade {

/// An opponent as it was last seen.
struct Contact {
    Sighting last;
    double seenAt = 0; ///< Seconds into the run.
    bool inSight = false;
    Viewpoint
        feared; ///< Where its view is reckoned from. This trails a moving opponent, to save needless repairs.
};

/// What one unit holds to be true of opponents and danger areas. It has the map, but knows only the opponents
/// that it has seen.
class Beliefs {
public:
    /// What a look changed.
    struct News {
        std::vector<UnitId> sighted; ///< Never seen before, or not for a good while.
        std::vector<UnitId> moved;
        std::vector<UnitId> dropped;
    };

    /// `memory` is how many seconds a moving opponent is remembered for once it is out of sight.
    News absorb(const Percepts& percepts, double now, double memory);

    void learnOf(const HazardId& hazard) { hazards_.insert(hazard); }

    void rename(const UnitId& from, const UnitId& to);
    void rename(const HazardId& from, const HazardId& to);

    const std::vector<Contact>& contacts() const { return contacts_; }
    bool knows(const Hazard& hazard, Side side) const {
        return hazard.known || hazard.belongsTo(side) || hazards_.contains(hazard.id);
    }

private:
    void note(const Sighting& sighting, double now, News& news);

    std::vector<Contact> contacts_;
    std::set<HazardId> hazards_;
};

} // namespace defilade
