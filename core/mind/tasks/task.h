#pragma once

#include "core/mind/tasks/behaviour.h"
#include "core/mind/tasks/trigger.h"

namespace defilade::tasks {

/// A set of behaviours that compete.
struct Task {
    struct Entry {
        std::string behaviour;
        double priority = 0.5;
        std::string trigger = "ordered";
        double latch = 0;  ///< Seconds.
        bool ends = false; ///< It is a termination behaviour.

        // Set by compile().
        const Behaviour* machine = nullptr;
        Trigger test;
    };

    std::string name;
    std::vector<Entry> entries;

    /// Lays a scenario's changes over it, and looks up its behaviours and triggers. One that does not exist
    /// is dropped, and one that cannot be read is 0; checkPlans() reports both.
    void compile(const Overrides& overrides);

    /// True if it bounds towards its group's target.
    bool aimsAtTarget() const { return std::ranges::count(entries, "bound", &Entry::behaviour) > 0; }

    /// True if it does so without waiting to be fired on.
    bool attacks() const {
        return std::ranges::any_of(entries, [](const Entry& entry) {
            return entry.behaviour == "bound" && entry.trigger.find("fired-on") == std::string::npos;
        });
    }
};

using TaskPtr = std::shared_ptr<const Task>;

/// `own`, and the behaviours that every task has: engage, find cover and rest.
Task watchful(std::string name, std::vector<Task::Entry> own);

/// For those on the move: if they are fired on and may fire back, they fight it out before they go on.
Task::Entry reactToContact();

} // namespace defilade::tasks
