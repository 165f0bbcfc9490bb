#pragma once

#include "core/io/gis/table.h"
#include "core/sim/recording.h"

#include <list>

namespace defilade {

/// A whole run as things that exist from one tick to another, which is how other tools want it.
struct Chronicle {
    /// One unit, under its last name.
    struct Life {
        const Unit* unit = nullptr;
        const UnitRecord* record = nullptr;
        Tick until;
    };

    /// A danger area as it stood between two edits to it.
    struct Area {
        const Hazard* hazard = nullptr;
        Polyline ring; ///< Closed, and anticlockwise.
        Tick from;
        Tick until;
    };

    /// The recording must outlive it.
    explicit Chronicle(const Recording& whole);

    const Recording* recording;
    std::vector<Life> lives;
    std::vector<Area> areas;

    const Scenario& scenario() const { return *recording->orders.front().scenario; }

    /// A clock that does not say how it stands to UTC is taken to show UTC.
    Instant instantOf(Tick tick) const;

    /// Its poses, and one more at its end if it has stood still until then.
    static std::vector<Pose> trackOf(const Life& life);

    /// The tracks, the routes, the events and the danger areas. Each row has a `start` and an `end`.
    std::vector<FeatureTable> tables() const;

private:
    void addOutsiders();

    /// What the lives of other simulators' entities point to: one for each time that they joined.
    std::shared_ptr<std::list<std::pair<Unit, UnitRecord>>> outsiders_;
};

/// The names of those tables.
std::vector<std::string> exportTableNames();

} // namespace defilade
