#pragma once

#include "core/base/handling.h"
#include "core/base/parameter.h"
#include "core/scenario/combat.h"

#include <map>

// Team plans, as the author drew them. Each field's meaning is in plan_parameters.cpp.
namespace defilade {

/// Replays store these by number: add new ones at the end.
enum class Gait : std::uint8_t { Walk, Run, Crawl };

inline const Names& gaitNames() {
    static const Names names{"walk", "run", "crawl"};
    return names;
}

/// Only a command can have the last, which is that of its leader's group.
enum class Formation : std::uint8_t { File, Wedge, Line, Group };
enum class Breach : std::uint8_t { Mechanical, Explosive };

/// What starts a command, besides the arrows that lead to it.
enum class Cue : std::uint8_t { InTurn, Start, Alarm, Contact, Noise, Casualty, Signal, ByHand };

/// One node of a plan, with the arrows that leave it.
struct Command {
    static constexpr double closeSpacing = 4; ///< Metres, where nothing says otherwise.

    static constexpr std::string_view listKey = "commands";
    static constexpr std::string_view noun = "command";

    enum class Result : std::uint8_t { Success, Failure };
    enum class Scope : std::uint8_t { Plan, Run };

    CommandId id;
    PlanId plan{"plan"};
    std::string kind = "move"; ///< One of those that core/plans registers.
    Names team;
    Names success;
    Names failure;

    Polyline points;
    bool toAlarm = false;
    std::string barrier;
    std::string subject;
    std::string signal;
    std::optional<double> duration;
    Formation formation = Formation::Group;
    std::optional<double> spacing;
    Gait gait = Gait::Walk;
    Engagement engagement = Engagement::Free;
    Result outcome = Result::Success;
    Scope ends = Scope::Plan;

    std::optional<double> timeout;
    bool waitsForAll = false;
    Cue when = Cue::InTurn;
    Names watchers;
    std::string cue;
    double after = 0;

    std::optional<Point> node;
    Handling handling;

    bool operator==(const Command&) const = default;

    bool byHand() const { return when == Cue::ByHand; }

    /// True if the virtual commander issues it.
    bool conditional() const { return when != Cue::InTurn && when != Cue::Start && when != Cue::ByHand; }

    /// True if a failure takes its green arrow, for want of a red one.
    bool failsForward() const { return failure.empty() && !success.empty(); }

    /// True if either of its arrows leads there.
    bool leadsTo(const CommandId& next) const {
        return std::ranges::count(success, next.text) + std::ranges::count(failure, next.text) > 0;
    }
};

/// What a scenario changes about one behaviour of one task.
struct Tuning {
    enum class Ends : std::uint8_t { AsUsual, Yes, No };

    std::optional<double> priority;
    std::string trigger;
    std::optional<double> latch;
    Ends ends = Ends::AsUsual;

    bool operator==(const Tuning&) const = default;
};

/// Where a scenario departs from the roles and tasks that come with the commands.
struct Overrides {
    std::map<std::string, std::string> roles;                   ///< The task of each.
    std::map<std::string, std::map<std::string, Tuning>> tasks; ///< By task, and then by behaviour.

    bool operator==(const Overrides&) const = default;
};

} // namespace defilade
