#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

/// Where a unit's route is to lead.
struct Destination {
    enum class Kind : std::uint8_t {
        None,
        Travel, ///< Through the targets, by the cheapest way that is known.
        March,  ///< To the one target, as the unit's PatrolLegs say, and heedless of danger.
    };

    Kind kind = Kind::None;
    std::span<const Point> targets; ///< Good until their owner next changes.
};

/// What the author drew for a unit, and how far it has got: waypoints and a goal, a patrol, or nothing.
class Schedule {
public:
    /// Takes up the unit's orders, at the start or after an edit. Waypoints already passed stay passed, and a
    /// patrol carries on from the same place in its list.
    void brief(const Unit& unit, Point position);

    Destination destination() const;

    void waitUntil(Tick tick) { waitingUntil_ = tick; }

    /// Lengthens or shortens a wait that is under way, as an edit has.
    void reviseWait(const Unit& old, const Unit& unit, Tick now, TickLength tick);

    /// True while it is to stay at a waypoint.
    bool waiting(Tick now) const { return now < waitingUntil_; }

    /// Those still to be reached.
    std::span<const Waypoint> stopsAhead() const { return stops_; }

    /// The stop that it is making for; null if there is none.
    const Waypoint* nextStop() const { return stops_.empty() ? nullptr : &stops_.front(); }

    /// The stops ahead whose deadlines are before `now`, in seconds, each given only once. The goal counts as
    /// number 0, and the waypoints from 1.
    std::vector<std::size_t> newlyLate(double now);

    /// No stop is newly late before then; nothing if none will ever be.
    std::optional<double> nextDeadline() const { return nextDeadline_; }
    /// Call when the body reaches the first target of the destination.
    void reachedTarget();

    /// True once it stands at its goal.
    bool arrived() const { return hasGoal_ && remaining_.empty(); }

private:
    bool hasGoal_ = false;
    std::size_t waypointCount_ = 0;
    std::vector<Waypoint> stops_; ///< Those still to be reached.
    Polyline remaining_;          ///< Where they are.
    std::vector<double> missed_;  ///< The deadlines that need no more reports.
    std::optional<double> nextDeadline_;
    Polyline passed_;
    Polyline circuit_; ///< One full round of the patrol.
    std::size_t nextOfCircuit_ = 0;
    Tick waitingUntil_;
};

} // namespace defilade
