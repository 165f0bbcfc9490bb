#pragma once

#include "core/agent/agent.h"
#include "core/plans/progress.h"

namespace defilade {

class Doctrine;

/// A team's move to where it spreads out to its posts.
struct Approach {
    Point place;
    double endsWithin = 0; ///< Metres.
    bool attacks = false;
};

/// What is kept of one command during a run.
struct CommandRun {
    /// One of a higher rank borrows members from one of a lower, which goes on when they are back.
    enum class Rank : std::uint8_t { Planned, Commander, ByHand };

    CommandId id;
    Progress progress = Progress::Idle;
    Rank rank = Rank::Planned;
    std::uint64_t serial = 0; ///< Rises with each start of any command.
    double begunAt = -1;
    std::optional<double> dueAt;
    int cued = 0;        ///< 1 if its cue held when last looked at; or how often its signal had been sent.
    int hastyRounds = 0; ///< Starts in a row that came hard on the one before.
    std::set<CommandId> arrivals; ///< The predecessors that have taken their arrows to it.

    /// Who has the word that starts it, for it to pass on if it has no team. With nobody, it needs no link.
    std::vector<UnitId> tellers;
    /// Arrows to it that have found no link yet, each with who has the word.
    std::vector<std::pair<CommandId, std::vector<UnitId>>> unheard;
    double heardAt = 0; ///< When the last of its `arrivals` reaches its team.

    std::vector<UnitId> held; ///< Its members. It keeps them after it ends, until they have other orders.
    std::vector<UnitId> cast; ///< Those of them who were at hand when it last gave out roles.
    UnitId principal;         ///< Who has its first role.

    std::optional<Approach> approach; ///< Until it is over, nobody has a role of the command's own.
    bool spreadOut = false;

    // For its kind to use.
    std::size_t passed = 0;
    Polyline places;
    int signalsHeard = 0;
    HazardId hazard; ///< The danger area that it deals with.
    std::optional<double> workingSince;
    std::set<HazardId> knownAtStart;
    std::size_t resumesAt = 0;    ///< The places that are behind it when it next begins.
    Stance stance = Stance::None; ///< For all its assignments.
};

/// How a command has turned out, if it has.
struct CommandResult {
    Progress progress = Progress::Running;
    Cause why;  ///< Of a failure, or of what spoilt a success; or, while it runs, what `who` has just begun.
    UnitId who; ///< The member that it is said of, if any.

    static CommandResult success() { return {Progress::Succeeded}; }

    /// `why` follows "because", or the name of `who`.
    static CommandResult failure(std::string why, UnitId who = {}) {
        return {Progress::Failed, {Cause::Stated, std::move(why)}, std::move(who)};
    }
};

/// What passes between commands.
struct PlanSignals {
    std::map<std::string, int> sent; ///< How often each has been sent.
    std::map<PlanId, Point> alarms;  ///< Where the latest that set off each plan was.
    std::map<PlanId, Progress> terminated;
    std::vector<std::pair<HazardId, std::size_t>> cleared; ///< In this tick, each with who made it safe.
    bool halted = false;                                   ///< A command has ended the run.
};

/// A running command, with all that its kind may look at and change.
struct CommandContext {
    const Command& command;
    CommandRun& run;
    PlanSignals& planSignals;
    const Scenario& scenario;
    const Doctrine& doctrine;
    std::span<const Opening> openings;
    std::span<Agent> agents;
    double now = 0;
    std::vector<Agent*> members; ///< Those who are left and at hand, leaders first.

    /// True once its duration has passed. Never, if it has none.
    bool lapsed() const { return command.duration && now - run.begunAt >= *command.duration - 1e-6; }

    /// The members who are in no vehicle.
    std::vector<Agent*> movers() const;

    /// Null if there is none.
    Agent* holderOf(std::string_view role) const;
    Agent* unitCalled(const std::string& name) const;

    /// Fills in what all assignments share.
    void give(Agent& member, tasks::Assignment orders, std::size_t passed = 0) const;

    /// Its own places, or the nearest to the alarm that the team can get to.
    const Polyline& places() const;

    /// Makes one mover lead through places() in that role, and the others follow in formation.
    void formUp(const std::string& leadRole) const { formUp(leadRole, movers(), places()); }
    void formUp(const std::string& leadRole, const std::vector<Agent*>& team, const Polyline& way) const;

    /// `wanted`, or the nearest place to it that can be reached straight from `anchor`.
    Point standingPlace(const Agent& member, Point anchor, Point wanted) const;

    /// Orders to stand at one of `count` places round `centre`, facing outwards.
    tasks::Assignment postRound(const Agent& member, Point centre, std::size_t index,
                                std::size_t count) const;

    /// From the reports of those in that role: running until all are in, and then a failure if any is.
    CommandResult reportsOf(std::string_view role) const;
};

} // namespace defilade
