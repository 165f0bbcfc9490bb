#pragma once

#include "core/base/geometry.h"
#include "core/base/id.h"
#include "core/base/tick.h"
#include "core/events/cause.h"

#include <array>
#include <optional>
#include <span>
#include <string_view>

namespace defilade {

/// Replays store these by number: add new ones at the end.
enum class EventKind : std::uint8_t {
    Sighted,  ///< It saw an opponent.
    Detected, ///< It was seen on its way somewhere.
    HazardFound,
    HazardEntered,
    Delayed,
    Stopped,
    Replanned,
    NoRoute,
    RouteFound,
    Waypoint,
    Arrived,
    Edited,
    Late,
    Heard,
    Decided, ///< A mind changed what it does.
    Caught,
    GaveUp,
    RuleRemark, ///< What a rule wrote, or a sum that it could not do.
    RuleError,
    Judged,   ///< It chose a stand-off.
    TooClose, ///< It came nearer than is recommended to a danger area that it knows of.
    Tired,
    Suppressed,
    Recovered,
    Killed,
    TookCommand,
    OutOfRounds,
    BlueWon,
    RedWon,
    Drawn,
    CommandBegun,
    CommandDone,
    CommandFailed,
    RoleTaken,
    Breached,
    Mounted, ///< Or dismounted.
    PlanSucceeded,
    PlanFailed,
    Joined, ///< An entity of another simulator.
    Left,
    TimeUp,
    Reopened, ///< After an edit, the verdict no longer stands.
    Told,     ///< By `other`, of what its cause says.
    Seized,   ///< Its arrest has begun.
    Freed,    ///< Its captor could not finish.
    Scattered,
    Rallied,
    WentOff, ///< A danger area, which the unit set off.
    Cleared,
    Overheated,
    OpenedFire, ///< On `other`, when nobody of its team has fired for a while.
    LedAway,    ///< By `other`, who has guarded it since its arrest.
};

inline constexpr EventKind lastEventKind = EventKind::LedAway;

/// As reports spell it, such as hazard-entered.
std::string_view nameOf(EventKind kind);

/// A fact. Which fields each kind uses can be read in wording.cpp.
struct Event {
    Tick tick;
    EventKind kind = EventKind::Edited;
    UnitId unit; ///< Empty for an edit or a verdict.
    Point place;
    std::string text; ///< A sentence for the analyst, made last from the other fields. Nothing depends on it.

    UnitId other;        ///< Who was seen, or who saw, caught or killed it; a vehicle; a team-mate.
    std::string subject; ///< A danger area, a barrier, a command, a plan or a role.
    Cause cause;
    double metres = 0;
    double duration = 0; ///< Seconds of a wait, a delay or a time-out.
    double late = 0;     ///< Seconds after a deadline.
    int number = 0;      ///< Of a waypoint, from 1, with 0 for the goal; or how many the winners were.
    std::array<int, 2>
        left{}; ///< Of blue and of red, at a verdict; or how many a team has lost, and of how many.
    bool turnedBack = false; ///< By a new route.
    bool atGoal = false;     ///< There is no route because the far end is shut in, and not the unit.

    bool operator==(const Event&) const = default;
};

/// Replays store these by number: add new ones at the end.
enum class Outcome : std::uint8_t { Active, Arrived, NoRoute, Stopped, Caught, GaveUp, RuleError, Killed };

inline constexpr Outcome lastOutcome = Outcome::Killed;

/// True for one that neither looks nor moves any more.
constexpr bool outOfAction(Outcome outcome) {
    return outcome != Outcome::Active && outcome != Outcome::Arrived && outcome != Outcome::NoRoute;
}

/// As reports spell it, such as no-route.
std::string_view nameOf(Outcome outcome);

/// One round that was fired.
struct Shot {
    /// Replays store these by number.
    enum class Result : std::uint8_t { Lost, Missed, Hit, Killed };

    Tick tick;
    Point from;
    Point to; ///< Where it landed; or, if it was lost, what stopped it.
    Result result = Result::Missed;

    bool operator==(const Shot&) const = default;
};

/// True for an event that says how a battle ended.
constexpr bool isVerdict(EventKind kind) {
    return kind == EventKind::BlueWon || kind == EventKind::RedWon || kind == EventKind::Drawn;
}

/// The verdict that stands after these events, if any does.
std::optional<EventKind> verdictAfter(std::span<const Event> events);

} // namespace defilade
