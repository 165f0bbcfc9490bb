#pragma once

#include "core/base/random.h"
#include "core/events/event.h"
#include "core/scenario/scenario.h"

namespace defilade {

/// What a unit has to shoot with, whatever its mind. One that an edit takes away keeps its count of shots.
struct Weapon {
    Weapon(const Unit& unit, std::uint64_t seed) : random(seed, unit.id.text, "shooting") {}

    bool carried = false;
    bool holdsFire = false;          ///< By its rules of engagement.
    bool sparesUnarmed = false;      ///< Likewise: they are nothing to fight.
    bool provoked = false;           ///< It has been shot at lately.
    bool masked = false;             ///< A team-mate was in the way of its latest shot.
    std::optional<Point> clearPlace; ///< Where it is going on that account.
    int shotsFired = 0;
    int sidearmShots = 0;          ///< Of those.
    std::optional<double> firesAt; ///< The second at which it will have taken aim.
    std::optional<double> firedAt;
    std::vector<Shot> shots; ///< Those of the latest tick.
    Random random;

    /// Nothing if there is no limit.
    std::optional<int> roundsLeft(const Unit& unit) const {
        if (!carried) {
            return 0;
        }
        const std::optional<double>& rounds = unit.soldiering.rounds;
        return rounds ? std::optional(std::max(0, static_cast<int>(*rounds) - shotsFired + sidearmShots))
                      : std::nullopt;
    }

    /// True if it has a round, and leave to fire it.
    bool ready(const Unit& unit, bool sidearm = false) const {
        return carried && !holdsFire &&
               (sidearm ? sidearmShots < static_cast<int>(unit.soldiering.sidearmRounds)
                        : roundsLeft(unit) != 0);
    }
};

} // namespace defilade
