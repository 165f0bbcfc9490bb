#pragma once

#include "core/facade/simulation.h"
#include "core/io/replay_file.h"

#include <chrono>

namespace defilade::cli {

/// Keeps a replay file up to date with a run, if one is named. Each function throws Failure.
class ReplayRecorder {
public:
    /// The run must outlive it.
    ReplayRecorder(Simulation& run, Path file);

    /// Call it after each step. At a whole second it writes, unless it has within the last 50 ms.
    void keepUp();

    /// Replaces the file with a finished one.
    const Recording& finish();

private:
    Simulation* run_;
    Path file_;
    ReplayWriter writer_{file_};

    Tick written_{-1};
    std::chrono::steady_clock::time_point writtenAt_;
};

/// Its events, and what became of each unit and plan.
std::string runInWords(const Recording& recording);

} // namespace defilade::cli
