#include "core/record/note.h"

#include <algorithm>

namespace defilade {

std::vector<Note> mergedNotes(const std::vector<Note>& base, std::vector<Note> mine,
                              const std::vector<Note>& theirs) {
    std::erase_if(mine, [&](const Note& note) {
        return std::ranges::count(base, note) > 0 && std::ranges::count(theirs, note) == 0;
    });
    for (const Note& note : theirs) {
        if (std::ranges::count(base, note) == 0 && std::ranges::count(mine, note) == 0) {
            mine.insert(std::ranges::upper_bound(mine, note.tick, {}, &Note::tick), note);
        }
    }
    return mine;
}

bool Agreement::holds() const {
    const auto [least, most] = std::ranges::minmax(notes, {}, &Note::rating);
    return most.rating - least.rating <= 1;
}

std::vector<Agreement> agreementsIn(const std::vector<Note>& notes, Tick near) {
    std::vector<Agreement> all;
    for (const Note& note : notes) {
        if (note.rating == 0) {
            continue;
        }
        const auto same = std::ranges::find_if(all, [&](const Agreement& one) {
            const Note& first = one.notes.front();
            return first.overall == note.overall &&
                   (note.overall || (first.unit == note.unit && note.tick - first.tick <= near));
        });
        std::vector<Note>& theirs = (same != all.end() ? *same : all.emplace_back()).notes;
        std::erase_if(theirs, [&](const Note& other) { return other.reviewer == note.reviewer; });
        theirs.push_back(note);
    }
    std::erase_if(all, [](const Agreement& one) { return one.notes.size() < 2; });
    std::ranges::stable_partition(all, [](const Agreement& one) { return one.notes.front().overall; });
    return all;
}

} // namespace defilade
