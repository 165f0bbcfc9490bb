#pragma once

#include "core/scenario/scenario.h"
#include "core/unit/heat_strain.h"

namespace defilade {

/// The watts that it takes to carry a load, by Pandolf, Givoni and Goldman (1977). `footing` is Soule and
/// Goldman's factor, 1 on a road. A descent counts as level.
double wattsOf(const Stamina& body, double speed, double gradient = 0, double footing = 1);

/// The share of its unloaded pace that a unit keeps: it meets half of its load's extra cost by working
/// harder, and half by slowing.
double paceUnderLoad(const Unit& unit);

/// What a unit's body has to cope with at a place and a time, when it works at so many watts and walks at
/// that speed.
HeatStrain::Conditions climateFor(const Scenario& scenario, const Unit& unit, Point place, double now,
                                  double watts, double speed);

/// How tired and hot a person is.
struct Tiredness {
    /// Of a night's sleep. To stay put for as long counts as one.
    static constexpr double sleptShare = 0.8;

    /// Body temperatures, in °C: to rest at, to go on at, and at which heat injury threatens.
    static constexpr double restsAt = 38.5;
    static constexpr double goesOnAt = 38;
    static constexpr double injuryAt = 39.5;

    double level = 0;    ///< From 0 to 1.
    bool weary = false;  ///< It must rest: from one threshold up until it is back down at the other.
    bool tooHot = false; ///< Likewise, for its temperature.
    bool haltDue = false;
    bool sleepDue = false;  ///< That halt is for the night.
    bool mateSpent = false; ///< One who follows it must rest.
    HeatStrain strain;
    double marched = 0; ///< Seconds, since its last halt.
    double awake = 0;   ///< Seconds, since it last slept, or lay up for as long.
    double stood = 0;   ///< Seconds, since it last moved.

    // Of the minute that is under way.
    double seconds = 0;
    double joules = 0;
    double metres = 0;

    bool spent() const { return weary || tooHot; }
    bool wantsRest() const { return spent() || haltDue || mateSpent; }

    /// What it has done in so many seconds up to `now`, with the work counted beyond that of standing.
    struct Effort {
        double seconds = 0;
        double joules = 0;
        double metres = 0;
    };
    void exert(const Scenario& scenario, const Unit& unit, Point place, double now, const Effort& effort);

    /// It goes on without the halt that is due.
    void skipHalt() {
        haltDue = sleepDue = false;
        marched = 0;
    }

    /// From 0 to 1: how much it sweats beyond what its own work calls for, because of the air and the sun.
    double heatBurden() const;

    /// The most that its speed can be, as a multiple of a walk. `running` is that of a fresh run.
    double speedCap(const Stamina& stamina, double running) const;
};

} // namespace defilade
