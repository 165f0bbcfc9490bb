#include "core/plans/plan_runner.h"

#include "core/base/text.h"
#include "core/plans/word.h"

namespace defilade {
namespace {

/// A command that is started again this many times in a row, each within this many ticks, is in a loop that
/// gets nowhere.
constexpr int mostHastyRounds = 20;
constexpr double hastyTicks = 5;

bool isUnderWay(const CommandRun& run) {
    return run.progress == Progress::Running || run.dueAt;
}

/// How many of the agents that pass the test are lost, and how many there are.
template <class Test>
std::array<int, 2> lossesAmong(std::span<const Agent> agents, Test counts) {
    std::array<int, 2> losses{};
    for (const Agent& agent : agents) {
        if (counts(agent)) {
            losses[0] += agent.ending ? 1 : 0;
            ++losses[1];
        }
    }
    return losses;
}

std::array<int, 2> lossesOf(const CommandRun& run, std::span<const Agent> agents) {
    return lossesAmong(agents,
                       [&](const Agent& agent) { return std::ranges::count(run.held, agent.unit.id) > 0; });
}

/// For a plan that searches or clears: those that its members know to be live. No cause if there are none.
Cause areasLeftLive(const Scenario& scenario, const PlanId& plan, std::span<const Agent> agents) {
    std::set<std::string> live;
    for (const Command& command : scenario.commands) {
        const CommandKind* kind = findCommandKind(command.kind);
        if (command.plan != plan || kind == nullptr || !kind->opensRoute) {
            continue;
        }
        for (const Hazard& hazard : scenario.hazards) {
            const auto fears = [&](const Agent& agent) {
                return !agent.ending && agent.unit.answersTo(command.team) && agent.fearsHarmFrom(hazard);
            };
            if (std::ranges::any_of(agents, fears)) {
                live.insert(hazard.id.text);
            }
        }
    }
    if (live.empty()) {
        return {};
    }
    return {Cause::Stated, listOf(std::vector(live.begin(), live.end()), "and") +
                               (live.size() == 1 ? " is" : " are") + " still live"};
}

/// Those that failed, and were passed over for want of a red arrow. No cause if there are none.
Cause stepsSkipped(const Scenario& scenario, const PlanId& plan, std::span<const CommandRun> runs) {
    Names failed;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (scenario.commands[i].plan == plan && runs[i].progress == Progress::FailedForward) {
            failed.push_back("“" + runs[i].id.text + "”");
        }
    }
    return failed.empty() ? Cause()
                          : Cause(Cause::Stated, "it went on though " + shortListOf(failed) + " failed");
}

bool tooMany(const std::array<int, 2>& losses, const Scenario& scenario) {
    return losses[0] > scenario.lossLimit * losses[1] + 1e-9;
}

bool atWork(const Agent& agent) {
    const Decision& decision = agent.decision;
    return agent.exposure.drill || decision.stance == Stance::Clearing ||
           (agent.body.speed > 0 && !decision.tactical()) ||
           decision.interaction != Decision::Interaction::None || decision.action == Decision::Action::Rest ||
           decision.action == Decision::Action::Hide;
}

/// The new id of each item of `after` that was in `before`, by its old one.
template <class Item>
auto newIds(const std::vector<Item>& items, const Scenario* before, const Scenario& after) {
    std::map<decltype(Item::id), decltype(Item::id)> ids;
    for (const Item& item : items) {
        if (const Item* former = before != nullptr ? formerly(item, *before, after) : nullptr) {
            ids[former->id] = item.id;
        }
    }
    return ids;
}

/// A name that is not among them stays as it is.
template <class Id>
void follow(const std::map<Id, Id>& ids, std::string& name) {
    if (const auto found = ids.find(Id{name}); found != ids.end()) {
        name = found->second.text;
    }
}

/// What an edit has made of the names that commands use.
struct Renamings {
    std::map<UnitId, UnitId> units;
    std::map<HazardId, HazardId> hazards;
    std::map<GraphicId, GraphicId> graphics;

    /// False if the command has become something else, and not only names the same things in a new way.
    bool areSame(Command former, const Command& command, const CommandKind* kind) const {
        for (std::string& name : former.team) {
            follow(units, name);
        }
        follow(graphics, former.barrier);
        if (kind != nullptr && kind->subjectIsHazard) {
            follow(hazards, former.subject);
        } else {
            follow(units, former.subject);
        }
        const auto essence = [](const Command& one) {
            return std::tie(one.kind, one.team, one.barrier, one.subject, one.toAlarm);
        };
        return essence(former) == essence(command);
    }

    void applyTo(CommandRun& run) const {
        follow(hazards, run.hazard.text);
        for (HazardId id : std::exchange(run.knownAtStart, {})) {
            follow(hazards, id.text);
            run.knownAtStart.insert(id);
        }
    }
};

/// True if the barrier or the danger area at which the command works is not where it was.
bool workHasMoved(const Command& command, const CommandRun& run, const Scenario& before,
                  const Scenario& after) {
    if (const Graphic* barrier = after.find(GraphicId{command.barrier})) {
        const Graphic* former = formerly(*barrier, before, after);
        return former != nullptr && former->points != barrier->points;
    }
    const Hazard* hazard = after.find(command.subject.empty() ? run.hazard : HazardId{command.subject});
    const Hazard* former = hazard != nullptr ? formerly(*hazard, before, after) : nullptr;
    return former != nullptr && former->shape() != hazard->shape();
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
    Renamings names{newIds(scenario.units, before, scenario), newIds(scenario.hazards, before, scenario),
                    newIds(scenario.graphics, before, scenario)};
    std::map<CommandId, CommandId> renamed;
    kinds_.clear();
    for (const Command& command : scenario.commands) {
        const Command* former = before != nullptr ? formerly(command, *before, scenario) : nullptr;
        CommandRun& run = runs_.emplace_back(former != nullptr ? earlier.at(former - before->commands.data())
                                                               : CommandRun());
        renamed[run.id] = command.id;
        run.id = command.id;
        kinds_.push_back(findCommandKind(command.kind));
        names.applyTo(run);
        if (former == nullptr) {
            continue;
        }
        if (run.progress == Progress::Running && !names.areSame(*former, command, kinds_.back())) {
            run.progress = Progress::Waiting;
            run.dueAt = 0;
        } else if (former->points != command.points || workHasMoved(command, run, *before, scenario)) {
            run.places.clear();
            run.approach.reset();
            run.spreadOut = false;
            run.passed = std::min(run.passed, std::max<std::size_t>(command.points.size(), 1) - 1);
        }
    }
    fighting_.clear();
    for (const Unit& unit : scenario.units) {
        for (const Command& command : scenario.commands) {
            if (unit.side != Side::Neutral && unit.answersTo(command.team) && unit.armed()) {
                fighting_.insert(command.plan);
            }
        }
    }
    for (CommandRun& run : runs_) {
        for (const CommandId& id : std::exchange(run.arrivals, {})) {
            run.arrivals.insert(renamed[id]);
        }
        const auto rename = [&](UnitId& id) { id = names.units[id]; };
        std::ranges::for_each(run.held, rename);
        std::ranges::for_each(run.tellers, rename);
        for (auto& [from, tellers] : run.unheard) {
            from = renamed[from];
            std::ranges::for_each(tellers, rename);
        }
    }
    briefed_ = true;
}

void PlanRunner::step(const Scene& scene) {
    if (runs_.empty() && !briefed_) {
        return;
    }
    watchCues(scene);
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        passWord(scene, i);
    }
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
        if (runs_[i].dueAt.value_or(scene.now + 1) <= scene.now + 1e-6 && runs_[i].begunAt < scene.now &&
            (runs_[i].rank != CommandRun::Rank::Planned ||
             !awaitsNewsOfAWay(scene, scene.scenario.commands[i]))) {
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
    run.unheard.clear();
    if (run.hastyRounds >= mostHastyRounds) {
        report(scene, EventKind::CommandFailed, index, Cause::Loop);
        planSignals_.terminated.try_emplace(command.plan, Progress::Failed);
        run.progress = Progress::Failed;
        return;
    }
    run.progress = Progress::Running;
    run.serial = ++starts_;
    run.begunAt = scene.now;
    run.passed = std::exchange(run.resumesAt, 0);
    run.hazard = {};
    run.workingSince.reset();
    run.stance = Stance::None;
    run.places.clear();
    run.cast.clear();
    run.approach.reset();
    run.spreadOut = false;
    run.principal = {};
    enlist(scene, index);
    if (kinds_[index] == nullptr || kinds_[index]->span != CommandKind::Span::Instant) {
        report(scene, EventKind::CommandBegun, index);
    }
}

bool PlanRunner::judge(const Scene& scene, std::size_t index) {
    const Command& command = scene.scenario.commands[index];
    const CommandRun& run = runs_[index];
    if (run.progress != Progress::Running || planSignals_.terminated.contains(command.plan)) {
        return false;
    }
    const CommandKind* kind = kinds_[index];
    const auto left = [&](const Agent& agent) {
        return !agent.ending && std::ranges::count(run.held, agent.unit.id) > 0;
    };
    CommandContext context = contextOf(scene, index);
    CommandResult result;
    if (kind == nullptr) {
        result = CommandResult::failure("there is no such kind of command");
    } else if (kind->reads("team") && !kind->relieves && std::ranges::none_of(scene.agents, left)) {
        result = {Progress::Failed, Cause::TeamLost};
    } else if (!run.approach && (kind->roles.empty() || !context.members.empty())) {
        result = kind->judge(context);
    }
    // With no red arrow it has nothing better to do, and presses on.
    const bool judged = result.progress == Progress::Succeeded ||
                        (result.progress == Progress::Running && !command.failure.empty());
    if (judged && !kind->roles.empty() && tooMany(lossesOf(run, scene.agents), scene.scenario)) {
        result = {Progress::Failed, Cause::Losses};
    }
    if (result.progress == Progress::Running && command.timeout &&
        scene.now - run.begunAt >= *command.timeout - 1e-6) {
        result = {Progress::Failed, Cause::TimedOut};
    }
    if (result.progress == Progress::Running) {
        if (const Agent* member = result.why ? context.unitCalled(result.who.text) : nullptr) {
            scene.events.push_back({.tick = scene.tick,
                                    .kind = EventKind::Decided,
                                    .unit = member->unit.id,
                                    .place = member->body.position,
                                    .cause = result.why});
        }
        return false;
    }

    for (Agent* member : context.members) {
        if (result.progress == Progress::Failed && member->orders.task &&
            member->orders.task->orders().serial == run.serial) {
            member->orders.task->callOff();
        }
    }
    finish(scene, index, result);
    return true;
}

void PlanRunner::finish(const Scene& scene, std::size_t index, const CommandResult& result) {
    const Command& command = scene.scenario.commands[index];
    const bool failed = result.progress == Progress::Failed;
    const bool forward = failed && command.failsForward();
    const Names& arrows = failed && !forward ? command.failure : command.success;
    runs_[index].progress = forward ? Progress::FailedForward : result.progress;
    if (forward) {
        failuresForward_.push_back({scene.tick, command.plan, command.id, Progress::FailedForward});
    }
    if (failed || !planSignals_.terminated.contains(command.plan)) {
        report(scene, failed ? EventKind::CommandFailed : EventKind::CommandDone, index, result.why,
               result.who);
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
    run->rank = runs_[from].rank;
    const CommandRun& done = runs_[from];
    std::erase_if(run->unheard, [&](const auto& word) { return word.first == done.id; });
    run->unheard.emplace_back(done.id, done.held.empty() ? done.tellers : done.held);
    passWord(scene, run - runs_.data());
}

void PlanRunner::passWord(const Scene& scene, std::size_t index) {
    const Command& command = scene.scenario.commands[index];
    CommandRun& run = runs_[index];
    const std::size_t heard = std::erase_if(run.unheard, [&](const auto& word) {
        const std::optional<double> seconds = timeToTell(scene, word.second, command);
        if (seconds) {
            run.arrivals.insert(word.first);
            run.tellers = word.second;
            run.heardAt = std::max(run.heardAt, scene.now + *seconds);
        }
        return seconds.has_value();
    });
    const auto awaited = [&](const Command& other) {
        return other.leadsTo(command.id) && !run.arrivals.contains(other.id);
    };
    if (heard > 0 && (!command.waitsForAll || std::ranges::none_of(scene.scenario.commands, awaited))) {
        run.arrivals.clear();
        run.unheard.clear();
        run.dueAt = run.heardAt + command.after;
    }
}

void PlanRunner::stopEnded(const Scene& scene) {
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        const Command& command = scene.scenario.commands[i];
        CommandRun& run = runs_[i];
        if ((planSignals_.halted && !command.byHand()) || planSignals_.terminated.contains(command.plan)) {
            const bool begun = run.progress == Progress::Running || run.progress == Progress::Waiting;
            if (begun) {
                run.progress = Progress::Stopped;
            }
            run.dueAt.reset();
            run.held.clear();
            run.unheard.clear();
        }
    }
}

void PlanRunner::note(const PlanId& plan, bool PlanActivity::* what) {
    activity_.*what = true;
    if (fighting_.contains(plan)) {
        battleActivity_.*what = true;
    }
}

void PlanRunner::takeStock(const Scene& scene) {
    activity_ = {.anyOver = activity_.anyOver};
    battleActivity_ = {.anyOver = battleActivity_.anyOver};
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        const Command& command = scene.scenario.commands[i];
        const CommandRun& run = runs_[i];
        // Someone who is playing a side may take as long as they like over the next order.
        bool gettingOn = command.byHand() && std::ranges::count(owners_, i) > 0;
        const bool endless = kinds_[i] != nullptr && kinds_[i]->endless(command) && !command.timeout;
        if (run.dueAt || (run.progress == Progress::Running && !endless)) {
            note(command.plan, &PlanActivity::busy);
            gettingOn = gettingOn || run.dueAt || run.held.empty() || command.duration || command.timeout ||
                        std::ranges::any_of(scene.agents, [&](const Agent& agent) {
                            return owners_[&agent - scene.agents.data()] == i &&
                                   (atWork(agent) || !agent.free(scene.tick));
                        });
        }
        if (gettingOn) {
            note(command.plan, &PlanActivity::gettingOn);
        }
    }
    if (briefed_ || !scene.events.empty()) {
        const std::vector<PlanId> all = scene.scenario.plans();
        std::erase_if(plans_, [&](const auto& entry) { return std::ranges::count(all, entry.first) == 0; });
        activity_.anyOver = battleActivity_.anyOver = false;
        std::ranges::for_each(all, [&](const PlanId& plan) { settle(scene, plan); });
    }
}

/// With no Terminate, a plan ends when it has run out of commands, and the commander has none for it.
void PlanRunner::settle(const Scene& scene, const PlanId& plan) {
    bool open = false;
    bool byHand = true;
    bool begun = false;
    bool lastFailed = false;
    Cause stuck;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        if (const Command& command = scene.scenario.commands[i]; command.plan == plan) {
            open = open || isUnderWay(runs_[i]) || command.conditional() ||
                   (planSignals_.halted && !command.byHand());
            byHand = byHand && command.byHand();
            begun = begun || runs_[i].progress != Progress::Idle;
            lastFailed =
                runs_[i].progress == Progress::Failed || runs_[i].progress == Progress::FailedForward;
            if (runs_[i].progress == Progress::Waiting) {
                stuck = {runs_[i].unheard.empty() ? Cause::NeverJoined : Cause::NoWord, command.id.text};
            }
        }
    }
    const auto terminated = planSignals_.terminated.find(plan);
    Progress progress = spoilt_.contains(plan) || stuck || !begun || (byHand && lastFailed)
                            ? Progress::Failed
                            : Progress::Succeeded;
    if (open) {
        progress = Progress::Running;
    }
    if (terminated != planSignals_.terminated.end()) {
        progress = terminated->second;
    }
    const std::array<int, 2> losses = lossesAmong(scene.agents, [&](const Agent& agent) {
        return std::ranges::any_of(scene.scenario.commands, [&](const Command& command) {
            return command.plan == plan && scene.scenario.obeys(agent.unit, command.team);
        });
    });
    // Losses after it has ended do not change how it ended.
    const bool settled = plans_.contains(plan) && plans_[plan] == Progress::Succeeded;
    const bool tooCostly =
        progress == Progress::Succeeded && !settled && !byHand && tooMany(losses, scene.scenario);
    if (tooCostly) {
        progress = Progress::Failed;
    }
    if (progress != Progress::Running && !byHand) {
        note(plan, &PlanActivity::anyOver);
    }
    if (plans_[plan] != progress && progress != Progress::Running && !byHand) {
        Cause remark = tooCostly ? Cause(Cause::Losses) : areasLeftLive(scene.scenario, plan, scene.agents);
        if (!remark && progress == Progress::Succeeded) {
            remark = stepsSkipped(scene.scenario, plan, runs_);
        }
        scene.events.push_back(
            {.tick = scene.tick,
             .kind = progress == Progress::Succeeded ? EventKind::PlanSucceeded : EventKind::PlanFailed,
             .subject = plan.text,
             .cause = stuck ? stuck : remark,
             .left = losses});
    }
    plans_[plan] = progress;
}

void PlanRunner::report(const Scene& scene, EventKind kind, std::size_t index, Cause cause,
                        UnitId who) const {
    const Command& command = scene.scenario.commands[index];
    // It is told of the first of the team who is left.
    const Agent* member = nullptr;
    for (const UnitId& id : runs_[index].held) {
        const auto held =
            std::ranges::find_if(scene.agents, [&](const Agent& one) { return one.unit.id == id; });
        if (held != scene.agents.end() && (member == nullptr || !held->ending)) {
            member = &*held;
        }
        if (member != nullptr && !member->ending) {
            break;
        }
    }
    Event event{.tick = scene.tick,
                .kind = kind,
                .other = std::move(who),
                .subject = command.id.text,
                .cause = std::move(cause)};
    event.left = lossesOf(runs_[index], scene.agents);
    if (member != nullptr) {
        event.unit = member->unit.id;
        event.place = member->body.position;
    }
    scene.events.push_back(std::move(event));
}

} // namespace defilade
