#pragma once

#include "core/plans/command_kind.h"
#include "core/plans/doctrine.h"

#include <utility>

namespace defilade {

/// How a set of plans is getting on.
struct PlanActivity {
    bool busy = false;      ///< A command that will end by itself is running or due.
    bool gettingOn = false; ///< Such a command is also getting anywhere, or has only to wait.
    bool anyOver = false;   ///< A plan has ended that is not just orders given by hand.
};

/// Runs a scenario's plans: starts commands, shares the units out among them, and follows their arrows.
class PlanRunner {
public:
    /// The world as it is in this tick.
    struct Scene {
        const Scenario& scenario;
        std::span<Agent> agents;
        std::span<const Group> groups;
        std::span<const Opening> openings;
        std::vector<Event>& events;
        Tick tick;
        double now = 0;
        std::uint64_t seed = 0;
    };

    /// Takes up the scenario's plans, at the start or after an edit. A command keeps its progress.
    void brief(const Scenario& scenario, const Scenario* before);

    void step(const Scene& scene);

    /// In the order of the scenario's commands.
    const std::vector<CommandRun>& runs() const { return runs_; }

    /// Running, Succeeded or Failed.
    const std::map<PlanId, Progress>& plans() const { return plans_; }

    /// Each time that a command has failed forward, in order.
    const std::vector<Milestone>& failuresForward() const { return failuresForward_; }

    /// True once a command has ended the run.
    bool halted() const { return planSignals_.halted; }

    /// The danger areas that have been cleared since this was last called, each with who did it.
    std::vector<std::pair<HazardId, std::size_t>> takeCleared() {
        return std::exchange(planSignals_.cleared, {});
    }

    const PlanActivity& activity() const { return activity_; }

    /// Of only those plans that command an armed unit of blue or red.
    const PlanActivity& battleActivity() const { return battleActivity_; }

private:
    // plan_runner.cpp
    void beginThoseDue(const Scene& scene);
    void begin(const Scene& scene, std::size_t index);
    bool judge(const Scene& scene, std::size_t index);
    void finish(const Scene& scene, std::size_t index, const CommandResult& result);
    void takeArrow(const Scene& scene, std::size_t from, const std::string& to);
    void passWord(const Scene& scene, std::size_t index);
    void stopEnded(const Scene& scene);
    void takeStock(const Scene& scene);
    void note(const PlanId& plan, bool PlanActivity::* what);
    void settle(const Scene& scene, const PlanId& plan);
    void report(const Scene& scene, EventKind kind, std::size_t index, Cause cause = {},
                UnitId who = {}) const;

    // commander.cpp
    void watchCues(const Scene& scene);

    // casting.cpp
    void enlist(const Scene& scene, std::size_t index);
    bool holds(const Scene& scene, std::size_t index) const;
    void allot(const Scene& scene);
    void recast(const Scene& scene, std::size_t index);
    CommandContext contextOf(const Scene& scene, std::size_t index);

    std::shared_ptr<const Doctrine> doctrine_;
    std::vector<CommandRun> runs_;
    std::vector<const CommandKind*> kinds_;          ///< Null for one that is unknown.
    std::vector<std::optional<std::size_t>> owners_; ///< The command of each agent.
    std::map<PlanId, Progress> plans_;
    std::set<PlanId> spoilt_; ///< Those in which a failure has led nowhere.
    PlanSignals planSignals_;
    std::uint64_t starts_ = 0;
    std::vector<Milestone> failuresForward_;
    bool briefed_ = false;      ///< Since the last step.
    std::set<PlanId> fighting_; ///< Those that have a part in a battle.
    PlanActivity activity_;
    PlanActivity battleActivity_;
};

/// True if it starts at a set time: with the run, or when it was given by hand.
bool startsUnasked(const Command& command, const Scenario& scenario);

} // namespace defilade
