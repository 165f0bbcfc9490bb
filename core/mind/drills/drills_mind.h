#pragma once

#include "core/mind/mind.h"

namespace defilade {

/// The state machine of a soldier in a team: patrol, take cover, engage, bound, and be suppressed.
class DrillsMind : public CopyableMind<DrillsMind> {
public:
    DrillsMind(Readiness start, Random random)
        : state_(start == Readiness::Engage ? Stance::Engage : Stance::Patrol), random_(random) {}

    Decision think(const Situation& situation) override;
    Cause news(const Decision& before, const Decision& now, SideTrip trip) override;
    MindReport inspect(const Unit& unit) const override;

    Stance state() const { return state_; }

    /// True if it found no bound that it could make, when it last looked.
    bool stalled() const { return stalled_; }

    /// The social pressure to advance, which is 0 unless it is hanging back.
    double pressure() const { return pressure_; }

    /// The most mean danger that it dares on a bound; nothing without morale.
    std::optional<double> nerve(const Morale& morale, std::size_t casualties) const;

    /// The second until which it fires before it thinks of bounding.
    double firesUntil() const { return firesUntil_; }

private:
    Decision decide(const Situation& situation);
    Decision patrol(const Situation& situation);
    Decision move(const Situation& situation);
    Decision engage(const Situation& situation);
    Decision setOff(Decision decision);
    void settle(const Situation& situation, Stance state);

    Stance state_;
    Random random_;
    Decision decision_;
    Cause announced_; ///< The last decision that was reported.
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
