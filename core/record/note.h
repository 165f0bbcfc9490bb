#pragma once

#include "core/base/geometry.h"
#include "core/base/id.h"
#include "core/base/tick.h"

#include <array>
#include <string_view>

namespace defilade {

/// A reviewer's judgement of something that happened.
struct Note {
    /// In the order of their ratings, from 0.
    static constexpr std::array<std::string_view, 6> ratingNames{
        "Not rated", "Not plausible", "Doubtful", "Could be", "Plausible", "Wholly plausible"};
    static constexpr int highestRating = 5;

    Tick tick;
    UnitId unit; ///< Empty if it is about no unit.
    Point place;
    int rating = 0;
    std::string reviewer;
    std::string text;

    /// What the reviewer was looking at, for the note's picture: how many metres were in view from west to
    /// east, and the names of the layers. Zero and none stand for what is usual.
    double across = 0;
    std::vector<std::string> layers;

    bool overall = false; ///< It is its reviewer's verdict on the whole run.

    bool operator==(const Note&) const = default;
};

/// `mine`, with the changes that `theirs` has made to `base`, from which both began. A note that both have
/// edited is kept in both forms.
std::vector<Note> mergedNotes(const std::vector<Note>& base, std::vector<Note> mine,
                              const std::vector<Note>& theirs);

/// What two or more reviewers have rated: the whole run, or one unit at about one time.
struct Agreement {
    std::vector<Note> notes; ///< The latest of each of them.

    /// True if no two ratings are more than one apart.
    bool holds() const;
};

/// In order of time, with that on the whole run first. Notes up to `near` after another are about the same.
std::vector<Agreement> agreementsIn(const std::vector<Note>& notes, Tick near);

} // namespace defilade
