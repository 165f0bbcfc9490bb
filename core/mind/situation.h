#pragma once

#include "core/agent/beliefs.h"
#include "core/agent/body.h"
#include "core/agent/route_profile.h"
#include "core/agent/team.h"

namespace defilade {

/// What a mind wants in place of simply following its orders. It holds until the mind next thinks.
struct Urge {
    enum class Action : std::uint8_t {
        CarryOn,
        Stay,
        TakeCover, ///< Go to the best hiding place nearby, and stay there.
        GoTo,      ///< Go to `place` by the shortest way, and stay there.
        GiveUp,
        Rest,
        Follow,       ///< Keep `station` on `subject`.
        Flee,         ///< Keep getting away from the opponents that it knows of.
        TakePosition, ///< Go to the nearest firing position with cover from `place`.
        Bound,        ///< Go to the next firing position towards `place`.
        StepOut,      ///< Go a few steps from its position, to get a shot.
        Shelter,      ///< Get out of its opponents' sight, if that is within `reach`.
        Close,        ///< Go to `place` by the least dangerous way.
    };

    /// What it does with its hands, to `subject`.
    enum class Deed : std::uint8_t { None, Work, Open, Mount, Dismount };

    Action action = Action::CarryOn;
    Point place;
    Gait gait = Gait::Walk;
    std::optional<Weights> weights; ///< In place of the unit's own.
    std::string reason;             ///< What it does and why, to follow the unit's name.
    std::string weightsReason;      ///< To follow "because".

    Stance stance = Stance::None;
    int attempt = 0;  ///< A new number sets it off afresh, even on the same errand.
    UnitId fireAt;    ///< Whom it shoots at; empty for nobody.
    double reach = 0; ///< Metres.
    Deed deed = Deed::None;
    bool sidearm = false;
    bool intoOpen = false;       ///< A bound may end in the open if no position will do.
    std::optional<double> nerve; ///< The most mean danger that it dares on a bound.

    Polyline way; ///< Under a command, the places that it carries on through.
    std::string subject;
    Point station; ///< Metres to the right of its leader, and behind.

    bool tactical() const { return action >= Action::TakePosition; }
    bool goesSomewhere() const {
        return action == Action::TakeCover || action == Action::GoTo || action >= Action::Flee;
    }
};

/// All that a mind may know: itself, its beliefs, the sky and the ground underfoot.
struct Situation {
    /// How an urge to go somewhere is getting on.
    enum class Errand : std::uint8_t { None, UnderWay, There, Impossible, Undared };

    const Unit* unit = nullptr;
    const Body* body = nullptr;
    const Beliefs* beliefs = nullptr;
    double now = 0;
    Visibility visibility;
    std::optional<double> untilDark;
    double signature = 1;    ///< Upright.
    double runningSpeed = 0; ///< On open ground.
    Ground ground = Ground::Open;
    bool screened = false;
    bool watched = false; ///< As it believes.
    Errand errand = Errand::None;

    const RouteProfile* route = nullptr; ///< Null if it has none.
    double along = 0;                    ///< Metres.
    std::span<const Waypoint> stops;     ///< Those ahead.
    int reversals = 0;                   ///< How often a new route has turned it back.

    const Combat* combat = nullptr;
    const Team* team = nullptr; ///< Null where nobody is armed.
    std::vector<const Contact*> spots;

    bool hot = false;
    bool aboard = false;
    bool routed = false;      ///< It has a route through the way that it last asked for.
    std::size_t reached = 0;  ///< The places of that way that it has come to since it last thought.
    bool leaderThere = false; ///< Whoever it follows has finished.
};

} // namespace defilade
