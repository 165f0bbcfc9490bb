#pragma once

#include "ui/document/workspace.h"

namespace defilade::ui {

/// One row of the review timeline.
struct Lane {
    /// What it holds of one run.
    struct Strand {
        UnitId record;                   ///< Empty if that run has no such unit.
        std::vector<std::size_t> events; ///< Places in that run's list.
    };

    UnitId unit; ///< Empty for what concerns no unit: edits, plans and verdicts.
    std::optional<Side> side;

    std::array<Strand, 2> strands; ///< Of the run on show, and of the other.
};

/// A lane for each unit, in the scenario's order, and then for each outsider that has an event. With words in
/// the filter, only lanes that they bear on are kept. `other` may be null.
std::vector<Lane> lanesOf(const Recording& run, const Recording* other, const EventFilter& filter);

/// Kinds of event, as a reviewer would filter them. Each kind is in just one.
struct EventGroup {
    QString title;
    std::vector<EventKind> kinds;
};

const std::vector<EventGroup>& eventGroups();

} // namespace defilade::ui
