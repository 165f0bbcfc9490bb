#include "core/mind/tasks/task.h"

namespace defilade::tasks {

void Task::compile(const Overrides& overrides) {
    if (const auto tunings = overrides.tasks.find(name); tunings != overrides.tasks.end()) {
        for (const auto& [behaviour, tuning] : tunings->second) {
            const auto found = std::ranges::find(entries, behaviour, &Entry::behaviour);
            Entry& entry = found != entries.end() ? *found : entries.emplace_back(Entry{behaviour});
            entry.priority = tuning.priority.value_or(entry.priority);
            if (!tuning.trigger.empty()) {
                entry.trigger = tuning.trigger;
            }
            entry.latch = tuning.latch.value_or(entry.latch);
            if (tuning.ends != Tuning::Ends::AsUsual) {
                entry.ends = tuning.ends == Tuning::Ends::Yes;
            }
        }
    }
    for (Entry& entry : entries) {
        entry.machine = findBehaviour(entry.behaviour);
        entry.test = Trigger::parse(entry.trigger).value.value_or(Trigger());
    }
    std::erase_if(entries, [](const Entry& entry) { return entry.machine == nullptr; });
}

Task::Entry reactToContact() {
    return {"bound", 0.92, "ordered and fired-on and contact and may-fire and on-foot"};
}

Task watchful(std::string name, std::vector<Task::Entry> own) {
    for (const Task::Entry& usual :
         {Task::Entry{"find-cover", 0.9, "(under-fire or (gunman-near and may-fire)) and on-foot", 3},
          {"engage", 0.8, "enemy-in-sight and may-fire"},
          {"rest", 0.6, "tired and not contact"}}) {
        if (std::ranges::count(own, usual.behaviour, &Task::Entry::behaviour) == 0) {
            own.push_back(usual);
        }
    }
    return {std::move(name), std::move(own)};
}

} // namespace defilade::tasks
