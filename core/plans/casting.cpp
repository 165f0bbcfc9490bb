// Which command has which unit.
#include "core/plans/approach.h"
#include "core/plans/plan_runner.h"

namespace defilade {
namespace {

bool among(const std::vector<UnitId>& ids, const UnitId& id) {
    return std::ranges::count(ids, id) > 0;
}

} // namespace

// A vehicle and those in it are commanded together. A leader brings its followers, unless they have orders of
// their own.
void PlanRunner::enlist(const Scene& scene, std::size_t index) {
    const Command& command = scene.scenario.commands[index];
    const CommandKind* kind = kinds_[index];
    CommandRun& run = runs_[index];
    run.held.clear();
    if (kind == nullptr || !kind->reads("team")) {
        return;
    }
    const auto isBrought = [&](const Unit& unit) {
        const auto ownOrders = [&](const Command& other) {
            return runs_[&other - scene.scenario.commands.data()].progress == Progress::Running &&
                   unit.answersTo(other.team) && !scene.scenario.leaderOf(unit).answersTo(other.team);
        };
        return !unit.follows.empty() && !unit.rides && scene.scenario.obeys(unit, command.team) &&
               std::ranges::none_of(scene.scenario.commands, ownOrders);
    };
    std::vector<UnitId> named;
    for (const Agent& agent : scene.agents) {
        if (agent.unit.answersTo(command.team) || isBrought(agent.unit) ||
            (kind->holdsSubject && agent.unit.id.text == command.subject)) {
            named.insert(named.end(), {agent.unit.id, agent.riding() ? agent.body.aboard : agent.unit.id});
        }
    }
    std::vector<const Unit*> members;
    for (const Agent& agent : scene.agents) {
        if (!agent.ending && (among(named, agent.unit.id) || among(named, agent.body.aboard))) {
            members.push_back(&agent.unit);
        }
    }
    // The order of the file counts only within a group.
    std::ranges::stable_sort(members, {}, [&](const Unit* unit) {
        const auto name = std::ranges::find_if(
            command.team, [&](const std::string& one) { return unit->answersTo({one}); });
        return std::pair{name - command.team.begin(), unit->groupKey()};
    });
    for (const Unit* member : members) {
        run.held.push_back(member->id);
    }
    for (std::size_t i = 0; i < runs_.size() && (kind->relieves || !kind->roles.empty()); ++i) {
        CommandRun& other = runs_[i];
        if (i != index && other.rank == run.rank && scene.scenario.commands[i].plan == command.plan &&
            kinds_[i] != nullptr && !kinds_[i]->roles.empty() &&
            std::erase_if(other.held, [&](const UnitId& id) { return among(run.held, id); }) > 0 &&
            other.progress == Progress::Running &&
            std::ranges::none_of(scene.agents, [&](const Agent& agent) {
                return !agent.ending && among(other.held, agent.unit.id);
            })) {
            other.progress = Progress::Stopped;
            const Command& dropped = scene.scenario.commands[i];
            report(scene, EventKind::CommandDone, i, {Cause::TeamTaken, command.id.text});
            // What was to follow it now never will.
            if (!dropped.success.empty() && !kinds_[i]->endless(dropped)) {
                spoilt_.insert(dropped.plan);
            }
        }
    }
}

/// One that has ended keeps its members at their tasks while its part of the plan goes on. An order given by
/// hand keeps them until the next.
bool PlanRunner::holds(const Scene& scene, std::size_t index) const {
    const CommandRun& run = runs_[index];
    if (run.held.empty() || kinds_[index] == nullptr || kinds_[index]->roles.empty()) {
        return false;
    }
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        if (runs_[i].rank == run.rank && (runs_[i].progress == Progress::Running || runs_[i].dueAt) &&
            scene.scenario.commands[i].plan == scene.scenario.commands[index].plan) {
            return true;
        }
    }
    return run.rank == CommandRun::Rank::ByHand;
}

void PlanRunner::allot(const Scene& scene) {
    owners_.assign(scene.agents.size(), std::nullopt);
    const auto precedence = [&](std::size_t i) { return std::pair{runs_[i].rank, runs_[i].serial}; };
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        if (!holds(scene, i)) {
            // Or it would take them back when its part of the plan next runs.
            if (runs_[i].progress != Progress::Running) {
                runs_[i].held.clear();
            }
            continue;
        }
        for (std::size_t k = 0; k < owners_.size(); ++k) {
            if (among(runs_[i].held, scene.agents[k].unit.id) &&
                precedence(i) >= precedence(owners_[k].value_or(i))) {
                owners_[k] = i;
            }
        }
    }
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        recast(scene, i);
    }
    for (std::size_t k = 0; k < owners_.size(); ++k) {
        Agent& agent = scene.agents[k];
        const std::uint64_t serial = owners_[k] ? runs_[owners_[k].value_or(0)].serial : 0;
        agent.orders.command = owners_[k] ? runs_[owners_[k].value_or(0)].id : CommandId();
        if (serial == 0 && agent.kind->standingRole.empty()) {
            agent.orders.task.reset();
        } else if (!agent.orders.task || agent.orders.task->orders().serial != serial) {
            const std::string role(serial == 0 ? agent.kind->standingRole : Doctrine::reserve);
            agent.orders.assign({.role = role, .serial = serial}, doctrine_->taskOf(role));
        } else if (briefed_) {
            const tasks::Assignment orders = agent.orders.task->orders();
            agent.orders.assign(orders, doctrine_->taskOf(orders.role), agent.orders.task->passed());
        }
    }
}

void PlanRunner::recast(const Scene& scene, std::size_t index) {
    CommandRun& run = runs_[index];
    if (run.progress != Progress::Running || kinds_[index] == nullptr || kinds_[index]->cast == nullptr) {
        return;
    }
    CommandContext context = contextOf(scene, index);
    std::vector<UnitId> present;
    std::ranges::transform(context.members, std::back_inserter(present),
                           [](const Agent* member) { return member->unit.id; });
    if (run.approach && isTimeToSpreadOut(context)) {
        run.approach.reset();
        run.spreadOut = true;
        run.cast.clear();
    }
    if (run.cast == present && !briefed_) {
        return;
    }
    if (run.cast == present && run.approach) {
        renewApproach(context);
        return;
    }
    run.cast = present;
    kinds_[index]->cast(context);
    if (kinds_[index]->approaches && !run.spreadOut) {
        beginApproach(context);
        run.spreadOut = !run.approach;
    }
    const std::string& role = kinds_[index]->roles.front().name;
    const Agent* holder = context.holderOf(role);
    const Agent* former = context.unitCalled(run.principal.text);
    if (holder != nullptr && former != nullptr && former->ending && kinds_[index]->roles.size() > 1) {
        scene.events.push_back({.tick = scene.tick,
                                .kind = EventKind::RoleTaken,
                                .unit = holder->unit.id,
                                .place = holder->body.position,
                                .other = run.principal,
                                .subject = role});
    }
    if (holder != nullptr) {
        run.principal = holder->unit.id;
    }
}

CommandContext PlanRunner::contextOf(const Scene& scene, std::size_t index) {
    CommandContext context{scene.scenario.commands[index],
                           runs_[index],
                           planSignals_,
                           scene.scenario,
                           *doctrine_,
                           scene.openings,
                           scene.agents,
                           scene.now};
    const bool exclusive = kinds_[index] != nullptr && !kinds_[index]->roles.empty();
    for (std::size_t k = 0; k < scene.agents.size(); ++k) {
        if (Agent& agent = scene.agents[k];
            !agent.ending && (exclusive ? owners_[k] == index : among(context.run.held, agent.unit.id))) {
            context.members.push_back(&agent);
        }
    }
    std::ranges::stable_sort(context.members, {}, [&](const Agent* member) {
        return std::pair{!member->unit.soldiering.leader,
                         std::ranges::find(context.run.held, member->unit.id)};
    });
    return context;
}

} // namespace defilade
