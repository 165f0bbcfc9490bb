#pragma once

#include "core/record/recording.h"

#include <stop_token>

namespace defilade {

/// What the run becomes if `revised` takes effect after `tick`. It goes on until it finishes, or until `end`.
/// Throws Failure if today's models do not reproduce the run that far, or Cancelled.
Recording forkOf(const Recording& recording, Tick tick, const ScenarioPtr& revised,
                 std::optional<Tick> end = {}, const std::stop_token& stop = {});

/// A live run, taken on to its end, with its notes. Throws Cancelled.
Recording playedOut(const Recording& live, const std::stop_token& stop);

/// Throws Failure unless `rebuilt` has the hash of `recording`, at the last mark up to its own end.
void requireReproduced(const Recording& recording, const Recording& rebuilt);

} // namespace defilade
