#pragma once

#include "core/mind/tasks/task.h"

namespace defilade::tasks {

/// Does one task: ranks its behaviours by activation, and runs the best that do not claim the same limbs.
class TaskRunner {
public:
    enum class Result : std::uint8_t { Running, Success, Failure };

    /// How one behaviour stands.
    struct Standing {
        double trigger = 0;
        double activation = 0;
        bool active = false;
        bool latched = false;   ///< Its activation is being held up.
        bool preEmpted = false; ///< It has begun, and will go on from where it was.
        bool over = false;      ///< It has ended the task, and competes no more.
        std::size_t state = 0;
        double held = 0;
        double heldAt = 0;
        Memory memory;
    };

    /// The same orders again change nothing, except that it takes up new priorities and triggers. With new
    /// ones it starts afresh, having `passed` that many places of its way.
    void assign(const Assignment& orders, const TaskPtr& task, std::size_t passed = 0);

    /// The trigger `ordered` falls to 0.
    void callOff() { calledOff_ = true; }

    /// Call in place of think() while the unit does something else. Its behaviours go on from where they
    /// were.
    void pause(const Situation& situation);

    /// It must have been given a task.
    Decision think(const Situation& situation);

    const Assignment& orders() const { return orders_; }
    const Task& task() const { return *task_; }
    const Blackboard& blackboard() const { return board_; }

    /// One for each entry of the task.
    const std::vector<Standing>& standings() const { return standings_; }

    /// Their places, highest activation first. Among equals, one that is running keeps its place.
    std::vector<std::size_t> ranking() const;

    Result result() const { return result_; }

    /// Why it failed, to follow the unit's name.
    const std::string& fault() const { return fault_; }

    /// The places of its way that are behind it.
    std::size_t passed() const { return passed_; }

private:
    void noteProgress(const Situation& situation);
    void weigh(double now);
    bool isTakingCover() const;
    void moveByRushes(const Situation& situation, bool wasInCover);
    Decision run(std::size_t index, const Situation& situation, double elapsed);

    Assignment orders_;
    TaskPtr task_;
    std::vector<Standing> standings_;
    Blackboard board_;
    Result result_ = Result::Running;
    std::string fault_;
    bool calledOff_ = false;
    std::size_t passed_ = 0;
    std::optional<std::size_t> traveller_; ///< The behaviour whose way it last followed.
    std::optional<double> thoughtAt_;
    double rushEndsAt_ = -std::numeric_limits<double>::infinity();
    int attempts_ = 0;
    int loadedAt_ = 0;
    Decision decision_;
};

} // namespace defilade::tasks
