#include "core/mind/tasks/task_runner.h"

#include "core/mind/reflexes.h"

#include <numeric>

namespace defilade::tasks {

void TaskRunner::assign(const Assignment& orders, const TaskPtr& task, std::size_t passed) {
    const bool same = task_ && orders == orders_ && task_->name == task->name &&
                      std::ranges::equal(task_->entries, task->entries, {}, &Task::Entry::behaviour,
                                         &Task::Entry::behaviour);
    orders_ = orders;
    task_ = task;
    if (!same) {
        standings_.assign(task->entries.size(), {.memory = {.passed = passed}});
        result_ = Result::Running;
        calledOff_ = false;
        passed_ = passed;
        traveller_.reset();
    }
}

std::vector<std::size_t> TaskRunner::ranking() const {
    std::vector<std::size_t> order(standings_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        return std::pair{-standings_[i].activation, !standings_[i].active};
    });
    return order;
}

void TaskRunner::weigh(double now) {
    for (std::size_t i = 0; i < standings_.size(); ++i) {
        const Task::Entry& entry = task_->entries[i];
        Standing& standing = standings_[i];
        standing.trigger = entry.test.valueOn(board_);
        if (!standing.active || standing.trigger >= standing.held) {
            standing.held = standing.trigger;
            standing.heldAt = now;
        }
        standing.latched = standing.trigger < standing.held && now - standing.heldAt < entry.latch;
        standing.activation = standing.over || now < standing.memory.asideUntil
                                  ? 0
                                  : entry.priority * (standing.latched ? standing.held : standing.trigger);
        // Once the latch has run out, any fresh rise sets it again.
        if (!standing.latched && standing.trigger < standing.held) {
            standing.held = standing.trigger;
            standing.heldAt = now - entry.latch;
        }
    }
}

void TaskRunner::noteProgress(const Situation& situation) {
    thoughtAt_ = situation.now;

    if (traveller_) {
        passed_ = standings_[*traveller_].memory.passed += situation.reached;
    }
    traveller_.reset();
}

void TaskRunner::pause(const Situation& situation) {
    noteProgress(situation);
    for (Standing& standing : standings_) {
        standing.preEmpted = standing.preEmpted || standing.active;
        standing.active = false;
    }
}

bool TaskRunner::isTakingCover() const {
    for (std::size_t i = 0; i < standings_.size(); ++i) {
        if (standings_[i].active && task_->entries[i].machine->stance == Stance::TakingCover) {
            return true;
        }
    }
    return false;
}

// One who gets up while shots still land near runs for a few seconds, whatever comes, and is down again.
void TaskRunner::moveByRushes(const Situation& situation, bool wasInCover) {
    constexpr double rush = 5;
    constexpr double sameFight = 30;
    const bool travels = decision_.action == Decision::Action::FollowRoute ||
                         decision_.action == Decision::Action::KeepStation;
    const bool again = situation.now < rushEndsAt_ + sameFight;
    if (travels && wasInCover && !situation.beliefs->impacts().empty()) {
        rushEndsAt_ = situation.now + rush;
    }
    if (travels && situation.now < rushEndsAt_) {
        decision_.gait = Gait::Run;
    }
    // Only the first of them is news.
    if (again &&
        (decision_.reason.kind == Cause::MakesForCover || decision_.reason.kind == Cause::CarriesOn)) {
        decision_.reason = {};
    }
}

Decision TaskRunner::think(const Situation& situation) {
    const double elapsed = situation.now - thoughtAt_.value_or(situation.now);
    noteProgress(situation);
    board_ = blackboardOf(situation, result_ == Result::Running && !calledOff_);
    if (situation.now < rushEndsAt_) {
        board_.at(std::ranges::find(allFacts(), "under-fire", &Fact::name) - allFacts().begin()) = 0;
    }
    weigh(situation.now);

    const bool wasInCover = isTakingCover();
    const bool pinned = situation.body->suppression.pinned;
    unsigned claimed = pinned ? static_cast<unsigned>(Behaviour::Claim::Both) : 0;
    std::optional<Decision> legs;
    std::optional<Decision> hands;
    for (const std::size_t i : ranking()) {
        Standing& standing = standings_[i];
        const Behaviour::Claim claim = task_->entries[i].machine->claim;
        if (standing.activation <= 0) {
            standing.active = standing.preEmpted = false;
            standing.state = 0;
        } else if ((claimed & static_cast<unsigned>(claim)) != 0) {
            standing.preEmpted = standing.preEmpted || standing.active;
            standing.active = false;
        } else {
            claimed |= static_cast<unsigned>(claim);
            (claim == Behaviour::Claim::Hands ? hands : legs) = run(i, situation, elapsed);
        }
    }
    if (pinned) {
        return decision_ = whenPinned(situation, decision_);
    }
    decision_ = legs.value_or(Decision{
        .action = Decision::Action::Stay, .place = situation.body->position, .stance = Stance::StandingBy});
    moveByRushes(situation, wasInCover);
    if (hands && decision_.gait != Gait::Run && !situation.aboard()) {
        const bool still =
            decision_.action == Decision::Action::Stay || decision_.stance == Stance::StandingBy;
        decision_.fireAt = hands->fireAt;
        decision_.sidearm = hands->sidearm;
        if (!decision_.tactical()) {
            decision_.place = hands->place;
        }
        if (still) {
            decision_.action = Decision::Action::Stay;
            decision_.stance = hands->stance;
        }
    }
    if (situation.aboard() && decision_.stance != Stance::Mounting) {
        decision_.stance = Stance::Aboard;
    }
    return decision_;
}

Decision TaskRunner::run(std::size_t index, const Situation& situation, double elapsed) {
    const Task::Entry& entry = task_->entries[index];
    const Behaviour& machine = *entry.machine;
    Standing& standing = standings_[index];
    const bool resumes = standing.preEmpted;
    bool fresh = !standing.active;
    standing.preEmpted = false;
    standing.active = true;
    Decision idle{.action = Decision::Action::Stay,
                  .place = situation.body->position,
                  .reason = resumes && entry.ends ? Cause(Cause::CarriesOn) : machine.news,
                  .stance = machine.stance};
    // A machine whose states all take no time stops after two rounds, and goes on at the next thought.
    for (std::size_t hops = 0; hops < 2 * machine.nodes.size(); ++hops, fresh = true) {
        if (fresh) {
            standing.memory.since = situation.now;
            standing.memory.attempt = ++attempts_;
        }
        Decision decision = idle;
        Thought thought{situation, orders_, standing.memory, loadedAt_, decision, elapsed, fresh};
        const Behaviour::Node& node = machine.nodes[standing.state];
        const Step step = node.state.run(thought);
        if (step == Step::Again) {
            if (!decision.way.empty()) {
                traveller_ = index;
            }
            return decision;
        }
        const std::string_view next = step == Step::Done ? node.done : node.failed;
        standing.state = std::ranges::find(machine.nodes, next,
                                           [](const Behaviour::Node& one) { return one.state.name; }) -
                         machine.nodes.begin();
        if (standing.state == machine.nodes.size()) {
            standing.state = 0;
            standing.over = entry.ends;
            if (entry.ends && result_ == Result::Running) {
                result_ = next == "success" ? Result::Success : Result::Failure;
                fault_ = machine.fault;
            }
            break;
        }
    }
    standing.active = false;
    return idle;
}

} // namespace defilade::tasks
