#pragma once

#include "core/record/recording.h"

// The contents of a replay's blocks. Decoding throws Failure.
//
// A block is a kind, a length, and one Zstandard frame with a checksum. Kind 0 has neither, and ends the
// file. Whole numbers are LEB128 (zigzag if signed), reals are little-endian doubles, and text and lists
// begin with their length.
// - 1, an order: its tick; from version 6, the number of the model that ran it; the scenario as JSON, with
// its defaults spelt out; the name of each unit's record, which a renamed unit keeps; in the first order
// only, the grid and its CRS; for elevation, ground and closed sides, the tiles that differ from the order
// before, with all first bytes first; and from version 2, the backdrop if it changed.
// - 2, a span of time: marks, events, and each record's poses, statuses, routes and shots; progress, gaps and
// outsiders' reports. replay_span.cpp lays out each field, and says which version brought it in. There is a
// mark each second, at each event and at each turn of a fight. Spans are short while the file is being
// written, and a finished one has about fifty.
// - 3, from version 5: all the notes. A later block replaces an earlier.
namespace defilade {

/// What is written. Every earlier version is read too.
inline constexpr std::uint64_t replayVersion = 6;

/// More than the longest run at the shortest tick.
inline constexpr std::int64_t latestStoredTick = 1'000'000'000;

/// The terrain is stored as the tiles that differ from `previous`, which is null for the first order.
std::string encodeOrder(const Order& order, const Scenario* previous);
Order decodeOrder(std::string_view bytes, const Scenario* previous, std::uint64_t version = replayVersion);

/// Everything in a part of a recording but its orders and its notes.
std::string encodeSpan(Recording part);
Recording decodeSpan(std::string_view bytes, std::uint64_t version = replayVersion);

std::string encodeNotes(std::vector<Note> notes);
std::vector<Note> decodeNotes(std::string_view bytes, std::uint64_t version);

} // namespace defilade
