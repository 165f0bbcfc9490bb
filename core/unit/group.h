#pragma once

#include "core/unit/beliefs.h"

namespace defilade {

/// The state of a unit in a fight. Replays store these by number: add new ones at the end.
enum class Stance : std::uint8_t {
    None,
    Patrol,
    TakingCover,
    Engage,
    Bound,
    HangingBack,
    Sheltering, ///< Suppressed, and making for cover.
    Pinned,     ///< Suppressed, and lying still.
    Advance,
    Attack,
    Avoid,
    Rest,
    StandingBy,
    Moving,
    Guarding,
    Breaching,
    Mounting,
    Aboard,
    Searching,
    Cordoning,
    Clearing,
    Halted, ///< For a danger area.
    DrawingBack,
    Tending,
};

inline constexpr Stance lastStance = Stance::Tending;

/// True for the stances of fire and move, in which team-mates take turns.
constexpr bool takesTurns(Stance stance) {
    using enum Stance;
    return std::ranges::count(std::array{Patrol, TakingCover, Engage, Bound, HangingBack, Sheltering, Pinned},
                              stance) > 0;
}

/// True for the stances of a drill at a danger area.
constexpr bool isDrill(Stance stance) {
    return stance == Stance::Halted || stance == Stance::DrawingBack || stance == Stance::Tending;
}

/// What its team-mates know of a unit.
struct TeamMember {
    UnitId id;
    Point position;
    Point destination; ///< The end of its bound, or else its position.
    Stance stance = Stance::None;
    std::optional<Point> aim; ///< What it is firing at or watching.
    bool firing = false;
    bool moving = false;
    bool stalled = false; ///< It has no bound that it can make, and so is not waited for.
};

/// Units that pass news to each other: a team, which may hold several parties. Every unit is in one, if only
/// by itself.
struct Group {
    std::vector<std::size_t> agents; ///< The places of all its units among the scenario's, in order.
    UnitId leader;
    std::vector<TeamMember> members; ///< Those who are left.
    Polyline losses;                 ///< Where each of those who were killed lies.
    std::optional<double> firedAt;   ///< When any of them last did.
    Point target;                    ///< Where the leader aims the team.
    bool contact = false;            ///< The target comes from sightings, and is not the flag.
    bool hasFlag = false;            ///< Its leader has a goal. With none, each has a post of its own.

    /// Each leader that has followers, and then those, as places among the scenario's units.
    std::vector<std::vector<std::size_t>> parties;

    std::vector<Message> inTransit;

    /// When each opponent was last reported by radio; by each sender, if radios have limits.
    std::map<std::pair<UnitId, UnitId>, double> reportedAt;

    // See sim/quiet.h.
    Tick sleptAt; ///< When it last tried to sleep.
    Tick sleepsUntil;

    bool hasNewsDue(double now) const {
        return std::ranges::any_of(inTransit, [&](const Message& message) { return message.dueAt <= now; });
    }

    /// Follows a unit to its new name, as its leader and in the news that is on its way.
    void rename(const UnitId& from, const UnitId& to);

    /// Aims it at the centroid of the latest of the leader's `spots`, or at `flag` if there are none. Among
    /// sightings of one moment, the nearest to `from` count as the latest.
    void aim(std::vector<const Contact*> spots, std::size_t count, Point from, Point flag);

    /// True if it is that member's turn to bound: a team-mate is engaging, and none who could go is farther
    /// from the target. A lone survivor never waits.
    bool turnOf(const UnitId& id) const;
};

/// The spot map: the opponents that were seen or heard lately, within the horizon of any of `members`.
std::vector<const Contact*> spotsOf(const Beliefs& beliefs, std::span<const TeamMember> members,
                                    const Combat& combat, double now, bool armedOnly = false);

/// Null if there are none.
const Contact* nearestOf(std::span<const Contact* const> contacts, Point place);

} // namespace defilade
