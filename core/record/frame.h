#pragma once

#include "core/record/recording.h"

#include <map>

namespace defilade {

/// One unit at one moment.
struct UnitFrame {
    const Unit* unit = nullptr;
    Pose pose;
    const Status* status = nullptr;
    std::span<const Pose> track;       ///< Up to `pose`, which it may lack.
    std::span<const RouteNote> routes; ///< The last is the present one.
    bool seen = false;                 ///< In sight of an opponent.
    std::span<const Shot> shots;       ///< All that it has fired so far.
    std::span<const Status> statuses;  ///< The last is `status`.

    const BeliefNote* beliefs = nullptr; ///< When it last planned. Replays before version 6 have none.

    Viewpoint viewpoint() const;

    /// From where it stands to the end of its route; empty if it has none.
    Polyline routeAhead() const;
};

/// One moment of a recording, as views draw it. It points into the recording, and is good until that changes.
struct Frame {
    Tick tick;
    double seconds = 0;
    ScenarioPtr scenario;
    std::vector<UnitFrame> units;          ///< In the scenario's order.
    std::span<const Event> events;         ///< All so far.
    std::span<const Milestone> milestones; ///< All so far.
    std::span<const Opening> openings;
    std::vector<Outsider> outsiders; ///< In the order of their names.
    std::vector<std::size_t> byName; ///< The places of `units` in the order of their names, if they are many.

    Progress progressOf(const CommandId& command) const;

    /// Running, Succeeded or Failed.
    Progress progressOf(const PlanId& plan) const;

    /// The commands of that plan that have failed and taken the green arrow, in order.
    Names failedForward(const PlanId& plan) const;

    /// The danger areas that are spent or cleared, each with the event that made it so.
    std::map<HazardId, EventKind> safeHazards() const;

    /// The event that says how a plan ended; null if it has not.
    const Event* endOf(const PlanId& plan) const;

    /// The scenario as it would be to start from here: the units that are still in the run, where they now
    /// stand.
    Scenario snapshot() const;

    /// Null if there is none.
    const UnitFrame* find(const UnitId& id) const;
};

/// `recording` is a whole run. A tick outside it gives its nearer end.
Frame frameAt(const Recording& recording, Tick tick);

/// Nothing before it was in the run.
std::optional<Point> positionAt(const UnitRecord& unit, Tick tick);

} // namespace defilade
