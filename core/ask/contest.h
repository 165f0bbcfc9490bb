#pragma once

#include "core/ask/answer.h"

namespace defilade {

/// Several scenarios, tried on the same seeds.
struct Contest {
    struct Entry {
        std::string name;
        ScenarioPtr scenario;
        Tally tally;
        std::size_t better =
            0; ///< Trials in which it succeeded and the first entry did not; and the reverse.
        std::size_t worse = 0;
    };

    /// Trials with another `series` have other seeds. Throws Failure if a scenario cannot be run.
    Contest(const Asking& asking, const std::vector<std::pair<std::string, ScenarioPtr>>& scenarios,
            std::uint64_t seeds);

    /// Runs the query's trials, and calls `afterEach` when every entry has had one more. Throws Failure or
    /// Cancelled.
    void run(const Asking& asking, const std::function<void()>& afterEach);

    std::size_t trials() const { return entries.front().tally.trials; }

    std::string trialsInWords() const {
        return std::to_string(trials()) + (trials() == 1 ? " trial" : " trials");
    }

    bool isSearch() const { return aimOf(*entries.front().scenario, subject) == Aim::BeFound; }

    /// As in "at least one of deserters gets through".
    std::string aimInWords() const;
    std::string assumes() const;

    /// Its table, and the figures of its rows.
    void tabulate(Answer& answer) const;

    Subject subject;
    std::uint64_t series = 0;
    bool varied = true;
    double interval = 0;
    std::vector<Entry> entries;
};

/// Throws Failure, with the first fault, unless a run of it could start.
void requireRunnable(const Scenario& scenario, const std::string& name = {});

} // namespace defilade
