#pragma once

#include "core/events/cause.h"
#include "core/unit/group.h"

namespace defilade {

/// What a mind wants its unit to do: one action, with gait, fire and hands beside it. It holds until the mind
/// next thinks.
struct Decision {
    enum class Action : std::uint8_t {
        FollowRoute,
        Stay,
        Hide, ///< Go to the best hiding place nearby, and stay there.
        GoTo, ///< Go to `place` by the quickest way, and stay there.
        GiveUp,
        Rest,
        KeepStation,  ///< Keep `station` on `subject`.
        Flee,         ///< Keep getting away from the opponents that it knows of.
        TakePosition, ///< Go to the nearest firing position with cover from `place`.
        Bound,        ///< Go to the next firing position towards `place`.
        StepOut,      ///< Go a few steps from its position, to get a shot.
        Shelter,      ///< Get out of its opponents' sight, if that is within `reach`.
        Close,        ///< Go to `place` by the least dangerous way.
        Deploy,       ///< Go to the nearest place within `reach` that has a line of fire.
    };

    /// What it does with its hands, to `subject`.
    enum class Interaction : std::uint8_t { None, Work, Open, Mount, Dismount };

    Action action = Action::FollowRoute;
    Point place;
    Gait gait = Gait::Walk;
    std::optional<Weights> weights; ///< In place of the unit's own.
    Cause reason;                   ///< What it does and why, if the action does not say enough.
    Cause weightsReason;

    Stance stance = Stance::None;
    int attempt = 0;  ///< A new number sets it off afresh, even on the same side trip.
    UnitId fireAt;    ///< Whom it shoots at; empty for nobody.
    double reach = 0; ///< Metres.
    Interaction interaction = Interaction::None;
    bool sidearm = false;
    bool intoOpen = false;       ///< A bound may end in the open if no position will do.
    std::optional<double> nerve; ///< The most mean danger that it dares on a bound.

    Polyline way; ///< Under a command, the places that it carries on through.
    std::string subject;
    Point station; ///< Metres to the right of its leader, and behind.

    /// It only does as its leader does, so this is no news, and a place to hide or to flee to is `place`.
    bool withLeader = false;
    bool orNear = false;          ///< If it cannot go to `place`, as near as it can will do.
    bool dropsOff = false;        ///< Its passengers may get out.
    std::optional<Point> bearing; ///< The way that it would rather flee, in place of towards its goal.

    /// True for the moves of a fight.
    bool tactical() const {
        return action == Action::TakePosition || action == Action::Bound || action == Action::StepOut ||
               action == Action::Shelter || action == Action::Close || action == Action::Deploy;
    }

    bool needsSideTrip() const {
        return action == Action::Hide || action == Action::GoTo || action == Action::Flee || tactical();
    }

    /// Its reason, or else what its action amounts to. A move of a fight may have neither.
    Cause summary() const;
};

} // namespace defilade
