#pragma once

#include "core/mind/decision.h"
#include "core/unit/body.h"
#include "core/unit/navigation.h"
#include "core/unit/weapon.h"

namespace defilade {

/// All that a mind may know: itself, its beliefs, the sky and the ground underfoot.
struct Situation {

    const Unit* unit = nullptr;
    const Body* body = nullptr;
    const Weapon* weapon = nullptr;
    const Beliefs* beliefs = nullptr;
    double now = 0;
    Visibility visibility;
    std::optional<double> untilDark;
    double signature = 1;    ///< Upright.
    double runningSpeed = 0; ///< On open ground.
    Ground ground = Ground::Open;
    bool screened = false;
    bool watched = false; ///< As it believes.
    SideTrip sideTrip = SideTrip::None;

    const RouteProfile* route = nullptr; ///< Null if it has none.
    double along = 0;                    ///< Metres.
    std::span<const Waypoint> stops;     ///< Those ahead.
    int reversals = 0;                   ///< How often a new route has turned it back.

    bool waiting = false; ///< At a waypoint: it will not follow its route yet.
    bool commanded = false;
    bool hasCaptive = false;

    const Combat* combat = nullptr;
    const Group* group = nullptr;
    std::vector<const Contact*> spots;

    bool routed = false;      ///< It has a route through the way that it last asked for.
    std::size_t reached = 0;  ///< The places of that way that it has come to since it last thought.
    bool leaderThere = false; ///< Whoever it follows has finished.

    bool following = false;             ///< It is one of a group, and not at present its leader.
    bool released = false;              ///< The vehicle that it follows has stopped to let it out.
    const Decision* drivenTo = nullptr; ///< That of the vehicle that it is in, while that goes to a report.
    bool hasPassengers = false;         ///< Whether or not they are aboard.
    bool passengersOut = false;         ///< Some who ride in it are not aboard.

    bool aboard() const { return !body->aboard.text.empty(); }
    bool canFire(bool sidearm = false) const {
        return !body->suppression.pinned && weapon->ready(*unit, sidearm);
    }

    /// Nothing if there is no limit.
    std::optional<int> roundsLeft() const { return weapon->roundsLeft(*unit); }

    /// The share of its rounds that it has left.
    double ammunition() const {
        const std::optional<int> rounds = roundsLeft();
        return rounds ? *rounds / std::max(1.0, unit->soldiering.rounds.value_or(1)) : 1;
    }

    /// Of the nearest of its spots: 1 at its feet, and 0 at the horizon of a fight or if there is none.
    double enemyCloseness() const {
        const Contact* nearest = nearestOf(spots, body->position);
        return nearest != nullptr
                   ? std::max(0.0, 1 - distance(body->position, nearest->place()) / combat->horizon())
                   : 0;
    }
};

} // namespace defilade
