#pragma once

#include "core/io/replay_file.h"

// Changes the notes of a replay that other people and programs may be changing too.
namespace defilade {

/// What becomes of a file that holds a different run.
enum class OtherRun : std::uint8_t { Keep, Replace };

/// Like saveReplay(), but if the file holds this run or a beginning of it, what others have done to its notes
/// is kept. `known` are the notes that it had when it was last read. Returns the notes that it saved. Throws
/// Failure.
std::vector<Note> saveReplayKeepingNotes(const Recording& run, const Path& path,
                                         const std::vector<Note>& known, OtherRun otherRun);

/// Reads a replay, lets `change` alter its notes, and saves it, while any other program that would do so
/// waits.
Loaded<Recording> changeNotes(const Path& path, const std::function<void(Recording&)>& change);

/// The notes of `run`, with those of another copy of it. Throws Failure if that file holds a different run,
/// or cannot be read.
std::vector<Note> withNotesFrom(const Path& path, const Recording& run);

/// Nothing if the replay cannot be read.
std::optional<std::size_t> countNotes(const Path& path);

/// How many notes would be lost if `run` were saved there: those of a different run.
std::size_t notesOfOtherRunIn(const Path& path, const Recording& run);

} // namespace defilade
