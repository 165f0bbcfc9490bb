#pragma once

#include "core/base/problem.h"
#include "core/io/files.h"
#include "core/sim/recording.h"

namespace defilade {

/// Going by its first bytes, or failing that by its name.
bool isReplayFile(const Path& path);

/// `recording` is a whole run. The file needs no other: the scenario and its terrain are in it. Throws
/// Failure.
void saveReplay(const Recording& recording, const Path& path);

Loaded<Recording> loadReplay(const Path& path);

} // namespace defilade
