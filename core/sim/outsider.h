#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

/// What another simulator has said of one of its entities. It holds until the next, or until it goes stale.
struct Report {
    /// Seconds.
    static constexpr double longestPatience = 180;

    /// Replays store these by number.
    enum class State : std::uint8_t { Active, Destroyed, Gone };

    Tick tick;
    UnitId id;
    Side side = Side::Red;
    Platform platform = Platform::Foot;
    State state = State::Active;
    Point position;
    Point velocity;       ///< Metres a second.
    Point facing{0, 1};   ///< A unit vector.
    double range = 1000;  ///< Metres that our units take it to see.
    double patience = 12; ///< Seconds for which it holds.

    bool operator==(const Report&) const = default;
};

/// An entity of another simulator, at one moment. Our units sense it, but nothing here moves or harms it.
struct Outsider {
    Report report;
    Point position; ///< By dead reckoning.

    /// Nothing if by then it has gone or timed out.
    static std::optional<Outsider> at(const Report& report, Tick tick, TickLength tickLength);

    bool active() const { return report.state == Report::State::Active; }

    /// The unit that stands for it.
    Unit asUnit() const;
    Viewpoint viewpoint() const { return {position, report.facing, {.range = report.range}}; }
};

} // namespace defilade
