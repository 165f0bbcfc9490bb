#pragma once

#include "core/base/random.h"
#include "core/scenario/scenario.h"

#include <set>

namespace defilade {

/// What a unit does about a danger area before it goes on with anything else.
struct Drill {
    enum class Stage : std::uint8_t { Halt, DrawBack, Approach, Tend };

    Stage stage = Stage::Halt;
    HazardId hazard;
    double until = 0;           ///< Seconds into the run, for a stage that takes a set time.
    std::optional<Point> place; ///< Where it goes; in a halt, where it will go afterwards.
};

/// How a unit stands towards danger areas and fire.
struct Exposure {
    Exposure(const Unit& unit, std::uint64_t seed)
        : triggerRandom(seed, unit.id.text, "setting off hazards"),
          suppressionRandom(seed, unit.id.text, "being suppressed") {}

    std::set<HazardId> inside;
    std::set<HazardId> tooClose;
    std::set<HazardId> onTrigger; ///< Those that it is where it could set off.
    /// Within so many metres of this place, no step crosses the edge of any danger area or stand-off.
    Point clearRound;
    double clearFor = 0;
    bool blasted = false; ///< It has set one off in this move, and goes no farther in it.
    std::optional<Drill> drill;
    Tick heldUntil;                        ///< By a danger area.
    std::optional<double> shotAt;          ///< The second at which shots last landed near it.
    std::optional<double> attackNoticedAt; ///< When it last sensed an opponent fire, or blow a breach.
    Random triggerRandom;
    Random suppressionRandom;
};

} // namespace defilade
