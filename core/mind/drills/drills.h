#pragma once

#include "core/mind/situation.h"

namespace defilade {

/// The state machine of a soldier in a team: patrol, take cover, engage, bound, and be suppressed.
class Drills {
public:
    Drills(Readiness start, Random luck)
        : state_(start == Readiness::Engage ? Stance::Engage : Stance::Patrol), luck_(luck) {}

    Urge think(const Situation& situation);

    Stance state() const { return state_; }

    /// True if it found no bound that it could make, when it last looked.
    bool stalled() const { return stalled_; }

    /// The social pressure to advance, which is 0 unless it is hanging back.
    double pressure() const { return pressure_; }

    /// The most mean danger that it dares on a bound; nothing without morale.
    std::optional<double> nerve(const Morale& morale, int casualties) const;

    /// The second until which it fires before it thinks of bounding.
    double firesUntil() const { return firesUntil_; }

private:
    Urge decide(const Situation& situation);
    Urge patrol(const Situation& situation);
    Urge move(const Situation& situation);
    Urge engage(const Situation& situation);
    Urge setOff(Urge urge);
    void settle(const Situation& situation, Stance state);

    Stance state_;
    Random luck_;
    Urge urge_;
    int attempts_ = 0;
    bool started_ = false;
    bool fought_ = false;
    bool stalled_ = false;
    double firesUntil_ = 0;
    double stepsOutAt_ = 0;
    double pressure_ = 0;
    double thoughtAt_ = 0;
};

} // namespace defilade
