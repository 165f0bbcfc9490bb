#include "core/sim/plans/plan_runner.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace defilade {
namespace {

/// A command that is started again this many times in a row, each within this many ticks, is in a loop that
/// gets nowhere.
constexpr int mostHastyRounds = 20;
constexpr double hastyTicks = 5;

bool isUnderWay(const CommandRun& run) {
    return run.progress == Progress::Running || run.dueAt;
}

bool atWork(const Agent& agent) {
    const Urge& urge = agent.urge;
    return (agent.body.speed > 0 && !urge.tactical()) || urge.deed != Urge::Deed::None ||
           urge.action == Urge::Action::Rest;
}

} // namespace

std::string_view nameOf(Progress progress) {
    return std::array{"idle", "waiting", "running", "success", "failure", "failed-forward", "stopped"}.at(
        static_cast<std::size_t>(progress));
}

void PlanRunner::brief(const Scenario& scenario, const Scenario* before) {
    if (before == nullptr || before->overrides != scenario.overrides) {
        static const auto usual = std::make_shared<const Doctrine>();
        doctrine_ =
            scenario.overrides == Overrides() ? usual : std::make_shared<const Doctrine>(scenario.overrides);
    }
    const std::vector<CommandRun> earlier = std::exchange(runs_, {});
    std::map<CommandId, CommandId> renamed;
    kinds_.clear();
    for (const Command& command : scenario.commands) {
        const Command* former = before != nullptr ? formerly(command, *before, scenario) : nullptr;
        CommandRun& run = runs_.emplace_back(former != nullptr ? earlier.at(former - before->commands.data())
                                                               : CommandRun());
        renamed[std::exchange(run.id, command.id)] = command.id;
        kinds_.push_back(findCommandKind(command.kind));
        // One that is running begins again if it has become something else.
        const auto essence = [](const Command& one) {
            return std::tie(one.kind, one.team, one.barrier, one.subject, one.toAlarm);
        };
        if (former != nullptr && run.progress == Progress::Running && essence(*former) != essence(command)) {
            run.progress = Progress::Waiting;
            run.dueAt = 0;
        } else if (former != nullptr && former->points != command.points) {
            run.places.clear();
            run.passed = std::min(run.passed, std::max<std::size_t>(command.points.size(), 1) - 1);
        }
    }
    std::map<UnitId, UnitId> units;
    for (const Unit& unit : before != nullptr ? std::span(scenario.units) : std::span<const Unit>()) {
        if (const Unit* former = formerly(unit, *before, scenario)) {
            units[former->id] = unit.id;
        }
    }
    for (CommandRun& run : runs_) {
        for (const CommandId& id : std::exchange(run.arrivals, {})) {
            run.arrivals.insert(renamed[id]);
        }
        std::ranges::for_each(run.held, [&](UnitId& id) { id = units[id]; });
    }
    briefed_ = true;
}

void PlanRunner::step(const Scene& scene) {
    if (runs_.empty() && !briefed_) {
        return;
    }
    watchCues(scene);
    for (bool stirred = true; stirred;) {
        beginThoseDue(scene);
        allot(scene);
        stirred = false;
        for (std::size_t i = 0; i < runs_.size(); ++i) {
            stirred = judge(scene, i) || stirred;
        }
        stopEnded(scene);
    }
    takeStock(scene);
    briefed_ = false;
}

// None begins twice in a tick, so no loop can hang a run.
void PlanRunner::beginThoseDue(const Scene& scene) {
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        if (runs_[i].dueAt.value_or(scene.now + 1) <= scene.now + 1e-6 && runs_[i].begunAt < scene.now) {
            begin(scene, i);
        }
    }
}

void PlanRunner::begin(const Scene& scene, std::size_t index) {
    const Command& command = scene.scenario.commands[index];
    CommandRun& run = runs_[index];
    run.hastyRounds =
        run.serial > 0 && !briefed_ && scene.now - run.begunAt <= hastyTicks * scene.scenario.tick
            ? run.hastyRounds + 1
            : 0;
    run.dueAt.reset();
    if (run.hastyRounds >= mostHastyRounds) {
        report(scene, EventKind::CommandFailed, index, "is in a loop that takes no time");
        wires_.terminated.try_emplace(command.plan, Progress::Failed);
        run.progress = Progress::Failed;
        return;
    }
    run.progress = Progress::Running;
    run.serial = ++starts_;
    run.begunAt = scene.now;
    run.passed = 0;
    run.places.clear();
    run.cast.clear();
    run.principal = {};
    enlist(scene, index);
    if (kinds_[index] == nullptr || kinds_[index]->span != CommandKind::Span::Instant) {
        report(scene, EventKind::CommandBegun, index, "begins");
    }
}

bool PlanRunner::judge(const Scene& scene, std::size_t index) {
    const Command& command = scene.scenario.commands[index];
    const CommandRun& run = runs_[index];
    if (run.progress != Progress::Running || wires_.terminated.contains(command.plan)) {
        return false;
    }
    const CommandKind* kind = kinds_[index];
    const auto left = [&](const Agent& agent) {
        return !agent.ending && std::ranges::count(run.held, agent.unit.id) > 0;
    };
    Duty duty = dutyOf(scene, index);
    Finding finding;
    if (kind == nullptr) {
        finding = Finding::failure("there is no such kind of command");
    } else if (kind->reads("team") && !kind->relieves && std::ranges::none_of(scene.agents, left)) {
        finding = Finding::failure("nobody in its team is left");
    } else if (kind->roles.empty() || !duty.members.empty()) {
        finding = kind->judge(duty);
    }
    if (finding.progress == Progress::Running && command.timeout &&
        scene.now - run.begunAt >= *command.timeout - 1e-6) {
        finding = Finding::failure("its time-out of " + formatSpan(*command.timeout) + " has passed");
    }
    if (finding.progress == Progress::Running) {
        return false;
    }
    for (Agent* member : finding.progress == Progress::Failed ? duty.members : std::vector<Agent*>()) {
        if (member->taskMind && member->taskMind->orders().serial == run.serial) {
            member->taskMind->callOff();
        }
    }
    finish(scene, index, finding);
    return true;
}

void PlanRunner::finish(const Scene& scene, std::size_t index, const Finding& finding) {
    const Command& command = scene.scenario.commands[index];
    const bool failed = finding.progress == Progress::Failed;
    const bool forward = failed && command.failure.empty() && !command.success.empty();
    const Names& arrows = failed && !forward ? command.failure : command.success;
    runs_[index].progress = forward ? Progress::FailedForward : finding.progress;
    failuresForward_.insert(failuresForward_.end(), forward ? 1 : 0,
                            {scene.tick, command.plan, command.id, Progress::FailedForward});
    if (failed) {
        report(scene, EventKind::CommandFailed, index,
               fmt::format("fails, because {}{}", finding.why,
                           forward ? ". With no red arrow, the plan goes on" : ""));
    } else if (!wires_.terminated.contains(command.plan)) {
        report(scene, EventKind::CommandDone, index,
               "is done" + (finding.why.empty() ? "" : ", but " + finding.why));
    }
    if (failed && arrows.empty() && !command.byHand()) {
        spoilt_.insert(command.plan);
    }
    std::ranges::for_each(arrows, [&](const std::string& next) { takeArrow(scene, index, next); });
}

void PlanRunner::takeArrow(const Scene& scene, std::size_t from, const std::string& to) {
    const Command* next = scene.scenario.find(CommandId{to});
    CommandRun* run = next != nullptr ? &runs_[next - scene.scenario.commands.data()] : nullptr;
    if (run == nullptr || isUnderWay(*run)) {
        return;
    }
    run->progress = Progress::Waiting;
    run->arrivals.insert(runs_[from].id);
    const auto awaited = [&](const Command& other) {
        return other.leadsTo(next->id) && !run->arrivals.contains(other.id);
    };
    if (!next->waitsForAll || std::ranges::none_of(scene.scenario.commands, awaited)) {
        run->arrivals.clear();
        run->dueAt = scene.now + next->after;
        run->rank = runs_[from].rank;
    }
}

void PlanRunner::stopEnded(const Scene& scene) {
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        const Command& command = scene.scenario.commands[i];
        CommandRun& run = runs_[i];
        if ((wires_.halted && !command.byHand()) || wires_.terminated.contains(command.plan)) {
            const bool begun = run.progress == Progress::Running || run.progress == Progress::Waiting;
            run.progress = begun ? Progress::Stopped : run.progress;
            run.dueAt.reset();
            run.held.clear();
        }
    }
}

void PlanRunner::takeStock(const Scene& scene) {
    busy_ = gettingOn_ = false;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        const Command& command = scene.scenario.commands[i];
        const CommandRun& run = runs_[i];
        // Someone who is playing a side may take as long as they like over the next order.
        gettingOn_ = gettingOn_ || (command.byHand() && std::ranges::count(owners_, i) > 0);
        const bool endless = kinds_[i] != nullptr && kinds_[i]->endless(command) && !command.timeout;
        if (run.dueAt || (run.progress == Progress::Running && !endless)) {
            busy_ = true;
            gettingOn_ = gettingOn_ || run.dueAt || run.held.empty() || command.duration || command.timeout ||
                         std::ranges::any_of(scene.agents, [&](const Agent& agent) {
                             return owners_[&agent - scene.agents.data()] == i &&
                                    (atWork(agent) || !agent.free(scene.tick));
                         });
        }
    }
    if (briefed_ || !scene.events.empty()) {
        const std::vector<PlanId> all = scene.scenario.plans();
        std::erase_if(plans_, [&](const auto& entry) { return std::ranges::count(all, entry.first) == 0; });
        anyOver_ = false;
        std::ranges::for_each(all, [&](const PlanId& plan) { settle(scene, plan); });
    }
}

/// With no Terminate, a plan ends when it has run out of commands, and the commander has none for it.
void PlanRunner::settle(const Scene& scene, const PlanId& plan) {
    bool open = false;
    bool byHand = true;
    std::string stuck;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        if (const Command& command = scene.scenario.commands[i]; command.plan == plan) {
            open =
                open || isUnderWay(runs_[i]) || command.conditional() || (wires_.halted && !command.byHand());
            byHand = byHand && command.byHand();
            stuck = runs_[i].progress == Progress::Waiting ? command.id.text : stuck;
        }
    }
    const auto terminated = wires_.terminated.find(plan);
    Progress progress = spoilt_.contains(plan) || !stuck.empty() ? Progress::Failed : Progress::Succeeded;
    progress = open ? Progress::Running : progress;
    progress = terminated != wires_.terminated.end() ? terminated->second : progress;
    anyOver_ = anyOver_ || (progress != Progress::Running && !byHand);
    if (std::exchange(plans_[plan], progress) != progress && progress != Progress::Running && !byHand) {
        const bool won = progress == Progress::Succeeded;
        scene.events.push_back(
            {.tick = scene.tick,
             .kind = won ? EventKind::PlanSucceeded : EventKind::PlanFailed,
             .text =
                 fmt::format("The plan{} {}{}.", plan == Command().plan ? "" : ' ' + plan.text,
                             won ? "succeeds" : "fails",
                             stuck.empty() ? "" : ": " + stuck + " waits for an arrow that will not come")});
    }
}

void PlanRunner::report(const Scene& scene, EventKind kind, std::size_t index,
                        const std::string& words) const {
    const Command& command = scene.scenario.commands[index];
    const auto member = std::ranges::find_if(scene.agents, [&](const Agent& agent) {
        return std::ranges::count(runs_[index].held, agent.unit.id) > 0;
    });
    const bool manned = member != scene.agents.end();
    scene.events.push_back({scene.tick, kind, manned ? member->unit.id : UnitId(),
                            manned ? member->body.position : Point(),
                            fmt::format("{}: “{}” {}.", command.plan.text, command.id.text, words)});
}

} // namespace defilade
