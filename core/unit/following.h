#pragma once

#include "core/base/geometry.h"
#include "core/base/tick.h"

#include <string>

namespace defilade {

/// Where a scattered party is to meet.
struct Rally {
    Point place;
    double calledAt = 0;     ///< Seconds into the run.
    std::size_t awaited = 0; ///< How many got away.
    Point bearing;           ///< A unit vector: the way that this one breaks.
    std::uint64_t order = 0; ///< The serial of the command that they were under, if any.
    std::optional<double> reachedAt;
};

/// A unit's part in its party: a leader and those who follow it, which the manual calls a group.
struct Following {
    std::optional<std::size_t> leader; ///< The place among the units of whom it follows at present.
    std::size_t number = 0;            ///< Its place in the formation, from 1.

    std::optional<Tick> partedAt; ///< When it lost the others. Those who did so together go on together.
    bool stranded = false;        ///< Its leader has no route.
    std::optional<Rally> rally;
    std::optional<double> speedLimit; ///< To keep its place, or to wait for the others.
    double effort = 1;                ///< As in Body.
    double spread = 1;                ///< The share of its distance to the side that the ground lets it keep.
    double spreadUntil = 0;           ///< Seconds into the run at which it judges that again.

    // For a leader.
    std::size_t followers = 0; ///< At present.
    bool passengersOut = false;
    Polyline trail;  ///< The corners of its way so far, for the others to tread.
    Point makingFor; ///< The corner after the last of those.

    Polyline waysBack; ///< The last few places that it passed, a hundred metres apart, oldest first.

    /// Call before each stride of a leader.
    void layTrail(Point from, Point towards);
};

/// An arrest that is under way, as the captor or the captive has it.
struct Custody {
    std::string other; ///< The name of the other of the two.
    bool captive = false;
    double until = 0;
    std::optional<Point> calledTo; ///< Where a captive is to walk to, beside its captor.
    bool fetching = false;         ///< A vehicle's crew is on its way to the other, who is not held yet.
};

} // namespace defilade
