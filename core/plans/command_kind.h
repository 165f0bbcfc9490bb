#pragma once

#include "core/plans/command_context.h"

namespace defilade {

/// Takes a fault in a command: the key of its setting, and whole sentences.
using Complain = std::function<void(const std::string& key, const std::string& message)>;

/// What one kind of command needs, and how it is carried out. It keeps no state: that is in the CommandRun.
struct CommandKind {
    /// Whether it ever ends by itself.
    enum class Span : std::uint8_t {
        Finite,
        Instant,
        ForDuration, ///< Only if it is given a duration.
    };

    struct Role {
        std::string name;
        std::string task;
    };

    std::string name; ///< As files spell it.
    std::string title;
    std::string help;
    Names keys; ///< The settings that it reads, besides those that every command has.
    Span span = Span::Finite;
    std::size_t fewestPlaces = 0;
    std::size_t mostPlaces = 0;
    bool relieves = false;   ///< It takes its team from earlier commands, though it has no roles.
    bool approaches = false; ///< Its team keeps formation until it is near its posts.
    bool subjectIsHazard = false;
    bool findsHazards = false; ///< It takes its red arrow on a find.
    bool opensRoute = false;   ///< Its plan says which danger areas it has left live.
    bool holdsSubject = false; ///< Its subject is a vehicle, and counts as a member.

    std::vector<Role> roles;        ///< A new holder of the first is reported.
    std::vector<tasks::Task> tasks; ///< Those that it brings. Its roles may name those of other kinds.

    /// Gives the members their roles: at the start, and whenever they or the scenario change.
    void (*cast)(CommandContext& context) = nullptr;

    /// Called at each tick while it runs, and has a member at hand or needs none.
    CommandResult (*judge)(CommandContext& context) = nullptr;

    /// Looks for faults other than in its team, its places and its arrows.
    void (*check)(const Command& command, const Scenario& scenario, const Complain& complain) = nullptr;

    bool reads(std::string_view key) const { return std::ranges::count(keys, key) > 0; }
    bool endless(const Command& command) const { return span == Span::ForDuration && !command.duration; }
};

/// In the order of the editor's palette.
const std::vector<CommandKind>& allCommandKinds();

/// Null if there is none.
const CommandKind* findCommandKind(std::string_view name);

/// The places that a command sends its team to; none for one that has none.
Polyline sitesOf(const Command& command, const Scenario& scenario);

/// The last order that a unit has been given by hand by then, unless that was to dismiss it; or else null.
const Command* orderByHandTo(const Scenario& scenario, const Unit& unit,
                             double seconds = std::numeric_limits<double>::infinity());

/// That order at the end, if it is a move, and so takes the place of the unit's goal; or else null.
const Command* redirectionOf(const Scenario& scenario, const Unit& unit);

/// The last place to which its first command and the green arrows from that send a unit, short of any barrier
/// that it is to breach. Nothing if they send it nowhere.
std::optional<Point> destinationUnderOrders(const Scenario& scenario, const Unit& unit);

} // namespace defilade
