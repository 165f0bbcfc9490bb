#pragma once

#include "core/events/event.h"
#include "core/plans/progress.h"
#include "core/record/belief_note.h"
#include "core/record/note.h"
#include "core/scenario/scenario.h"
#include "core/sim/model_version.h"
#include "core/sim/outsider.h"
#include "core/unit/body.h"
#include "core/unit/group.h"
#include "core/unit/stand_off.h"

namespace defilade {

/// A scenario and the tick from which it holds: the one a run began with, or an edit.
struct Order {
    Tick tick;
    ScenarioPtr scenario;
    /// The id of each unit's record. A unit keeps its record when it is renamed, and one that is added gets a
    /// new one even if its name has been used.
    std::vector<UnitId> records;
    int model = modelVersion; ///< That which ran it.

    bool operator==(const Order&) const = default;
};

/// All that a run is told from outside, and so all that it takes to run it again.
struct Script {
    /// Not explicit, as orders alone are a whole script.
    Script(std::vector<Order> given = {}, std::vector<Report> heard = {})
        : orders(std::move(given)), reports(std::move(heard)) {}

    std::vector<Order> orders;
    std::vector<Report> reports;
};

/// The world's hash at a tick at which every unit was noted. There is one each second, at each event, and at
/// each turn of a fight.
struct Mark {
    Tick tick;
    std::uint64_t hash = 0;

    bool operator==(const Mark&) const = default;
};

/// Each figure is a whole number of thousandths. Between one pose and the next a unit moves evenly.
struct Pose {
    static constexpr double steps = 1000;

    Tick tick;
    Point position;
    Point facing;
    double travelled = 0; ///< Metres.
    WayLevel level = WayLevel::Ground;

    bool operator==(const Pose&) const = default;
};

struct ContactNote {
    UnitId id;
    std::optional<Point> lastSeen; ///< Nothing while it is in sight.
    Point heading;                 ///< A unit vector, if it was moving then.
    std::optional<Tick> lostAt;    ///< Nothing while it is seen or heard.
    UnitId toldBy;                 ///< Empty if the unit sensed it, or was briefed of it.
    bool briefed = false;
    double error = 0; ///< Metres by which that word may be out.

    bool operator==(const ContactNote&) const = default;
};

/// What a unit is doing in place of following its route. Replays store these by number: add new ones at the
/// end.
enum class Diversion : std::uint8_t { None, Staying, MakingForCover, InCover, Chasing, Resting, Fleeing };

/// How a unit stands in a fight.
struct FightNote {
    Stance stance = Stance::None;
    int suppression = 0;          ///< Per cent of the most.
    std::optional<int> rounds;    ///< Those left, if there is a limit.
    bool leads = false;           ///< A team of more than one.
    std::optional<Point> target;  ///< Its team's, while that comes from sightings.
    std::vector<int> activations; ///< In hundredths, for each goal, if it has that mind.

    bool operator==(const FightNote&) const = default;
};

/// How a unit stands and what it knows, from `tick` until its next status.
struct Status {
    Tick tick;
    Outcome outcome = Outcome::Active;
    bool held = false; ///< Delayed by a danger area.
    int replans = 0;
    std::vector<ContactNote> contacts;
    std::vector<HazardId> hazards; ///< The danger areas that it knows of.
    bool waiting = false;          ///< At a waypoint.
    Gait gait = Gait::Walk;
    Diversion diversion = Diversion::None;
    int tiredness = 0; ///< Per cent.
    std::vector<Judgement> judgements;
    FightNote fight;
    UnitId aboard;       ///< The vehicle that it is in, if any.
    int temperature = 0; ///< Of its body, in tenths of a degree Celsius; 0 if that is not known.
    int water = 0;       ///< Decilitres lost.
    UnitId heldBy;       ///< While it is being arrested, and then until it is led away.
    UnitId leader;       ///< Whom it follows at present, if anyone.

    bool operator==(const Status&) const = default;
};

/// A route, from when it was taken up until the unit's next one.
struct RouteNote {
    Tick tick;
    Polyline points;      ///< Empty if the unit has none.
    Factors factors;      ///< As the unit believed them then.
    double travelled = 0; ///< How far the unit had come, at the first point.
    bool replanned = false;
    bool sideTrip = false;            ///< It leads to cover or after an opponent, and not to the goal.
    std::optional<Weights> weights;   ///< Those of its mind, if it had any.
    std::optional<double> chanceSeen; ///< By the opponents that it knew of, if it knew of any.

    bool operator==(const RouteNote&) const = default;
};

/// Each list is in order of time, and gains an entry only when something changes.
struct UnitRecord {
    UnitId id;
    std::vector<Pose> poses;
    std::vector<Status> statuses;
    std::vector<RouteNote> routes;
    std::vector<Shot> shots;
    std::vector<BeliefNote> beliefs;
};

/// What happened in a run, or in a part of one. Views need nothing else, so a replay still plays after the
/// models have changed.
struct Recording {
    std::vector<Order> orders;
    std::vector<Mark> marks;
    std::vector<Event> events;
    std::vector<UnitRecord> units;
    std::vector<Milestone> milestones;
    std::vector<Opening> openings;
    std::vector<Report> reports;
    std::vector<Note>
        notes; ///< In order of time. They are no part of the run, and what follows leaves them alone.

    Script script() const { return {orders, reports}; }

    bool empty() const { return marks.empty(); }
    Tick end() const { return marks.empty() ? Tick() : marks.back().tick; }

    /// For a whole run.
    int model() const { return orders.front().model; }
    TickLength tickLength() const { return {orders.front().scenario->tick}; }

    /// As it stood then, and what its clock said.
    const Scenario& scenarioAt(Tick tick) const;
    ClockTime clockAt(Tick tick) const { return scenarioAt(tick).start.after(tickLength().secondsAt(tick)); }

    /// Null if there is none.
    const UnitRecord* find(const UnitId& id) const;

    /// That of the unit that had this name at that tick. Null if there is none.
    const UnitRecord* recordOfUnit(const UnitId& name, Tick tick) const;

    /// Adds an empty one if there is none.
    UnitRecord& recordOf(const UnitId& id);

    /// The same, but quick if it is at that place among the units.
    UnitRecord& recordOf(const UnitId& id, std::size_t likely) {
        return likely < units.size() && units[likely].id == id ? units[likely] : recordOf(id);
    }

    /// Adds the part that comes next.
    void append(const Recording& more);

    /// Drops everything later than `tick`.
    void cutAfter(Tick tick);

    /// What happened from `first` to `last`, inclusive.
    Recording part(Tick first, Tick last) const;

    /// What to append() to the run as it was at the mark `from` (or to nothing, for tick -1) to get the run
    /// as it was at the mark `to`.
    Recording growth(Tick from, Tick to) const;
};

/// As reports spell it; but a missing person who is caught is rescued.
inline std::string_view outcomeInWords(Outcome outcome, const Unit& unit) {
    return outcome == Outcome::Caught && unit.isMissing() ? "rescued" : nameOf(outcome);
}

/// The entries of a list in order of time that are no later than `tick`.
template <class Entry>
std::span<const Entry> upTo(const std::vector<Entry>& entries, Tick tick) {
    return {entries.begin(), std::ranges::upper_bound(entries, tick, {}, &Entry::tick)};
}

/// Those that are later than `after`, and no later than `last`.
template <class Entry>
std::span<const Entry> during(const std::vector<Entry>& entries, Tick after, Tick last) {
    return upTo(entries, last).subspan(upTo(entries, std::min(after, last)).size());
}

/// The first tick at which two recordings disagree. The wording of events is not compared, nor are the
/// orders.
std::optional<Tick> firstDifference(const Recording& a, const Recording& b);

} // namespace defilade
