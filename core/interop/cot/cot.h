#pragma once

#include "core/gis/table.h"
#include "core/record/frame.h"

// Cursor on Target, as ATAK and the other TAK programs take it.
namespace defilade::cot {

struct Message {
    std::string uid; ///< The same for one thing in one scenario, so that a later message replaces an earlier.
    std::string xml;
};

/// Every message is marked as an exercise. Heights are left out, and so are taken for the ground's.
struct Writer {
    const Globe& globe;
    const Scenario& scenario;
    Instant now;
    Instant stale;
    bool kept = false; ///< The receiver is to store them.

    /// `speed` is in metres a second, and `remark` may be empty.
    Message unit(const Unit& unit, const Pose& pose, double speed = 0, std::string_view remark = {}) const;

    /// One that can be navigated by.
    Message route(const std::string& name, const Unit& unit, const Polyline& points) const;
    Message track(const Unit& unit, const Polyline& points, std::string_view outcome) const;

    /// The danger areas and graphics; with a side, only those that it has from the start.
    std::vector<Message> markings(std::optional<Side> side) const;

    /// Takes an earlier one off the map.
    Message removal(const std::string& uid) const;
};

} // namespace defilade::cot
