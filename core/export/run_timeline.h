#pragma once

#include "core/export/run_parts.h"
#include "core/gis/table.h"

#include <list>

namespace defilade {

/// A whole run as things that exist from one tick to another, which is how other tools want it.
struct RunTimeline {
    /// Seconds for which an event stays on an animated map.
    static constexpr double eventSpan = 5;

    /// One unit, under its last name.
    struct UnitTrack {
        const Unit* unit = nullptr;
        const UnitRecord* record = nullptr; ///< As the outline of the run has it.
        Tick until;
        std::vector<const Report*> reports; ///< Only another simulator's entity has any.
    };

    /// A danger area as it stood between two edits to it.
    struct Area {
        const Hazard* hazard = nullptr;
        Polyline ring; ///< Closed, and anticlockwise.
        Tick from;
        Tick until;
    };

    /// The run must outlive it. `advance` is told how far through the units' tracks each pass has come, and
    /// may throw.
    RunTimeline(const RunParts& run, std::function<void(double)> advance);

    const RunParts* parts;
    const Recording* recording; ///< The outline.
    std::vector<UnitTrack> tracks;
    std::vector<Area> areas;

    const Scenario& scenario() const { return *recording->orders.front().scenario; }

    double heightOf(const Pose& pose) const {
        return recording->scenarioAt(pose.tick).terrain.heightOnLevel(pose.position, pose.level);
    }

    /// A clock that does not say how it stands to UTC is taken to show UTC.
    Instant instantOf(Tick tick) const;

    /// Its poses, and one more at its end if it has stood still until then.
    void forEachPose(const UnitTrack& track, const std::function<void(const Pose&)>& visit) const;

    /// Each route that leads anywhere, with the tick until which it held.
    void forEachRoute(const UnitTrack& track,
                      const std::function<void(const RouteNote&, Tick until)>& visit) const;

private:
    void addOutsiders();
    void forEachReckonedPose(const UnitTrack& track, const std::function<void(const Pose&)>& visit) const;

    std::function<void(double)> advance_;

    /// What the tracks of other simulators' entities point to: one for each time that they joined.
    std::shared_ptr<std::list<std::pair<Unit, UnitRecord>>> outsiders_;
};

} // namespace defilade
