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

/// A file that was cut short opens as far as it goes, with a warning.
Loaded<Recording> loadReplay(const Path& path);
Loaded<Recording> decodeReplay(std::string_view bytes);

/// Writes a replay as its run goes, so that a crash loses only what has not been added yet. Such a file is
/// larger than a saved one, and says that it is cut short: replace it with saveReplay() at the end.
class ReplayWriter {
public:
    explicit ReplayWriter(Path path) : path_(std::move(path)) {}

    /// The first part begins the run, and replaces any file. Notes, if a part has any, replace those before.
    /// Throws Failure, after which the file holds the parts before.
    void add(const Recording& part);

private:
    Path path_;
    ScenarioPtr latest_;
};

} // namespace defilade
