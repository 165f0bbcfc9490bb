#pragma once

#include "core/export/format.h"

// What several formats share.
namespace defilade {

/// The tracks, the routes, the events and the danger areas; or `only` one, if it is named. Each row
/// has a `start` and an `end`.
std::vector<FeatureTable> tablesOf(const RunTimeline& timeline, const std::string& only);

/// One line for each unit that moved.
FeatureTable trackLinesOf(const RunTimeline& timeline);

/// Red, green and blue.
constexpr std::array<int, 3> shadeOf(Side side) {
    return std::array<std::array<int, 3>, 3>{{{20, 96, 224}, {208, 40, 48}, {32, 150, 72}}}.at(
        static_cast<std::size_t>(side));
}

} // namespace defilade
