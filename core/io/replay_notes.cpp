#include "core/io/replay_notes.h"

namespace defilade {
namespace {

/// Without its units' records, which take most of the memory.
std::optional<Recording> marksAndNotesIn(const Path& path) {
    return siftReplay(path, [](Recording& span) { span.units.clear(); }).value;
}

bool isBeginningOf(const Recording& stored, const Recording& run) {
    return stored.marks.size() <= run.marks.size() &&
           std::equal(stored.marks.begin(), stored.marks.end(), run.marks.begin());
}

} // namespace

std::vector<Note> saveReplayKeepingNotes(const Recording& run, const Path& path,
                                         const std::vector<Note>& known, OtherRun otherRun) {
    const FileLock lock(path);
    std::vector<Note> notes = run.notes;
    if (const std::optional<Recording> stored = marksAndNotesIn(path);
        stored && isBeginningOf(*stored, run)) {
        notes = mergedNotes(known, run.notes, stored->notes);
    } else if (stored && otherRun == OtherRun::Keep) {
        throw Failure(path.string() + " now holds another run.");
    }
    if (notes == run.notes) {
        saveReplay(run, path, Writing::Update);
    } else {
        Recording merged = run;
        merged.notes = notes;
        saveReplay(merged, path, Writing::Update);
    }
    return notes;
}

Loaded<Recording> changeNotes(const Path& path, const std::function<void(Recording&)>& change) {
    const FileLock lock(path);
    Loaded<Recording> loaded = loadReplay(path);
    if (loaded.value) {
        change(*loaded.value);
        saveReplay(*loaded.value, path, Writing::Update);
    }
    return loaded;
}

std::optional<std::size_t> countNotes(const Path& path) {
    const std::optional<Recording> stored = marksAndNotesIn(path);
    return stored ? std::optional(stored->notes.size()) : std::nullopt;
}

std::size_t notesOfOtherRunIn(const Path& path, const Recording& run) {
    const std::optional<Recording> stored = marksAndNotesIn(path);
    return stored && !isBeginningOf(*stored, run) ? stored->notes.size() : 0;
}

std::vector<Note> withNotesFrom(const Path& path, const Recording& run) {
    const Loaded<Recording> stored = siftReplay(path, [](Recording& span) { span.units.clear(); });
    if (!stored.value) {
        throw Failure(stored.problems.front().text());
    }
    const bool longer = isBeginningOf(run, *stored.value);
    if (!longer && !isBeginningOf(*stored.value, run)) {
        throw Failure(path.string() + " holds a different run, so its notes are not about this one.");
    }
    if (!stored.value->notes.empty() && stored.value->notes.back().tick > run.end()) {
        throw Failure(path.string() + " has notes on a later part of the run. Merge into that one instead.");
    }
    return mergedNotes({}, run.notes, stored.value->notes);
}

} // namespace defilade
