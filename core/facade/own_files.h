#pragma once

#include "core/files/files.h"

// Tells the files that Defilade has written from all others, by what they hold.
namespace defilade {

inline constexpr std::string_view replayKind = "a replay";
inline constexpr std::string_view scenarioKind = "a scenario";
inline constexpr std::string_view packKind = "a packed scenario";
inline constexpr std::string_view reportKind = "a report";
inline constexpr std::string_view trialsKind = "a study's table of trials";
inline constexpr std::string_view summaryKind = "a study's summary";

/// In words, as in "a route card". Empty for another program's file, and for terrain, rules and studies,
/// which are only ever inputs.
std::string_view kindOfOwnFile(const Path& path);

/// True for a scenario or a pack that a command wrote, if neither it nor its rasters have changed since.
bool isAsCommandLeftIt(const Path& path);

/// For two scenario files, or two packs.
bool holdSameScenario(const Path& one, const Path& other);

} // namespace defilade
